"""Solo games: how often each Solo Objective is met, why not, and the star ratings. Losses stay in every denominator."""

from typing import Any

import polars as pl

from analysis.estimates import in_order
from analysis.run import Run
from analysis.solo_bands import LOSS, Bands, even_bands
from analysis.solo_steps import crowds, gaps, steps
from analysis.solo_tally import (
    COUNT,
    WON,
    example_of,
    mean_score,
    share_of,
    shares_by_outcome,
    sources,
    tally,
    with_share,
)

BY = ["strategy", "objective"]


def solo(run: Run, bands: Bands | None = None, spread: str | None = None) -> dict[str, pl.DataFrame]:
    """`bands` take the place of those played, which play never looks at. `spread` is the level to tune bands for."""
    if not sources(run):
        return {}
    about = run.about["solo"]
    counts, bands = tally(run), bands or Bands.played(about)
    levels = counts["strategy"].unique(maintain_order=True).to_list()
    chosen = spread or (run.line_up[0] if run.line_up[0] in levels else levels[len(levels) // 2])
    order = {"strategy": levels, "objective": list(about["objectives"])}
    in_use, rated, neighbours = _spread(counts, bands), _rated(counts, bands, about), gaps(counts, bands)
    recorded = {"bands": pl.lit(bands.recorded)}
    return {
        "solo_levels": _results(counts, ["strategy"]).with_columns(chosen=pl.col("strategy") == chosen),
        "solo_objectives": _results(counts, BY),
        "solo_missed": in_order(_missed(counts, list(about["requirements"])), **order),
        "solo_steps": steps(counts, {key: card["stars"] for key, card in about["objectives"].items()}),
        "solo_scores": in_order(_scores(counts), **order),
        "solo_bands": bands.shares(counts, BY),
        "solo_stars": in_order(_stars(rated, about), **order).with_columns(**recorded),
        "solo_spread": in_use,
        "solo_gaps": neighbours.with_columns(**recorded),
        "solo_crowds": crowds(rated, neighbours).with_columns(**recorded),
        "solo_proposals": pl.concat([in_use.clear(), *_proposals(counts, len(bands.tops))]),
    }


def _results(counts: pl.DataFrame, by: list[str]) -> pl.DataFrame:
    wins = share_of(counts, [*by, "source"], WON)
    losses = share_of(counts, by, ~WON, "loss").select("^loss.*$")
    return wins.select(
        *by, "games", pl.col("share").alias("win"), "low", "high", *mean_score(counts, by), *losses, "source"
    ).hstack(example_of(counts, by, ~WON))


def _missed(counts: pl.DataFrame, requirements: list[str]) -> pl.DataFrame:
    """`alone` is the share of games that met every other requirement, so that this one lost them."""

    def of(requirement: str) -> pl.DataFrame:
        missed = pl.col(f"missed {requirement}")
        alone = missed & (pl.sum_horizontal("^missed .*$") == 1)
        return (
            share_of(counts, BY, missed)
            .insert_column(len(BY), pl.lit(requirement).alias("requirement"))
            .hstack(share_of(counts, BY, alone, "alone").select("^alone.*$"))
            .hstack(example_of(counts, BY, alone))
        )

    return pl.concat(map(of, requirements))


def _scores(counts: pl.DataFrame) -> pl.DataFrame:
    totals = counts.group_by(*BY, "score", "won").agg(total=COUNT.sum()).sort("score", "won")
    total = pl.col("total")
    return with_share(totals.with_columns(count=total.cast(pl.Int64), games=total.sum().over(BY), squares=total))


def _rated(counts: pl.DataFrame, bands: Bands, about: dict[str, Any]) -> pl.DataFrame:
    """The tally on each scale. A win has its Solo Objective's stars and its band's, up to the most that there are."""
    own = pl.col("objective").replace_strict({key: card["stars"] for key, card in about["objectives"].items()})

    def on(scale: str) -> pl.DataFrame:
        of_band = bands.of_score.replace_strict(dict(enumerate([0, *about["scales"][scale]["band_stars"]])))
        rating = (own + of_band).clip(upper_bound=about["max_stars"]).cast(pl.String)
        return counts.with_columns(scale=pl.lit(scale), stars=pl.when(WON).then(rating).otherwise(pl.lit(LOSS)))

    return pl.concat(map(on, about["scales"]))


def _stars(rated: pl.DataFrame, about: dict[str, Any]) -> pl.DataFrame:
    ratings = pl.DataFrame({"stars": [LOSS, *map(str, range(about["max_stars"] + 1))]})
    return shares_by_outcome(rated, [*BY, "scale"], "stars", ratings).with_columns(
        title=pl.col("stars").replace_strict(about.get("titles", {}), default=None, return_dtype=pl.String)
    )


def _spread(counts: pl.DataFrame, bands: Bands) -> pl.DataFrame:
    """Each level's games by band, over all Solo Objectives. Only `of_wins` leaves out the losses."""
    keys = ["strategy", "band"]
    of_wins = bands.shares(counts.filter(WON), ["strategy"], "of_wins").filter(pl.col("band") != LOSS)
    shares = bands.shares(counts, ["strategy"])
    return shares.join(of_wins.select(*keys, "^of_wins.*$"), on=keys, how="left", maintain_order="left")


def _proposals(counts: pl.DataFrame, cuts: int) -> list[pl.DataFrame]:
    return [_spread(own, bands) for own in counts.partition_by("strategy") if (bands := even_bands(own, cuts))]
