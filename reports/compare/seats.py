"""Whether the seats are fair on each side of a comparison or a sweep, by the standard of a batch's report."""

from dataclasses import dataclass

from analysis.compare.measures import SEATS
from analysis.format.run import CompareLogs
from analysis.stats.verdicts import UNFAIR
from reports.compare.words import level
from reports.line_up.seats import fair_range, games_to_settle
from reports.render.chapter import Standing, Verdict
from reports.render.formatting import MOST_NAMED, Row, command, listed, seat_name

TOPIC = "Seat fairness"
WORDS: dict[Standing, str] = {"flagged": "unfair", "open": "not shown to be fair or unfair", "sound": "fair"}
"""The words for each standing, from the worst to the best."""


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

    def evidence(self, where: str) -> str:
        worst, *_, best = sorted(self.rows, key=lambda row: row[self.column])
        ends = [f"{level(row, self.column)} for the {seat_name(int(row['subject']))}" for row in (worst, best)]
        return f"{where}, wins run from {ends[0]} to {ends[1]}; {fair_range(len(self.rows))}."


def fairness_verdicts(logs: CompareLogs, rows: list[Row]) -> list[Verdict]:
    """Return the line on fair seats, unless every side is solo.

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
    more = command(*logs.command, "--games", str(games_to_settle(logs.deals * logs.rotations)))
    return [Verdict(TOPIC, standing, headline, evidence, more if "open" in places else None)]


def _by_side(logs: CompareLogs, rows: list[Row]) -> list[_Seats]:
    seats = [row for row in rows if row["group"] == SEATS]
    if logs.key:
        found = [
            _Seats(side.label, "mean", [row for row in seats if row["value"] == side.label]) for side in logs.sides
        ]
    else:
        found = [_Seats(side, side, [row for row in seats if row[side] is not None]) for side in ("before", "after")]
    return [each for each in found if each.rows]
