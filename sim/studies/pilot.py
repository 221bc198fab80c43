"""The pilot that turns `--precision` into a number of deals, for the win rates of a batch, a comparison or a sweep.

It plays deals of its own, which are not saved. So the run is an ordinary one of a size that was fixed beforehand: its
intervals need no allowance for the sizing, and `--resume` comes to the same size by playing the pilot again.
"""

from collections.abc import Callable, Iterator, Sequence
from math import ceil

import polars as pl

from analysis.stats.precision import deals_for, largest_variance
from sim.core.errors import InputError
from sim.run.config.settings import MAX_GAMES
from sim.run.execution.batch import Batch, compile_batch
from sim.run.plan import Plan
from sim.run.storage.chunks import Frames
from sim.run.storage.folder import deal_step
from sim.studies.matches import game_effort, with_settings

FIRST_DEAL = MAX_GAMES
"""No run's line-up reaches this deal."""
PILOT_SHARE = 1 / 16
FEWEST_GAMES, MOST_GAMES = 120, 2000
MOST_EFFORT = 2_000_000_000
"""This much play takes one core about a day."""


class Pilot:
    """Finds the deals that give every win rate of these plans a precision, which is a share such as 0.01.

    With a `reference` among them, the changes in those rates from it get that precision too.
    """

    def __init__(self, plans: Sequence[Plan], precision: float, reference: Plan | None = None) -> None:
        """Raise InputError if the run would take far too long."""
        self.plans, self.precision, self.reference = plans, precision, reference
        likely = deals_for(max(map(_likely_variance, plans)) * (2 if reference else 1), precision)
        if likely * sum(map(game_effort, plans)) > MOST_EFFORT:
            raise InputError(
                f"--precision: {100 * precision:g} needs about {float(f'{likely:.2g}'):,.0f} games, which would take"
                " these strategies a day or more of one core. Give a larger precision: twice the number takes a quarter"
                " of the time. To play that many all the same, give them with --games."
            )
        games = min(MOST_GAMES, max(FEWEST_GAMES, PILOT_SHARE * likely))
        self.deals = ceil(games / min(plan.rotations for plan in plans))
        self.games = self.deals * sum(plan.rotations for plan in plans)

    def compile(self) -> None:
        """Compile every plan before play, so that compiling does not spoil the estimate of the time left."""
        for plan in self.plans:
            compile_batch(plan)

    def deals_needed(self, jobs: int | None, on_progress: Callable[[int], None] = lambda _games: None) -> int:
        """Play the pilot, and return the number of deals for the run."""
        rates: list[pl.DataFrame] = []
        for plan in self.plans:
            played = self.deals * sum(each.rotations for each in self.plans[: len(rates)])
            rates.append(_win_rates(plan, self._play(plan, jobs, played, on_progress)))
        figures = [*rates, *self._changes(rates)]
        return deals_for(max(largest_variance(own, self.deals) for own in figures if len(own)), self.precision)

    def _play(self, plan: Plan, jobs: int | None, played: int, on_progress: Callable[[int], None]) -> pl.DataFrame:
        store = _UnsavedGames(plan)
        own = with_settings(plan, games=(FIRST_DEAL + self.deals) * plan.rotations, log="games")
        Batch(own, jobs, FIRST_DEAL).play(store, lambda games: on_progress(played + games))
        return pl.concat(store.players).sort("game", "seat")

    def _changes(self, rates: list[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """Yield each plan's rates less the reference's. Tables of different sizes are not compared."""
        sides = list(zip(self.plans, rates, strict=True))
        for reference, before in (side for side in sides if side[0] is self.reference):
            for after in (own for plan, own in sides if len(plan.line_up) == len(reference.line_up)):
                both = after.join(before, on=["rate", "deal"], suffix=" before", maintain_order="left")
                yield both.select("rate", win=pl.col("win") - pl.col("win before"))


class _UnsavedGames:
    """A `ChunkStore` that keeps the rows of `players` in memory."""

    kept: Sequence[range] = ()

    def __init__(self, plan: Plan) -> None:
        self.step = deal_step(plan)
        self.players: list[pl.DataFrame] = []

    def write_chunk(self, _games: range, frames: Frames) -> None:
        self.players.append(frames["players"])

    def write_progress(self, _played: int) -> None:
        """There is no manifest to write."""


def _likely_variance(plan: Plan) -> float:
    """Return the variance of one game's win among equal players. In solo, take it as even odds."""
    share = 1 / max(2, len(plan.line_up))
    return share * (1 - share)


def _win_rates(plan: Plan, players: pl.DataFrame) -> pl.DataFrame:
    """Return each deal's `win` for each `rate`: that of each seat, each strategy and each Solo Objective.

    A strategy goes by its place in the line-up, so that one that takes another's seats is paired with it.
    """
    places = {text: plan.line_up.index(text) for text in plan.line_up}
    groups = {"seat": pl.col("seat"), "strategy": pl.col("strategy").cast(pl.String).replace_strict(places)}
    if len(plan.line_up) == 1 and "objective" in players.columns:
        groups["objective"] = pl.col("objective").cast(pl.String).fill_null("")
    rows = pl.concat(players.select("deal", "win", rate=pl.format(f"{by} {{}}", key)) for by, key in groups.items())
    return rows.group_by("rate", "deal", maintain_order=True).agg(pl.mean("win"))
