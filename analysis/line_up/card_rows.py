"""The line-up's logs of cards, with a number in place of each kind, card and strategy. Text is slow to group by."""

import numpy as np
import polars as pl

from analysis.format.about import MARK
from analysis.format.run import Run
from analysis.stats.intervals import Indices


class CardRows:
    """A reader of the line-up's card logs that numbers each pair of a card and a strategy."""

    def __init__(self, run: Run) -> None:
        self._run, self._kinds = run, run.about.card_kinds
        cards = _catalog(run)
        self.catalog = cards.join(pl.DataFrame({"strategy": run.strategies}), how="cross", maintain_order="left_right")
        """Every card with every strategy. A row's `entry` is its place here."""
        self._ids = pl.Enum(cards["card"].unique(maintain_order=True))
        self._first_entries = np.full((len(self._kinds) + 1, len(self._ids.categories) + 1), -1)
        self._first_entries[self._kind(cards), self._id(cards["card"])] = np.arange(len(cards)) * len(run.strategies)
        self.shown_kinds = {place: kind.shown for place, kind in enumerate(self._kinds) if kind.shown}

    def held(self, names: list[str], columns: list[str]) -> pl.DataFrame:
        """Return the players' rows of `cards`, each with its `entry`, its `deal` and its holder's `win`."""
        run, seats = self._run, len(self._run.line_up)
        cards = run.read("cards", names, list(dict.fromkeys(["game", "seat", "kind", "card", *columns])))
        players = run.read("players", names, ["game", "seat", "deal", "strategy", "win"]).sort("game", "seat")
        game, seat = cards["game"].to_numpy(), cards["seat"].to_numpy()
        holder = np.searchsorted(players["game"].to_numpy()[::seats], game) * seats + seat.clip(0, seats - 1)
        strategy = _places(players["strategy"], pl.Enum(run.strategies))[holder]
        first = self._first_entries[self._kind(cards), self._id(cards["card"])]
        is_known = (first >= 0) & (strategy >= 0) & (seat < seats)  # any later seats are the game's own
        own = {"entry": first + strategy} | {name: players[name].to_numpy()[holder] for name in ("deal", "win")}
        rows = cards.select(columns).with_columns(**own)
        return rows if is_known.all() else rows.filter(is_known)

    def showings(self, names: list[str], held: pl.DataFrame) -> pl.DataFrame:
        """Return a row for each strategy each time that a card came face up, and another if it was `taken` there."""
        shown = self._run.read("games", names, ["deal", "shown"]).explode("shown")
        ids, parts = self._id(shown["shown"]), []
        for place, uptake in self.shown_kinds.items():
            first = self._first_entries[place, ids]
            rows = pl.DataFrame({"entry": first, "deal": shown["deal"]}).filter(first >= 0)
            parts += [rows.with_columns(pl.col("entry") + own, taken=False) for own in range(len(self._run.strategies))]
            entries = np.flatnonzero(self.catalog["kind"] == self._kinds[place].kind)
            took = pl.any_horizontal(pl.col("how") == how for how in uptake.how)
            if len(entries):
                own_kind = pl.col("entry").is_between(entries[0], entries[-1])
                parts.append(held.select("entry", "deal", taken=took & own_kind).filter("taken"))
        return pl.concat(parts)

    def _kind(self, cards: pl.DataFrame) -> Indices:
        places = np.full(len(cards), -1)
        for place, kind in enumerate(self._kinds):
            places[(cards["kind"] == kind.kind).fill_null(False).to_numpy()] = place
        return places

    def _id(self, cards: pl.Series) -> Indices:
        return _places(cards, self._ids)


def _places(names: pl.Series, known: pl.Enum) -> Indices:
    """Return each name's index among those known, or -1."""
    places: Indices = names.cast(known, strict=False).to_physical().cast(pl.Int64).fill_null(-1).to_numpy()
    return places


def _catalog(run: Run) -> pl.DataFrame:
    return pl.DataFrame(
        [
            {"kind": kind.kind, "card": card, **dict(about)}
            for kind in run.about.card_kinds
            for card, about in kind.cards.items()
        ],
        schema=dict.fromkeys(["kind", "card", "name", "group", "text", MARK], pl.String),
    )
