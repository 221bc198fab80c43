"""The seats' win rates at each skill level that played, and where those levels agree."""

from dataclasses import dataclass

from analysis.format.run import Run
from analysis.topics import Tables
from reports.render.formatting import Row, listed, percent, seat_name, with_interval

FAIR = "fair"


def answer(row: Row) -> str | None:
    """Return "fair" for a seat that is shown to be so, else "above" or "below" if that is shown, and else None."""
    return FAIR if row["gap"] == "small" else row["verdict"] if row["verdict"] in ("above", "below") else None


@dataclass(frozen=True)
class SeatLevels:
    """Each level's row for each seat, with the weakest level first."""

    rows: dict[str, list[Row]]

    @property
    def strongest(self) -> str:
        return list(self.rows)[-1]

    @property
    def top(self) -> list[Row]:
        """The rows of the strongest level."""
        return self.rows[self.strongest]

    @property
    def disputed_seats(self) -> list[int]:
        """The seats on which a level clearly disagrees with the strongest, the widest disagreement first."""
        lower = [row for rows in self.rows.values() for row in rows if self._disagrees(row)]
        return list(dict.fromkeys(row["seat"] for row in sorted(lower, key=lambda row: -abs(row["difference"]))))

    def _disagrees(self, row: Row) -> bool:
        """Return whether the win rate is shown to differ from the strongest level's, and gives another answer too."""
        answers = {answer(row), answer(self.top[row["seat"]])}
        return bool(row.get("differs")) and len(answers - {None}) > 1

    def agreeing(self, seat: int) -> list[str]:
        """Return the levels that give a seat the same answer as the strongest does, that one included."""
        return [name for name, rows in self.rows.items() if answer(rows[seat]) == answer(self.top[seat])]

    def figures(self, seat: int) -> str:
        """Return a seat's win rate at every level, in words."""
        return listed([f"{with_interval(rows[seat], 'win', percent)} with {name}" for name, rows in self.rows.items()])

    def dispute(self, seat: int) -> str:
        """Return the sentence on a seat that depends on skill."""
        return f"The {seat_name(seat)}'s share depends on skill: {self.figures(seat)}."


def seat_levels(run: Run, tables: Tables) -> SeatLevels:
    """Return the levels of the skill study or, without one, the line-up as the only level."""
    if "seats_by_skill" not in tables:
        return SeatLevels({listed(list(dict.fromkeys(run.line_up))): tables["seats"].to_dicts()})
    levels = tables["seats_by_skill"].partition_by("strategy")
    return SeatLevels({own["strategy"][0]: own.to_dicts() for own in levels})
