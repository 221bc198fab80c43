"""One kind of card's share of the tables, and the words for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from analysis.cards.intervals import FEWEST_POSITIONS
from analysis.format.cards import KindLogs
from analysis.format.run import Run
from analysis.topics import Tables
from reports.render.formatting import Row, command, counted

FLAGS = ("strong", "weak")


@dataclass(frozen=True)
class Deck:
    run: Run
    logs: KindLogs
    tables: Tables

    def rows(self, table: str) -> list[Row]:
        return self.tables[table].filter(kind=self.logs.kind).to_dicts() if table in self.tables else []

    @cached_property
    def cards(self) -> list[Row]:
        """The best first, and any that could not be measured last."""
        return self.rows("card_values")

    @cached_property
    def measured(self) -> list[Row]:
        return [row for row in self.cards if row["value"] is not None]

    @cached_property
    def pools(self) -> dict[str, list[Row]]:
        """By what they group. A grouping with one pool says nothing."""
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
        return title_of(self.run, self.logs.kind)

    @property
    def is_whole(self) -> bool:
        return bool(self.logs.cards["valued"].all())

    @property
    def has_decks(self) -> bool:
        return self.logs.cards["deck"].n_unique() > 1

    @property
    def has_prices(self) -> bool:
        return any(row.get("price") is not None for row in self.cards)

    @property
    def zero(self) -> str:
        if self.logs.against == "other action":
            return "the best other action"
        return "the mean of its printed deck" if self.has_decks else "the printed deck's mean"

    @property
    def stake(self) -> str:
        return "score" if len(self.run.line_up) == 1 else "lead"

    @property
    def sample(self) -> str:
        return f"{counted(self.cards[0]['forked'], 'position')}, played by {self.logs.main.strategy}"

    @property
    def had_positions(self) -> bool:
        return bool(self.cards[0]["forked"])

    @property
    def is_rough(self) -> bool:
        return all(row["positions"] < FEWEST_POSITIONS for row in self.cards)

    @property
    def first_round(self) -> str:
        assert self.run.cards
        return f"{self.run.cards.round_name} 1"

    @cached_property
    def _in_first_round(self) -> dict[tuple[str, ...], Row]:
        rows = self.rows("card_rounds") + self.rows("card_pool_rounds") if self.logs.against == "other action" else []
        return {_key(row): row for row in rows if row["round"] == 1}

    def at_its_best(self, row: Row) -> Row | None:
        """For a card or pool that is bought in place of an action: its value in the first round.

        Its mean over all rounds takes in purchases that nobody would make, so that alone does not condemn it.
        """
        return self._in_first_round.get(_key(row))

    def is_flagged(self, row: Row, side: str) -> bool:
        early = self.at_its_best(row) if side == "weak" else None
        return row["verdict"] == side and (early is None or early["verdict"].endswith(side))

    def is_disputed(self, card: Row) -> bool:
        return bool(self.rechecks.get(card["card"], {}).get("disputed"))

    def members_of(self, pool: Row) -> set[str]:
        return set(self.logs.pools.filter(by=pool["by"], pool=pool["pool"])["card"])

    def flagged_pools(self, side: str) -> list[Row]:
        """Those of several cards."""
        return [row for rows in self.pools.values() for row in rows if row["cards"] > 1 and self.is_flagged(row, side)]

    def command(self, *options: str) -> str:
        """What values the same cards again, with these options."""
        only = [] if self.is_whole else ["--only", ",".join(row["card"] for row in self.cards)]
        strategy = [] if self.logs.main.strategy == "heuristic" else ["--strategy", self.logs.main.strategy]
        return command("cards", *self.run.arguments, "--kind", self.logs.kind, *only, *strategy, *options)

    def with_verdict(self, verdict: str) -> list[Row]:
        return [row for row in self.cards if row["verdict"] == verdict]


def _key(row: Row) -> tuple[str, ...]:
    return (row["by"], row["pool"]) if "pool" in row else (row["card"],)


def title_of(run: Run, kind: str) -> str:
    return run.about.card_kind(kind).title


def decks(run: Run, tables: Tables) -> Iterator[Deck]:
    for logs in run.cards.kinds.values() if run.cards else []:
        if (deck := Deck(run, logs, tables)).cards:
            yield deck
