from pathlib import Path

import polars as pl
import pytest
from scipy.stats import norm

from analysis.format.run import Run
from analysis.topics import analyze
from tests.studies.probe.probes import LOGS, NOISE, plant, points_of, probe_tables, rewrite_players
from tests.support import FOUR_PLAYERS, logged, save_log, sim

STYLES = ["swapper", "collector"]


def verdicts(table, key):
    return dict(table.select(key, "verdict").rows())


@pytest.mark.parametrize("seats", [1, 3, 4])
def test_a_planted_dominant_style_is_found_with_a_game_that_it_won(seats):
    table = plant(points_of(swapper=5, collector=-5), seats, styles=STYLES)["probe_styles"]
    assert verdicts(table, "style") == {"swapper": "dominant", "collector": "held"}
    best = table.row(0, named=True)
    assert best["lead_low"] < 5 < best["lead_high"]
    game = logged(LOGS, "players").filter(match=best["example_match"], game=best["example_game"])
    assert game.filter(win=1).select("strategy", "score").rows() == [("heuristic:style=swapper", best["example_score"])]


def test_balanced_play_beating_every_style_is_no_dominant_style():
    tables = plant(points_of(swapper=-4, collector=-8), styles=STYLES)
    assert verdicts(tables["probe_styles"], "style") == {"swapper": "held", "collector": "held"}
    assert verdicts(tables["probe_style_pairs"].filter(style="balanced"), "rival") == dict.fromkeys(STYLES, "above")


def test_beating_all_others_within_the_tolerance_is_told_from_dominance():
    tables = plant(
        points_of(swapper=0.5), 2, styles=["swapper"], games=40_000, played=lambda match: match.role == "style"
    )
    assert tables["probe_styles"].select("beats", "verdict").rows() == [(1, "narrow")]


def test_a_style_that_beats_balanced_play_by_far_is_not_excused_by_a_narrow_win_over_another():
    played = lambda match: match.role == "style"  # noqa: E731
    table = plant(points_of(swapper=5.5, collector=5), 2, styles=STYLES, games=40_000, played=played)["probe_styles"]
    assert table.select("style", "beats", "verdict").row(0) == ("swapper", 2, "strong")


def test_in_a_cycle_no_style_is_dominant():
    prey = {"swapper": "heuristic", "heuristic": "collector", "collector": "swapper"}
    table = plant(lambda name, rivals: 5 * (prey.get(name) in rivals), styles=STYLES)["probe_styles"]
    assert verdicts(table, "style") == {"swapper": "strong", "collector": "held"}


def test_a_style_that_has_not_met_every_rival_is_not_dominant():
    table = plant(points_of(swapper=5), styles=STYLES, played=lambda match: "heuristic" in match.plan.line_up)
    assert verdicts(table["probe_styles"], "style")["swapper"] == "strong"


@pytest.mark.parametrize("seats", [1, 2])
def test_giving_up_a_move_costs_what_was_planted(seats):
    kinds = ["swap", "raise", "replace"]
    table = plant(points_of(swap=-5, replace=3), seats, never=kinds, games=12_000)["probe_restrictions"]
    assert verdicts(table, "kind") == {"swap": "matters", "raise": "negligible", "replace": "gains"}
    swap = table.row(0, named=True)
    assert swap["low"] < norm.cdf(5 / NOISE / seats**0.5) - 0.5 < swap["high"]
    assert swap["points_lost_low"] < 5 < swap["points_lost_high"]


def test_in_solo_a_move_that_changes_no_win_matters_by_its_points():
    table = plant(points_of(heuristic=60, swap=57), 1, never=["swap"], games=1000)["probe_restrictions"]
    assert table.select("wins_lost", "verdict").rows() == [(0, "matters")]


def test_every_game_duplicated_within_its_deal_leaves_the_intervals_as_wide():
    played = lambda match: match.role == "never"  # noqa: E731
    before = plant(points_of(swap=-2), never=["swap"], games=200, played=played)["probe_restrictions"]
    rewrite_players(lambda rows: pl.concat([rows, rows.with_columns(pl.col("game") + 200)]))
    after = probe_tables()["probe_restrictions"]
    ends = ["low", "high", "points_lost_low", "points_lost_high"]
    assert after["games"][0] == 400
    assert after.select(ends).row(0) == pytest.approx(before.select(ends).row(0))
    assert before["verdict"][0] == "unresolved"


@pytest.mark.parametrize(("seats", "scale"), [(1, 1), (3, 1.5)])
def test_the_variance_that_a_deal_adds_is_found(seats, scale):
    """A lead over two opponents has one and a half times the variance of a score."""
    rows = plant(points_of(), seats, dealt=NOISE / 2, games=4000)["probe_luck"].filter(result="points")
    deal, play = (rows.row(by_predicate=pl.col("source") == source, named=True) for source in ("deal", "play"))
    assert deal["low"] < 0.25 / 1.25 < deal["high"] < deal["low"] + 0.1
    assert play["variance"] == pytest.approx(scale * NOISE**2, rel=0.06)
    assert ("seat" in rows["source"]) == (seats > 1)


def test_comebacks_margins_and_ties_of_a_line_up_are_counted_as_by_hand():
    sim("batch", FOUR_PLAYERS, "--games", 4, "--players", 3, "--jobs", 1, "--no-report", "--out", "run")
    games = [
        ([9, 5, 1], [30, 20, 10], [1, 0, 0]),
        ([9, 5, 1], [20, 18, 22], [0, 0, 1]),
        ([7, 1, 7], [20, 10, 20], [1, 0, 0]),
        ([1, 5, 9], [20, 20, 17], [0.5, 0.5, 0]),
    ]
    columns = ([value for game in part for value in game] for part in zip(*games, strict=True))
    planted = [pl.Series(n, v, pl.Float64) for n, v in zip(("halfway_score", "score", "win"), columns, strict=True)]
    (path,) = Path("run/players").iterdir()
    save_log(pl.read_parquet(path).with_columns(planted).cast({"score": pl.Int64}), path)
    tables = analyze(Run(Path("run")), ["probe"])
    assert tables["probe_comebacks"]["win"].to_list() == [1.5 / 4, 1 / 4, 1.5 / 4]
    finishes = dict(tables["probe_finishes"].select("measure", "value").rows())
    assert finishes == {"margin": 3, "close": 3 / 4, "level": 2 / 4, "shared": 1 / 4}
    assert tables["probe_margins"].select("margin", "share").rows() == [(0, 0.5), (2, 0.25), (10, 0.25)]


def test_a_damaged_description_is_named():
    plant(points_of(), games=1)
    (LOGS / "study.json").write_text((LOGS / "study.json").read_text().replace("line_up", "lineup"))
    result = sim("analyze", "run", "probe")
    assert result.exit_code == 2
    assert "study.json: this file is damaged" in result.stderr
