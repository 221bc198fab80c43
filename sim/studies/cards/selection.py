"""Reads `cards.only`, whose words name cards, pools of cards, or the cards that a config adds or changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analysis.format.about import ADDED, CHANGED, MARK
from analysis.format.cards import CARD
from sim.core.components import Components
from sim.core.components.cells import fold, singulars, slug
from sim.core.components.printed import SET
from sim.core.contract.forks import CardKind
from sim.core.errors import InputError, unknown
from sim.run.card_marks import card_marks
from sim.run.plan import Plan
from sim.studies.cards.pools import sets_of

CardKey = tuple[str, str]
"""A card's kind and id."""


@dataclass(frozen=True)
class CardName:
    """One way to name a card: as itself, or by a group that it is in, such as the breed Toy."""

    card: CardKey
    by: str
    label: str
    words: set[str]
    """The folded spellings that need no prefix."""
    cell: str = ""
    """The folded cell of the card's row. It counts only after the prefix, since `3` or `park` alone would mislead."""


def chosen_cards(plans: Sequence[Plan], kinds: Sequence[CardKind], only: Sequence[str]) -> set[CardKey]:
    """Return the cards of these kinds that the words name in any of the plans, or raise InputError with no place."""
    return {name.card for found in read_words(plans, kinds, only) for name in found}


def read_words(plans: Sequence[Plan], kinds: Sequence[CardKind], only: Sequence[str]) -> list[list[CardName]]:
    """Return what each word names, as `chosen_cards` reads it."""
    names = [name for plan in plans for name in _names(plan, kinds)]
    noun = kinds[0].noun if len(kinds) == 1 else CARD
    return [_named_by(word, names, noun) for word in only]


def _names(plan: Plan, kinds: Sequence[CardKind]) -> Iterator[CardName]:
    components = _as_configured(plan)
    marks = card_marks(plan.game, components, plan.variants)
    for kind in kinds:
        sets = sets_of(kind, components)
        for key, row in {row.key: row for row in kind.rows(components)}.items():
            card = kind.name, key
            yield CardName(card, CARD, key, {fold(key), fold(getattr(row, "name", key))})
            for by, pool in {**kind.pools(components, row), SET: sets[key]}.items():
                cell = fold(str(getattr(row, by, "")))
                yield CardName(card, by, pool, {fold(pool), cell if by in row.refers_to else ""} - {""}, cell)
            if card in marks:
                yield CardName(card, MARK, marks[card], {marks[card]})


def _as_configured(plan: Plan) -> Components:
    """Return the tables without the edits that `sim suggest` tries, which may move a card out of its pool."""
    played, printed = plan.components, plan.game.printed_tables
    changes = [*printed.changes_of(plan.variants), *plan.config.changes]
    return Components(printed, played.players, changes, played.solo_objective, played.sheets)


def _named_by(word: str, names: Sequence[CardName], noun: str) -> list[CardName]:
    """Return the cards that a word names. A card's own id or name comes before any other meaning."""
    if cards := [name for name in names if name.by == CARD and fold(word) in name.words]:
        return cards
    prefix, colon, rest = word.partition(":")
    by = fold(prefix) if colon and fold(prefix) in {MARK, *(name.by for name in names)} else ""
    text = rest.strip() if by else word
    among = [name for name in names if (name.by == by if by else name.by != CARD)]
    for spelling in filter(None, singulars(text)):
        if found := [name for name in among if spelling in name.words or (by and spelling == name.cell)]:
            return _one_meaning(word, found)
    if by in ("", MARK) and fold(text) in (ADDED, CHANGED):
        raise InputError(f"this config has no {fold(text)} {noun} in play. Name other cards, or leave it out.")
    if by == MARK:
        raise InputError(unknown(MARK, text, (ADDED, CHANGED)))
    if by:
        raise InputError(unknown(by, text, dict.fromkeys(slug(name.label) for name in among)))
    cards_first = sorted(names, key=lambda name: name.by != CARD)
    known = dict.fromkeys(name.label if name.by == CARD else slug(name.label) for name in cards_first)
    raise InputError(unknown(f"{noun} in play", word, known))


def _one_meaning(word: str, found: Sequence[CardName]) -> list[CardName]:
    """Return the cards of the groups that a word fits, unless it fits groupings that disagree on them."""
    meanings = {name.by: {each.card for each in found if each.by == name.by} for name in found}
    cards, *others = meanings.values()
    if any(other != cards for other in others):
        choices = " or ".join(f"{by}:{slug(word)}" for by in sorted(meanings))
        raise InputError(f'"{word}" has more than one meaning here. Write {choices}.')
    return [name for name in found if name.by == found[0].by]
