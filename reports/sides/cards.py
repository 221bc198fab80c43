"""What the first screen says of the changed cards of one kind."""

from collections import Counter

from analysis.pairs import UNRESOLVED
from analysis.side_logs import SideLogs
from reports.chapter import Verdict
from reports.figures import MOST_NAMED, Row, listed
from reports.sides.verdicts import CHANGED, LEVEL, SLIGHT, undecided
from reports.sides.words import CLEARLY_MOVED, MOVED, by_measure, course, is_mean, label, level, paired, step
from reports.values.deck import FLAGS


def card_verdict(topic: str, sides: SideLogs, rows: list[Row]) -> Verdict:
    value, verdict = ("mean", "card_verdict") if sides.key else ("after", "after_verdict")
    single = [row for row in rows if not is_mean(row)]
    cards = sorted(by_measure(single), key=lambda steps: -max(abs(row[value] or 0) for row in steps))
    if len(cards) > MOST_NAMED:
        headline = (_fair_counts if sides.key else _counts)(topic, single)
    else:
        headline = ". ".join(_at_each_value(steps) if sides.key else _story(steps[0]) for steps in cards)
    shown = [*filter(is_mean, rows)][:1] + [steps[0] for steps in cards[:MOST_NAMED]]
    evidence = " ".join(course(rows, row) if sides.key else _figures(row) for row in shown)

    changes, states = {row["verdict"] for row in paired(rows)}, {row[verdict] for row in single}
    if changes.intersection(CLEARLY_MOVED):
        return Verdict(topic, "flagged", headline, evidence, badge=CHANGED)
    if states.intersection(FLAGS):
        return Verdict(topic, "flagged", headline, evidence)
    if UNRESOLVED in changes:
        unresolved = [row for row in rows if row["verdict"] == UNRESOLVED]
        return undecided(Verdict(topic, "open", headline, evidence), sides, unresolved)
    if changes:
        return Verdict(topic, "sound", headline, evidence, badge=SLIGHT if changes.intersection(MOVED) else LEVEL)
    return Verdict(topic, "sound" if states <= {"fair", None} else "open", headline, evidence)


def _state(verdict: str) -> str:
    return verdict.replace("leans", "leaning")


def _story(row: Row) -> str:
    name, before, after = row["subject"], row["before_verdict"], row["after_verdict"]
    if after is None:
        return f"{name} is gone"
    if before is None:
        return f"{name} is new, and {_state(after)}"
    return (
        f"{name} stays {_state(after)}" if before == after else f"{name} was {_state(before)}, and is {_state(after)}"
    )


def _at_each_value(steps: list[Row]) -> str:
    values: dict[str, list[str]] = {}
    for row in steps:
        values.setdefault(_state(row["card_verdict"]), []).append(row["value"])
    return f"{steps[0]['subject']} is " + "; ".join(f"{state} at {listed(own)}" for state, own in values.items())


def _counts(topic: str, rows: list[Row]) -> str:
    states = Counter(_state(row["after_verdict"] or "gone") for row in rows)
    return f"{topic} that changed are now: {listed([f'{count} {state}' for state, count in states.most_common()])}"


def _fair_counts(topic: str, rows: list[Row]) -> str:
    fair = Counter(row["value"] for row in rows if row["card_verdict"] == "fair")
    counts = [f"{fair[value]} at {value}" for value in dict.fromkeys(row["value"] for row in rows)]
    return f"Of {len(by_measure(rows))} {topic}, those shown to be fair are {listed(counts)}"


def _figures(row: Row) -> str:
    if row["change"] is not None:
        return step(row)
    ends = [f"{level(row, side)} points {side}" for side in ("before", "after") if row[side] is not None]
    return f"{label(row)}: {listed(ends)}."
