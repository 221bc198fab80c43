"""The part of the game contract that `sim cards` needs to value a card.

A card is valued by copying a game at a fork point, inserting a different card in each copy, and playing the copies to
the end. The inserted card is an extra card: it is numbered after the last card of its deck, and no deck holds it. So
the decks are left alone, and the card may be one that is not in this game at all, such as the printed form of an edited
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
"""What `fork_round` returns for a position that is no fork point."""
NO_CARD = -1
"""The card to insert when the player is to go without one."""
PLAY_ON = -1
"""What `insert_card` returns when the card is in place and no move is needed."""
OUT_OF_REACH = -2
"""What `insert_card` returns when the seat cannot pay for the card."""


class ForkRules(Record):
    """The compiled functions that fork a game. Each takes the state and the packed tables first."""

    fork_round: Callable[[Position, Record, int, int], int]
    """Given a kind of card and a seat, return the fork point's round or season from 1, 0 at setup, or NOT_A_FORK.

    Only a round's first `CardKind.forks_per_round` count, so setup's fork point need not be told from later positions.
    """
    insert_card: Callable[[Position, Record, int, int, int], int]
    """Given a kind of card, a seat and an extra card or NO_CARD, give the seat that card at a fork point.

    Return the move that does the rest, or PLAY_ON, or OUT_OF_REACH.
    """
    insert_paired: Callable[[Position, Record, int, int, int, int], int]
    """Do as `insert_card` does for a card of a pair, whose place in the pair, 0 or 1, comes last. Return PLAY_ON."""
    measure: Callable[[Position, Record, int, int, int], int]
    """Given a seat, the card that it was given and a `ForkMeasure.code`, measure that in the finished game."""


@dataclass(frozen=True)
class ForkMeasure:
    """Something beside the score that is measured at the end of each forked game, such as a met Objective."""

    column: str
    code: int
    label: str
    is_share: bool
    """A share is shown as it stands. Anything else is shown as a change, like the lead."""


@dataclass(frozen=True)
class Pairing:
    """How a player gets two cards of one kind, so that they can be valued together."""

    moment: str
    """How they are put in, in words that follow "The two cards"."""
    second_waits: bool = False
    """Whether the second card is put in at the seat's next fork point, and not straight after the first."""


@dataclass(frozen=True)
class CardKind:
    """A kind of card that can be valued, such as dogs or Year cards."""

    name: str
    """The kind's name in the logs."""
    code: int
    """The number by which `ForkRules` knows the kind."""
    noun: str
    moment: str
    """When the fork is made, in words that follow "Each card"."""
    against: Literal["deck", "deck and none", "other action"]
    """What a value is measured from: the printed deck's mean, that and having no card, or what NO_CARD leads to."""
    tolerance: float
    """The points either side of zero within which a card is fair."""
    rows: Callable[[Components], Sequence[Row]]
    """Returns a row for each copy in play, in the order of `records`."""
    records: Callable[[Any], Any]
    """Returns the array in the packed tables that holds these cards."""
    rounds: Callable[[Any], range] = lambda _tables: range(1)
    """Returns the rounds that have fork points, given the packed tables."""
    forks_per_round: Callable[[Any], int] = lambda _tables: 1
    """Returns how many of a seat's fork points in one round can be chosen, given the packed tables."""
    identity: Callable[[Any], bytes] = bytes
    """Returns a key for one of the `records`, which is equal for cards that are identical in play."""
    deck: Callable[[Any], str] = lambda _row: ""
    """Returns a row's deck, for a kind that has several decks, each with its own mean."""
    pools: Callable[[Components, Any], Mapping[str, str]] = lambda _components, _row: {}
    """Returns the groups that a row belongs to, such as its breed, by the name of the grouping."""
    measures: Callable[[Components], Sequence[ForkMeasure]] = lambda _components: ()
    """Returns what to measure beside the score."""
    editable_numbers: Callable[[Components, Any], Iterable[EditableNumber]] = lambda _components, _row: ()
    """Returns the numbers that `sim suggest` may change for a row. Many cards may share one in another table."""
    auctioned: bool = False
    """Whether the logs' `price` is in points, and set by the players."""
    pairing: Pairing | None = None
    """This is None for a kind of which a player keeps just one."""


@dataclass(frozen=True)
class Forks:
    """All that a game provides for valuing its cards."""

    kinds: Sequence[CardKind]
    round_name: str
    fork_round: Callable[..., int]
    insert_card: Callable[..., int]
    insert_paired: Callable[..., int] | None = None
    measure: Callable[..., int] | None = None
    """`ForkRules` describes these four. The last two are needed only for kinds that have a pairing, or measures."""
    declare_extra_cards: Callable[[Any, int, Any], None] = lambda *_: None
    """Given the packed tables, a count and the printed game's tables, notes that so many extra cards were added."""

    def rules(self) -> ForkRules:
        """Return the functions as machine code, which is compiled or loaded from the cache."""
        rules = ForkRules()
        rules.fork_round, rules.insert_card = self.fork_round, self.insert_card
        if self.insert_paired:
            rules.insert_paired = self.insert_paired
        if self.measure:
            rules.measure = self.measure
        return rules
