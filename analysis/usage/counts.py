"""Reading the logs of uses as matrices, with a row for each game and a column for each item of one kind."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.format.about import UsedKind
from analysis.format.run import Run
from analysis.line_up.cards_in_play import WEIGHT
from analysis.stats.game_totals import matrix_of


class Counts(NamedTuple):
    """What a batch of games logged for one kind of item."""

    deals: NDArray[Any]
    chances: NDArray[Any]
    uses: NDArray[Any]
    pay: dict[str, NDArray[Any]]
    """This holds what the uses paid, by the name of its log column."""


def counts_of(run: Run, kind: UsedKind) -> Iterator[Counts]:
    """Yield the counts of the line-up's games, a batch at a time."""
    for names in run.batches(WEIGHT):
        yield _of_cards(run, kind, names) if kind.chances is None else _of_places(run, kind, kind.chances, names)


def _of_places(run: Run, kind: UsedKind, chances: str, names: list[str]) -> Counts:
    uses = f"{kind.kind}_uses"
    games = run.read("games", names, ["deal", chances, uses, *kind.pay])
    each = matrix_of(games[chances]) if games[chances].dtype == pl.List else games.select(chances).to_numpy()
    return Counts(
        games["deal"].to_numpy(), each, matrix_of(games[uses]), {name: matrix_of(games[name]) for name in kind.pay}
    )


def _of_cards(run: Run, kind: UsedKind, names: list[str]) -> Counts:
    """Count the players' cards, which are those that have a number of uses. Each is one chance."""
    games, items = run.read("games", names, ["game", "deal"]), len(kind.items)
    item_of = {card: index for index, item in enumerate(kind.items.values()) for card in item.cards}
    cards = (
        run.read("cards", names, ["game", "kind", "card", "uses", *kind.pay])
        .filter(pl.col("kind") == kind.card_kind, pl.col("uses").is_not_null())
        .with_columns(item=pl.col("card").replace_strict(item_of, default=None, return_dtype=pl.Int64))
        .drop_nulls("item")
    )
    cells = np.searchsorted(games["game"].to_numpy(), cards["game"].to_numpy()) * items + cards["item"].to_numpy()

    def total(column: str | None) -> NDArray[Any]:
        values = cards[column].fill_null(0).to_numpy() if column else None
        return np.bincount(cells, values, len(games) * items).reshape(-1, items)

    return Counts(games["deal"].to_numpy(), total(None), total("uses"), {name: total(name) for name in kind.pay})
