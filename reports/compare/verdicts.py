"""What the first screen says of a comparison or a sweep: a line for each group of measures and for fair seats."""

from dataclasses import dataclass, replace
from math import sqrt

from analysis.compare.measures import CARDS, SEATS
from analysis.format.run import CompareLogs
from analysis.stats.paired import FEWEST_PAIRS
from analysis.stats.precision import FINEST_PRECISION
from analysis.stats.verdicts import UNFAIR, UNRESOLVED
from reports.advice import more_games
from reports.compare import words
from reports.compare.words import CLEARLY_MOVED, MOVED, by_measure, label, level, paired
from reports.line_up.seats import fair_range, seat_precision
from reports.render.chapter import Standing, Verdict
from reports.render.formatting import MOST_NAMED, Row, command, listed, percent, seat_name

LEVEL, SLIGHT, CHANGED = "Level", "Slight", "Changed"
TOPIC = "Seat fairness"
WORDS: dict[Standing, str] = {"flagged": "unfair", "open": "not shown to be fair or unfair", "sound": "fair"}
"""The words for each standing, from the worst to the best."""
FIRST_PRECISION = 1 / 3
"""At this share of a win rate's tolerance, intervals that hold at once reach about half of it, which settles any."""


def answer(logs: CompareLogs, groups: list[Verdict], cards: list[Verdict], seats: list[Verdict]) -> str:
    """Return the answer in a few sentences. It always covers the changed cards, and whether the seats are fair."""
    return " ".join([_changes(logs, groups, cards), *(f"{verdict.headline}." for verdict in seats)])


def _changes(logs: CompareLogs, groups: list[Verdict], cards: list[Verdict]) -> str:
    if all(side.same for side in logs.others):
        differs = any(side.differences for side in logs.others)
        why = "What differs never comes into play at this table" if differs else "Nothing differs between the two sides"
        if groups:
            return f"{why}, and yet the games do. A plug-in should draw its luck from view.rng, and keep no state."
        return f"{why}, so every change is exactly 0."
    said = [f"{verdict.headline}." for verdict in [*cards, *(each for each in groups if each.standing == "flagged")]]
    for heading, standing in (("Little or no change", "sound"), ("Undecided", "open")):
        if topics := [verdict.topic for verdict in groups if verdict.standing == standing]:
            said.append(f"{heading}: {listed(topics)}.")
    return " ".join(said)


def group_verdict(topic: str, logs: CompareLogs, rows: list[Row]) -> Verdict:
    """Return the first screen's line on one group of measures."""
    if not (changes := paired(rows)):
        return _unpaired(topic, logs, rows)
    moved = _largest_first([row for row in changes if row["verdict"] in MOVED])
    clear = [row for row in moved if row["verdict"] in CLEARLY_MOVED]
    shown = clear[:MOST_NAMED] or moved[:1]
    figures = " ".join(map(words.describe_change, shown))
    if clear:
        headline = (
            words.describe_range(rows, clear[0]) if logs.key else f"{label(clear[0])} {words.describe_shift(clear[0])}"
        )
        more = " Others changed too." if len(clear) > len(shown) else ""
        return Verdict(topic, "flagged", headline, figures + more, badge=CHANGED)
    if unresolved := [row for row in changes if row["verdict"] == UNRESOLVED]:
        return undecided(Verdict(topic, "open", "No change that matters is shown", figures), logs, unresolved)
    if moved:
        return Verdict(topic, "sound", "Changed, but by too little to matter", figures, badge=SLIGHT)
    return Verdict(topic, "sound", "No change that matters", words.ruled_out(changes), badge=LEVEL)


def undecided(verdict: Verdict, logs: CompareLogs, rows: list[Row]) -> Verdict:
    """Return the verdict with what these unresolved rows rule out, and the games that would settle them."""
    rates, played = [row for row in rows if row["unit"] == "share"], logs.deals * logs.rotations
    if any(row["games_needed"] is None for row in rows):
        evidence = f"{verdict.evidence} With under {FEWEST_PAIRS} deals there is no verdict. Play more games."
        again = _again(logs, *more_games(FIRST_PRECISION * rates[0]["tolerance"], played)) if rates else None
        return replace(verdict, evidence=evidence.strip(), command=again)
    games = max(row["games_needed"] for row in rows)
    more = ["--set", f"cards.games={games}"] if rows[0]["group"] == CARDS else ["--games", str(games)]
    if rates and (precision := max(map(_reach, rates)) * sqrt(played / games)) >= FINEST_PRECISION:
        more = more_games(precision, played)
    evidence = f"{verdict.evidence} {words.ruled_out(rows)} About {games:,} games would settle it."
    return replace(verdict, evidence=evidence.strip(), command=_again(logs, *more))


def _reach(row: Row) -> float:
    """Return how far the widest of a row's intervals reaches: that of its change, or of either side's own rate."""
    starts = [start for start in ("", "before_", "after_", "mean_") if f"{start}low" in row]
    return float(max(row[f"{start}high"] - row[f"{start}low"] for start in starts) / 2)


def _again(logs: CompareLogs, *options: str) -> str | None:
    """Return the command that plays the comparison again with these options. Saved runs have no such command."""
    return command(*logs.command, *options) if logs.command else None


def _largest_first(rows: list[Row]) -> list[Row]:
    """Return each measure's largest change, the largest first. The overall measures lead, whatever their size."""
    ranked = sorted(rows, key=lambda row: (bool(row["subject"]), -abs(row["change"]) / row["tolerance"]))
    return [steps[0] for steps in by_measure(ranked)]


def _unpaired(topic: str, logs: CompareLogs, rows: list[Row]) -> Verdict:
    """Return the line for tables of different sizes, with each side's win rate that is furthest from equal."""
    said = []
    for side in logs.sides:
        column, where = ("mean", f"at {side.label}") if logs.key else (side.label.lower(),) * 2
        own = [row for row in rows if row.get("value", side.label) == side.label and row[column] is not None]
        if side.run and (rates := [row for row in own if row["unit"] == "share"]):
            equal = 1 / len(side.run.line_up)
            row = rates[0] if equal == 1 else max(rates, key=lambda row: abs(row[column] - equal))
            against = "" if equal == 1 else f", against an equal {percent(equal)}"
            said.append(f"{label(row)} {where}: {level(row, column)}{against}.")
    return Verdict(topic, "untested", "The tables differ too much to pair these", " ".join(said), badge="Unpaired")


@dataclass(frozen=True)
class _Seats:
    """One side's rows on seats, in which `column` holds its win rates."""

    label: str
    column: str
    rows: list[Row]

    @property
    def standing(self) -> Standing:
        verdicts = {row[f"{self.column}_verdict"] for row in self.rows}
        return "flagged" if verdicts.intersection(UNFAIR) else "sound" if verdicts == {"fair"} else "open"

    @property
    def precision(self) -> float:
        """The precision that is likely to settle whether these seats are fair."""
        own = self.column
        return seat_precision([(row[own], row[f"{own}_low"], row[f"{own}_high"]) for row in self.rows])

    def evidence(self, where: str) -> str:
        worst, *_, best = sorted(self.rows, key=lambda row: row[self.column])
        ends = [f"{level(row, self.column)} for the {seat_name(int(row['subject']))}" for row in (worst, best)]
        return f"{where}, wins run from {ends[0]} to {ends[1]}; {fair_range(len(self.rows))}."


def fairness_verdicts(logs: CompareLogs, rows: list[Row]) -> list[Verdict]:
    """Return the line on fair seats, by the standard of a batch's report, unless every side is solo.

    A comparison's line takes the standing of the side after the change, and a sweep's that of its worst value.
    """
    if not (found := _by_side(logs, rows)):
        return []
    ranked = sorted(found, key=lambda seats: list(WORDS).index(seats.standing))
    standing = (ranked[0] if logs.key else found[-1]).standing
    places: dict[Standing, list[str]] = {}
    for seats in found:
        places.setdefault(seats.standing, []).append(seats.label)
    at = "at " if logs.key else ""
    headline = "The seats are " + "; ".join(f"{WORDS[each]} {at}{listed(own)}" for each, own in places.items())
    shown = [seats for seats in found if seats in ranked[:MOST_NAMED]]
    evidence = " ".join(seats.evidence(f"At {seats.label}" if at else seats.label.capitalize()) for seats in shown)
    unsettled = [seats.precision for seats in found if seats.standing == "open"]
    more = _again(logs, *more_games(min(unsettled), logs.deals * logs.rotations)) if unsettled else None
    return [Verdict(TOPIC, standing, headline, evidence, more)]


def _by_side(logs: CompareLogs, rows: list[Row]) -> list[_Seats]:
    seats = [row for row in rows if row["group"] == SEATS]
    if logs.key:
        values = [side.label for side in logs.sides]
        found = [_Seats(value, "mean", [row for row in seats if row["value"] == value]) for value in values]
    else:
        found = [_Seats(side, side, [row for row in seats if row[side] is not None]) for side in ("before", "after")]
    return [each for each in found if each.rows]
