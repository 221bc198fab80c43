"""Finds the cards that a config adds to the printed game, or changes."""

from collections.abc import Sequence

from analysis.format.about import ADDED, CHANGED, Mark
from sim.core.components import Components
from sim.core.contract.game import Game


def card_marks(game: Game, components: Components, variants: Sequence[str]) -> dict[tuple[str, str], Mark]:
    """Return the mark of each added or changed card, by its kind and id.

    A card has changed if it both reads and plays otherwise than in the printed game with these variants. So an edit to
    an ability changes its dogs, while a new name, set or number of copies changes nothing.
    """
    if all(sheet.variant for sheet in components.sheets) and all(
        change.by_variant for change in components.changes.values()
    ):
        return {}
    rows = {
        (kind.name, row.key): row for kind in (game.forks.kinds if game.forks else ()) for row in kind.rows(components)
    }
    of_variants = {card for card, row in rows.items() if components.from_sheets.is_from_variant(row.table, row.key)}
    added = {card for card, row in rows.items() if components.is_added(row)} - of_variants
    tables = game.printed_tables
    printed = Components(tables, components.players, tables.changes_of(variants), sheets=tables.sheets_of(variants))
    words, printed_words = _words(game, components), _words(game, printed)
    play, printed_play = _play(game, components), _play(game, printed)
    marks: dict[tuple[str, str], Mark] = {}
    for card, (group, text) in words.items():
        if card in of_variants and card not in printed_words:  # one of the designer's cards has taken its id
            continue
        if card in added or card not in printed_words:
            marks[card] = ADDED
        elif card in play:
            if (group, text) != printed_words[card] and play[card] != printed_play[card]:
                marks[card] = CHANGED
        elif text != printed_words[card][1]:  # a kind that cannot be valued has only its words to go by
            marks[card] = CHANGED
    return marks


def _words(game: Game, components: Components) -> dict[tuple[str, str], tuple[str, str]]:
    kinds = game.about(components)["card_kinds"]
    return {(kind["kind"], key): (card["group"], card["text"]) for kind in kinds for key, card in kind["cards"].items()}


def _play(game: Game, components: Components) -> dict[tuple[str, str], tuple[str, bytes]]:
    tables = game.pack_tables(components)
    return {
        (kind.name, row.key): (kind.deck(row), kind.identity(record))
        for kind in (game.forks.kinds if game.forks else ())
        for row, record in zip(kind.rows(components), kind.records(tables), strict=False)
    }
