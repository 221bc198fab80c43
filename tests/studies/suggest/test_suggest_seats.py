import json
import tomllib
from pathlib import Path

import polars as pl
import pytest

from sim.studies.suggest.seats import SeatSearch
from tests.support import FOUR_PLAYERS, SOLO, logged, sim

TWO = [FOUR_PLAYERS, "--players", 2, "--strategy", "random"]
"""Random players make nothing of the turn order in Dog Park, so these seats are fair."""
PLANTED = [*TWO, "--set", "seats.1.points=4"]


def searched(*arguments, out="run"):
    result = sim("suggest", *arguments, "--no-report", "--out", out)
    assert result.exit_code == 0, result.stderr
    words = " ".join(sim("analyze", out, "suggest").stdout.split())
    lines = tomllib.loads(Path(out, "suggested.toml").read_text(encoding="utf-8")).get("set", {})
    return pl.read_csv(f"{out}/tables/head_starts.csv"), lines, words


def studies(run="run"):
    return json.loads(Path(run, "run.json").read_text())["studies"]


def test_a_planted_advantage_is_repaired_as_judged_on_deals_of_its_own():
    seats, lines, words = searched(*PLANTED, "--only", "seats")
    assert seats.select("outcome", "check_verdict").rows() == [("fixed", "strong"), ("fixed", "weak")]
    assert 0.45 <= seats["low"].min() < seats["high"].max() <= 0.55
    assert seats["change"].to_list() == pytest.approx((seats["win"] - seats["before"]).to_list(), abs=1e-6)
    assert lines["seats.1.points"] < 4
    assert "The seats are unfair, and head starts fix them" in words
    trials = json.loads(Path("run/studies/head_starts/study.json").read_text())["trials"]
    *choosing, before, confirm = (trial["seed"] for trial in trials)
    assert before == confirm not in (*choosing, 1)

    sim("batch", "run/suggested.toml", "--set", "players=random,random", "--games", 4000, "--no-report", "--out", "new")
    assert logged("new", "players").filter(seat=0)["win"].mean() == pytest.approx(0.5, abs=0.05)
    assert sim("report", "run").exit_code == 0
    assert Path("run/charts/head_starts.svg").is_file()
    assert "keeps no moves" in sim("replay", "run", "--game", 0).stderr


def test_fair_seats_get_no_head_start():
    seats, lines, words = searched(*TWO, "--only", "seats")
    assert (set(seats["outcome"]), lines, "need no head start" in words) == ({"fair"}, {}, True)
    assert set(pl.read_csv("run/tables/head_starts_tried.csv")["stage"]) == {"check"}


def test_head_starts_that_too_few_games_cannot_confirm_are_left_out():
    """With 300 games, an interval is wider than the whole fair range."""
    seats, lines, words = searched(*PLANTED, "--only", "seats", "--games", 300)
    assert (seats["check_verdict"][0], seats["suggested"].any(), lines) == ("strong", False, {"seats.1.points": 4})
    assert "suggested.toml" not in words


def test_a_stopped_search_is_partial_and_resumes_to_the_same_result(monkeypatch):
    def stop(search, folder, trials, on_progress):
        play(search, folder, trials[:2], on_progress)
        if len(trials) > 2:
            raise KeyboardInterrupt

    arguments, play = [*PLANTED, "--only", "seats", "--games", 300], SeatSearch.play
    with monkeypatch.context() as patch:
        patch.setattr(SeatSearch, "play", stop)
        assert sim("suggest", *arguments, "--out", "run").exit_code == 130
    assert "The search for head starts is partial: it holds 900" in sim("report", "run").stdout
    assert searched(*arguments, "--resume")[0].equals(searched(*arguments, out="whole")[0])
    more = [*arguments[:-1], 320]
    assert searched(*more, "--resume")[0].equals(searched(*more, out="larger")[0])


def test_a_plugin_can_play_the_seats():
    Path("first.py").write_text("class First:\n    def choose(self, view, moves):\n        return moves[0]\n")
    seats, _, _ = searched(FOUR_PLAYERS, "--only", "seats", "--strategy", "first.py:First", "--games", 2)
    assert set(seats["strategy"]) == {"first.py:First"}


@pytest.mark.parametrize(
    ("arguments", "played"),
    [
        ([FOUR_PLAYERS], ["cards", "suggest", "head_starts"]),
        ([FOUR_PLAYERS, "--only", "pug,Seats"], ["cards", "suggest", "head_starts"]),
        ([FOUR_PLAYERS, "--only", "pug"], ["cards", "suggest"]),
        ([FOUR_PLAYERS, "--kind", "objective"], ["cards", "suggest"]),
        ([SOLO], ["cards", "suggest"]),
    ],
)
def test_the_options_choose_between_cards_and_seats(arguments, played):
    assert sim("suggest", *arguments, "--games", 2, "--no-report", "--out", "run").exit_code == 0
    assert (studies(), sim("analyze", "run", "suggest").exit_code) == (played, 0)


def test_a_solo_game_has_no_seats_to_repair():
    result = sim("suggest", SOLO, "--only", "seats")
    assert (result.exit_code, "no seats to repair" in result.stderr) == (2, True)
