"""The ladder's tables laid out for reading."""

from collections.abc import Iterator

import polars as pl

from analysis.format.run import Run
from analysis.stats.ratings import DOUBLING
from analysis.topics import Tables
from reports.render.chapter import ReportTable
from reports.render.formatting import MISSING, Cell, Row, decimal, percent, signed, signed_per_hundred, with_interval

TIME = "Time per decision"
TIME_NOTE = "Times are those of one core of the computer that played."
OTHERS = {2: "one", 3: "two", 4: "three", 5: "four", 6: "five"}


def ladder_tables(run: Run, tables: Tables) -> Iterator[ReportTable]:
    """Yield the ladder's tables, if the run has a ladder."""
    if "ladder" not in tables:
        return
    ranking, pairs = tables["ladder"], tables["ladder_pairs"]
    yield _solo_ranking(ranking) if run.about.solo else _ranking(ranking)
    if len(searches := searches_in(ranking).to_dicts()) > 1:
        yield _budgets(run, searches)
    if not run.about.solo:
        yield _pairs(run, pairs)
        return
    if "solo_objectives" not in tables:  # which has the same rows
        yield _solo_objectives(run, tables["ladder_objectives"])
    if len(pairs):
        yield _solo_pairs(pairs)


def searches_in(ranking: pl.DataFrame) -> pl.DataFrame:
    """Return the strategies that search, by family and then by budget."""
    return ranking.drop_nulls("rollouts").sort("family", "rollouts", maintain_order=True)


def objective_names(run: Run, table: pl.DataFrame) -> list[str]:
    """Return the names of the Solo Objectives in a table, in its order."""
    return [run.solo.objectives[key].name for key in table["objective"].unique(maintain_order=True)]


def points(rating: float, finer: int = 0) -> str:
    """Format a rating."""
    return f"{rating:+,.{finer}f}" if round(rating, finer) else "0"


def rating_of(row: Row) -> Cell:
    """Return a strategy's rating. Where one side won every game, the games bound it on one side only."""
    if row["anchor"]:
        return Cell("0", "the anchor")
    if row["bound"]:
        limit = f"{points(row['low'])} or more" if row["bound"] == "lower" else f"{points(row['high'])} or less"
        return Cell(points(row["rating"]), limit)
    return with_interval(row, "rating", points)


def gap_of(row: Row) -> Cell:
    """Return how far a strategy is rated above the next one down."""
    if row["swept"]:
        return Cell(points(row["gap"]), f"{points(row['gap_low'])} or more")
    return with_interval(row, "gap", points)


def scale_of(ranking: pl.DataFrame) -> str:
    """Return the sentence that explains the scale of ratings."""
    anchor = ranking.filter("anchor")["strategy"].item()
    return f"Ratings put {anchor} at 0, and a rating {DOUBLING} higher doubles the odds of finishing ahead of a player."


def table_of(run: Run, row: Row) -> str:
    """Return the words for a rung's opponents, as in "three heuristic"."""
    return f"{OTHERS[len(run.line_up)]} {row['opponent']}"


def _games(row: Row) -> Cell:
    return Cell(f"{row['games']:,}")


def _met_and_score(row: Row, met: str) -> list[Cell]:
    return [with_interval(row, met, percent), with_interval(row, "score", decimal)]


def _time(row: Row) -> Cell:
    seconds = row["seconds_per_decision"]
    return Cell(duration(seconds), order=seconds) if seconds else Cell(MISSING)


def _ranking(table: pl.DataFrame) -> ReportTable:
    note = scale_of(table)
    if table["swept"].any():
        note += (
            ' "Or more" and "or less" mark a sweep: the weaker side never once finished ahead, so the games show only'
            " how small the gap could be, and not how large."
        )
    rows = [[Cell(row["strategy"]), rating_of(row), gap_of(row), _games(row), _time(row)] for row in table.to_dicts()]
    columns = ["Strategy", "Rating", "Above the next", "Games", TIME]
    return ReportTable("ladder", "The ladder", f"{note} {TIME_NOTE}", columns, rows, in_summary=True)


def _budgets(run: Run, searches: list[Row]) -> ReportTable:
    def strength(row: Row) -> Cell:
        return with_interval(row, "rating", percent) if run.about.solo else rating_of(row)

    rows = [[Cell(row["strategy"]), Cell(f"{row['rollouts']:,}"), strength(row), _time(row)] for row in searches]
    note = (
        "A rollout is one trial that the search plays out before it moves. While the line still climbs, more thought"
        " still pays, and the strongest strategy here is short of the best play."
    )
    columns = ["Strategy", "Rollouts", "Objective met" if run.about.solo else "Rating", TIME]
    return ReportTable("ladder_budget", "Strength against search budget", note, columns, rows)


def _pairs(run: Run, table: pl.DataFrame) -> ReportTable:
    rows = []
    for row in table.to_dicts():
        rung = Cell(f"{row['challenger']} against {table_of(run, row)}")
        shares = [with_interval(row, column, percent) for column in ("win", "ahead")]
        rows.append([rung, _games(row), *shares, with_interval(row, "lead", signed)])
    note = (
        "On each rung one challenger plays a table of another strategy, from every seat in turn. Between equals it"
        f" would win {percent(1 / len(run.line_up))} of games, finish ahead of half its opponents, and lead their mean"
        " score by 0 points."
    )
    columns = ["Rung", "Games", "Wins", "Finishes ahead", "Lead"]
    return ReportTable("ladder_pairs", "Rung by rung", note, columns, rows, in_summary=True)


def _solo_ranking(table: pl.DataFrame) -> ReportTable:
    rows = [
        [Cell(row["strategy"]), *_met_and_score(row, "rating"), _games(row), _time(row)] for row in table.to_dicts()
    ]
    note = (
        "Ranked by how often the Solo Objective is met, and then by the mean score, losses included. All play the same"
        f" deals; one with fewer games plays the first of them. {TIME_NOTE}"
    )
    columns = ["Strategy", "Met", "Mean score", "Games", TIME]
    return ReportTable("ladder", "The ladder", note, columns, rows, in_summary=True)


def _solo_objectives(run: Run, table: pl.DataFrame) -> ReportTable:
    rows = [
        [Cell(f"{name}, {row['strategy']}"), _games(row), *_met_and_score(row, "win")]
        for name, results in zip(objective_names(run, table), table.partition_by("objective"), strict=True)
        for row in results.to_dicts()
    ]
    columns = ["Solo Objective and strategy", "Games", "Met", "Mean score"]
    note = "Mean scores include losses."
    return ReportTable("ladder_objectives", "The ladder by Solo Objective", note, columns, rows)


def gain_of(row: Row) -> Cell:
    """Return how many more Solo Objectives the challenger meets in 100 games."""
    return with_interval(row, "gain", signed_per_hundred)


def _solo_pairs(table: pl.DataFrame) -> ReportTable:
    rows = []
    for row in table.to_dicts():
        pair = Cell(f"{row['challenger']} over {row['opponent']}")
        rows.append([pair, _games(row), gain_of(row), with_interval(row, "lead", signed)])
    note = "Each pair is compared on the deals that both played, which takes out some of the luck of the cards."
    columns = ["Pair", "Deals", "More met, per 100", "More points"]
    return ReportTable("ladder_pairs", "Pair by pair", note, columns, rows)


def duration(seconds: float) -> str:
    """Format a time to two digits, in the unit that suits it."""
    scale, unit = (1e6, "\u00b5s") if seconds < 0.000995 else (1e3, "ms") if seconds < 0.995 else (1, "s")
    return f"{float(f'{seconds * scale:.2g}'):g} {unit}"
