"""Choosing the change to suggest for a card or a pool that is strong or weak."""

from collections.abc import Set

from analysis.format.about import CardEdit
from reports.cards.deck import Deck


def first_step(deck: Deck, card: str, aimed_at: Set[str], side: str) -> CardEdit | None:
    """Return a change of one step that moves a card towards fair, or None if the run records none.

    The best change reaches just the cards that are aimed at, as the amount of an ability does for its pool.
    """
    recorded = deck.run.about.card_edits.get(deck.logs.kind, {})
    edits = {name: own.weaker if side == "strong" else own.stronger for name, own in recorded.items()}

    def mismatch(edit: CardEdit) -> tuple[int, int]:
        changed = {name for name, own in edits.items() if any(other.set == edit.set for other in own)}
        return len(changed - aimed_at), len(aimed_at - changed)

    return min(edits.get(card, []), key=mismatch, default=None)
