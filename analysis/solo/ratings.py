"""The ratings that solo wins get, whether any one takes most of them, and whether they tell skill levels apart.

A Solo Objective that gives more stars should also be harder than the one before, so those steps are measured here too.
"""

import polars as pl

from analysis.format.about import SoloRules
from analysis.solo.bands import LOSS, Bands
from analysis.solo.tally import COUNT, WON, deal_sums, sums_of, with_share
from analysis.stats.intervals import share_interval
from analysis.stats.unpaired import contrast, with_prefix
from analysis.stats.verdicts import DIRECTION, judge

MOST_OF_WINS = 0.5
"""A rating with more than this share of a level's wins cannot tell its good games from its usual ones."""
CROWDED, SPREAD = "crowded", "spread"
"""The verdicts on whether one rating takes most of the wins."""
CROWDING = DIRECTION._replace(above=CROWDED, level=SPREAD, below=SPREAD)
"""The labels for a rating's share of the wins, against MOST_OF_WINS."""
WIN_TOLERANCE = 0.02
"""A change in the share of Solo Objectives met that is too small to matter."""


def scale_in_force(about: SoloRules) -> str:
    """Return the name of the scale that the run rates wins on."""
    return next(iter(about.scales))


def ratings_by_band(about: SoloRules, scale: str) -> dict[str, list[int]]:
    """Return each Solo Objective's rating in each band: its own stars and the band's, up to the most that there are."""
    of_bands = [0, *about.scales[scale].band_stars]
    return {
        key: [min(about.max_stars, card.stars + stars) for stars in of_bands] for key, card in about.objectives.items()
    }


def rated(counts: pl.DataFrame, bands: Bands, about: SoloRules, scale: str) -> pl.DataFrame:
    """Return the tally with the `scale` and each game's `stars` on it, as text, which for a lost game is "loss"."""
    ratings = pl.col("objective").replace_strict(ratings_by_band(about, scale), return_dtype=pl.List(pl.Int64))
    rating = ratings.list.get(bands.of_score).cast(pl.String)
    return counts.with_columns(scale=pl.lit(scale), stars=pl.when(WON).then(rating).otherwise(pl.lit(LOSS)))


def wins_by_rating(wins: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    """Return the sums for each rating's share of a group's wins, with its lowest-scoring game as an example."""
    totals = wins.group_by(*by, "stars", maintain_order=True).agg(
        total=COUNT.sum(), example=pl.col("game").sort_by("score", "game").first(), example_score=pl.min("score")
    )
    return totals.with_columns(games=pl.sum("total").over(by), squares="total")


def commonest_ratings(games: pl.DataFrame) -> pl.DataFrame:
    """Return the rating that each level's wins get most often on each Solo Objective, with its share of them.

    `games` is a tally that is rated on one scale. A level that won several Solo Objectives also has a row for all of
    them together, whose `objective` is null. The intervals hold for all rows at once (Bonferroni).
    """
    wins, by, total = games.filter(WON), ["strategy", "objective"], pl.col("total")
    pooled = wins.filter(pl.col("objective").n_unique().over("strategy") > 1)
    sums = wins_by_rating(pl.concat([wins, pooled.with_columns(objective=pl.lit(None, pl.String))]), by)
    sums = sums.filter(total == total.max().over(by)).unique(by, keep="first", maintain_order=True)
    low, high = share_interval(deal_sums(sums), comparisons=len(sums))
    verdict = judge(pl.col("low") - MOST_OF_WINS, pl.col("high") - MOST_OF_WINS, CROWDING)
    return sums.select(
        *by,
        "stars",
        (total / pl.col("games")).alias("of_wins"),
        pl.Series("low", low),
        pl.Series("high", high),
        pl.col("games").cast(pl.Int64).alias("wins"),
        "example",
        "example_score",
    ).with_columns(verdict=verdict)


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
