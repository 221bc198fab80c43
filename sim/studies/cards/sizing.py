"""The number of games for a precision. One pilot decides it, since repeated looks would raise false alarms."""

from math import ceil

import polars as pl

from analysis.stats.intervals import critical_z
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
