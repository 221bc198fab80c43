"""A run's solo tables, with the words for what is in them."""

from operator import itemgetter

import polars as pl

from analysis.format.run import Run
from analysis.solo.bands import LOSS, Bands
from analysis.solo.tally import LADDER, SKILL
from analysis.topics import Tables
from reports.render.formatting import Row, counted


class SoloResults:
    """A run's solo tables, which it names without their "solo_" prefix."""

    def __init__(self, run: Run, tables: Tables) -> None:
        self.run, self.tables = run, tables
        self.about = run.solo
        self.levels: dict[str, Row] = {row["strategy"]: row for row in self.rows("levels")}
        """Each skill level's row, the weakest first."""
        self.chosen = next(name for name, row in self.levels.items() if row["chosen"])
        played = set(tables["solo_objectives"]["objective"])
        self.objectives = {key: card.name for key, card in self.about.objectives.items() if key in played}
        self.scales: list[str] = list(self.about.scales)
        """The names of the rating scales, with the one in force first."""
        self.played_bands, self.bands = Bands.played(self.about), bands_of(self.rows("spread"))

    def table(self, name: str, **where: object) -> pl.DataFrame:
        table = self.tables[f"solo_{name}"]
        return table.filter(**where) if where else table

    def rows(self, name: str, **where: object) -> list[Row]:
        return self.table(name, **where).to_dicts()

    def by_objective(self) -> list[Row]:
        """Return the rows of solo_objectives, with each Solo Objective's skill levels together."""
        return [row for key in self.objectives for row in self.rows("objectives", objective=key)]

    def matching(self, row: Row, name: str, **where: object) -> list[Row]:
        """Return the rows of a table for the same skill level and Solo Objective as this row."""
        return self.rows(name, strategy=row["strategy"], objective=row["objective"], **where)

    def main_cause(self, row: Row) -> Row | None:
        """Return the row of the requirement that is missed most often, if any is missed."""
        return max((own for own in self.matching(row, "missed") if own["share"]), key=itemgetter("share"), default=None)

    def requirement(self, row: Row) -> str:
        need = self.about.objectives[row["objective"]].requirements[row["requirement"]]
        return self.about.requirements[row["requirement"]] + (f" ({need} needed)" if need else "")

    def rating(self, stars: str) -> str:
        if stars == LOSS:
            return "Lost"
        title = self.about.titles.get(stars)
        return f"{counted(int(stars), 'star')}: {title}" if title else counted(int(stars), "star")

    def game(self, row: Row) -> str:
        """Return the words for a row's example game. A study numbers each level's games from 0."""
        source = self.levels[row["strategy"]]["source"]
        if source == SKILL and self.run.skill:
            return f"Game {row['example']} of {self.run.skill.played_levels[row['strategy']].series.title}"
        return f"Ladder game {row['example']} of {row['strategy']}" if source == LADDER else f"Game {row['example']}"


def bands_of(rows: list[Row]) -> Bands:
    """Return the bands that these rows were computed with."""
    return Bands(tuple(map(int, rows[0]["bands"].split())))


def scale_name(scale: str) -> str:
    """Return the words for a key of `scales` in about.json."""
    return f"{scale} scale"


def band_names(bands: Bands) -> list[str]:
    """Return the range of scores in each band, in words."""
    starts = [top + 1 for top in bands.tops]
    between = zip(starts, bands.tops[1:], strict=False)
    middle = [f"{low}-{high}" if low < high else str(low) if low == high else "no score" for low, high in between]
    return [f"{bands.tops[0]} or less" if starts[0] else "no score", *middle, f"{starts[-1]} or more"]
