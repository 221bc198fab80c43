"""The probe in a run folder: who played, its matches and their logs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

import polars as pl

from analysis.format.logs import STUDY_FILE, Logs, damaged, find_chunks, read_shaped, study_folder
from analysis.format.shapes import PROGRESS, positive, some, texts
from analysis.format.windows import ByDeal

NAME = "probe"
BALANCED = "balanced"
"""What the tables call the probe's own strategy, among the styles."""

Role = Literal["balanced", "replay", "skill", "never", "style"]
SHAPE = {
    "strategy": str,
    "styles": {str: texts("strategy", "summary")},
    "never": {str: texts("strategy", "summary")},
    "absent": [str],
    "skipped_counts": [positive],
    "matches": some([{"role": lambda role: role in get_args(Role), "line_up": some([str]), **PROGRESS}]),
}


def prefix_of(match: int) -> str:
    """Of the names of a match's files."""
    return f"match{match:03}-"


@dataclass(frozen=True)
class ProbePlayer:
    """A style, or a kind of move given up."""

    strategy: str
    summary: str


class Match(Logs):
    def __init__(self, path: Path, number: int, entry: dict[str, Any]) -> None:
        super().__init__(path, find_chunks(path, entry["played"], prefix_of(number)))
        self.number = number
        self.role: Role = entry["role"]
        self.line_up: list[str] = list(entry["line_up"])
        self.planned: int = entry["planned"]


class ProbeLogs(Logs):
    def __init__(self, run: Path) -> None:
        """`matches` holds those that were planned, with or without games."""
        path = study_folder(run, NAME)
        study = read_shaped(path / STUDY_FILE, SHAPE)
        self.matches = [Match(path, number, entry) for number, entry in enumerate(study["matches"])]
        self.planned = sum(match.planned for match in self.matches)
        self.styles, self.never = (
            {name: ProbePlayer(entry["strategy"], entry["summary"]) for name, entry in study[key].items()}
            for key in ("styles", "never")
        )
        try:
            self.absent: list[ProbePlayer] = [self.never.pop(kind) for kind in study["absent"]]
            """Restrictions that were left out, as the game has no such move."""
        except KeyError:
            raise damaged(path / STUDY_FILE) from None
        self.skipped_counts: list[int] = study["skipped_counts"]
        self.strategy: str = study["strategy"]
        super().__init__(path, {name: games for match in self.matches for name, games in match.chunks.items()})

    def with_role(self, role: Role) -> list[Match]:
        return [match for match in self.matches if match.role == role]

    @property
    def player_counts(self) -> list[int]:
        """At which the styles were to meet."""
        return sorted({len(match.line_up) for match in self.with_role("style")})


def side_by_side(matches: Sequence[Match], *columns: str) -> Iterator[pl.DataFrame]:
    """Rows of `players` from matches with as many games to a deal, in batches of the deals that all of them played."""
    if not all(match.games for match in matches):
        return
    first, others = matches[0], [ByDeal(match) for match in matches[1:]]
    for names in first.batches():
        span = range(first.chunks[names[0]].start, first.chunks[names[-1]].stop)
        parts = [first.read("players", names, ["match", "game", "deal", *columns])]
        for near in (match.around(span) for match in others):
            parts.append(near.read("players", list(near.chunks), parts[0].columns) if near.chunks else parts[0].clear())
        rows = pl.concat(parts)
        if len(shared := rows.filter(pl.col("match").n_unique().over("deal") == len(matches)) if others else rows):
            yield shared
