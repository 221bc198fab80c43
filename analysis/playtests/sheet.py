"""What the analysis is given of a sheet of playtests."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ScoreSheet:
    """The games that people played, with an account of all else in their sheet. A game is known by its first row."""

    place: str
    """The name of the file, and of the worksheet if it has several."""
    layout: str
    """A sentence that says which columns were read."""
    games: dict[int, list[int]]
    """The scores of each whole game that has the run's number of players."""
    left_out: dict[int, str]
    """Why each other game is left out."""
    not_read: list[str]
    """The columns, rows and worksheets that hold no game."""
