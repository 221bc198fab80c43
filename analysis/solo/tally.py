"""Every skill level's solo games, counted by how they ended. A solo deal is one game, so counts give every interval."""

from collections.abc import Iterator, Sequence

import polars as pl

from analysis.format.logs import Logs
from analysis.format.run import Run
from analysis.stats.estimates import in_order
from analysis.stats.intervals import DealSums, Floats, mean_interval, share_interval

LINE_UP, LADDER, SKILL = "line-up", "ladder", "skill"
"""The places in a run that may hold a skill level's games."""
WON, COUNT = pl.col("won"), pl.col("count")


def sources(run: Run) -> dict[str, str]:
    """Return where each skill level's games are. All the places play the same deals, so the longest series counts."""
    if not run.about.solo:
        return {}
    series = [(name, LADDER, run.ladder.games_of(name)) for name in run.ladder.strategies] if run.ladder else []
    levels = run.skill.played_levels if run.skill else {}
    series += [(name, SKILL, logs.games) for name, logs in levels.items() if logs is not run]
    series += [(run.line_up[0], LINE_UP, run.games)] if run.games else []
    most = {name: max(games for other, _, games in series if other == name) for name, _, _ in series}
    return {
        name: next(at for other, at, games in series[::-1] if (other, games) == (name, most[name])) for name in most
    }


def tally(run: Run) -> pl.DataFrame:
    """Count the games by `strategy`, `objective`, `score`, `won` and each "missed NAME", with a `game` as an example.

    The weakest level comes first: the one that wins least often or, of two that win as often, scores less.
    """
    about, where = run.solo, sources(run)
    missed = {f"missed {name}": pl.col("missed").list.contains(name) for name in about.requirements}
    keys = ["strategy", "objective", "score", "won", *missed]
    total: list[pl.DataFrame] = []
    for rows in level_games(run, where):
        total.append(rows.with_columns(won=pl.col("win") > 0, **missed).select(*keys, "game", count=pl.lit(1.0)))
        total = [pl.concat(total).group_by(keys).agg(pl.min("game"), COUNT.sum())]
    ranks = total[0].group_by("strategy").agg((pl.col("won", "score") * COUNT).sum() / COUNT.sum())
    levels = in_order(ranks, strategy=list(where)).sort("won", "score", maintain_order=True)["strategy"].to_list()
    counts = total[0].sort("game").with_columns(source=pl.col("strategy").replace_strict(where))
    return in_order(counts, strategy=levels, objective=list(about.objectives))


def level_games(run: Run, where: dict[str, str]) -> Iterator[pl.DataFrame]:
    """Yield each level's games in batches, from the places that `sources` gives."""
    places: dict[str, Logs | None] = {LINE_UP: run, LADDER: run.ladder, SKILL: run.skill}
    for place, logs in places.items():
        if logs and (levels := [name for name, source in where.items() if source == place]):
            for rows in logs.players("game", "strategy", "objective", "score", "win", "missed"):
                yield rows.filter(pl.col("strategy").is_in(levels))


def sums_of(counts: pl.DataFrame, by: Sequence[str], value: pl.Expr) -> pl.DataFrame:
    """Return each group's number of `games`, and the `total` and the `squares` of a value."""
    number = value.cast(pl.Float64)
    return counts.group_by(by, maintain_order=True).agg(
        games=COUNT.sum(), total=(COUNT * number).sum(), squares=(COUNT * number * number).sum()
    )


def deal_sums(sums: pl.DataFrame) -> DealSums:
    """Return a table from `sums_of` as `DealSums`."""
    return DealSums.one_per_deal(*(sums[name].to_numpy() for name in ("games", "total", "squares")))


def _figures(name: str, value: Floats, interval: tuple[Floats, Floats]) -> list[pl.Series]:
    """Return the columns for a figure and its interval. A table's main figure, `share`, has plain `low` and `high`."""
    prefix = "" if name == "share" else f"{name}_"
    columns = zip((name, f"{prefix}low", f"{prefix}high"), (value, *interval), strict=True)
    return [pl.Series(column, values, nan_to_null=True) for column, values in columns]


def with_share(sums: pl.DataFrame, name: str = "share") -> pl.DataFrame:
    """Return a table from `sums_of` with its sums replaced by a share and its interval."""
    arrays = deal_sums(sums)
    figures = _figures(name, arrays.mean, share_interval(arrays))
    return sums.select(pl.exclude("games", "total", "squares"), *figures, pl.col("games").cast(pl.Int64))


def share_of(counts: pl.DataFrame, by: Sequence[str], condition: pl.Expr, name: str = "share") -> pl.DataFrame:
    """Return the share of each group's `games` that meet the condition."""
    return with_share(sums_of(counts, by, condition), name)


def mean_score(counts: pl.DataFrame, by: Sequence[str]) -> list[pl.Series]:
    """Return the columns for each group's mean score and its interval."""
    arrays = deal_sums(sums_of(counts, by, pl.col("score")))
    return _figures("score", arrays.mean, mean_interval(arrays))


def shares_by_outcome(
    counts: pl.DataFrame, by: Sequence[str], outcome: str, outcomes: pl.DataFrame, name: str = "share"
) -> pl.DataFrame:
    """Return the share of each group's games in each row of `outcomes`, even those that never came up."""
    seen = counts.group_by(*by, outcome).agg(total=COUNT.sum())
    sums = (
        counts.group_by(by, maintain_order=True)
        .agg(games=COUNT.sum())
        .join(outcomes, how="cross", maintain_order="left_right")
        .join(seen, on=[*by, outcome], how="left", maintain_order="left")
        .with_columns(pl.col("total").fill_null(0))
    )
    return with_share(sums.with_columns(squares="total"), name)
