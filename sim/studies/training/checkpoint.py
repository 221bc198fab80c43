"""The file training.json holds what a training has found so far, as plain numbers.

The optimiser's state is not in it. That follows from the seed and the rewards, so it is rebuilt without playing a game.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from analysis.format.files import write_bytes
from analysis.format.layout import CHECKPOINT_FILE, FORMAT_VERSION
from analysis.format.models import read_json
from sim import __version__
from sim.core.errors import InputError
from sim.run.plan import Plan
from sim.run.storage import resume_check
from sim.run.storage.identity import content_digest, identity_of
from sim.studies.training.evolution import POPULATION
from strategies.built_in import HeuristicSpec
from strategies.weights import Values


@dataclass
class TrainingState:
    """The results of a training's stages so far."""

    rewards: list[list[float]] = field(default_factory=list)
    """The reward of each candidate, in each generation so far."""
    weights: Values | None = None
    """The trained weights, once they are final."""
    gain: list[dict[str, Any]] | None = None


class Checkpoint:
    """Reads and writes training.json, with all that identifies this training."""

    def __init__(self, plans: Sequence[Plan], start: Values, games: int) -> None:
        self._start = start
        heuristic = identity_of(HeuristicSpec(), plans[0].heuristics, plans[0].tables)
        self._identity: dict[str, Any] = {
            "format_version": FORMAT_VERSION,
            "package_version": __version__,
            "rules_version": plans[0].game.rules_version,
            "arguments": list(plans[0].config.arguments),
            "games": games,
            "start": content_digest(dict(start)),
            "strategy_identities": {"heuristic": {"code": heuristic["code"]}},
            "configs": [_settings(plan) for plan in plans],
            "tables": [_tables(plan) for plan in plans],
        }

    def read(self, folder: Path) -> TrainingState:
        """Return the saved state, or a new one. Raise InputError if the folder holds another training."""
        path, wanted = folder / CHECKPOINT_FILE, self._identity
        if not path.exists():
            return TrainingState()
        with resume_check.reading(path):
            saved = read_json(path)
            resume_check.check_format(folder, saved["format_version"])
            resume_check.refuse_changes(folder, self._changes(saved))
            resume_check.check_rules(folder, saved["rules_version"], wanted["rules_version"])
            before, now = saved["strategy_identities"], wanted["strategy_identities"]
            resume_check.check_players(folder, before, now, saved["package_version"])
            if saved["games"] != wanted["games"]:
                raise InputError(
                    f"{folder}: the training is of {saved['games']:,} games, which size its every step. Give --games "
                    f"{saved['games']}, or {resume_check.NEW_FOLDER} and go on from its result with --weights."
                )
            rewards = [[float(rewards[number]) for number in range(POPULATION)] for rewards in saved["rewards"]]
            weights = saved["weights"] and {name: float(saved["weights"][name]) for name in self._start}
            return TrainingState(rewards, weights, saved["gain"] and list(map(dict, saved["gain"])))

    def write(self, folder: Path, state: TrainingState) -> None:
        write_bytes(json.dumps(self._identity | asdict(state)).encode() + b"\n", folder / CHECKPOINT_FILE)

    def _changes(self, saved: dict[str, Any]) -> list[str]:
        wanted = self._identity
        if len(saved["configs"]) != len(wanted["configs"]):
            return [f"the number of configs was {len(saved['configs'])} and is now {len(wanted['configs'])}"]
        configs = zip(saved["configs"], wanted["configs"], strict=True)
        if changes := [change for pair in configs for change in resume_check.changed_keys(*pair)]:
            return list(dict.fromkeys(changes))
        pairs = zip(saved["tables"], wanted["tables"], strict=True)
        tables = dict.fromkeys(table for before, now in pairs for table in now if before.get(table) != now[table])
        weights = ["the weights to start from differ"] if saved["start"] != wanted["start"] else []
        return [f'the table "{table}" differs' for table in tables] + weights


def _settings(plan: Plan) -> dict[str, object]:
    """Return all that training takes from a config, apart from its tables."""
    settings, components = plan.config.settings, plan.components
    return {
        "game": plan.game.name,
        "players": len(plan.line_up),
        "seed": settings.seed,
        "variants": sorted(plan.variants),
        "solo_objective": settings.solo_objective,
    } | {key: components.cell(key) for key, change in components.changes.items() if not change.by_variant}


def _tables(plan: Plan) -> dict[str, str]:
    return {table: content_digest(list(rows.values())) for table, rows in plan.components.cells.items()}
