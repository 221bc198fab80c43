from pathlib import Path
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from analysis.format.about import HeadStartText
from analysis.format.manifest import CardsConfig
from analysis.format.run import Run
from analysis.line_up import outcomes
from analysis.line_up.examples import seat_examples
from reports.ladder.trust import trust
from reports.line_up.seats import seat_playtests, seat_verdicts
from reports.overview import most_at_stake
from reports.render.chapter import Chapter, Playtest
from tests.studies.ladder.ladders import ladder_tables, plant_ranks, play_ladder, rewrite_players

SEARCH = "mcts:rollouts=1,policy=random"


def run_with(wins, margins=(5,), head_starts=(), changes=None):
    """Each seat wins so many games, by these margins in turn. The 1st player's wins come first."""
    winner, count = np.repeat(range(len(wins)), wins), len(wins)
    game, seat = np.divmod(np.arange(len(winner) * count), count)
    won = seat == winner[game]
    score = 50 + won * np.resize(margins, len(winner))[game]
    rows = pl.DataFrame({"game": game, "deal": game, "seat": seat, "win": won.astype(float), "score": score})
    halves = [rows.filter(pl.col("game") % 2 == half) for half in (1, 0)]
    played = {"games": len(winner), "deals": len(winner), "players": lambda *columns: iter(halves)}
    played["batches"] = lambda weight: halves
    played["read"] = lambda table, half, columns: half.filter(pl.col("seat") < (1 if table == "games" else count))
    about, config = SimpleNamespace(head_starts=head_starts, sheet_changes={}), SimpleNamespace(set=changes or {})
    return SimpleNamespace(line_up=["expert"] * count, arguments=["my.toml"], about=about, config=config, **played)


def seats(run):
    return outcomes.seats(run).alone() | seat_examples(run, len(run.line_up)).alone()


@pytest.mark.parametrize(
    ("wins", "standing", "headline", "playtests"),
    [
        ([3100, 2300, 2300, 2300], "flagged", "The 1st player wins too often", 1),
        ([2700, 2700, 2700, 1900], "flagged", "The 4th player wins too seldom", 1),
        ([6000, 4000], "flagged", "The 1st player wins too often, and the 2nd player wins too seldom", 1),
        ([2500, 2500, 2500, 2500], "sound", "No seat has an edge that matters", 0),
        ([5200, 4800], "sound", "The seats differ, but by too little to matter", 0),
        ([2400, 2750, 2425, 2425], "open", "The 2nd player is ahead, perhaps enough to matter", 1),
        ([31, 23, 23, 23], "open", "Too few games to tell whether the seats are fair", 0),
    ],
)
def test_seats_are_judged_against_a_tenth_of_an_equal_share(wins, standing, headline, playtests):
    run = run_with(wins)
    tables = seats(run)
    (verdict,) = seat_verdicts(run, tables)
    assert (verdict.standing, verdict.headline) == (standing, headline)
    assert (verdict.command is not None) == (standing == "open")
    assert len(seat_playtests(run, tables)) == playtests


@pytest.mark.parametrize(
    ("wins", "changes"),
    [
        ([3700, 3700, 2600], "--change seats.3.points=3"),
        ([4000, 3000, 3000], "--change seats.2.points=1 --change seats.3.points=3"),
    ],
)
def test_the_advice_on_seats_adds_a_point_to_what_the_seats_behind_already_have(wins, changes):
    points = HeadStartText(column="points", singular="point", plural="points")
    run = run_with(wins, head_starts=[points], changes={"seats.3.points": "2"})
    assert seat_playtests(run, seats(run))[0].command == f"sim compare my.toml {changes}"
    assert seat_verdicts(run, seats(run))[0].command == "sim suggest my.toml --only seats"


def test_a_run_that_records_no_head_starts_gets_an_observation_on_seats():
    run = run_with([6000, 4000])
    (playtest,) = seat_playtests(run, seats(run))
    assert (playtest.command, "Try" in playtest.advice) == (None, False)


@pytest.mark.parametrize(
    ("wins", "example"),
    [
        ([3100, 2300, 2300, 2300], "Game 3: the 1st player wins by 4 points, a typical margin"),
        ([2300, 3100, 2300, 2300], "Game 2303: the 2nd player wins by 4 points, a typical margin"),
        ([1900, 2700, 2700, 2700], "Game 1903: the 1st player loses by 4 points, a typical margin"),
    ],
)
def test_the_example_for_a_seat_is_its_first_game_with_the_median_margin(wins, example):
    run = run_with(wins, margins=(30, 1, 2, 4, 9))
    (playtest,) = seat_playtests(run, seats(run))
    assert playtest.example == example
    assert playtest.stakes == pytest.approx(0.06 - 1.96 * (0.25 * 0.75 / 10_000) ** 0.5, abs=0.001)


@pytest.mark.parametrize(
    ("stakes", "chosen"),
    [
        ([[0.2, 0.9], [0.1, 0.5, 0.3]], [0.9, 0.5, 0.3]),
        ([[0.9, 0.8, 0.7], [0.1], [0.2]], [0.9, 0.8, 0.2]),
        ([[0.6, 0.9, 0.8, 0.7], []], [0.9, 0.8, 0.7]),
        ([[0.1], []], [0.1]),
        ([[], []], []),
    ],
)
def test_the_playtests_have_the_highest_stakes_but_one_chapter_cannot_crowd_out_the_rest(stakes, chosen):
    chapters = [Chapter(str(own), "", playtests=[Playtest(stake, "", "") for stake in own]) for own in stakes]
    assert [playtest.stakes for playtest in most_at_stake(chapters)] == chosen


@pytest.mark.parametrize(
    ("rank", "headline", "wins"),
    [
        (1, "Search plays far better than random", "100.0%"),
        (pl.when(pl.col("deal") % 4 == 0).then(3).otherwise(1), "Search plays better than random", "75.0%"),
        (3, "Search plays no better than random", "0.0%"),
    ],
)
def test_trust_says_how_often_search_beats_the_line_up(rank, headline, wins):
    play_ladder({"random": "random", "search": SEARCH}, 48, seats=2)
    plant_ranks(rank, 2)
    rewrite_players(lambda rows: rows.with_columns(win=(pl.col("rank") == pl.min("rank").over("game")) * 1.0))
    (verdict,) = trust(Run(Path("run")), ladder_tables())
    assert verdict.headline == headline
    assert verdict.evidence.startswith(f"Against one random, search wins {wins} (")


@pytest.mark.parametrize(
    ("challenger", "low", "high", "words"),
    [
        ("search", 0.51, 0.7, "far better"),
        ("search", 0.49, 0.7, "plays better"),
        ("search", 0.26, 0.33, "little better"),
        ("search", 0.24, 0.34, "Too few games"),
        ("bot", 0.01, 0.09, "far better"),
        ("bot", 0.26, 0.4, "no better"),
    ],
)
def test_trust_goes_by_the_odds_of_a_win_whoever_sat_alone(challenger, low, high, words):
    """At four players, three times an equal's odds are 1 to 1, and a third of them are 1 to 9."""
    config, about = SimpleNamespace(probe=None, cards=None), SimpleNamespace(solo=None)
    run = SimpleNamespace(line_up=["bot"] * 4, strategies=["bot"], config=config, about=about, arguments=["my.toml"])
    sides = {"challenger": challenger, "opponent": "bot" if challenger == "search" else "search"}
    rung = sides | {"games": 400, "win": (low + high) / 2, "low": low, "high": high}
    ranking = pl.DataFrame({"strategy": ["search", "bot"], "rollouts": [8, None]})
    (verdict,) = trust(run, {"ladder": ranking, "ladder_pairs": pl.DataFrame([rung])})
    assert words in verdict.headline
    assert verdict.command == ("sim ladder my.toml bot search --games 1600" if words == "Too few games" else None)


@pytest.mark.parametrize(("winner", "standing"), [("search", "flagged"), ("random", "sound")])
def test_solo_trust_follows_the_gain_whichever_strategy_ranks_higher(winner, standing):
    play_ladder({"random": "random", "search": SEARCH}, 12, seats=1)
    rewrite_players(lambda rows: rows.with_columns(win=(pl.col("strategy") == winner) * 1.0))
    (verdict,) = trust(Run(Path("run")), ladder_tables())
    assert verdict.standing == standing
    assert f"{winner} gains +100.0 (" in verdict.evidence


def test_a_strategy_that_valued_the_cards_needs_a_rung_of_its_own():
    play_ladder({"random": "random", "search": SEARCH}, 2, seats=2)
    run = Run(Path("run"))
    run.planned, run.config.cards = 1, CardsConfig(strategy="mcts:rollouts=32")
    of_line_up, of_cards = trust(run, ladder_tables())
    assert of_line_up.headline == "Too few games to tell whether search plays better than random"
    assert (of_cards.standing, of_cards.command) == ("untested", "sim ladder CONFIG mcts:rollouts=32 mcts:rollouts=128")
