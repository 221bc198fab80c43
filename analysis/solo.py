"""Solo games: how often each Solo Objective is met, why not, and the star ratings. Losses stay in every denominator."""

import polars as pl

from analysis.estimates import estimate, in_order, sum_by_deal, widen
from analysis.run import Run

BY = ["strategy", "objective"]
LOSS = "loss"


def solo(run: Run) -> dict[str, pl.DataFrame]:
    about = run.about["solo"]
    if about is None or not run.games:
        return {}
    ratings = [LOSS, *map(str, range(about["max_stars"] + 1))]
    stars = {
        f"stars {scale} {rating}": pl.col(scale_about["column"]).cast(pl.String).fill_null(LOSS) == rating
        for scale, scale_about in about["scales"].items()
        for rating in ratings
    }
    missed = {f"missed {name}": pl.col("missed").list.contains(name) for name in about["requirements"]}
    measures = {"win": pl.col("win"), "score": pl.col("score")} | stars | missed
    columns = [*BY, "win", "score", "missed", *(scale["column"] for scale in about["scales"].values())]
    estimates = estimate(sum_by_deal(run.players(*columns), BY, measures), ["win", *stars, *missed])
    estimates = in_order(estimates, objective=list(about["objectives"]), measure=list(measures))

    def shares(prefix: str, *names: str) -> pl.DataFrame:
        words = pl.col("measure").str.split(" ").list
        return estimates.filter(words.first() == prefix).select(
            *BY,
            *(words.get(place).alias(name) for place, name in enumerate(names, start=1)),
            pl.col("value").alias("share"),
            "low",
            "high",
            pl.col("count").alias("games"),
        )

    games = estimates.filter(pl.col("measure") == "win").select(*BY, pl.col("count").alias("games"))
    results = games.join(widen(estimates, BY, ["win", "score"]), on=BY, maintain_order="left")
    return {
        "solo_objectives": results.rename({"win_low": "low", "win_high": "high"}),
        "solo_missed": shares("missed", "requirement"),
        "solo_stars": shares("stars", "scale", "stars"),
    }
