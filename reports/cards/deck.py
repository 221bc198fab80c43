"""The results for one kind of card, and the phrases that describe them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from analysis.cards.intervals import FEWEST_POSITIONS
from analysis.format.cards import KindLogs
from analysis.format.run import Run
from analysis.topics import Tables
from reports.render.formatting import Row, command, counted


@dataclass(frozen=True)
class Deck:
    """One kind of card's rows of the card study's tables."""

    run: Run
    logs: KindLogs
    tables: Tables

    def rows(self, table: str) -> list[Row]:
        """Return this kind's rows of a table."""
        return self.tables[table].filter(kind=self.logs.kind).to_dicts() if table in self.tables else []

    @cached_property
    def cards(self) -> list[Row]:
        """The cards from the best to the worst, with any that could not be measured last."""
        return self.rows("card_values")

    @cached_property
    def measured(self) -> list[Row]:
        return [row for row in self.cards if row["value"] is not None]

    @cached_property
    def pools(self) -> dict[str, list[Row]]:
        """The pools, by the column that groups them. A grouping with one pool says nothing, and is left out."""
        rows = self.rows("card_pools")
        groupings = {
            by: [row for row in rows if row["by"] == by] for by in self.logs.pools["by"].unique(maintain_order=True)
        }
        return {by: pools for by, pools in groupings.items() if len(pools) > 1}

    @cached_property
    def rechecks(self) -> dict[str, Row]:
        return {row["card"]: row for row in self.rows("card_rechecks")}

    @property
    def title(self) -> str:
        return self.run.about.card_kind(self.logs.kind).title

    @property
    def is_whole(self) -> bool:
        """Whether every card of the kind was valued."""
        return bool(self.logs.cards["valued"].all())

    @property
    def has_decks(self) -> bool:
        return self.logs.cards["deck"].n_unique() > 1

    @property
    def has_prices(self) -> bool:
        return any(row.get("price") is not None for row in self.cards)

    @property
    def baseline(self) -> str:
        """The words for what the cards are compared with."""
        if self.logs.against == "other action":
            return "the best other action"
        return "the mean of its printed deck" if self.has_decks else "the printed deck's mean"

    @property
    def outcome(self) -> str:
        """The word for what a value is measured in."""
        return "score" if len(self.run.line_up) == 1 else "lead"

    @property
    def sample(self) -> str:
        return f"{counted(self.cards[0]['forked'], 'position')}, played by {self.logs.main.strategy}"

    @property
    def had_positions(self) -> bool:
        return bool(self.cards[0]["forked"])

    @property
    def is_rough(self) -> bool:
        """Whether no card has enough positions for a verdict."""
        return all(row["positions"] < FEWEST_POSITIONS for row in self.cards)

    @property
    def first_round(self) -> str:
        assert self.run.cards
        return f"{self.run.cards.round_name} 1"

    @cached_property
    def _first_round_rows(self) -> dict[tuple[str, ...], Row]:
        rows = self.rows("card_rounds") + self.rows("card_pool_rounds") if self.logs.against == "other action" else []
        return {_key(row): row for row in rows if row["round"] == 1}

    def in_first_round(self, row: Row) -> Row | None:
        """Return the first-round row of a card or pool that is bought in place of an action, or else None.

        Its mean over all rounds takes in purchases that nobody would make, so that alone does not condemn it.
        """
        return self._first_round_rows.get(_key(row))

    def is_flagged(self, row: Row, side: str) -> bool:
        """Return whether a card or pool is shown to be strong or weak, as `side` says, even at its best."""
        early = self.in_first_round(row) if side == "weak" else None
        return row["verdict"] == side and (early is None or early["verdict"].endswith(side))

    def is_disputed(self, card: Row) -> bool:
        return bool(self.rechecks.get(card["card"], {}).get("disputed"))

    def members_of(self, pool: Row) -> set[str]:
        return set(self.logs.pools.filter(by=pool["by"], pool=pool["pool"])["card"])

    def flagged_pools(self, side: str) -> list[Row]:
        """Return the flagged pools that have several cards."""
        return [row for rows in self.pools.values() for row in rows if row["cards"] > 1 and self.is_flagged(row, side)]

    def command(self, *options: str) -> str:
        """Return the command that values the same cards again, with these options."""
        only = [] if self.is_whole else ["--only", ",".join(row["card"] for row in self.cards)]
        strategy = [] if self.logs.main.strategy == "heuristic" else ["--strategy", self.logs.main.strategy]
        return command("cards", *self.run.arguments, "--kind", self.logs.kind, *only, *strategy, *options)

    def with_verdict(self, verdict: str) -> list[Row]:
        return [row for row in self.cards if row["verdict"] == verdict]


def _key(row: Row) -> tuple[str, ...]:
    return (row["by"], row["pool"]) if "pool" in row else (row["card"],)


def decks(run: Run, tables: Tables) -> Iterator[Deck]:
    """Yield each kind of card that the run valued."""
    for logs in run.cards.kinds.values() if run.cards else []:
        if (deck := Deck(run, logs, tables)).cards:
            yield deck
