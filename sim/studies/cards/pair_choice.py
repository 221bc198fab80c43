"""Chooses the pairs that `cards.pairs` values: the cards or pools that `cards.only` names, or else the pools."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from analysis.format.about import MARK
from analysis.format.cards import CARD, Partner
from reports.render.formatting import listed
from sim.core.contract.forks import CardKind
from sim.run.plan import Plan
from sim.studies.cards.arms import Arm
from sim.studies.cards.pools import pools_of
from sim.studies.cards.selection import CardName, read_words

MOST_PAIRS = 300
"""The most pairs of one kind of card. That is every pair of 25 cards, and each is one more game at every position."""
KEY = "cards.pairs"


@dataclass(frozen=True)
class Half:
    """One half of a pair, and the ids of the cards that it stands for."""

    by: str
    key: str
    cards: frozenset[str]

    @property
    def partner(self) -> Partner:
        """Return it as the run folder records it."""
        return Partner(by=self.by, key=self.key)


@dataclass(frozen=True)
class Pair:
    """Two cards or pools that are valued together."""

    first: Half
    second: Half

    @property
    def partners(self) -> tuple[Partner, Partner]:
        """Return the two as the run folder records them."""
        return self.first.partner, self.second.partner


def chosen_pairs(plan: Plan, kinds: Sequence[CardKind], only: Sequence[str] | None) -> dict[str, list[Pair]]:
    """Return the pairs of each kind that has any. Raise InputError if there are none, or too many."""
    words = read_words([plan], kinds, only) if only else []
    pairs = {}
    for kind in (kind for kind in kinds if kind.pairing):
        groups = [_named(kind, words)] if only else _pools(plan, kind)
        count = sum(len(group) * (len(group) - 1) // 2 for group in groups)
        if count > MOST_PAIRS:
            problem = f"these {kind.noun}s make {count:,} pairs, and the most for one kind of card is {MOST_PAIRS}."
            plan.config.refuse(KEY, f"{problem} Name up to 25 cards or pools with --only.")
        if count:
            pairs[kind.name] = [Pair(*two) for group in groups for two in combinations(group, 2)]
    if not pairs:
        if plan.custom:
            plan.config.refuse(KEY, "pairs are valued only in Dog Park and PARKS. Leave that out.")
        assert plan.game.forks
        nouns = listed([f"{kind.noun}s" for kind in plan.game.forks.kinds if kind.pairing])
        problem = f"there are no two cards to pair. A pair is of one kind, and only {nouns} can be paired."
        plan.config.refuse(KEY, f"{problem} Name at least two such cards, or pools of them, with --only.")
    return pairs


def check_room(plan: Plan, kind: CardKind, arms: Sequence[Arm]) -> None:
    """Raise InputError unless the tables have room for two extra copies of every arm, one for each place in a pair."""
    needed = 2 * sum(arm.spare is not None for arm in arms)
    if needed > (free := len(kind.records(plan.tables)) - len(kind.rows(plan.components))):
        problem = f"pairs of these {kind.noun}s need {needed:,} free places in the engine, and it has {free:,}."
        plan.config.refuse(KEY, f"{problem} Use a smaller deck, or leave out --pairs.")


def _named(kind: CardKind, words: Sequence[Sequence[CardName]]) -> list[Half]:
    """Return a half for each word. A mark, or a pool that is named alone, gives a half for each of its cards."""
    own = [found for word in words if (found := [name for name in word if name.card[0] == kind.name])]
    halves: dict[frozenset[str], Half] = {}
    for names in own:
        cards = [name.card[1] for name in names]
        if len(own) > 1 and names[0].by not in (CARD, MARK):
            halves.setdefault(frozenset(cards), Half(names[0].by, names[0].label, frozenset(cards)))
        else:
            halves |= {frozenset([card]): _card(card) for card in cards}
    return list(halves.values())


def _pools(plan: Plan, kind: CardKind) -> list[list[Half]]:
    """Return the pools of each grouping, which are paired among themselves. A kind without pools gives its cards."""
    of_cards = pools_of(kind, plan.components)
    groupings: dict[str, dict[str, set[str]]] = {}
    for card, pools in of_cards.items():
        for by, pool in pools.items():
            groupings.setdefault(by, {}).setdefault(pool, set()).add(card)
    found = [[Half(by, pool, frozenset(own[pool])) for pool in sorted(own)] for by, own in groupings.items()]
    return found or [list(map(_card, of_cards))]


def _card(card: str) -> Half:
    return Half(CARD, card, frozenset([card]))
