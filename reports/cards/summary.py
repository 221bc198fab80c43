"""The cards and pools that the first screen and the terminal single out."""

from collections import Counter
from collections.abc import Sequence

from analysis.format.about import ADDED, CHANGED, MARK, CardKindText
from analysis.format.run import Run
from reports.cards.deck import SET, Deck
from reports.cards.findings import tally
from reports.cards.tables import card_cell, figures, values_note
from reports.render.chapter import Lead, ReportTable
from reports.render.formatting import Cell, Row, command, count_cell, counted, listed, some_of

MOST_CARDS, FEW_CARDS = 8, 4
"""The first screen lists up to MOST_CARDS of a kind's marked cards. Of more, it lists the FEW_CARDS least fair."""
MOST_POOLS, FEW_POOLS = 8, 4
"""The terminal lists up to MOST_POOLS of a kind after a study that was played alone, and otherwise FEW_POOLS."""
LEADING_POOLS = 6


def lead(run: Run, valued: Sequence[Deck]) -> Lead | None:
    """Return the opening of the first screen, if the config adds or changes any card that can be valued."""
    kinds = [kind for kind in run.about.card_kinds if kind.kind in run.about.valued_kinds]
    marks = {card.mark for kind in kinds for card in kind.cards.values()}
    words: list[str] = [mark for mark in (ADDED, CHANGED) if mark in marks]
    if not words:
        return None
    tables = [_marked_table(deck) for deck in valued if deck.marked]
    return Lead(f"{listed(words).capitalize()} cards", tables, _not_valued(run, kinds, valued))


def is_all_in_lead(deck: Deck) -> bool:
    """Return whether the first screen lists every card of this kind that was valued."""
    return len(deck.cards) == len(deck.marked) <= MOST_CARDS


def _marked_pools(deck: Deck) -> dict[frozenset[str], Row]:
    """Return the first screen's pools, by their cards. They hold only marked cards, and the sets come first."""
    marked = {row["card"] for row in deck.marked}
    distinct: dict[frozenset[str], Row] = {}
    for pool in sorted(deck.least_fair_first(deck.shared_pools), key=lambda pool: pool["by"] != SET):
        if (members := deck.members_of(pool)) <= marked:
            distinct.setdefault(frozenset(members), pool)
    return dict(list(distinct.items())[:LEADING_POOLS])


def _marked_table(deck: Deck) -> ReportTable:
    pools, cards, note = list(_marked_pools(deck).values()), deck.marked, values_note(deck)
    if any(map(deck.in_first_round, cards)):
        note += " This takes in late purchases, which few players would make."
    if len(cards) > MOST_CARDS:
        cards = deck.least_fair_first(cards)[:FEW_CARDS]
        note = f"Of the single cards, these are the {FEW_CARDS} furthest from fair. {note}"
    columns = figures(deck)
    names = [*map(_pool_cell, pools), *(card_cell(deck, card) for card in cards)]
    rows = [[name, *(cell(row) for cell in columns.values())] for name, row in zip(names, pools + cards, strict=True)]
    headings = ["Pool or card" if pools else "Card", *columns]
    return ReportTable(f"lead-{deck.logs.kind}", marked_title(deck), note, headings, rows)


def marked_title(deck: Deck) -> str:
    """Return a title that counts a kind's added and changed cards, and their verdicts."""
    counts = Counter(row[MARK] for row in deck.marked)
    how_many = listed([f"{counts[mark]} {mark}" for mark in (ADDED, CHANGED) if counts[mark]])
    return f"{deck.title}, {how_many}: {tally(deck.marked)}"


def _not_valued(run: Run, kinds: Sequence[CardKindText], valued: Sequence[Deck]) -> str:
    """Return a sentence on the marked cards that this run did not value, with the command that values them."""
    done = {(deck.logs.kind, row["card"]) for deck in valued for row in deck.cards}
    cards = [(kind.kind, key, card) for kind in kinds for key, card in kind.cards.items()]
    left = [card for kind, key, card in cards if card.mark and (kind, key) not in done]
    if not left:
        return ""
    taken = {word.casefold() for _, key, card in cards for word in (key, card.name)}
    marks = sorted({str(card.mark) for card in left})
    only = ",".join(f"{MARK}:{mark}" if mark in taken else mark for mark in marks)
    was, them = ("was", "it") if len(left) == 1 else ("were", "them")
    names = some_of([card.name for card in left])
    return f"{names} {was} not valued in this run. To value {them}: {command('cards', *run.arguments, '--only', only)}"


def least_fair_pools(deck: Deck) -> ReportTable:
    """Return the pools that are furthest from fair, of any grouping. Beside other studies, only flagged ones count."""
    pools = deck.least_fair_first(deck.shared_pools)
    pools = list(filter(deck.is_unfair, pools))[:FEW_POOLS] if deck.run.planned else pools[:MOST_POOLS]
    if {frozenset(deck.members_of(pool)) for pool in pools} <= _marked_pools(deck).keys():
        pools = []  # the first screen has shown them all
    columns = figures(deck)
    rows = [[_pool_cell(pool), count_cell(pool["cards"]), *(cell(pool) for cell in columns.values())] for pool in pools]
    title = f"{deck.title}: the pools furthest from fair"
    return ReportTable(f"values-{deck.logs.kind}-pools", title, values_note(deck), ["Pool", "Cards", *columns], rows)


def _pool_cell(pool: Row) -> Cell:
    return Cell(f"{pool['by'].capitalize()}: {pool['pool']}", counted(pool["cards"], "card"), mark=pool[MARK] or "")
