"""Sentences from the data on where a seat's lead, or its shortfall, comes from."""

from collections.abc import Iterator

from analysis.format.about import CourseOfPlay
from analysis.format.run import Run
from analysis.topics import Tables
from reports.render.formatting import Formatter, Row, decimal, fine_decimal, listed, sample_of, seat_name, with_interval

MOST_REASONS = 2
"""A sentence names at most so many parts of the score, and so many ways to take cards."""
LEAST_SHARE = 0.15
"""A part of the score is named only if its lead is at least this share of the seat's whole lead."""
LEAST_MORE = 0.03
"""Cards are named only if the seat takes at least this share more, or fewer, than the others."""
LACKING = (
    "This run is from an earlier release, so it cannot show the cards that each seat took, or when a gap opens."
    " Play it again to see those."
)


def seats_to_explain(tables: Tables) -> list[Row]:
    """Return the seat that is furthest ahead on points, and the one furthest behind, if they are clearly so."""
    behind, *_, ahead = sorted(tables["seat_gaps"].to_dicts(), key=lambda row: row["lead"])
    return [row for row, verdict in ((ahead, "above"), (behind, "below")) if row["verdict"] == verdict]


def findings(run: Run, tables: Tables) -> Iterator[str]:
    """Yield a paragraph for each seat that is to be explained."""
    seats, play = seats_to_explain(tables), run.about.play
    if not seats:
        yield f"Over {sample_of(run)}, no seat is shown to score more or less than the others."
    for gap in seats:
        sentences = [f"Over {sample_of(run)}, the {seat_name(gap['seat'])} ends {_gap(gap)} the other seats."]
        sentences += [
            *(_parts(run, tables, gap) if run.about.score_parts else []),
            *(_cards(play, tables, gap) if play else []),
        ]
        if play and gap["opens"]:
            then = tables["seat_curve"].filter(seat=gap["seat"], round=gap["opens"]).row(0, named=True)
            size = f", which leaves it {_gap(then)} them" if gap["opens"] < play.rounds else ""
            sentences.append(f"The gap opens in {play.round} {gap['opens']}{size}.")
        yield " ".join(sentences)
    if not play and not run.about.custom:
        yield LACKING


def _size(row: Row, column: str, show: Formatter) -> str:
    """Return a figure and its interval without their sign, which the sentence gives in words."""
    sign = 1 if row[column] > 0 else -1
    low, high = sorted(sign * row[f"{column}_{end}"] for end in ("low", "high"))
    return str(with_interval({"size": sign * row[column], "low": low, "high": high}, "size", show))


def _gap(row: Row) -> str:
    return f"{_size(row, 'lead', decimal)} points {'ahead of' if row['lead'] > 0 else 'behind'}"


def _parts(run: Run, tables: Tables, gap: Row) -> Iterator[str]:
    rows = tables["seat_parts"].filter(seat=gap["seat"], verdict=gap["verdict"]).to_dicts()
    large = sorted((row for row in rows if row["lead"] / gap["lead"] >= LEAST_SHARE), key=lambda row: -abs(row["lead"]))
    more = "more" if gap["lead"] > 0 else "less"
    if named := [
        f"{_size(row, 'lead', fine_decimal)} {more} from \u201c{run.about.score_parts[row['part']]}\u201d"
        for row in large[:MOST_REASONS]
    ]:
        yield f"That seat scores {listed(named)}."


def _cards(play: CourseOfPlay, tables: Tables, gap: Row) -> Iterator[str]:
    rows = tables["seat_cards"].filter(seat=gap["seat"]).drop_nulls("more_low").to_dicts()
    clear = [row for row in rows if row["verdict"] in ("above", "below") and abs(row["more"]) >= LEAST_MORE]
    named = []
    for row in sorted(clear, key=lambda row: -abs(row["lead"]))[:MOST_REASONS]:
        taking, more = play.takings[row["taking"]], "more" if row["more"] > 0 else "fewer"
        named.append(f"{taking.verb} {_size(row, 'more', _whole_percent)} {more} {taking.noun}")
    if named:
        yield f"It {listed(named)}."


def _whole_percent(share: float, finer: int = 0) -> str:
    return f"{share:z.{finer}%}"
