"""The fourteen abilities. The first four spaces give a Stick, a Ball, a Toy and a Treat, in that order."""

import pytest

from sim.games.dogpark.model.state import Step
from tests.games.dogpark.table import BEN, game_end, recruitment, seat, selection, walking


def points_from_dogs(*kennel, **things):
    return game_end(seat(*kennel, **things)).column("points_dogs")[0]


def test_eager_gains_its_resource_on_placement():
    table = selection(seat("Deerhound", toy=1)).play("put Deerhound on the Lead")
    assert (table.step, table.ann.holds) == (Step.WALKING, {"stick": 1})


def test_eager_can_pay_for_the_next_dog_but_not_for_itself():
    table = selection(seat("Deerhound", "Newfoundland", "Havanese", toy=1))
    assert table.moves == ["put Deerhound on the Lead"]
    table.play("put Deerhound on the Lead", "put Newfoundland on the Lead")
    assert table.ann.lead == ["Deerhound", "Newfoundland"]


def test_crafty_trades_any_one_resource_for_its_own_once():
    table = selection(seat("Irish Terrier", stick=2, treat=1, toy=2))
    table.play("put Irish Terrier on the Lead", "use the ability of Irish Terrier")
    assert table.moves == ["pay 1 Stick", "pay 1 Treat", "pay 1 Toy"]
    table.play("pay 1 Toy")
    assert (table.step, table.ann.holds) == (Step.WALKING, {"stick": 1, "ball": 1, "treat": 1, "toy": 1})


def test_crafty_needs_a_resource_left_after_the_walking_cost():
    table = selection(seat("Irish Terrier", stick=1)).play("put Irish Terrier on the Lead")
    assert (table.step, table.ann.holds) == (Step.WALKING, {})


def test_ruling_17_crafty_is_optional():
    table = selection(seat("Irish Terrier", stick=2))
    table.play("put Irish Terrier on the Lead", "skip the ability of Irish Terrier")
    assert (table.step, table.ann.holds) == (Step.WALKING, {"stick": 1})


@pytest.mark.parametrize(("space", "holds"), [("t1", {"stick": 1, "treat": 1}), ("t2", {"ball": 1})])
def test_go_fetch_answers_its_trigger_and_no_other(space, holds):
    assert walking(seat(lead=["Sloughi"])).play(f"walk to {space}").ann.holds == holds


def test_go_fetch_gains_one_however_many_triggers_a_movement_brings():
    assert walking(seat(lead=["Sloughi"], at="b4")).play("walk to b5").ann.holds == {"stick": 2, "treat": 1}


def test_go_fetch_answers_a_location_bonus():
    assert walking(seat(lead=["Sloughi"], at="a3")).play("walk to a4").ann.holds == {"stick": 1, "treat": 1}


def test_walking_abilities_fire_again_in_the_next_movement():
    table = walking(seat(lead=["Sloughi"], at="t5")).play("walk to a1", "walk to t1", "walk to t2", "walk to a4")
    assert table.ann.holds == {"stick": 2, "treat": 2}


def test_walking_abilities_need_the_dog_on_the_lead():
    ann = walking(seat("Sloughi", "Bullmastiff", walked=[1, 1])).play("walk to t1").ann
    assert (ann.holds, ann.reputation) == ({"stick": 1}, 5)


def test_walking_abilities_ignore_a_rivals_gains():
    assert walking(seat(), seat(lead=["Bullmastiff"])).play("walk to t1").ben.reputation == 5


def test_obedient_gains_1_reputation_a_movement():
    assert walking(seat(lead=["Bullmastiff"], at="b4")).play("walk to b5").ann.reputation == 6


def test_playmate_allows_one_swap():
    table = walking(seat("Pug", lead=["Akita"])).play("walk to t4", "swap Pug for Borzoi")
    assert (table.ann.holds, table.ann.kennel, table.mover) == ({"treat": 1}, ["Borzoi", "Akita"], BEN)


def test_search_and_rescue_allows_a_swap_only_after_the_scout():
    table = walking(seat("Pug", lead=["Newfoundland"], at="a2")).play("walk to a3")
    assert table.moves == ["scout"]
    assert table.play("scout", "leave the Field as it is", "swap Pug for Borzoi").mover == BEN


def test_two_search_and_rescue_dogs_allow_two_swaps():
    table = walking(seat("Pug", "Beagle", lead=["Newfoundland", "Affenpinscher"], at="a2"))
    table.play("walk to a3", "scout", "leave the Field as it is", "swap Pug for Borzoi", "swap Beagle for Briard")
    assert (table.ann.kennel[:2], table.mover) == (["Borzoi", "Briard"], BEN)


@pytest.mark.parametrize("lead", [["Boxer"], ["Boxer", "Papillon"]])
@pytest.mark.parametrize("reputation", [0, 5])
def test_ruling_16_social_butterfly_gives_reward_and_bonus_free_and_once(lead, reputation):
    table = walking(seat(lead=lead, at="b3", reputation=reputation), seat(at="b4")).play("walk to b4")
    assert (table.ann.reputation, table.ann.holds, table.mover) == (reputation, {"treat": 1, "ball": 1}, BEN)


def test_social_butterfly_does_nothing_from_the_kennel():
    assert "pay to use the space" in walking(seat("Boxer"), seat(at="t1")).play("walk to t1").moves


def test_ruling_18_go_fetch_sets_off_obedient_and_playmate():
    table = walking(seat("Pug", lead=["Akita", "Tibetan Mastiff", "Sloughi"])).play("walk to t1")
    assert table.ann.reputation == 6
    assert "swap Pug for Borzoi" in table.moves


def test_ruling_18_go_fetch_never_sets_off_the_same_dog_twice():
    assert walking(seat(lead=["Hovawart"])).play("walk to t2").ann.holds == {"ball": 2}


def test_ruling_18_an_eager_gain_in_selection_sets_off_nothing():
    table = selection(seat("Bullmastiff", "Deerhound", stick=1, treat=2, toy=1))
    table.play("put Bullmastiff on the Lead", "put Deerhound on the Lead")
    assert (table.ann.reputation, table.ann.holds) == (5, {"stick": 1})


def test_ruling_18_a_forecast_gain_at_home_time_sets_off_nothing():
    table = walking(seat(lead=["Bullmastiff"], at="b5"), seat(lead=["Pug"]), seat(lead=[]), forecast=4)
    table.play("leave by the middle bonus", "gain 1 Stick")
    assert table.ann.reputation == 5 + 2 + 1 + 2  # the Leaving Bonus, the Forecast and the Lead


def test_ruling_18_a_forecast_gain_in_recruitment_sets_off_nothing():
    table = recruitment(seat("Sloughi"), players=1, forecast=7, field=["Pointer", "Borzoi", "Akita"])
    assert table.play("offer 1 for Akita", "gain 1 Stick").ann.holds == {"stick": 1}


@pytest.mark.parametrize(("start", "move"), [("b1", "walk to b2"), ("b5", "leave by the bottom bonus")])
def test_ruling_18_forecast_7s_resource_from_a_swap_sets_off_dogs(start, move):
    table = walking(seat("Pug", lead=["Sloughi"], at=start), forecast=7, field=["Pointer", "Borzoi", "Akita"])
    assert table.play(move, "swap Pug for Akita", "gain 1 Stick").ann.holds == {"stick": 1, "treat": 1}


def test_ruling_18_a_dog_that_has_fired_ignores_forecast_7s_resource():
    table = walking(seat("Pug", lead=["Bergamasco"]), forecast=7, field=["Pointer", "Borzoi", "Akita"])
    assert table.play("walk to t3", "swap Pug for Akita", "gain 1 Toy").mover == BEN


def test_pack_dog_scores_2_per_dog_of_its_own_breed_itself_included():
    assert points_from_dogs("Greyhound", "hound", "hound", "toy") == 6


def test_sociable_scores_1_per_breed_itself_included():
    assert points_from_dogs("Whippet", "toy", "toy", "working") == 3


@pytest.mark.parametrize(("tokens", "points"), [(0, 0), (1, 2), (4, 8)])
def test_raring_to_go_scores_2_per_walked_token_on_it(tokens, points):
    assert points_from_dogs("Schnauzer", "toy", walked=[tokens, 2]) == points


def test_raring_to_go_tokens_still_count_for_an_objective():
    table = game_end(seat("Schnauzer", "Pekingese", walked=[2, 2], objective=6))
    assert (table.column("points_dogs")[0], table.column("points_objective")[0]) == (8, 3)


@pytest.mark.parametrize(("sticks", "points"), [(0, 0), (5, 5), (7, 6)])
def test_stick_chaser_scores_1_per_stick_up_to_6(sticks, points):
    assert points_from_dogs("Japanese Shiba Inu", stick=sticks, ball=1, treat=1, toy=1) == points


@pytest.mark.parametrize(("balls", "points"), [(0, 0), (5, 5), (7, 6)])
def test_ball_hog_scores_1_per_ball_up_to_6(balls, points):
    assert points_from_dogs("Border Terrier", stick=1, ball=balls, treat=1, toy=1) == points


@pytest.mark.parametrize(("treats", "points"), [(0, 0), (2, 4), (4, 6)])
def test_treat_lover_scores_2_per_treat_up_to_6(treats, points):
    assert points_from_dogs("Beagle", stick=1, ball=1, treat=treats, toy=1) == points


@pytest.mark.parametrize(("toys", "points"), [(0, 0), (2, 4), (4, 6)])
def test_toy_collector_scores_2_per_toy_up_to_6(toys, points):
    assert points_from_dogs("Japanese Chin", stick=1, ball=1, treat=1, toy=toys) == points
