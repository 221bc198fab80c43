"""The tables that set people's scores beside those of each skill level."""

from collections.abc import Iterator

import polars as pl

from analysis.format.run import Run
from analysis.playtests.likeness import likeness, sums_of_games
from analysis.playtests.sheet import ScoreSheet
from analysis.solo.tally import level_games, sources
from analysis.stats.deal_sums import SUMS, DealTotals
from analysis.stats.estimates import in_order
from analysis.stats.intervals import DealSums, mean_interval

PLACE, LAYOUT, LEFT_OUT, NOT_READ = "place", "layout", "left out", "not read"
"""These are the kinds of row in the table `playtest_sheet`."""
SCORE, COUNT = pl.col("score"), pl.col("count")


def has_levels(run: Run) -> bool:
    """Return whether the run has games that people's scores can be compared with."""
    return bool(run.games or sources(run) or (run.skill and run.skill.played_levels))


def playtests(run: Run, sheet: ScoreSheet) -> dict[str, pl.DataFrame]:
    """Return the tables on a sheet of playtests. The level with the lowest mean score comes first."""
    totals, counts = DealTotals(["strategy"], {"score": SCORE}), list[pl.DataFrame]()
    games: dict[str, int] = {}
    for rows in _level_scores(run):
        totals.add(rows)
        counts.append(rows.select("strategy", SCORE.cast(pl.Int64), count=pl.lit(1, pl.Int64)))
        counts = [pl.concat(counts).group_by("strategy", "score").agg(COUNT.sum())]
        for name, number in rows.group_by("strategy").agg(pl.col("game").n_unique()).rows():
            games[name] = games.get(name, 0) + number
    sums = totals.table().sort(pl.col("y") / pl.col("n"), maintain_order=True)
    names, levels = sums["strategy"].to_list(), DealSums(*(sums[name].to_numpy() for name in SUMS))
    distribution = in_order(counts[0].sort("score"), strategy=names)
    share = COUNT / COUNT.sum()
    spread = distribution.group_by("strategy", maintain_order=True).agg(
        deviation=(share * (SCORE - (share * SCORE).sum()) ** 2).sum().sqrt()
    )
    played = list(sheet.games.values())
    described = pl.DataFrame({"strategy": names, "games": [games[name] for name in names]})
    return {
        "playtests": _mean_score(sums_of_games(played)).select(pl.lit(len(played)).alias("games"), pl.all()),
        "playtest_levels": described.hstack(_mean_score(levels)).hstack(
            likeness(played, levels, spread["deviation"].to_numpy())
        ),
        "playtest_scores": _scores(sheet, distribution["score"]),
        "playtest_distribution": distribution.with_columns(share=share.over("strategy")),
        "playtest_sheet": _account(sheet),
    }


def _level_scores(run: Run) -> Iterator[pl.DataFrame]:
    """Yield the scores of the solo levels, or else of the skill study's levels and the line-up's other strategies."""
    if run.about.solo:
        yield from level_games(run, sources(run))
        return
    levels = run.skill.played_levels if run.skill else {}
    for logs in levels.values():
        yield from logs.players("game", "strategy", "score")
    if run not in levels.values():
        for rows in run.players("game", "strategy", "score"):
            yield rows.filter(~pl.col("strategy").is_in(list(levels)))


def _mean_score(sums: DealSums) -> pl.DataFrame:
    low, high = mean_interval(sums)
    return pl.DataFrame({"score": sums.mean, "score_low": low, "score_high": high}).fill_nan(None)


def _scores(sheet: ScoreSheet, simulated: pl.Series) -> pl.DataFrame:
    """Return each of people's scores. One is `far` if it is outside the simulated range by more than half of it."""
    lowest, *_, highest = sorted(2 * simulated.to_list())
    margin = (highest - lowest) / 2
    rows = [(row, score) for row, scores in sheet.games.items() for score in scores]
    table = pl.DataFrame(rows, {"row": pl.Int64, "score": pl.Int64}, orient="row")
    return table.with_columns(far=~SCORE.is_between(lowest - margin, highest + margin))


def _account(sheet: ScoreSheet) -> pl.DataFrame:
    rows: list[tuple[str, int | None, str]] = [(PLACE, None, sheet.place), (LAYOUT, None, sheet.layout)]
    rows += [(LEFT_OUT, row, why) for row, why in sheet.left_out.items()]
    rows += [(NOT_READ, None, part) for part in sheet.not_read]
    return pl.DataFrame(rows, {"kind": pl.String, "row": pl.Int64, "text": pl.String}, orient="row")
