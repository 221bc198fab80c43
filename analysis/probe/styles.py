"""The styles, each against each, and whether any is dominant."""

from itertools import combinations

import polars as pl

from analysis.format.matches import BALANCED, ProbeLogs
from analysis.probe.contests import ENDS, TOLERANCE, contest_of, contest_results, examples
from analysis.stats.estimates import in_order
from analysis.stats.verdicts import DIRECTION, first_that_holds, judge

MIRRORED = dict(zip(ENDS, ("", "_high", "_low"), strict=True))


def style_tables(logs: ProbeLogs) -> dict[str, pl.DataFrame]:
    """Return the tables of each style against balanced play, and of every pair of styles."""
    strategies = {BALANCED: logs.strategy} | {name: style.strategy for name, style in logs.styles.items()}
    pairs = _pairs(logs, strategies)
    styles = _standings(pairs, len(logs.styles))
    strong = [
        contest_of(logs, "style", strategies[style], logs.strategy, players)
        if verdict in ("dominant", "strong")
        else None
        for players, style, verdict in styles.select("players", "style", "verdict").rows()
    ]
    return {"probe_styles": styles.hstack(examples(strong)), "probe_style_pairs": pairs}


def _pairs(logs: ProbeLogs, strategies: dict[str, str]) -> pl.DataFrame:
    """Return two rows for every pair of styles, one from each side."""
    meetings = [(players, *pair) for players in logs.player_counts for pair in combinations(strategies, 2)]
    contests = [contest_of(logs, "style", strategies[one], strategies[other], n) for n, one, other in meetings]
    names = pl.DataFrame([pair for _, *pair in meetings], {"style": pl.String, "rival": pl.String}, orient="row")
    judged = contest_results(contests)
    one_way = names[judged["contest"]].hstack(judged.drop("contest"))
    other_way = one_way.with_columns(
        *((1 - pl.col(f"win{far}")).alias(f"win{end}") for end, far in MIRRORED.items()),
        *(
            (0 - pl.col(f"{name}{far}")).alias(f"{name}{end}")
            for name in ("gain", "lead")
            for end, far in MIRRORED.items()
        ),
        style="rival",
        rival="style",
    )
    verdict = judge(pl.col("gain_low"), pl.col("gain_high"), DIRECTION, TOLERANCE)
    both = in_order(pl.concat([one_way, other_way]), style=list(strategies), rival=list(strategies))
    return both.sort("players", maintain_order=True).select("players", pl.exclude("players"), verdict=verdict)


def _standings(pairs: pl.DataFrame, rivals: int) -> pl.DataFrame:
    """Return how each style does against balanced play, the best first, and its record against all its rivals.

    Balanced play has no row: its beating every lopsided style is the healthy result. Enough games would show a
    style that is a touch better tuned to beat all others, so an edge that is shown to be small is told apart.
    """
    verdict, held = pl.col("verdict"), pl.col("gain_high") < TOLERANCE
    records = pairs.group_by("players", "style").agg(
        beats=(verdict == "above").sum().cast(pl.Int64),
        beaten_by=(verdict == "below").sum().cast(pl.Int64),
        ever_held=held.any(),
    )
    tests = {
        "dominant": (pl.col("beats") == rivals) & ~pl.col("ever_held"),
        "strong": (verdict == "above") & ~held,
        "narrow": pl.col("beats") == rivals,
        "held": pl.col("ever_held"),
    }
    return (
        pairs.filter(rival=BALANCED)
        .join(records, on=["players", "style"], maintain_order="left")
        .with_columns(rivals=pl.lit(rivals, pl.Int64), verdict=first_that_holds(tests), tolerance=TOLERANCE)
        .drop("rival", "ever_held")
        .sort("players", "gain", descending=[False, True], maintain_order=True)
    )
