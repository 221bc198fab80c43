"""The part of the game contract that card experiments need: is this a fork point, and put this card in.

A card that is put in is a **spare**: a copy, numbered after the last card of its deck, which no deck holds. So the
decks are left alone, and a spare may be a card that is not in this game at all, such as the printed form of an edited
one.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sim.core.components import Components, Row
from sim.core.contract.edits import EditableNumber
from sim.core.contract.engine import Position
from sim.core.datatypes.records import Record

NOT_A_FORK = -1
NO_CARD = -1
"""To put in: the player goes without."""
PLAY_ON = -1
OUT_OF_REACH = -2


class ForkRules(Record):
    """Each function takes the state and the parts, and most a kind of card and a seat."""

    fork_round: Callable[[Position, Record, int, int], int]
    """At a fork point of this kind for this seat: its round or season from 1, or 0 at setup. Else NOT_A_FORK.

    Only a round's first `CardKind.chances` count, so setup's fork point need not be told from later positions.
    """
    insert_card: Callable[[Position, Record, int, int, int], int]
    """At a fork point, give the seat this spare, or NO_CARD.

    Returns the move that does the rest, or PLAY_ON, or OUT_OF_REACH if the seat cannot pay for the card.
    """
    measure: Callable[[Position, Record, int, int, int], int]
    """Takes a seat, the spare that it was given and a code of `CardKind.remarks`: a fact about the finished game."""


@dataclass(frozen=True)
class ForkMeasure:
    column: str
    code: int
    label: str
    is_share: bool
    """A share is shown as it stands. Anything else is shown as a change, like the lead."""


@dataclass(frozen=True)
class CardKind:
    name: str
    """As in the logs."""
    code: int
    noun: str
    moment: str
    """When the fork is made, in words that follow "Each card"."""
    against: Literal["deck", "deck and none", "other action"]
    """The zero of a value: the printed deck's mean, with having none as a second one, or what NO_CARD leads to."""
    tolerance: float
    """The points either side of zero within which a card is fair."""
    rows: Callable[[Components], Sequence[Row]]
    """A row for each copy in play, in the order of the shelf."""
    records: Callable[[Any], Any]
    """The array of the parts that holds them."""
    rounds: Callable[[Any], range] = lambda _tables: range(1)
    forks_per_round: Callable[[Any], int] = lambda _tables: 1
    """For these parts: the rounds that have fork points, and how many of a seat's in one round can be chosen."""
    identity: Callable[[Any], bytes] = bytes
    """Of a record on the shelf: equal for cards that are identical in play."""
    deck: Callable[[Any], str] = lambda _row: ""
    """Where a kind has several decks, each with its own mean."""
    pools: Callable[[Components, Any], Mapping[str, str]] = lambda _components, _row: {}
    """The groups that a row belongs to, by what they group."""
    measures: Callable[[Components], Sequence[ForkMeasure]] = lambda _components: ()
    editable_numbers: Callable[[Components, Any], Iterable[EditableNumber]] = lambda _components, _row: ()
    """The numbers that `sim suggest` may change for a row. One in another table may be shared by many cards."""
    auctioned: bool = False
    """Whether the logs' `price` is in points, and set by the players."""


@dataclass(frozen=True)
class Forks:
    kinds: Sequence[CardKind]
    round_name: str
    fork_round: Callable[..., int]
    insert_card: Callable[..., int]
    measure: Callable[..., int]
    """The compiled functions, each described on `ForkRules`."""
    declare_extra_cards: Callable[[Any, int, Any], None]
    """Takes the parts, how many spares they now hold, and the parts of the printed game."""

    def rules(self) -> ForkRules:
        """Compiles them, or loads them from the cache."""
        rules = ForkRules()
        rules.fork_round, rules.insert_card, rules.measure = self.fork_round, self.insert_card, self.measure
        return rules
