"""The rows of a comparison or a sweep, and their names and figures as they are shown."""

from analysis.compare.measures import CARDS, GROUPS, SCORES, SEATS, STRATEGIES
from analysis.format.about import MARK
from analysis.stats.verdicts import PAIRED_CHANGE
from reports.render import formatting
from reports.render.formatting import MISSING, Cell, Formatter, Row, fine_signed, percent, with_interval

MOVED = PAIRED_CHANGE.positive | PAIRED_CHANGE.negative
CLEARLY_MOVED = (PAIRED_CHANGE.above, PAIRED_CHANGE.below)
UNITS = {"points": "points", "share": "percentage points", "stars": "stars"}


def paired(rows: list[Row]) -> list[Row]:
    """Return the rows that have a change from the reference."""
    return [row for row in rows if row["change"] is not None and not row.get("reference")]


def by_measure(rows: list[Row]) -> list[list[Row]]:
    """Group the rows by measure, in the order of GROUPS, since a sweep's later value may bring a new measure."""
    measures: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda row: GROUPS.index(row["group"])):
        measures.setdefault(row["measure"], []).append(row)
    return list(measures.values())


def label(row: Row) -> str:
    """Return the name of a row's measure."""
    subject: str = row["subject"]
    if row["group"] == SCORES:
        return f"Points from {subject}" if subject else "Mean score"
    if row["group"] == STRATEGIES:
        earlier = row.get("before_subject", subject)
        who = subject if earlier == subject else f"{earlier}, then {subject}"
        return f"{'Wins' if row['unit'] == 'share' else 'Score'} of {who}"
    if row["group"] == SEATS:
        return f"Wins of the {formatting.seat_name(int(subject))}"
    if row["group"] == CARDS:
        return subject
    return "Stars" if row["unit"] == "stars" else f"{subject or 'Objective'} met"


def sweep_label(steps: list[Row]) -> str:
    """Return a measure's name in a sweep. Where a seat's strategy is what varies, it goes by the first one's name."""
    varies = len({row["subject"] for row in steps}) > 1
    return label(steps[0]) + (", or what took its place" if varies else "")


def mark(steps: list[Row]) -> str:
    """Return a card's mark, such as "added", at the first of these rows where it has one."""
    return next((row[MARK] for row in steps if row[MARK]), "")


def is_mean(row: Row) -> bool:
    """Return whether the row is the mean of several cards."""
    return bool(row["measure"] == f"{row['kind']}.value")


def level_format(row: Row) -> Formatter:
    """Return the formatter for one side's own figure in this row."""
    return percent if row["unit"] == "share" else fine_signed if row["group"] == CARDS else formatting.fine_decimal


def level(row: Row, column: str) -> Cell:
    """Return one side's own figure, with its interval."""
    return with_interval(row, column, level_format(row))


def change(row: Row) -> Cell:
    """Return the row's change, with its interval."""
    if row["change"] is None:
        return Cell(MISSING)
    if row["verdict"] == "same":
        return Cell("0", order=0)
    return with_interval(row, "change", formatting.signed_per_hundred if row["unit"] == "share" else fine_signed)


def describe_shift(row: Row) -> str:
    """Return the change in words, as in "up by 1.2 points"."""
    size = abs(row["change"]) * (100 if row["unit"] == "share" else 1)
    return f"{'up' if row['change'] > 0 else 'down'} by {size:.{1 if size >= 1 else 2}f} {UNITS[row['unit']]}"


def describe_change(row: Row) -> str:
    """Return a sentence that gives the change, with its interval."""
    show = level_format(row)
    where = f" at {row['value']}" if "value" in row else f", from {show(row['before'])} to {show(row['after'])}"
    return f"{label(row)}: {change(row)} {UNITS[row['unit']]}{where}."


def describe_range(rows: list[Row], row: Row) -> str:
    """Return the least and the most that this row's measure comes to in a sweep."""
    steps = sorted((each for each in rows if each["measure"] == row["measure"]), key=lambda each: each["mean"])
    least, most = (f"{level_format(row)(end['mean'])} at {end['value']}" for end in (steps[0], steps[-1]))
    return f"{sweep_label(steps)}: " + (f"from {least} to {most}" if len(steps) > 1 else least)


def ruled_out(rows: list[Row]) -> str:
    """Return a sentence on the size of change that none of these rows' intervals reaches, in each of their units."""
    sizes = []
    for unit, words in UNITS.items():
        if ends := [abs(row[end]) for row in rows if row["unit"] == unit for end in ("joint_low", "joint_high")]:
            size = max(ends) * (100 if unit == "share" else 1)
            sizes.append(f"{max(0.01, size + 0.005):.2f} {words}" if size < 1 else f"{size + 0.05:.1f} {words}")
    return f"A change of more than {' or '.join(sizes)} is ruled out."
