"""What the first screen says of the changed cards of one kind."""

from collections import Counter
from collections.abc import Iterator

from analysis.format.run import CompareLogs
from analysis.stats.verdicts import UNFAIR, UNRESOLVED
from reports.compare import words
from reports.compare.verdicts import CHANGED, LEVEL, SLIGHT, undecided
from reports.compare.words import CLEARLY_MOVED, MOVED, by_measure, is_mean, label, level, paired
from reports.render.chapter import Standing, Verdict
from reports.render.formatting import MOST_NAMED, Row, listed, some_of


def card_verdict(topic: str, noun: str, logs: CompareLogs, rows: list[Row]) -> Verdict:
    """Return the first screen's line on the changed cards of one kind."""
    value, verdict = ("mean", "mean_verdict") if logs.key else ("after", "after_verdict")
    single = [row for row in rows if not is_mean(row)]
    cards = sorted(by_measure(single), key=lambda steps: -max(abs(row[value] or 0) for row in steps))
    means = [row for row in rows if is_mean(row)]
    if not logs.key:
        headline = ". ".join(_card_changes(noun, single, means))
        evidence = " ".join(map(_figures, means + [steps[0] for steps in cards[:MOST_NAMED]]))
    elif len(cards) > MOST_NAMED:
        headline = _at_each_value(means) if means else f"{len(cards)} {noun}s differ"
        evidence = " ".join([*([_nearest_to_fair(means)] if means else []), _fair_counts(single)])
    else:
        headline = ". ".join(map(_at_each_value, cards))
        evidence = " ".join(map(_nearest_to_fair, cards))
    if not all(card.valued for card in logs.cards if card.kind == rows[0]["kind"]):
        headline = f"Of those valued: {headline}"

    changes, states = {row["verdict"] for row in paired(rows)}, {row[verdict] for row in single}
    if changes.intersection(CLEARLY_MOVED):
        return Verdict(topic, "flagged", headline, evidence, badge=CHANGED)
    if states.intersection(UNFAIR):
        return Verdict(topic, "flagged", headline, evidence)
    if UNRESOLVED in changes:
        unresolved = [row for row in rows if row["verdict"] == UNRESOLVED]
        return undecided(Verdict(topic, "open", headline, evidence), logs, unresolved)
    standing: Standing = "sound" if states <= {"fair", None} else "open"
    if changes:
        return Verdict(topic, standing, headline, evidence, badge=SLIGHT if changes.intersection(MOVED) else LEVEL)
    if states == {None}:
        return Verdict(topic, "untested", headline, evidence, badge="Unpaired")
    return Verdict(topic, standing, headline, evidence)


def _state(verdict: str) -> str:
    return verdict.replace("leans", "leaning")


def _card_changes(noun: str, rows: list[Row], means: list[Row]) -> Iterator[str]:
    """Yield clauses on the edited, the new and the removed cards: by name if they are few, and else by number."""
    new = [row for row in rows if row["before_verdict"] is None]
    gone = [row for row in rows if row["after_verdict"] is None]
    edited = [row for row in rows if row["before_verdict"] and row["after_verdict"]]
    if len(edited) > MOST_NAMED:
        moved = [f" {words.describe_shift(row)} on average, and" for row in means if row["verdict"] in MOVED]
        yield f"{len(edited)} {noun}s are{''.join(moved)} now {_counts(edited)}"
    else:
        yield from map(_card_change, edited)
    if len(new) > MOST_NAMED:
        yield f"{len(new)} new {noun}s are {_counts(new)}"
    else:
        yield from (f"{row['subject']} is new, and {_state(row['after_verdict'])}" for row in new)
    if gone:
        yield f"{some_of([row['subject'] for row in gone])} {'is' if len(gone) == 1 else 'are'} gone"


def _card_change(row: Row) -> str:
    before, after = _state(row["before_verdict"]), _state(row["after_verdict"])
    moved = f" is {words.describe_shift(row)}, and" if row["verdict"] in MOVED else ""
    return f"{row['subject']}{moved} " + (f"stays {after}" if before == after else f"goes from {before} to {after}")


def _at_each_value(steps: list[Row]) -> str:
    values: dict[str, list[str]] = {}
    for row in steps:
        values.setdefault(_state(row["mean_verdict"]), []).append(row["value"])
    return f"{steps[0]['subject']} is " + "; ".join(f"{state} at {listed(own)}" for state, own in values.items())


def _nearest_to_fair(steps: list[Row]) -> str:
    row = min(steps, key=lambda row: abs(row["mean"]))
    return f"{label(row)}{' is nearest to 0' if len(steps) > 1 else ''} at {row['value']}: {level(row, 'mean')} points."


def _counts(rows: list[Row]) -> str:
    states = Counter(_state(row["after_verdict"]) for row in rows).most_common()
    return f"all {states[0][0]}" if len(states) == 1 else listed([f"{count} {state}" for state, count in states])


def _fair_counts(rows: list[Row]) -> str:
    fair = Counter(row["value"] for row in rows if row["mean_verdict"] == "fair")
    counts = [f"{fair[value]} at {value}" for value in dict.fromkeys(row["value"] for row in rows)]
    return f"Shown to be fair, of {len(by_measure(rows))}: {listed(counts)}."


def _figures(row: Row) -> str:
    if row["change"] is not None:
        return words.describe_change(row)
    ends = [
        f"no position to measure it {side}" if row[side] is None else f"{level(row, side)} points {side}"
        for side in ("before", "after")
        if row[f"{side}_verdict"]
    ]
    return f"{label(row)}: {listed(ends)}."
