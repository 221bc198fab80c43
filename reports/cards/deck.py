"""The results for one kind of card, and the phrases that describe them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from analysis.cards.intervals import FEWEST_POSITIONS
from analysis.format.about import ADDED, CHANGED, MARK
from analysis.format.cards import KindLogs
from analysis.format.matches import HEURISTIC
from analysis.format.run import Run
from analysis.stats.verdicts import UNFAIR
from analysis.topics import Tables
from reports.render.formatting import Row, command, counted

SET = "set"
LARGE_GROUP = 5
"""A printed command names a group of so many cards, in place of their ids."""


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
        """The pools that were valued, by the column that groups them.

        A grouping says nothing new if its one pool is the whole deck, or if it only repeats a few chosen cards.
        """
        rows = self.rows("card_pools")
        groupings = {
            by: [row for row in rows if row["by"] == by] for by in self.logs.pools["by"].unique(maintain_order=True)
        }
        return {
            by: pools
            for by, pools in groupings.items()
            if (self.is_whole and len(pools) > 1) or any(1 < pool["cards"] < len(self.logs.cards) for pool in pools)
        }

    @property
    def shared_pools(self) -> list[Row]:
        """The pools of several cards, of every grouping. Decks are left out, as each is worth 0 by its own mean."""
        return [row for by, rows in self.pools.items() for row in rows if row["cards"] > 1 and by != "deck"]

    @cached_property
    def marked(self) -> list[Row]:
        """The valued cards that the config adds or changes, from the best to the worst."""
        return [row for row in self.cards if row[MARK]]

    @cached_property
    def has_groups(self) -> bool:
        return len({row["group"] for row in self.cards}) > 1

    @cached_property
    def rechecks(self) -> dict[str, Row]:
        return {row["card"]: row for row in self.rows("card_rechecks")}

    @cached_property
    def pool_rechecks(self) -> dict[tuple[str, ...], Row]:
        """The second opinions on the pools that are shown, by grouping and pool."""
        return {_key(row): row for row in self.rows("card_pool_rechecks") if row["by"] in self.pools}

    def recheck_of(self, row: Row) -> Row | None:
        """Return the second opinion on a card or a pool, if it has one."""
        return self.pool_rechecks.get(_key(row)) if "pool" in row else self.rechecks.get(row["card"])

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
        fewest, most = (end(row["forked"] for row in self.cards) for end in (min, max))
        start = f"{fewest:,} to " if fewest < most else ""
        return f"{start}{counted(most, 'position')}, played by {self.logs.main.strategy}"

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

    def is_unfair(self, row: Row) -> bool:
        """Return whether a card or pool is flagged as either strong or weak."""
        return any(self.is_flagged(row, side) for side in UNFAIR)

    def least_fair_first(self, rows: list[Row]) -> list[Row]:
        """Return the flagged cards or pools first and the fair ones last, and otherwise the furthest from 0 first."""
        return sorted(
            rows, key=lambda row: (not self.is_unfair(row), row["verdict"] == "fair", -abs(row["value"] or 0))
        )

    def is_disputed(self, row: Row) -> bool:
        """Return whether two strategies are shown to give a card or a pool different values."""
        return bool((recheck := self.recheck_of(row)) and recheck["disputed"])

    def members_of(self, pool: Row) -> set[str]:
        return set(self.logs.pools.filter(by=pool["by"], pool=pool["pool"])["card"])

    def flagged_pools(self, side: str) -> list[Row]:
        """Return the flagged pools that have several cards."""
        return [row for rows in self.pools.values() for row in rows if row["cards"] > 1 and self.is_flagged(row, side)]

    def command(self, *options: str) -> str:
        """Return the command that values the same cards again, with these options."""
        only = [] if self.is_whole else ["--only", ",".join(self._valued_words())]
        strategy = (
            [] if self.is_whole and self.logs.main.strategy == HEURISTIC else ["--strategy", self.logs.main.strategy]
        )
        return command("cards", *self.run.arguments, "--kind", self.logs.kind, *only, *strategy, *options)

    def _valued_words(self) -> list[str]:
        """Return words for `--only` that name just the valued cards: the largest groups among them, and then ids."""
        about = self.run.about.card_kind(self.logs.kind).cards
        groups = {f"{MARK}:{mark}": {key for key in about if about[key].mark == mark} for mark in (ADDED, CHANGED)}
        for pool in self.shared_pools:
            groups[f"{pool['by']}:{pool['pool'].replace(',', ' ')}"] = self.members_of(pool)
        valued = {row["card"] for row in self.cards}
        words, left = [], set(valued)
        for word, members in sorted(groups.items(), key=lambda group: -len(group[1])):
            if members <= valued and len(members & left) >= LARGE_GROUP:
                words.append(word)
                left -= members
        return [*words, *(row["card"] for row in self.cards if row["card"] in left)]

    def with_verdict(self, verdict: str) -> list[Row]:
        return [row for row in self.cards if row["verdict"] == verdict]


def _key(row: Row) -> tuple[str, ...]:
    return (row["by"], row["pool"]) if "pool" in row else (row["card"],)


def decks(run: Run, tables: Tables) -> Iterator[Deck]:
    """Yield each kind of card that the run valued."""
    for logs in run.cards.kinds.values() if run.cards else []:
        if (deck := Deck(run, logs, tables)).cards:
            yield deck
