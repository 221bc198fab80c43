"""Shows that a change left play as it was: python -m benchmarks.fingerprint [--save] [START_OF_NAME...]

Each case plays fixed games and hashes every row of their logs, each decision included. After a deliberate change to
play, --save records the new hashes.
"""

import hashlib
import io
import json
import sys
import tempfile
from contextlib import redirect_stderr
from pathlib import Path
from typing import Any, NamedTuple

import sim
from benchmarks.support import config_path

RECORD = Path(__file__).with_name("fingerprints.json")
INVENTED = {
    "add.abilities": Path(__file__).with_name("invented_abilities.csv"),
    "add.dogs": Path(__file__).with_name("invented_dogs.csv"),
}
DOGPARK_PRESETS = ["casual", "untrained", "heuristic:style=swapper", "heuristic:never=raise+pay_to_land"]
PARKS_PRESETS = ["casual", "untrained", "heuristic:style=year-chaser", "heuristic:never=gear+camp"]
SEARCHES = ["mcts:rollouts=16", "mcts:rollouts=32,policy=random", "uct:rollouts=32", "heuristic"]
EXPERTS = ["expert", "expert:noise=0.2", "mcts:rollouts=4,policy=expert", "heuristic"]


class Case(NamedTuple):
    config: str
    games: int
    keys: dict[str, object]
    forks: bool = False


def line_up(config: str, games: int, *players: str, **keys: object) -> Case:
    return Case(config, games, {"players": list(players), "log": "moves"} | keys)


CASES = {
    "dogpark-random": line_up("dogpark4p", 2000, *["random"] * 4),
    "dogpark-heuristic": line_up("dogpark4p", 2000, *["heuristic"] * 4),
    "dogpark-presets": line_up("dogpark4p", 600, *DOGPARK_PRESETS, variants="packed-park,rulebook-text"),
    "dogpark-two": line_up("dogpark4p", 600, "heuristic", "random", variants="predictable-forecast"),
    "dogpark-solo": line_up("dogpark_solo", 600, "heuristic"),
    "dogpark-invented": line_up("dogpark4p", 600, "heuristic", "heuristic", "random", **INVENTED),
    "dogpark-expansions": line_up("dogpark_expansions", 600, "heuristic", "heuristic", "casual", "random"),
    "dogpark-famous-solo": line_up("dogpark_solo", 300, "heuristic", variants="famous-dogs"),
    "dogpark-search": line_up("dogpark4p", 24, *SEARCHES),
    "dogpark-expert": line_up("dogpark4p", 24, *EXPERTS),
    "dogpark-expert-solo": line_up("dogpark_solo", 200, "expert"),
    "dogpark-forks": Case("dogpark4p", 60, {}, forks=True),
    "parks-random": line_up("parks_nightfall4p", 1000, *["random"] * 4),
    "parks-heuristic": line_up("parks_nightfall4p", 1000, *["heuristic"] * 4),
    "parks-presets": line_up("parks_nightfall4p", 300, *PARKS_PRESETS, "random", variants="nightfall,wild-love"),
    "parks-base": line_up("parks4p", 400, *["heuristic"] * 3),
    "parks-two": line_up("parks4p", 400, "heuristic", "random", variants="online-readings"),
    "parks-search": line_up("parks_nightfall4p", 8, *SEARCHES),
    "parks-expert": line_up("parks_nightfall4p", 8, *EXPERTS),
    "parks-forks": Case("parks_nightfall4p", 20, {}, forks=True),
}


def fingerprint(case: Case) -> str:
    digest = hashlib.sha256()
    with tempfile.TemporaryDirectory() as out, redirect_stderr(io.StringIO()):
        config = config_path(case.config)
        options: dict[str, Any] = {"games": case.games, "set": case.keys, "jobs": 1, "out": out}
        if case.forks:
            run = sim.cards(config, no_report=True, recheck="none", **options)
        else:
            run = sim.batch(config, no_report=True, no_studies=True, **options)
        for name in run.log_names:
            digest.update(run.log(name).write_ndjson().encode())
    return digest.hexdigest()[:16]


def recorded() -> dict[str, str]:
    return dict(json.loads(RECORD.read_bytes()))


def main(arguments: list[str]) -> int:
    starts = tuple(word for word in arguments if word != "--save") or ("",)
    before, found = recorded(), {name: fingerprint(case) for name, case in CASES.items() if name.startswith(starts)}
    for name, digest in found.items():
        print(f"{name:<20}{digest}  {'unchanged' if digest == before.get(name) else 'CHANGED'}")
    if "--save" in arguments:
        RECORD.write_text(json.dumps(before | found, indent=2) + "\n", encoding="utf-8")
        return 0
    return 0 if found and found.items() <= before.items() else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
