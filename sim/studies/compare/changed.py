"""Finding the cards that differ in play between the sides, and planning each side's study of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

from analysis.format.compare import ChangedCard
from sim.core.contract.forks import CardKind
from sim.core.errors import InputError
from sim.run.config.loading import Config
from sim.run.config.settings import CardsSettings
from sim.run.plan import Plan
from sim.studies.cards.arms import CardSource, arms_of
from sim.studies.cards.plan import NO_RECHECK, CardsPlan, KindPlan, plan_cards
from sim.studies.cards.selection import chosen_cards
from sim.studies.compare.plan import ComparePlan, Side
from sim.studies.default_expert import NamedSpec, default_expert

MOST_CARDS = 20


@dataclass(frozen=True)
class ChangedCards:
    """The cards that differ between the sides, and the plans to value them."""

    cards: list[ChangedCard]
    plans: dict[str, CardsPlan]
    """Each side that has any card to value has a plan here, under the name of its folder."""
    notes: list[str]


def changed_cards(compare: ComparePlan) -> ChangedCards:
    """Return the changed cards of a comparison. A sweep values cards only if its key is in a table, or is one."""
    forks, config = compare.reference.plan.game.forks, compare.cards_from
    plans = [side.plan for side in compare.sides]
    kinds = forks.kinds if forks and all(plan.game.forks for plan in plans) else ()
    found = [card for kind in kinds for card in _cards_in_play(kind, plans)]
    if config.cards and config.cards.only and config.source_of("cards.only").startswith("--"):
        try:
            chosen = chosen_cards(plans, kinds, config.cards.only)
        except InputError as error:
            config.refuse("cards.only", str(error))
        cards = valued = [card for card in found if (card.kind, card.card) in chosen]
    else:
        cards = [card for card in found if card.valued and "." in (compare.key or ".")]
        valued = _sample(cards)
    notes = []
    if len(valued) < len(cards):
        notes.append(
            f"{len(cards):,} cards differ, and {len(valued)} of them, taken at even steps, are valued."
            " Name others with --set cards.only=ID,ID."
        )
    studies = _plans_by_side(compare, kinds, valued)
    notes += _baseline_notes(list(studies.values()))
    return ChangedCards([card.model_copy(update={"valued": card in valued}) for card in cards], studies, notes)


def _cards_in_play(kind: CardKind, plans: Sequence[Plan]) -> list[ChangedCard]:
    """Return every card that is in play on any side. It is to be valued unless all sides have it, and have it alike."""
    names: dict[str, str] = {}
    decks = []
    for plan in plans:
        about = {entry["kind"]: entry["cards"] for entry in plan.game.about(plan.components)["card_kinds"]}
        in_play = zip(kind.rows(plan.components), kind.records(plan.tables), strict=False)
        decks.append({row.key: (kind.deck(row), kind.identity(record)) for row, record in in_play})
        names |= {card: about[kind.name][card]["name"] for card in decks[-1]}
    return [
        ChangedCard(
            kind=kind.name, noun=kind.noun, card=card, name=name, valued=len({deck.get(card) for deck in decks}) > 1
        )
        for card, name in names.items()
    ]


def _sample(cards: list[ChangedCard]) -> list[ChangedCard]:
    """Return at most MOST_CARDS, with the kinds taking the places by turns.

    They are taken at even steps, since a table is often sorted and its first rows would be no fair sample.
    """
    kinds = [[card for card in cards if card.kind == kind] for kind in dict.fromkeys(card.kind for card in cards)]
    places = Counter(card.kind for card in islice(filter(None, chain(*zip_longest(*kinds))), MOST_CARDS))
    return [own[step * len(own) // places[own[0].kind]] for own in kinds for step in range(places[own[0].kind])]


def _plans_by_side(compare: ComparePlan, kinds: Sequence[CardKind], valued: list[ChangedCard]) -> dict[str, CardsPlan]:
    """Return the card study of each side that has any of these cards, with the reference's first."""
    studies: dict[str, CardsPlan] = {}
    sides = sorted(compare.sides, key=lambda side: side is not compare.reference)
    expert = default_expert(*(side.plan for side in sides))
    for side in sides:
        in_play = {kind.name: {row.key for row in kind.rows(side.plan.components)} for kind in kinds}
        if own := [card for card in valued if card.card in in_play[card.kind]]:
            first = next(iter(studies.values()), None)
            studies[side.folder] = _plan_for_side(side, compare.cards_from, own, first, expert)
    return studies


def _plan_for_side(
    side: Side, source: Config, cards: list[ChangedCard], first: CardsPlan | None, expert: NamedSpec
) -> CardsPlan:
    wanted = {"kinds": list(dict.fromkeys(card.kind for card in cards)), "only": None, "recheck": NO_RECHECK}
    sources = {key: place for key, place in source.sources.items() if key not in ("cards.only", "cards.kinds")}
    section = (source.cards or CardsSettings()).model_copy(update=wanted)
    config = replace(side.plan.config, cards=section, sources=sources, folder=source.folder)
    plan = plan_cards(replace(side.plan, config=config), expert)
    if first and _can_share_printed_cards(plan, first):
        plan = replace(plan, printed=first.printed)
    kinds = [
        _plan_for_kind(plan, kind, [card.card for card in cards if card.kind == kind.kind.name]) for kind in plan.kinds
    ]
    return replace(plan, kinds=kinds, settings=plan.settings.model_copy(update={"only": [card.card for card in cards]}))


def _can_share_printed_cards(plan: CardsPlan, first: CardsPlan) -> bool:
    """Return whether this side can use the first side's printed cards as its baseline.

    Those cards refer to other tables' rows by number, so the numbers must agree.
    """
    own, printed = plan.plan.components, first.printed.components
    if own.printed_tables.row_types != printed.printed_tables.row_types:  # two versions of a custom game
        return False
    of_cards = {row.table for kind in plan.forks.kinds for row in kind.rows(printed)}
    others = [(own.ids(kind), printed.ids(kind)) for kind in own.printed_tables.row_types if kind.table not in of_cards]
    same_setup = (own.players, set(plan.plan.variants)) == (printed.players, set(first.plan.variants))
    return same_setup and all(ids[: len(needed)] == needed for ids, needed in others)


def _plan_for_kind(plan: CardsPlan, own: KindPlan, cards: list[str]) -> KindPlan:
    """Put the arms in the printed deck's order, so that every side draws the same printed cards as its baseline."""
    kind, printed = own.kind, plan.printed
    deck = zip(kind.rows(printed.components), kind.records(printed.tables), strict=False)
    order = list(dict.fromkeys((kind.deck(row), kind.identity(record)) for row, record in deck))
    if not {arm.deck for arm in own.arms if arm.cards} <= {deck for deck, _ in order}:
        return replace(own, cards=cards)
    places: dict[tuple[str | None, bytes], int] = {key: place for place, key in enumerate(order)}
    arms = arms_of(kind, CardSource(plan.plan.components, plan.plan.tables), printed)
    arms.sort(
        key=lambda arm: places.get((arm.deck, kind.identity(arm.record)), len(order)) if arm.record else len(order)
    )
    return replace(own, cards=cards, arms=arms)


def _baseline_notes(studies: Sequence[CardsPlan]) -> list[str]:
    zeros: dict[str, set[frozenset[tuple[bytes, int]]]] = {}
    for own in (kind for study in studies for kind in study.kinds):
        zero = frozenset((own.kind.identity(arm.record), arm.printed) for arm in own.arms if arm.printed and arm.record)
        zeros.setdefault(own.kind.noun, set()).add(zero)
    return [
        f"The sides have different printed decks of {noun}s, and each values its cards against its own."
        for noun, found in zeros.items()
        if len(found) > 1
    ]
