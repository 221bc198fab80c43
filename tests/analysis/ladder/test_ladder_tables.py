"""The ladder's tables against plain arithmetic on its logs, and against planted results."""

from pathlib import Path

import polars as pl
import pytest

from analysis.format import logs
from analysis.format.run import Run
from analysis.ladder.tables import count_places
from tests.studies.ladder.ladders import LOGS, ladder_tables, plant_ranks, play_ladder, rewrite_players
from tests.support import logged

TWINS = {"a": "random", "b": "random"}


def test_equal_strategies_get_equal_ratings_and_a_better_one_is_found():
    play_ladder({"a": "random", "heuristic": "heuristic", "b": "random", "twin": "heuristic"}, 200)
    rows = {row["strategy"]: row for row in ladder_tables()["ladder"].to_dicts()}
    assert (rows["heuristic"]["anchor"], rows["heuristic"]["rating"]) == (True, 0)
    assert rows["twin"]["low"] < 0 < rows["twin"]["high"]
    assert rows["twin"]["rating"] == pytest.approx(0, abs=2)
    assert rows["a"]["rating"] == pytest.approx(rows["b"]["rating"], abs=2)
    assert rows["a"]["high"] < -300


def test_a_rungs_figures_are_those_of_its_logs(monkeypatch):
    monkeypatch.setattr(logs, "BATCH_GAMES", 10)
    play_ladder({"good": "heuristic", "a": "random", "search": "mcts:rollouts=2,policy=random"}, 12, seats=3)
    pairs = ladder_tables()["ladder_pairs"]
    assert len(pairs) == 3
    for row in pairs.to_dicts():
        players = logged(LOGS, "players").filter(rung=row["rung"])
        own, others = players.filter(strategy=row["challenger"]), players.filter(strategy=row["opponent"])
        both = own.join(others, on="game")
        ahead = ((both["rank_right"] - both["rank"]).sign().mean() + 1) / 2
        expected = (12, 4, own["win"].mean(), ahead, own["score"].mean() - others["score"].mean())
        assert [row[name] for name in ("games", "deals", "win", "ahead", "lead")] == pytest.approx(expected)
    assert pairs.filter(challenger="a")["lead_high"].item() < 0


@pytest.mark.parametrize(
    ("ranks", "places"),
    [
        ((1, 1, 3, 4), [1 / 2, 1 / 2, 0, 0]),
        ((2, 1, 2, 2), [0, 1 / 3, 1 / 3, 1 / 3]),
        ((3, 1, 1, 4), [0, 0, 1, 0]),
        ((1, 1, 1, 1), [1 / 4] * 4),
    ],
)
def test_a_tie_counts_equally_as_each_of_its_places(ranks, places):
    play_ladder(TWINS, 8)
    plant_ranks(*ranks)
    assert count_places(Run(Path("run")).ladder, 4).tolist() == [[pytest.approx(places)]] * 2


def test_strategies_that_always_tie_are_rated_alike():
    play_ladder(TWINS, 8)
    plant_ranks(1, 1, 1, 1)
    tables = ladder_tables()
    assert tables["ladder"]["rating"].to_list() == pytest.approx([0, 0], abs=0.01)
    assert (tables["ladder"]["swept"][0], tables["ladder_pairs"]["ahead"].item()) == (False, 0.5)


def test_duplicating_every_row_within_its_deal_does_not_shrink_an_interval():
    play_ladder({"a": "heuristic", "b": "mcts:rollouts=1,policy=random"}, 24)
    before = ladder_tables()
    rewrite_players(lambda rows: pl.concat([rows, rows.with_columns(pl.col("game") + 1000)]))
    after = ladder_tables()
    assert after["ladder_pairs"]["games"].item() == 48
    for table in ("ladder", "ladder_pairs"):
        assert after[table].select("low", "high").to_numpy() == pytest.approx(
            before[table].select("low", "high").to_numpy()
        )
    assert before["ladder"]["gap_high"][0] - before["ladder"]["gap_low"][0] > 50


def test_a_rating_across_a_sweep_is_marked_as_a_bound():
    play_ladder({"a": "random", "heuristic": "random", "c": "random"}, 40)
    plant_ranks(1, 2, 3, 4)
    ladder = ladder_tables()["ladder"]
    assert ladder.select("strategy", "bound", "swept").rows() == [
        ("c", "lower", True),
        ("heuristic", None, True),
        ("a", "upper", None),
    ]
    assert 0 < ladder["low"][0] < ladder["rating"][0] < ladder["high"][0] < float("inf")


def test_solo_ranks_by_objectives_met_and_then_by_score():
    play_ladder({"rich": "random", "sure": "random", "poor": "random"}, 8, seats=1)
    strategy = pl.col("strategy")
    win = (pl.col("game") < strategy.replace_strict({"sure": 6, "rich": 2, "poor": 2})).cast(pl.Float64)
    score = strategy.replace_strict({"sure": 1, "rich": 90, "poor": 20})
    rewrite_players(lambda rows: rows.with_columns(win=win, score=score))
    tables = ladder_tables()
    assert tables["ladder"].select("strategy", "rating", "score").rows() == [
        ("sure", 0.75, 1),
        ("rich", 0.25, 90),
        ("poor", 0.25, 20),
    ]
    assert tables["ladder_pairs"].select("challenger", "opponent", "gain", "lead").rows() == [
        ("sure", "rich", 0.5, -89),
        ("sure", "poor", 0.5, -19),
        ("rich", "poor", 0, 70),
    ]
    assert tables["ladder_objectives"].filter(strategy="sure").select("objective", "games", "win").rows() == [
        ("novice", 2, 1),
        ("intermediate", 2, 1),
        ("expert", 2, 0.5),
        ("legend", 2, 0.5),
    ]


def test_solo_strategies_are_compared_deal_by_deal(monkeypatch):
    monkeypatch.setattr(logs, "BATCH_GAMES", 7)
    play_ladder({"a": "heuristic", "b": "heuristic"}, 40, seats=1)
    rewrite_players(lambda rows: rows.filter((pl.col("strategy") == "a") | (pl.col("game") < 30)))
    (pair,) = ladder_tables()["ladder_pairs"].to_dicts()
    assert (pair["games"], pair["gain"], pair["lead_low"], pair["lead_high"]) == (30, 0, 0, 0)
    assert pair["low"] < 0 < pair["high"]
