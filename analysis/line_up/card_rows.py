"""The line-up's logs of cards, with a number in place of each kind, card and strategy. Text is slow to group by."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.format.about import MARK
from analysis.format.batches import UNKNOWN, Batch, codes_of, strategy_column
from analysis.format.run import Run


class CardRows:
    """A reader of the line-up's card logs that numbers each pair of a card and a strategy."""

    def __init__(self, run: Run) -> None:
        self._run, self._kinds = run, run.about.card_kinds
        cards = _catalog(run)
        self.catalog = cards.join(pl.DataFrame({"strategy": run.strategies}), how="cross", maintain_order="left_right")
        """Every card with every strategy. A row's `entry` is its place here."""
        self._ids, self._ways = card_ids(run), ways_to_take(run)
        self._first_entries = np.full((len(self._kinds) + 1, len(self._ids) + 1), UNKNOWN, np.int32)
        places = codes_of(cards["kind"], kind_names(run)), codes_of(cards["card"], self._ids)
        self._first_entries[places] = np.arange(len(cards)) * len(run.strategies)
        self.shown_kinds = {place: kind.shown for place, kind in enumerate(self._kinds) if kind.shown}

    def columns(self, measures: list[str]) -> dict[str, list[str]]:
        """Return the columns that a batch needs, if these of `cards` are to be measured."""
        return {
            "games": ["shown"] if self.shown_kinds else [],
            "players": [*strategy_column(self._run.strategies), "win"],
            "cards": ["game", "seat", "kind", "card", *measures, *(["how"] if self.shown_kinds else [])],
        }

    def held(self, batch: Batch, measures: list[str]) -> pl.DataFrame:
        """Return the players' rows of `cards`, each with its `entry`, its `deal` and its holder's `win`."""
        run, seats, cards = self._run, len(self._run.line_up), batch.rows["cards"]
        game, seat = batch.card_games(), cards["seat"].to_numpy()
        holder = np.minimum(seat, seats - 1) * len(batch.games) + game
        kind = batch.codes("cards", "kind", kind_names(run))
        first = self._first_entries[kind, batch.codes("cards", "card", self._ids)]
        entry = first + batch.strategies(run.strategies).take(holder) if len(run.strategies) > 1 else first
        own = {"entry": entry, "deal": batch.deals.take(game), "win": batch.by_seat("win").take(holder)}
        if self.shown_kinds:
            own["taken"] = self._is_uptake()[kind, batch.codes("cards", "how", self._ways)]
        rows = pl.DataFrame({name: cards[name] for name in measures} | own)
        is_known = (first != UNKNOWN) & (seat < seats)  # any later seats are the game's own
        return rows if is_known.all() else rows.filter(is_known)

    def showings(self, batch: Batch, held: pl.DataFrame) -> pl.DataFrame:
        """Return a row for each strategy each time that a card came face up, and another if it was `taken` there."""
        shown = batch.rows["games"].select("deal", "shown").explode("shown")
        ids, parts = codes_of(shown["shown"], self._ids), [held.select("entry", "deal", "taken").filter("taken")]
        for place in self.shown_kinds:
            first = self._first_entries[place].take(ids)
            rows = pl.DataFrame({"entry": first, "deal": shown["deal"]}).filter(first != UNKNOWN)
            parts += [rows.with_columns(pl.col("entry") + own, taken=False) for own in range(len(self._run.strategies))]
        return pl.concat(parts)

    def _is_uptake(self) -> NDArray[np.bool_]:
        """Return whether a card was taken where it was shown, by the index of its kind and of the way that it came."""
        ways = [kind.shown.how if kind.shown else [] for kind in self._kinds]
        return np.array([[way in own for way in (*self._ways, None)] for own in (*ways, [])])


def kind_names(run: Run) -> list[str]:
    """Return the kinds of card. Tallies that number text by the same list share that work."""
    return [kind.kind for kind in run.about.card_kinds]


def card_ids(run: Run) -> list[str]:
    """Return the ids of all cards, each once."""
    return list(dict.fromkeys(card for kind in run.about.card_kinds for card in kind.cards))


def ways_to_take(run: Run) -> list[str]:
    """Return the values of the column `how` that any table counts."""
    ways = [kind.shown.how for kind in run.about.card_kinds if kind.shown]
    ways += [taking.how for taking in run.about.play.takings.values()] if run.about.play else []
    return list(dict.fromkeys(way for own in ways for way in own))


def _catalog(run: Run) -> pl.DataFrame:
    return pl.DataFrame(
        [
            {"kind": kind.kind, "card": card, **dict(about)}
            for kind in run.about.card_kinds
            for card, about in kind.cards.items()
        ],
        schema=dict.fromkeys(["kind", "card", "name", "group", "text", MARK], pl.String),
    )
