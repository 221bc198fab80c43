"""A card study in a run folder: its kinds of card, their trials, and the games that were forked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from analysis.format.logs import STUDY_FILE, Logs, damaged, find_chunks, read_shaped, study_folder
from analysis.format.shapes import PROGRESS, count, number, some, texts

NAME = "cards"
FRESH_DEALS = 10**12
"""No other game reaches this deal. A trial's deals are the numbers in its files' names, plus a multiple of it."""
MAIN, AGAIN, SECOND = "main", "again", "second"
"""The trials: every card; and the extremes on fresh deals, by the same strategy and by another."""
NONE_ARM = "(none)"
OTHER_ACTION_ARM = "(other action)"
ARMS_A_GAME = 10
"""So many arms take the memory of an ordinary game in a batch. Those that make up the zero count as one game more."""
TRIAL = {"strategy": str, "arms": [str], **PROGRESS}
_KIND = {
    **texts("kind", "noun", "moment", "against"),
    "tolerance": number,
    "precision": (None, number),
    "auctioned": bool,
    "remarks": {str: {"label": str, "share": bool}},
    "cards": some({str: {**texts("arm", "deck"), "copies": count, "pools": {str: str}, "valued": bool}}),
    "trials": {MAIN: TRIAL, f"{AGAIN}?": TRIAL, f"{SECOND}?": TRIAL},
}
SHAPE = {"round_name": str, "finished": bool, "source_games": count, "kinds": [_KIND]}


def prefix_of(kind: str, trial: str) -> str:
    """Of the names of a trial's files."""
    return f"{kind}-{trial}-"


class TrialLogs(Logs):
    def __init__(self, path: Path, prefix: str, entry: Mapping[str, Any]) -> None:
        super().__init__(path, find_chunks(path, entry["played"], prefix, "forks"))
        self.strategy: str = entry["strategy"]
        self.planned: int = entry["planned"]
        self.arms: list[str] = list(entry["arms"])
        """Those that are measured. The logs also hold those that make up the zero."""

    def forks(self, *columns: str) -> Iterator[pl.DataFrame]:
        for names in self.batches(2 + len(self.arms) // ARMS_A_GAME):
            yield self.read("forks", names, ["deal", "round", "deck", "arm", "weight", *columns])


@dataclass(frozen=True)
class KindLogs:
    kind: str
    noun: str
    moment: str
    against: str
    tolerance: float
    precision: float | None
    auctioned: bool
    remarks: Mapping[str, Mapping[str, Any]]
    cards: pl.DataFrame
    """Every card in play: `card`, `arm`, `deck`, `copies`, and whether it is `valued`."""
    pools: pl.DataFrame
    """`by`, `pool` and `card`."""
    trials: Mapping[str, TrialLogs]

    @property
    def main(self) -> TrialLogs:
        return self.trials[MAIN]


class CardsLogs:
    def __init__(self, run: Path) -> None:
        path = study_folder(run, NAME)
        study = read_shaped(path / STUDY_FILE, SHAPE)
        self.round_name: str = study["round_name"]
        self.finished: bool = study["finished"]
        try:
            self.sources = Logs(path, find_chunks(path, study["source_games"]))
            self.kinds = {entry["kind"]: _kind(path, entry) for entry in study["kinds"]}
            self.games = sum(kind.main.games for kind in self.kinds.values())
        except (KeyError, TypeError, AttributeError, pl.exceptions.PolarsError):
            raise damaged(path / STUDY_FILE) from None
        self.trials = [trial for kind in self.kinds.values() for trial in kind.trials.values()]


def _kind(path: Path, entry: Mapping[str, Any]) -> KindLogs:
    cards = entry["cards"]
    pools = [(by, pool, card) for card, about in cards.items() for by, pool in about["pools"].items()]
    facts = ("kind", "noun", "moment", "against", "tolerance", "precision", "auctioned", "remarks")
    return KindLogs(
        **{key: entry[key] for key in facts},
        cards=pl.DataFrame(
            [{"card": card} | about for card, about in cards.items()],
            {"card": pl.String, "arm": pl.String, "deck": pl.String, "copies": pl.Int64, "valued": pl.Boolean},
        ),
        pools=pl.DataFrame(pools, dict.fromkeys(("by", "pool", "card"), pl.String), orient="row"),
        trials={name: TrialLogs(path, prefix_of(entry["kind"], name), each) for name, each in entry["trials"].items()},
    )
