"""The log rows of built positions."""

import pytest

from sim.games.dogpark.game import GAME
from tests.games.dogpark.table import ANN, AWARDS, BEN, CAT, Table, game_end, home_time, recruitment, seat, walking
from tests.support import plan_for, play


def cards(table, kind, *columns):
    log = table.log()["cards"]
    return log.filter(log["kind"] == kind).select(columns).rows()


def test_game_row_lists_awards_best_first():
    order = ["toy", "working", "gundog", "terrier", "hound", "utility", "pastoral"]
    assert sorted(order) == list(AWARDS)
    assert game_end(awards=order).log()["games"]["awards"].to_list() == [order]


def test_game_row_lists_forecasts_and_location_bonus_cards_by_round():
    table = Table(variant="predictable-forecast").play_out()
    logged = table.log()["games"].select("forecasts", "location_bonuses").rows()
    assert logged == [([str(card) for card in table.forecasts], table.location_cards)]


def test_player_rows_give_resources_held_before_any_is_assigned():
    table = game_end(seat("Beagle", stick=1, ball=2, treat=3, toy=4), seat(ball=7), players=2)
    assert table.log()["players"].select("stick", "ball", "treat", "toy").rows() == [(1, 2, 3, 4), (0, 7, 0, 0)]


def test_player_rows_name_the_objective_and_have_no_solo_result():
    log = game_end(seat(objective=10), seat(objective=2), players=2).log()["players"]
    assert log.select("objective", "stars", "stars_online", "missed").rows() == [
        ("10", None, None, None),
        ("2", None, None, None),
    ]


def test_halfway_score_is_the_full_score_after_round_2():
    ann = seat("toy", "toy", "toy", walked=[1, 1, 1], lead=["Greyhound"], reputation=10)
    table = home_time(ann, players=1, round_=2).play_out()
    assert table.column("halfway_score") == [10 + 2 + 2 + 7 + 3]  # the track, the Lead, Pack Dog and two awards


def test_dog_rows_say_who_came_by_each_dog_when_how_and_for_what():
    table = recruitment(seat("toy", "toy"), seat("toy", "toy"), seat("toy", "toy", reputation=0), round_=2)
    table.play("offer 2 for Borzoi", "offer 4 for Borzoi", "take Briard", "take Pointer")
    assert cards(table, "dog", "card", "seat", "round", "how", "price")[-3:] == [
        ("borzoi", BEN, 2, "offer", 4),
        ("briard", ANN, 2, "leftover", 1),
        ("pointer", CAT, 2, "free", 0),
    ]


def test_an_auto_walkers_dog_has_no_price_or_points():
    table = recruitment(players=1).will_roll(4).play("offer 1 for Pointer")
    assert cards(table, "dog", "card", "seat", "price", "points") == [
        ("pointer", 1, None, None),
        ("borzoi", 2, None, None),
    ]


def test_a_swap_closes_one_dog_row_and_opens_another():
    table = walking(seat("Schnauzer", walked=[2], lead=["Pekingese"], at="b5", ball=3), players=2)
    table.play("leave by the bottom bonus", "swap Schnauzer for Borzoi")
    logged = cards(table, "dog", "card", "kept", "walked", "points")
    assert logged[:2] == [("schnauzer", False, 2, None), ("pekingese", True, 1, 2)]
    assert logged[-1] == ("borzoi", True, 1, 3)
    assert cards(table, "dog", "seat", "how", "price")[-1] == (ANN, "swap", None)


def test_objective_rows_show_both_cards_dealt_and_how_the_kept_one_fared():
    table = game_end(seat("hound", "hound", "hound", objective=7), seat(objective=5), players=2)
    assert cards(table, "objective", "seat", "card", "how", "kept", "met", "points") == [
        (ANN, "7", "dealt", True, True, 3),
        (ANN, str(table.ann.objectives[1]), "dealt", False, None, None),
        (BEN, str(table.ben.objectives[0]), "dealt", False, None, None),
        (BEN, "5", "dealt", True, False, 0),
    ]


def test_a_solo_game_logs_its_one_objective():
    table = game_end(players=1, solo_objective="expert")
    assert cards(table, "objective", "card", "kept", "met") == [("expert", True, False)]


def test_rows_of_several_games_stay_apart():
    log = game_end(seat("Pug", reputation=9), players=2).log(games=2)
    assert log["players"]["points_track"].to_list() == [9, 5, 9, 5]
    assert log["cards"]["game"].to_list() == [0] * 5 + [1] * 5


def test_a_log_with_no_games_drains_to_empty_tables():
    frames = GAME.flush_log(Table().components, GAME.log_type())
    assert [frame.height for frame in frames.values()] == [0, 0, 0]


@pytest.mark.parametrize(("variants", "in_force"), [([], "stars_online"), (["rulebook-text"], "stars_rulebook")])
def test_the_column_stars_is_the_scale_in_force(variants, in_force):
    players = play(plan_for(["heuristic"], variants=variants, solo_objective="novice", games=8))["players"]
    assert players["stars"].equals(players[in_force], check_names=False)
    assert (players["stars_rulebook"] - players["stars_online"]).max() == 4


def pay_of_space(table, space):
    """The uses of a space, and the Reputation, resources and actions that they paid."""
    games = table.log()["games"]
    return [games[f"space_{name}"][0][table.places[space]] for name in ("uses", "reputation", "resources", "actions")]


def pay_of_dog(table, dog):
    rows = table.log()["cards"].filter(card=dog)
    return list(rows.select("uses", "gained_reputation", "gained_resources", "gained_actions").row(0))


@pytest.mark.parametrize(("answer", "resources"), [("pay to use the space", 2), ("do not use the space", 0)])
def test_a_landing_pays_the_reward_and_the_bonus_only_if_they_are_taken(answer, resources):
    table = walking(seat(at="b3"), seat(at="b4")).play("walk to b4", answer)
    assert pay_of_space(table, "b4") == [1, 0, resources, 0]
    assert pay_of_space(table, "b3") == [0, 0, 0, 0]


def test_each_dog_of_a_chain_is_credited_with_what_it_gave():
    table = walking(seat("Pug", lead=["Akita", "Tibetan Mastiff", "Sloughi"])).play("walk to t1")
    paid = sorted(pay_of_dog(table, dog) for dog in ("akita", "tibetan-mastiff", "sloughi"))
    assert paid == [[1, 0, 0, 1], [1, 0, 1, 0], [1, 1, 0, 0]]
    assert pay_of_space(table, "t1") == [1, 0, 1, 0]


def test_a_free_landing_is_one_use_that_pays_the_price_saved():
    table = walking(seat(lead=["Boxer"], at="b3"), seat(at="b4")).play("walk to b4")
    assert pay_of_dog(table, "boxer") == [1, 1, 0, 0]


def test_scoring_at_the_end_is_one_use():
    assert pay_of_dog(game_end(seat("Beagle", treat=2), players=2), "beagle") == [1, 0, 0, 0]
    assert pay_of_dog(game_end(seat("Beagle"), players=2), "beagle") == [0, 0, 0, 0]
