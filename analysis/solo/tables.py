"""Solo games: how often each Solo Objective is met, why not, and the star ratings. Losses stay in every denominator."""

import polars as pl

from analysis.format.about import SoloRules
from analysis.format.run import Run
from analysis.solo.bands import LOSS, Bands, even_bands
from analysis.solo.ratings import commonest_ratings, crowds, gaps, rated, ratings_by_band, scale_in_force, steps
from analysis.solo.tally import COUNT, WON, mean_score, share_of, shares_by_outcome, sources, tally, with_share
from analysis.stats.estimates import in_order

BY = ["strategy", "objective"]


def solo(run: Run, bands: Bands | None = None, spread: str | None = None) -> dict[str, pl.DataFrame]:
    """Return the solo tables, or nothing if the run has no solo games.

    `bands` replace those that were played with, which play never looks at. `spread` is the level to tune bands for.
    """
    if not sources(run):
        return {}
    about = run.solo
    counts, bands = tally(run), bands or Bands.played(about)
    levels = counts["strategy"].unique(maintain_order=True).to_list()
    chosen = spread or (run.line_up[0] if run.line_up[0] in levels else levels[len(levels) // 2])
    order = {"strategy": levels, "objective": list(about.objectives)}
    in_force = rated(counts, bands, about, scale_in_force(about))
    on_each_scale = pl.concat(rated(counts, bands, about, scale) for scale in about.scales)
    neighbours = gaps(in_force, bands)
    recorded = {"bands": pl.lit(bands.recorded)}
    return {
        "solo_levels": _results(counts, ["strategy"]).with_columns(chosen=pl.col("strategy") == chosen),
        "solo_objectives": _results(counts, BY),
        "solo_missed": in_order(_missed(counts, list(about.requirements)), **order),
        "solo_steps": steps(counts, {key: card.stars for key, card in about.objectives.items()}),
        "solo_scores": in_order(_scores(counts), **order),
        "solo_bands": bands.shares(counts, BY),
        "solo_stars": in_order(_stars(on_each_scale, about), **order).with_columns(**recorded),
        "solo_ratings": _ratings(counts, bands, about),
        "solo_spread": _spread(counts, bands),
        "solo_gaps": neighbours.with_columns(**recorded),
        "solo_crowds": crowds(on_each_scale, neighbours).with_columns(**recorded),
        **_proposals(counts, bands, about),
    }


def _results(counts: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    wins = share_of(counts, [*by, "source"], WON)
    losses = share_of(counts, by, ~WON, "loss").select("^loss.*$")
    return wins.select(
        *by, "games", pl.col("share").alias("win"), "low", "high", *mean_score(counts, by), *losses, "source"
    ).hstack(_example_of(counts, by, ~WON))


def _missed(counts: pl.DataFrame, requirements: list[str]) -> pl.DataFrame:
    """Return how often each requirement is missed. `alone` is the share of games that missed only that one."""

    def of(requirement: str) -> pl.DataFrame:
        missed = pl.col(f"missed {requirement}")
        alone = missed & (pl.sum_horizontal("^missed .*$") == 1)
        return (
            share_of(counts, BY, missed)
            .insert_column(len(BY), pl.lit(requirement).alias("requirement"))
            .hstack(share_of(counts, BY, alone, "alone").select("^alone.*$"))
            .hstack(_example_of(counts, BY, alone))
        )

    return pl.concat(map(of, requirements))


def _scores(counts: pl.DataFrame) -> pl.DataFrame:
    totals = counts.group_by(*BY, "score", "won").agg(total=COUNT.sum()).sort("score", "won")
    total = pl.col("total")
    return with_share(totals.with_columns(count=total.cast(pl.Int64), games=total.sum().over(BY), squares=total))


def _ratings(counts: pl.DataFrame, bands: Bands, about: SoloRules) -> pl.DataFrame:
    table = commonest_ratings(rated(counts, bands, about, scale_in_force(about)))
    levels = counts["strategy"].unique(maintain_order=True).to_list()
    return in_order(table, strategy=levels).with_columns(bands=pl.lit(bands.recorded))


def _stars(games: pl.DataFrame, about: SoloRules) -> pl.DataFrame:
    ratings = pl.DataFrame({"stars": [LOSS, *map(str, range(about.max_stars + 1))]})
    return shares_by_outcome(games, [*BY, "scale"], "stars", ratings).with_columns(
        title=pl.col("stars").replace_strict(about.titles, default=None, return_dtype=pl.String)
    )


def _spread(counts: pl.DataFrame, bands: Bands) -> pl.DataFrame:
    """Return each level's games by band, over all Solo Objectives. Only `of_wins` leaves out the losses."""
    keys = ["strategy", "band"]
    of_wins = bands.shares(counts.filter(WON), ["strategy"], "of_wins").filter(pl.col("band") != LOSS)
    shares = bands.shares(counts, ["strategy"])
    return shares.join(of_wins.select(*keys, "^of_wins.*$"), on=keys, how="left", maintain_order="left")


def _proposals(counts: pl.DataFrame, in_use: Bands, about: SoloRules) -> dict[str, pl.DataFrame]:
    """Return each level's shares of the bands that are proposed for it, and every level's ratings under those bands."""

    def ratings(level: str, bands: Bands) -> pl.DataFrame:
        return _ratings(counts, bands, about).select(pl.lit(level).alias("proposed_for"), pl.all())

    by_band = ratings_by_band(about, scale_in_force(about))
    shares, outcomes = [_spread(counts, in_use).clear()], [ratings("", in_use).clear()]
    for own in counts.partition_by("strategy"):
        if bands := even_bands(own, by_band):
            shares.append(_spread(own, bands))
            outcomes.append(ratings(own["strategy"][0], bands))
    return {"solo_proposals": pl.concat(shares), "solo_proposed_ratings": pl.concat(outcomes)}


def _example_of(counts: pl.DataFrame, by: list[str], condition: pl.Expr) -> pl.DataFrame:
    """Return a game of each group that meets the condition, if any does."""
    examples = counts.group_by(by, maintain_order=True).agg(pl.col("game", "score").filter(condition).first())
    return examples.select(example="game", example_score="score")
