"""Reading the logs of uses as matrices, with a row for each item of one kind and a column for each game."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.format.about import UsedKind
from analysis.format.batches import Batch, Columns
from analysis.format.run import Run
from analysis.line_up.card_rows import card_ids, kind_names


class Counts(NamedTuple):
    """What a batch of games logged for one kind of item."""

    chances: NDArray[Any]
    uses: NDArray[Any]
    pay: dict[str, NDArray[Any]]
    """This holds what the uses paid, by the name of its log column."""


def columns_for(kind: UsedKind) -> Columns:
    """Return the columns in which the uses of this kind are logged."""
    if kind.chances is None:
        return {"cards": ["game", "kind", "card", "uses", *kind.pay]}
    return {"games": [kind.chances, f"{kind.kind}_uses", *kind.pay]}


def counts_of(run: Run, kind: UsedKind, batch: Batch) -> Counts:
    """Return the counts of a batch of the line-up's games."""
    if kind.chances is None:
        return _of_cards(run, kind, batch)
    pay = {name: batch.by_game(name) for name in kind.pay}
    return Counts(batch.by_game(kind.chances), batch.by_game(f"{kind.kind}_uses"), pay)


def _of_cards(run: Run, kind: UsedKind, batch: Batch) -> Counts:
    """Count the players' cards, which are those that have a number of uses. Each is one chance."""
    cards, ids, games, items = batch.rows["cards"], card_ids(run), len(batch.games), len(kind.items)
    item_of = {card: index for index, item in enumerate(kind.items.values()) for card in item.cards}
    starts = np.array([item_of.get(card, -1) * games for card in (*ids, "")], np.int32)
    cells = starts.take(batch.codes("cards", "card", ids)) + batch.card_games()
    is_own = batch.codes("cards", "kind", kind_names(run)) == kind_names(run).index(str(kind.card_kind))
    uses = cards["uses"].fill_null(-1).to_numpy()
    is_chance = is_own & (uses >= 0) & (cells >= 0)
    used = np.flatnonzero(is_chance & (uses > 0))
    cells_used = cells.take(used)

    def total(values: NDArray[Any]) -> NDArray[Any]:
        """Only a card that was used has anything to add."""
        return np.bincount(cells_used, values.take(used), items * games).reshape(items, games)

    chances = np.bincount(cells.compress(is_chance), minlength=items * games).reshape(items, games)
    return Counts(chances, total(uses), {name: total(cards[name].fill_null(0).to_numpy()) for name in kind.pay})
