"""The end of any game in words: the score pad, and who wins."""

from collections.abc import Iterator

from sim.core.engine import Result, rank_of
from sim.core.telling import Line, Style, Teller, fact


def ending(teller: Teller) -> list[Line]:
    result = teller.result()
    verdict = teller.solo_result() if teller.state.seats == 1 else _winners(teller, result)
    return [
        Line(Style.TITLE, "Final scoring"),
        *teller.score_notes(),
        fact(""),
        *map(fact, _score_pad(teller, result)),
        fact(""),
        *map(fact, verdict),
    ]


def _score_pad(teller: Teller, result: Result) -> Iterator[str]:
    seats = range(teller.state.seats)
    pads = [{"": teller.names[seat], **teller.score_pad(seat), "Total": result.score[seat]} for seat in seats]
    label_width, width = max(map(len, pads[0])), max(len(teller.names[seat]) for seat in seats) + 2
    for label in pads[0]:
        yield f"{label:<{label_width}}" + "".join(f"{pad[label]:>{width}}" for pad in pads)


def _winners(teller: Teller, result: Result) -> Iterator[str]:
    seats = range(teller.state.seats)
    for score in sorted({result.score[seat] for seat in seats}, reverse=True):
        if len(tied := [seat for seat in seats if result.score[seat] == score]) > 1:
            counts = ", ".join(f"{teller.names[seat]} {result.tiebreak[seat]}" for seat in tied)
            yield f"The tie on {score} goes by {teller.tie_break}: {counts}."
    winners = [seat for seat in seats if rank_of(result, len(seats), seat) == 1]
    who = " and ".join(map(teller.seated, winners))
    yield f"{'Winner' if len(winners) == 1 else 'Joint winners'}: {who}, with {result.score[winners[0]]}."
