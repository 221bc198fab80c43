"""Playing a numbered list of matches into a study's folder, as the ladder, the probe and the skill study do."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import polars as pl

from analysis.format.series import MATCH_NOUNS, game_tables, match_prefix
from sim.run.execution.batch import Batch
from sim.run.plan import Plan
from sim.run.storage.chunks import Frames
from sim.run.storage.folder import RunFolder, SeriesWriter, deal_step
from sim.run.storage.manifest import StudyDescription
from strategies.spec import Spec


class MatchStudy(ABC):
    """A study that plays one match after another. A match is a series of games by one line-up."""

    def __init__(self, name: str, jobs: int | None) -> None:
        self.name, self.jobs = name, jobs
        self.stage = f"before its first {MATCH_NOUNS[name]}"
        """This says where play has got to, for a message if it stops."""
        self._played: Counter[int] = Counter()

    @property
    @abstractmethod
    def study(self) -> StudyDescription:
        """Return the study as it stands, for the run folder."""

    @abstractmethod
    def _matches(self) -> Sequence[tuple[str, Plan]]:
        """Return the `stage` and the plan of each match, in the order of play."""

    @property
    def saved(self) -> int:
        """Return the number of games that are on disk."""
        return self._played.total()

    @property
    def games(self) -> int:
        """Return the number of games in all matches."""
        return sum(plan.games for _, plan in self._matches())

    @property
    def effort(self) -> int:
        """Return the relative cost of all those games."""
        return sum(plan.games * game_effort(plan) for _, plan in self._matches())

    def add_columns(self, number: int, frames: Frames) -> Frames:
        """Return the tables that the study keeps of a chunk, with the match's number as their first column."""
        column, kept = pl.lit(number, pl.Int64).alias(MATCH_NOUNS[self.name]), game_tables(self.name, with_moves=True)
        return {table: frame.select(column, pl.all()) for table, frame in frames.items() if table in kept}

    def play(self, folder: RunFolder, on_progress: Callable[[int, int], None] = lambda _games, _effort: None) -> None:
        """Play every match. `on_progress` is given the games played so far, and the effort that they took."""
        effort = 0

        def play_match(number: int, plan: Plan) -> None:
            games, each = self.saved, game_effort(plan)

            def write_progress(played: int) -> None:
                self._played[number] = played
                folder.write_study(self.study)

            prefix, add_columns = match_prefix(self.name, number), partial(self.add_columns, number)
            writer = SeriesWriter(folder, self.name, prefix, add_columns, write_progress, deal_step(plan))
            Batch(plan, self.jobs).play(writer, lambda played: on_progress(games + played, effort + played * each))

        for number, (stage, plan) in enumerate(self._matches()):
            self.stage = stage
            play_match(number, plan)
            effort += plan.games * game_effort(plan)


def game_effort(plan: Plan) -> int:
    """Return the relative cost of one of the plan's games, which is the sum of its strategies' efforts."""
    return sum(plan.specs[text].effort for text in plan.line_up)


def with_settings(plan: Plan, **changes: object) -> Plan:
    """Return the plan with other values for settings that do not change its tables, such as `games` or `log`."""
    return replace(plan, config=replace(plan.config, settings=plan.config.settings.model_copy(update=changes)))


def with_line_up(plan: Plan, line_up: list[str], specs: Mapping[str, Spec], games: int) -> Plan:
    """Return a plan for the same game and deals, with other strategies and another number of games."""
    own = {text: specs[text] for text in line_up}
    return replace(with_settings(plan, players=line_up, games=games), line_up=line_up, specs=own)
