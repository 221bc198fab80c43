"""The tables on conditions as the report shows them: an entry for each card, or for cards that always come together."""

from dataclasses import dataclass

from analysis.conditions.groups import FIRST
from analysis.format.run import Run
from analysis.topics import Tables
from reports.render.formatting import Row


@dataclass(frozen=True)
class Effect:
    """The effect of one card, or of cards that always come together."""

    deck: str
    name: str
    text: str
    score: Row
    """Its row of the table `conditions`."""
    seats: list[Row]
    """Its rows of `condition_wins`."""

    @property
    def by_order(self) -> bool:
        """Whether the card is in every deal, so that what is measured is its coming first."""
        return bool(self.score["contrast"] == FIRST)

    @property
    def measured(self) -> bool:
        return self.score["score_low"] is not None

    @property
    def label(self) -> str:
        return f"{self.name} first" if self.by_order else self.name


def effects(run: Run, tables: Tables) -> list[Effect]:
    """Return each card's effect, in the order of the tables."""
    rows = tables["conditions"].to_dicts()
    wins = tables["condition_wins"].partition_by("condition", "card", as_dict=True)

    def effect(row: Row) -> Effect:
        sides = [row, *(side for side in rows if (side["condition"], side["same_as"]) == key(row))]
        name = " / ".join(side["name"] for side in sides)
        text = " / ".join(side["text"] for side in sides if side["text"])
        return Effect(run.about.conditions[row["condition"]], name, text, row, wins[key(row)].to_dicts())

    def key(row: Row) -> tuple[str, str]:
        return row["condition"], row["card"]

    return [effect(row) for row in rows if row["same_as"] is None]


def by_deck(found: list[Effect]) -> dict[str, list[Effect]]:
    """Group the effects by the name of their deck."""
    return {deck: [effect for effect in found if effect.deck == deck] for deck in (effect.deck for effect in found)}
