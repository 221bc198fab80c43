"""Assemble the chapter on what gets used, and lay out its tables for reading."""

from analysis.format.about import UsedKind
from analysis.format.run import Run
from analysis.topics import Tables
from analysis.usage.tables import FLAGS, LACKING, RARE, RARE_PER_CHANCE, RARE_PER_GAME, UNPAID
from reports.render.chapter import Chapter, ReportTable, lazy_chart
from reports.render.formatting import MISSING, Cell, Row, fine_decimal, listed, sample_of, with_interval

TITLE = "What gets used"
MOST_NAMED = 6
METHOD = (
    f"Something is flagged as almost never used when it is shown to get less than one use in {1 / RARE_PER_CHANCE:.0f}"
    f" chances or, if it is on a card, less than one in {1 / RARE_PER_GAME:.0f} games. A space pays almost nothing"
    f" when it gives less than one thing in {1 / RARE_PER_CHANCE:.0f} chances. The flags allow for judging a whole"
    " table at once. They describe these strategies: a person may find a use that they miss."
)


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter, with a table for each kind of item, and a chart of the first if that is a kind of place."""
    if not run.about.play or "usage" not in tables:
        is_whole_report = {"win_rates", "game_length"} <= tables.keys() and not run.about.custom
        lacks = f"This run {LACKING}. Play it again to see that."
        return Chapter("usage", TITLE, findings=[lacks] if is_whole_report and not run.about.play else [])
    kinds = [
        (kind, rows) for kind in run.about.play.used if (rows := tables["usage"].filter(kind=kind.kind).to_dicts())
    ]
    return Chapter(
        "usage",
        TITLE,
        findings=[_finding(run, kind, rows) for kind, rows in kinds],
        tables=[_table(run, kind, rows, tables) for kind, rows in kinds],
        charts={f"usage-{kind.kind}": lazy_chart(__name__, kind, rows) for kind, rows in kinds[:1] if kind.chances},
        method=[METHOD],
    )


def _finding(run: Run, kind: UsedKind, rows: list[Row]) -> str:
    """Return sentences on what is flagged, or else on what is used least."""
    by_use, sentences = sorted(rows, key=lambda row: row["per_chance"] or 0), []
    for verdict, start in ((RARE, "Almost never used"), (UNPAID, "Used, but paying almost nothing")):
        if flagged := [f"{row['name']} at {_rate(kind, row)}" for row in by_use if row["verdict"] == verdict]:
            others = [f"{len(flagged) - MOST_NAMED} more"] if len(flagged) > MOST_NAMED else []
            sentences.append(f"{start}: {listed(flagged[:MOST_NAMED] + others)}.")
    if not sentences:
        is_settled = all(row["verdict"] == "used" for row in rows)
        sentences.append("Each gets some use." if is_settled else "Nothing is shown to be almost never used.")
        sentences.append(f"The least used is {by_use[0]['name']}, at {_rate(kind, by_use[0])}.")
    return " ".join([f"{kind.title}, over {sample_of(run)}.", *sentences])


def _rate(kind: UsedKind, row: Row) -> str:
    if row["per_chance"] is None or (row["verdict"] == RARE and row["per_chance"] >= RARE_PER_CHANCE):
        return f"{with_interval(row, 'per_game', fine_decimal)} uses per game"
    return f"{with_interval(row, 'per_chance', fine_decimal)} uses per {kind.chance}"


def _table(run: Run, kind: UsedKind, rows: list[Row], tables: Tables) -> ReportTable:
    """Return a kind's table. It has a column for each thing that some item pays, and leaves the zeros blank."""
    paid = {
        (row["item"], row["pay"]): with_interval(row, "per_use", fine_decimal)
        for row in tables["usage_pay"].filter(kind=kind.kind).to_dicts()
        if row["per_use"] or row["high"]
    }
    pay = {name: label for name, label in kind.pay.items() if any(name == own for _, own in paid)}
    if kind.chances is None:
        rows = sorted(rows, key=lambda row: (row["verdict"] != RARE, row["per_chance"] or 0))
    cells = [
        [
            Cell(row["name"], kind.items[row["item"]].text, mark=row["verdict"] if row["verdict"] in FLAGS else ""),
            with_interval(row, "per_game", fine_decimal),
            with_interval(row, "per_chance", fine_decimal),
            *(paid.get((row["item"], name), Cell(MISSING)) for name in pay),
        ]
        for row in rows
    ]
    columns = ["Name", "Uses per game", f"Uses per {kind.chance}", *(f"{label} per use" for label in pay.values())]
    note = f"{kind.note} This counts all the players, over {sample_of(run)}."
    return ReportTable(f"usage-{kind.kind}", kind.title, note, columns, cells, folded=True)
