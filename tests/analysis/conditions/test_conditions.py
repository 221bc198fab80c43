import numpy as np
import polars as pl
import pytest

from analysis.format import logs
from analysis.stats.intervals import DealSums
from analysis.stats.unpaired import contrast
from analysis.stats.verdicts import UNPAIRED_CHANGE
from tests.analysis.made_up import conditions, dealt, holding, table_run

FIGURES = ["score", "score_low", "score_high"]


def test_a_difference_of_shares_has_newcombes_interval():
    """By Wilson, 56 of 70 is 0.8 (-0.1082, +0.0770), and 48 of 80 is 0.6 (-0.1095, +0.1004). Add them in squares."""
    these, those = (
        DealSums.one_per_deal(*np.array([[games], [wins], [wins]], float)) for games, wins in ((70, 56), (80, 48))
    )
    found = contrast(these, those, share=True, tolerance=0.1)
    assert found.row(0)[:3] == pytest.approx((0.2, 0.0524, 0.3339), abs=0.002)
    verdicts = [contrast(these, those, True, tolerance)["verdict"].item() for tolerance in (0.04, 0.1, 0.4)]
    assert verdicts == ["higher", "leans higher", "level"]


def test_an_empty_group_gives_no_change_whatever_rounding_leaves_in_its_sums():
    full, empty = (DealSums.one_per_deal(*np.array(sums)[:, None]) for sums in ([50.0, 20, 20], [0, 1e-13, 1e-13]))
    assert contrast(full, empty, share=True, tolerance=0.1).row(0) == (None, None, None, "unresolved")


def test_planted_effects_on_the_score_and_on_a_seat_are_found(monkeypatch):
    monkeypatch.setattr(logs, "BATCH_GAMES", 1500)
    random = np.random.default_rng(1)
    hands = dealt(random, 4000, 12, 3)
    rich, unfair = holding(hands, "c1"), holding(hands, "c2")
    scores = random.integers(40, 60, 4000) + 4 * rich
    winners = np.where(unfair & (random.random(4000) < 0.3), 2, random.integers(3, size=4000))
    tables = conditions(table_run({"deck": hands}, scores, winners, chunk=500))

    (card,) = tables["conditions"].filter(score_verdict="higher").to_dicts()
    assert (card["card"], card["games"], card["games_without"]) == ("c1", rich.sum(), 4000 - rich.sum())
    assert card["score"] == pytest.approx(scores[rich].mean() - scores[~rich].mean())
    assert card["score_low"] < 4 < card["score_high"]
    (seat,) = tables["condition_wins"].filter(verdict="higher").to_dicts()
    assert (seat["card"], seat["seat"], seat["win_with"]) == ("c2", 2, pytest.approx((winners[unfair] == 2).mean()))
    assert seat["low"] < 0.3 * 2 / 3 < seat["high"]
    assert seat["example"] == np.flatnonzero(unfair & (winners == 2))[0]


def test_a_fair_deck_is_rarely_accused():
    random = np.random.default_rng(2)
    decks = {f"deck{number}": dealt(random, 300, 10, 3) for number in range(60)}
    tables = conditions(table_run(decks, random.integers(30, 70, 300), random.integers(3, size=300)))
    for table, verdict in (("conditions", "score_verdict"), ("condition_wins", "verdict")):
        accused = (
            tables[table]
            .filter(pl.col(verdict).is_in(UNPAIRED_CHANGE.positive | UNPAIRED_CHANGE.negative))["condition"]
            .n_unique()
        )
        assert accused <= 7  # at most 3 are expected; judging each card alone would accuse over 20


def test_duplicated_games_do_not_shrink_an_interval():
    random = np.random.default_rng(3)
    deals = {"deck": dealt(random, 200, 5, 2)}, random.integers(30, 70, 200), random.integers(3, size=200)
    once, thrice = (conditions(table_run(*deals, copies=copies)) for copies in (1, 3))
    assert thrice["conditions"]["games"].to_list() == (3 * once["conditions"]["games"]).to_list()
    for table, columns in (("conditions", FIGURES), ("condition_wins", ["change", "low", "high"])):
        assert thrice[table][columns].to_numpy() == pytest.approx(once[table][columns].to_numpy())


def test_where_every_card_is_in_every_game_the_first_one_counts():
    random = np.random.default_rng(4)
    orders = dealt(random, 300, 3, 3)
    scores = [50 + 6 * (order[0] == "c2") for order in orders]
    table = conditions(table_run({"order": orders}, scores, [0] * 300))["conditions"]
    assert table.filter(card="c2").select("contrast", "score", "score_verdict").row(0) == ("first", 6, "higher")


def test_fixed_rare_repeated_and_paired_cards_and_empty_lists():
    hands = [["board", *(["front", "back"] if deal % 2 else ["twice", "twice"])] for deal in range(40)]
    hands[0].append("rare")
    tables = conditions(table_run({"tiles": hands, "none": [[]] * 40}, range(40), [0] * 40))
    rows = {row["card"]: row for row in tables["conditions"].to_dicts()}
    assert {card: row["games"] for card, row in rows.items()} == {
        "board": 40,
        "front": 20,
        "back": 20,
        "twice": 20,
        "rare": 1,
    }
    assert {card: row["same_as"] for card, row in rows.items() if row["same_as"]} == {"front": "back"}
    assert [rows["board"][column] for column in FIGURES] == [None, None, None]
    assert [rows["rare"][column] for column in [*FIGURES, "score_verdict"]] == [-20, None, None, "unresolved"]
    assert conditions(table_run({"none": [[]] * 4}, range(4), [0] * 4)) == {}
