"""The end of any game in words: the score pad, and who wins."""

from collections.abc import Iterator

from sim.core.contract.engine import Result, rank_of
from sim.core.text.narrator import Line, Narrator, Style, fact


def ending(narrator: Narrator) -> list[Line]:
    """Return the lines that close a finished game."""
    result = narrator.result()
    verdict = narrator.solo_result() if narrator.state.seats == 1 else _winners(narrator, result)
    facts = ["", *_score_pad(narrator, result), "", *verdict]
    return [Line(Style.TITLE, "Final scoring"), *narrator.score_notes(), *map(fact, facts)]


def _score_pad(narrator: Narrator, result: Result) -> Iterator[str]:
    seats = range(narrator.state.seats)
    pads = [{"": narrator.names[seat], **narrator.score_pad(seat), "Total": result.score[seat]} for seat in seats]
    label_width, width = max(map(len, pads[0])), max(len(narrator.names[seat]) for seat in seats) + 2
    for label in pads[0]:
        yield f"{label:<{label_width}}" + "".join(f"{pad[label]:>{width}}" for pad in pads)


def _winners(narrator: Narrator, result: Result) -> Iterator[str]:
    seats = range(narrator.state.seats)
    for score in sorted({result.score[seat] for seat in seats}, reverse=True):
        if narrator.tie_break and len(tied := [seat for seat in seats if result.score[seat] == score]) > 1:
            counts = ", ".join(f"{narrator.names[seat]} {result.tiebreak[seat]}" for seat in tied)
            yield f"The tie on {score} goes by {narrator.tie_break}: {counts}."
    winners = [seat for seat in seats if rank_of(result, len(seats), seat) == 1]
    who = " and ".join(map(narrator.seated, winners))
    yield f"{'Winner' if len(winners) == 1 else 'Joint winners'}: {who}, with {result.score[winners[0]]}."
