"""The table's cards in sentences."""

from collections.abc import Iterator

from analysis.conditions.tables import FLAGS, SCORE_TOLERANCE, win_tolerance
from analysis.format.run import Run
from analysis.stats.unpaired import FEWEST_DEALS
from analysis.stats.verdicts import UNPAIRED_CHANGE
from reports.conditions.effects import Effect, by_deck
from reports.render.chapter import Playtest, Verdict
from reports.render.formatting import (
    Row,
    counted,
    listed,
    percent,
    seat_name,
    signed,
    signed_per_hundred,
    span,
    with_interval,
)

TOPIC = "The table's cards"


def method(run: Run) -> str:
    """Return the paragraph on how conditions are compared."""
    wins = 100 * win_tolerance(len(run.line_up))
    return (
        "Cards that are dealt to the whole table come at random, so the deals with a card are compared with those"
        " without it, where another card of its deck takes its place. Their intervals hold for a whole deck at once"
        f" (Bonferroni), and need {FEWEST_DEALS} deals on each side. A change is called higher or lower if its whole"
        f" interval lies beyond {SCORE_TOLERANCE:g} point of score, or {wins:g} percentage points"
        " of wins, and level if it lies within. Only a change in wins is flagged."
    )


def findings(run: Run, found: list[Effect]) -> Iterator[str]:
    """Yield a paragraph on each deck."""
    for deck, cards in by_deck(found).items():
        if measured := [card for card in cards if card.measured]:
            yield f"{deck}. {_scores(measured)} {_wins(run, measured)}"
        elif cards[0].score["deals"] >= FEWEST_DEALS and not any(card.score["deals_without"] for card in cards):
            yield f"{deck}. Every game had the same, so there is nothing to compare."
        else:
            yield f"{deck}. Too few games to compare them."


def verdicts(run: Run, found: list[Effect]) -> list[Verdict]:
    """Return a line for the first screen, if a card is shown to change who wins."""
    if not (flags := _flags(found)):
        return []
    card, row = flags[0]
    headline = f"The deal of {card.deck} changes {'how often solo is won' if _is_solo(run) else 'which seat wins'}"
    return [Verdict(TOPIC, "flagged", headline, _shift(run, card, row))]


def playtests(run: Run, found: list[Effect]) -> list[Playtest]:
    """Return an observation on the clearest flag of each deck."""
    study = "" if run.ordinary_games is run else " of the card study"
    tests = []
    for cards in by_deck(found).values():
        for card, row in [flag for flag in _flags(cards) if flag[1]["example"] is not None][:1]:
            outcome = f"{_who(run, row)} {'wins' if row['change'] > 0 else 'loses'}"
            example = f"Game {row['example']}{study}: {outcome} with {counted(row['example_score'], 'point')}"
            advice = f"{card.label} ({card.deck}) changes the odds. {_shift(run, card, row)}"
            tests.append(Playtest(_near_end(row), advice, example))
    return tests


def _is_solo(run: Run) -> bool:
    return len(run.line_up) == 1


def _who(run: Run, row: Row) -> str:
    return "the player" if _is_solo(run) else f"the {seat_name(row['seat'])}"


def _near_end(row: Row) -> float:
    return float(min(abs(row["low"]), abs(row["high"])))


def _clear(found: list[Effect]) -> list[tuple[Effect, Row]]:
    """Return the changes in wins whose interval leaves out 0, the clearest first, and a gain before its loss."""
    moved = UNPAIRED_CHANGE.positive | UNPAIRED_CHANGE.negative
    clear = [(card, row) for card in found for row in card.seats if row["verdict"] in moved]
    return sorted(clear, key=lambda pair: (-round(_near_end(pair[1]), 9), -pair[1]["change"]))


def _flags(found: list[Effect]) -> list[tuple[Effect, Row]]:
    return [(card, row) for card, row in _clear(found) if row["verdict"] in FLAGS]


def _shift(run: Run, card: Effect, row: Row) -> str:
    return (
        f"With {card.label}, {_who(run, row)} wins {percent(row['win_with'])} of games, and otherwise"
        f" {percent(row['win_without'])}: a change of {with_interval(row, 'change', signed_per_hundred)}"
        " percentage points."
    )


def _scores(cards: list[Effect]) -> str:
    ranked = sorted(cards, key=lambda card: card.score["score"])
    ends = [card for card in ranked if card.score["score_low"] > 0][-1:]
    ends += [card for card in ranked if card.score["score_high"] < 0][:1]
    if ends:
        changes = [f"{with_interval(card.score, 'score', signed)} with {card.label}" for card in ends]
        texts = [f"{card.name}: {card.text}" for card in ends if card.text]
        return " ".join([f"The mean score changes by {listed(changes)}.", *(f"({text})" for text in texts)])
    low, high = min(card.score["score_low"] for card in cards), max(card.score["score_high"] for card in cards)
    return f"No change in the mean score is shown: the intervals run from {span(low, high, signed)}."


def _wins(run: Run, cards: list[Effect]) -> str:
    if clear := _clear(cards):
        return _shift(run, *clear[0])
    rows = [row for card in cards for row in card.seats]
    low, high = min(row["low"] for row in rows), max(row["high"] for row in rows)
    rate = "the win rate" if _is_solo(run) else "a seat's win rate"
    if all(row["verdict"] == "level" for row in rows):
        return f"None moves {rate} by more than {100 * win_tolerance(len(run.line_up)):g} percentage points."
    ends = span(low, high, signed_per_hundred)
    return f"No change in {rate} is shown: the intervals run from {ends} percentage points."
