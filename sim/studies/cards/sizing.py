"""The number of games for a precision.

Only variances decide it. Looking at the values again and again, until a verdict came, would raise false alarms.
"""

from math import ceil

import polars as pl

from analysis.stats.intervals import critical_t, critical_z
from sim.run.config.settings import MAX_GAMES

USUAL_SPREAD = 7.0
"""A guess at the standard deviation of one position's difference, in points. It sizes only the pilot."""
PILOT_SHARE = 1 / 4
FEWEST_POSITIONS = 30
LARGEST_PILOT = 200
PILOT_TRIES = 6
"""Where a game seldom has a position, the pilot doubles its games up to so many times."""
NOISIEST = 2.0
"""A variance counts up to this multiple of the median. A noisier card is far from 0, and must not set the size."""
SAFE_POSITIONS = 300
"""No card stops before the noisiest does with fewer positions than this, as it may only seem quiet by chance."""
SHARE_DONE = 1 / 3
"""Each trial is long enough to bring this share of its cards to the precision."""
LEAST_GROWTH = 1.1
MOST_TOP_UPS = 8
MOST_GROWTH = 3
"""Top-ups give a card at most this multiple of the games that the median card needs."""


def positions_for(spread: float, precision: float, arms: int) -> int:
    """Return the positions needed for all the arms' intervals to have a half-width of `precision`."""
    return max(FEWEST_POSITIONS, ceil((critical_z(arms) * spread / precision) ** 2))


def pilot_positions(precision: float, arms: int) -> int:
    """Return the positions that a pilot should reach."""
    return max(FEWEST_POSITIONS, min(LARGEST_PILOT, ceil(PILOT_SHARE * positions_for(USUAL_SPREAD, precision, arms))))


def games_for(pilot: pl.DataFrame, games: int, precision: float) -> int:
    """Return the games to play in all, from each arm's `positions` and `variance` in a pilot of `games` games."""
    pilot = pilot.drop_nulls("variance")
    if pilot.is_empty():
        return games
    variance = pl.col("variance")
    noisiest = pl.when(variance.median() > 0).then(pl.min_horizontal(variance.max(), NOISIEST * variance.median()))
    spread, positions = pilot.select(noisiest.otherwise(variance.max()).sqrt(), pl.col("positions").max()).row(0)
    return min(MAX_GAMES, max(games, ceil(positions_for(spread, precision, len(pilot)) * games / positions)))


def games_for_quiet_cards(pilot: pl.DataFrame, games: int, precision: float) -> int:
    """Return the games of a main trial, as `games_for` does, where `TopUps` will give the noisier cards more."""
    for_all = games_for(pilot, games, precision)
    if (pilot := pilot.drop_nulls("variance")).is_empty():
        return for_all
    spread, positions = pilot.select(pl.col("variance").quantile(SHARE_DONE).sqrt(), pl.max("positions")).row(0)
    wanted = max(SAFE_POSITIONS, positions_for(spread, precision, len(pilot)))
    return min(for_all, max(games, ceil(wanted * games / positions)))


class TopUps:
    """Chooses the trials that follow a main one. Each is of the cards whose intervals are still too wide."""

    def __init__(self, precision: float, arms: list[str], games: int) -> None:
        """`arms` and `games` are those of the main trial."""
        self.arms, self.games = arms, games
        """These arms are still played, and have had this many games."""
        self._precision, self._comparisons = precision, len(arms)
        self._count, self._most_games = 0, MAX_GAMES

    def next_games(self, statistics: pl.DataFrame) -> int:
        """Drop the arms that need no more, and return the games of the next trial for the others, or 0 if none is left.

        `statistics` has each arm's `positions` and `variance` in all the trials so far.
        """
        own = statistics.filter(pl.col("arm").is_in(self.arms)).drop_nulls("variance")
        t = pl.Series(critical_t(own["positions"].to_numpy() - 1, self._comparisons))
        needs = self.games * t**2 * own["variance"] / own["positions"] / self._precision**2
        if self._count == 0 and (usual := needs.quantile(0.5, "linear")):
            self._most_games = min(MAX_GAMES, ceil(MOST_GROWTH * usual))
        short = needs.clip(0, self._most_games) > self.games
        self.arms, self._count = own.filter(short)["arm"].to_list(), self._count + 1
        if not self.arms or self._count > MOST_TOP_UPS:
            return 0
        enough = needs.filter(short).quantile(1 if self._count == MOST_TOP_UPS else SHARE_DONE) or 0
        before, self.games = self.games, min(self._most_games, ceil(max(enough, LEAST_GROWTH * self.games)))
        return self.games - before
