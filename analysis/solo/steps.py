"""Whether each Solo Objective is harder than the one before, and whether the stars tell skill levels apart."""

import polars as pl

from analysis.solo.bands import Bands
from analysis.solo.ratings import MOST_OF_WINS, wins_by_rating
from analysis.solo.tally import WON, deal_sums, sums_of, with_share
from analysis.stats.unpaired import contrast, with_prefix

WIN_TOLERANCE = 0.02
"""A change in the share of Solo Objectives met that is too small to matter."""


def steps(counts: pl.DataFrame, stars: dict[str, int]) -> pl.DataFrame:
    """Return each level's change in win rate from each Solo Objective to those with the next most stars."""
    worth = sorted(set(stars.values()))
    sums = sums_of(counts, ["strategy", "objective"], WON).with_columns(
        step=pl.col("objective").replace_strict({key: worth.index(value) for key, value in stars.items()})
    )
    before = sums.with_columns(pl.col("step") + 1)
    pairs = sums.join(before, on=["strategy", "step"], suffix=" before", maintain_order="left_right")
    earlier = pairs.select(pl.col("^.* before$").name.map(lambda name: name.removesuffix(" before")))
    changes = contrast(deal_sums(pairs), deal_sums(earlier), True, WIN_TOLERANCE, len(pairs))
    return pairs.select("strategy", "objective", after="objective before").hstack(changes)


def gaps(rated: pl.DataFrame, bands: Bands) -> pl.DataFrame:
    """Compare each level that has wins with the next one down, by the mean score, band and rating of those wins.

    The levels play the same deals, which only makes intervals for independent samples wider than they need be.
    """
    wins = rated.filter(WON)
    levels = wins["strategy"].unique(maintain_order=True)
    table = pl.DataFrame({"strategy": levels[1:], "weaker": levels[:-1]})
    for name, value in (("score", pl.col("score")), ("band", bands.of_score), ("stars", pl.col("stars"))):
        sums = sums_of(wins, ["strategy"], value)
        changes = contrast(deal_sums(sums[1:]), deal_sums(sums[:-1]), False, 0, len(table))
        table = table.hstack(with_prefix(changes, name))
    return table


def crowds(rated: pl.DataFrame, neighbours: pl.DataFrame) -> pl.DataFrame:
    """Return the cases where two neighbouring levels clearly differ in score, yet most wins of both get one rating.

    `rated` is the tally for each `scale`, with the `stars` of each win.
    """
    place = ["objective", "scale", "stars"]
    sums = wins_by_rating(rated.filter(WON), ["strategy", "objective", "scale"])
    crowded = with_share(sums, "of_wins").rename({"games": "wins"}).filter(pl.col("of_wins_low") > MOST_OF_WINS)
    weaker = crowded.select(*place, pl.col("^of_wins.*$").name.prefix("weaker_"), weaker="strategy")
    unlike = neighbours.filter((pl.col("score_low") > 0) | (pl.col("score_high") < 0)).select("strategy", "weaker")
    pairs = unlike.join(crowded, on="strategy", maintain_order="left_right")
    return pairs.join(weaker, on=["weaker", *place], maintain_order="left")
