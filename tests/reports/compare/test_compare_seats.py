"""Whether the seats are fair on each side of a comparison or a sweep, with planted winners."""

from pathlib import Path

import polars as pl
import pytest

from analysis.format.run import Run
from analysis.topics import analyze
from reports.contents import chapters
from reports.line_up.seats import seat_verdicts
from tests.support import FOUR_PLAYERS, SOLO, save_log, sim

TWO_PLAYERS = ("--set", 'players=["random", "random"]', "--games", 1000, "--no-report", "--out", "run")


def plant(side, wins):
    """The first of two seats wins so many games in 100, where 45 to 55 is fair. 1,000 games reach about 3.5."""
    for file in (side / "players").iterdir():
        win = (pl.col("deal") % 100 < wins) == (pl.col("seat") == 0)
        save_log(pl.read_parquet(file).with_columns(win=win.cast(pl.Float64)), file)


def first_screen():
    run = Run(Path("run"))
    (chapter,) = chapters(run, analyze(run))
    return {verdict.topic: verdict for verdict in chapter.verdicts}, chapter.question.answer


@pytest.mark.parametrize(
    ("before", "after", "standing", "headline"),
    [
        (70, 50, "sound", "The seats are unfair before; fair after"),
        (80, 65, "flagged", "The seats are unfair before and after"),
        (65, 65, "flagged", "The seats are unfair before and after"),
        (50, 54, "open", "The seats are fair before; not shown to be fair or unfair after"),
    ],
)
def test_a_comparison_judges_each_sides_seats_as_a_batch_does(before, after, standing, headline):
    sim("compare", FOUR_PLAYERS, "--change", "rules.start_reputation=6", *TWO_PLAYERS)
    sides = Path("run/studies/compare")
    plant(sides / "before", before)
    plant(sides / "after", after)
    verdicts, answer = first_screen()
    fairness = verdicts["Seat fairness"]
    assert (fairness.standing, fairness.headline, answer.endswith(f"{headline}.")) == (standing, headline, True)
    assert (f"{after}.0% (" in fairness.evidence, bool(fairness.command)) == (True, standing == "open")
    alone = Run(sides / "after")
    assert seat_verdicts(alone, analyze(alone, ["seats"]))[0].standing == standing


def test_a_sweep_names_the_values_at_which_the_seats_are_fair():
    sim("sweep", FOUR_PLAYERS, "rules.start_reputation=4..7", *TWO_PLAYERS)
    for side, wins in zip(sorted(Path("run/studies/sweep").glob("0*")), (30, 50, 51, 56), strict=True):
        plant(side, wins)
    fairness = first_screen()[0]["Seat fairness"]
    assert fairness.headline == "The seats are unfair at 4; fair at 5 and 6; not shown to be fair or unfair at 7"
    assert fairness.standing == "flagged"


def test_solo_has_no_seats_to_judge():
    sim("compare", SOLO, "--change", "rules.start_reputation=6", "--games", 4, "--no-report", "--out", "run")
    assert "Seat fairness" not in first_screen()[0]
