"""One kind of card's share of the tables, and the words for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from analysis.fork_logs import KindLogs
from analysis.run import Run
from analysis.topics import Tables
from reports.figures import Row, counted

FLAGS = ("strong", "weak")


def points(value: float) -> str:
    return f"{value:+z.2f}"


def wins(share: float) -> str:
    """A change in a share, in games out of 100."""
    return f"{100 * share:+z.1f}"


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
        positions = max(row["positions"] for row in self.cards)
        return f"{counted(positions, 'position')}, played by {self.logs.main.strategy}"

    def with_verdict(self, verdict: str) -> list[Row]:
        return [row for row in self.cards if row["verdict"] == verdict]


def title_of(run: Run, kind: str) -> str:
    title: str = next(about["title"] for about in run.about["card_kinds"] if about["kind"] == kind)
    return title


def decks(run: Run, tables: Tables) -> Iterator[Deck]:
    for logs in run.forks.kinds.values() if run.forks else []:
        if (deck := Deck(run, logs, tables)).cards:
            yield deck
