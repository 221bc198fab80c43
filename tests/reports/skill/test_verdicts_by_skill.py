"""The verdicts on seats and on trust, from made-up results at each skill level."""

from types import SimpleNamespace

import polars as pl
import pytest

from analysis.format.about import HeadStartText
from analysis.skill.tables import seats_by_skill
from reports.ladder.trust import trust
from reports.line_up.seats import seat_playtests, seat_verdicts
from tests.reports.test_first_screen import run_with, seats

FAIR, FIRST_AHEAD = [2500] * 4, [3100, 2300, 2300, 2300]
THIRD_AHEAD, FOURTH_BEHIND = [2400, 2400, 2800, 2400], [2650, 2650, 2650, 2050]
POINTS = HeadStartText(column="points", singular="point", plural="points")


def judged(casual, heuristic, expert):
    """The verdict, the playtests and the table, when each level's seats win so many games."""
    run = run_with(expert, head_starts=[POINTS])
    levels = {"casual": run_with(casual), "heuristic": run_with(heuristic), "expert": run}
    run.skill = SimpleNamespace(strongest="expert", played_levels=levels)
    tables = seats(run) | seats_by_skill(run)
    return *seat_verdicts(run, tables), seat_playtests(run, tables), tables["seats_by_skill"]


def test_a_fault_that_only_weaker_players_show_gets_no_advice():
    verdict, playtests, _ = judged(FAIR, THIRD_AHEAD, FAIR)
    assert (verdict.standing, verdict.headline, playtests) == ("open", "It depends on skill", [])
    assert "--precision" in verdict.command
    assert verdict.evidence.startswith("The 3rd player wins 25.0% (24.2% to 25.9%) with casual, 28.0% (27.1% to 28.9%)")


def test_no_more_games_are_offered_where_every_level_has_its_answer():
    verdict, _, _ = judged(FAIR, FIRST_AHEAD, FAIR)
    assert (verdict.headline, verdict.command) == ("It depends on skill", None)


def test_a_fault_that_only_the_expert_shows_is_advised_on_for_that_level_alone():
    verdict, (playtest,), _ = judged(FAIR, FAIR, FOURTH_BEHIND)
    assert verdict.headline == "It depends on skill: with expert, the 4th player wins too seldom"
    assert (verdict.standing, playtest.command) == ("flagged", "sim compare my.toml --change seats.4.points=1")
    assert playtest.advice.endswith("That holds with expert, but is not shown with casual and heuristic.")


def test_levels_that_differ_only_in_the_size_of_a_fault_agree():
    verdict, _, table = judged([3700, 2100, 2100, 2100], FIRST_AHEAD, FIRST_AHEAD)
    assert table.filter(seat=0)["differs"].to_list() == [True, False, None]
    assert table["difference"][0] == pytest.approx(0.06)
    assert verdict.headline == "The 1st player wins too often"
    assert verdict.evidence.endswith("That holds with casual, heuristic and expert.")


def test_levels_on_either_side_of_the_tolerance_do_not_disagree_unless_they_are_shown_to_differ():
    verdict, playtests, _ = judged(FAIR, [2680, 2440, 2440, 2440], [2620, 2460, 2460, 2460])
    assert verdict.headline == "The seats are fair with expert, but that is not shown with heuristic"
    assert (verdict.standing, playtests) == ("open", [])
    # The 1st player is 0.7 inside the tolerance. Two thirds of that, at once for four seats, is 0.37 for one alone.
    assert verdict.command == "sim batch my.toml --precision 0.37 --set skill.strategy=expert"


def test_the_seats_are_sound_when_every_level_shows_it():
    assert judged(FAIR, FAIR, FAIR)[0].standing == "sound"


def test_the_heuristic_alone_supports_no_advice_on_seats():
    run = run_with(FIRST_AHEAD, head_starts=[POINTS])
    run.line_up = ["heuristic"] * 4
    (playtest,) = seat_playtests(run, seats(run))
    assert (playtest.command, "Try" in playtest.advice, "with heuristic" in playtest.advice) == (None, False, True)


def trusted(match, seats=4, changes=None, table="skill_lead"):
    config = SimpleNamespace(probe=None, cards=None, set=changes or {})
    about = SimpleNamespace(solo=seats == 1, sheet_changes={}, not_read={}, printed=dict.fromkeys(config.set, "4"))
    run = SimpleNamespace(
        line_up=["expert"] * seats, strategies=["expert"], config=config, about=about, arguments=["my.toml"]
    )
    row = {"challenger": "expert", "opponent": "heuristic", "games": 4000} | match
    (verdict,) = trust(run, {table: pl.DataFrame([row])})
    return verdict


@pytest.mark.parametrize("table", ["skill_lead", "ladder_pairs"])
@pytest.mark.parametrize(
    ("low", "high", "standing", "words", "trains"),
    [
        (0.48, 0.52, "sound", "expert plays better than heuristic", False),
        (0.27, 0.31, "open", "expert plays little better than heuristic", True),
        (0.23, 0.27, "flagged", "The changes have cost expert its lead over heuristic", True),
        (0.2, 0.5, "open", "Too few games", False),
    ],
)
def test_trust_says_when_an_edit_has_cost_the_expert_its_lead(table, low, high, standing, words, trains):
    verdict = trusted({"win": (low + high) / 2, "low": low, "high": high}, changes={"rules.rounds": "9"}, table=table)
    assert (verdict.standing, words in verdict.headline) == (standing, True)
    longer = "sim ladder my.toml heuristic expert --games 16000" if words == "Too few games" else None
    assert verdict.command == ("sim train my.toml --expert" if trains else longer)
    assert f"({low:.1%} to {high:.1%}) of 4,000 games" in verdict.evidence


def test_no_change_is_blamed_in_the_printed_game():
    assert (
        trusted({"win": 0.25, "low": 0.23, "high": 0.27}).headline == "In this game, expert has no lead over heuristic"
    )


@pytest.mark.parametrize(
    ("challenger", "gain", "points", "standing"),
    [
        ("expert", 0.0, 4, "sound"),
        ("expert", 0.0, 0, "flagged"),
        ("expert", -0.1, 4, "flagged"),
        ("heuristic", 0.2, 3, "flagged"),
    ],
)
def test_a_solo_lead_is_in_wins_or_else_in_points(challenger, gain, points, standing):
    sides = {"challenger": challenger, "opponent": "heuristic" if challenger == "expert" else "expert"}
    match = {"gain": gain, "low": gain - 0.02, "high": gain + 0.02}
    match |= {"lead": points, "lead_low": points - 0.5, "lead_high": points + 0.5}
    assert trusted(sides | match, seats=1, table="ladder_pairs").standing == standing


def test_an_expert_that_met_no_heuristic_is_not_vouched_for():
    verdict = trusted({}, table="seats")
    assert (verdict.standing, verdict.command) == ("untested", "sim ladder my.toml heuristic expert")
