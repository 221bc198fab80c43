"""Movement, occupied spaces, Leaving Bonuses, Auto Walkers and the end of the phase."""

import pytest

from sim.games.dogpark.model.state import Step
from tests.games.dogpark.table import ANN, BEN, CAT, seat, selection, walking

LEAVE = ["leave by the middle bonus", "leave by the bottom bonus"]


def walks(spaces):
    return [f"walk to {space}" for space in spaces.split()]


def test_a_movement_is_1_to_4_spaces_forward_on_either_branch():
    assert walking(seat(at="t3")).moves == walks("t4 t5 a1 a2 b1 b2")


def test_a_walker_stays_on_its_branch():
    assert walking(seat(at="b1")).moves == walks("b2 b3 b4 b5")


def test_reaching_the_exit_takes_one_step():
    assert walking(seat(at="a2")).moves == walks("a3 a4 a5") + LEAVE


def test_players_move_in_turn_from_the_first_walker():
    table = walking(first=CAT)
    assert [table.mover] + [table.play(move).mover for move in walks("t1 t2 t3")] == [CAT, ANN, BEN, CAT]


def test_only_the_space_landed_on_gives_its_reward():
    assert walking().play("walk to t3").ann.holds == {"toy": 1}


def test_a_location_bonus_adds_to_the_reward_and_stays_for_the_next_walker():
    table = walking(seat(at="a3"), seat(at="a1"))
    table.play("walk to a4", "walk to a2", "walk to t1", "walk to a5", "walk to a4")
    assert (table.ann.reputation, table.ann.holds) == (6, {"stick": 1, "ball": 2})
    assert (table.ben.reputation, table.ben.holds) == (7, {"stick": 1})


def test_ruling_14_a_first_move_reaches_t1_to_t4():
    assert selection(seat("Beagle", treat=2)).play("put Beagle on the Lead").moves == walks("t1 t2 t3 t4")


def test_ruling_15_a_blocked_space_costs_no_step_and_cannot_be_landed_on():
    assert walking(seat(at="t4"), park="rerouted-3").moves == walks("a1 a2 a3 a4 b1 b2 b3 b4")


def test_ruling_15_a_block_shortens_only_its_own_branch():
    assert walking(seat(at="t5"), park="rerouted-1").moves == walks("a2 a3 a4 a5 b1 b2 b3 b4")


def test_ruling_15_a_block_on_the_last_space_brings_the_exit_nearer():
    assert walking(seat(at="a1"), park="rerouted-4").moves == walks("a2 a3 a4") + LEAVE


def test_ruling_15_auto_walkers_skip_blocks_too():
    table = walking(seat(), seat(), seat(at="t4"), players=2, park="rerouted-3").will_roll(1).play(*walks("t1 t2"))
    assert table.moves == ["send the Auto Walker to a1", "send the Auto Walker to b1"]


def test_ruling_16_an_occupied_space_costs_1_however_many_stand_there():
    table = walking(seat(at="b3"), seat(at="b4"), seat(at="b4")).play("walk to b4", "pay to use the space")
    assert (table.ann.reputation, table.ann.holds) == (4, {"treat": 1, "ball": 1})


def test_ruling_16_an_auto_walker_occupies_its_space():
    table = walking(seat(), seat(), seat(at="t2"), players=2).play("walk to t2")
    assert table.moves == ["pay to use the space", "do not use the space"]


def test_ruling_16_a_player_who_declines_gains_nothing():
    table = walking(seat(at="b3"), seat(at="b4")).play("walk to b4", "do not use the space")
    assert (table.ann.at, table.ann.reputation, table.ann.holds, table.mover) == ("b4", 5, {}, BEN)


def test_ruling_16_the_price_is_paid_before_the_gain_so_a_player_with_0_gains_nothing():
    table = walking(seat(at="a1", reputation=0), seat(at="a2")).play("walk to a2")
    assert (table.ann.at, table.ann.reputation, table.mover) == ("a2", 0, BEN)


@pytest.mark.parametrize("players", [1, 2, 3])
def test_top_leaving_bonus_is_closed_below_four_players(players):
    assert walking(seat(at="b5"), players=players).moves == LEAVE


@pytest.mark.parametrize(("bonus", "reputation"), [("top", 3), ("middle", 2)])
def test_leaving_bonus_pays_at_once(bonus, reputation):
    assert walking(seat(at="b5"), players=4).play(f"leave by the {bonus} bonus").ann.reputation == 5 + reputation


def test_a_walker_who_has_left_takes_no_more_turns():
    table = walking(seat(at="b5")).play("leave by the middle bonus", *walks("t1 t2"))
    assert table.mover == BEN


def test_ruling_21_a_leaving_player_picks_any_free_bonus():
    table = walking(seat(at="b5"), seat(at="a5"), players=4).play("leave by the middle bonus")
    assert table.moves == ["leave by the top bonus", "leave by the bottom bonus"]


def test_ruling_21_the_bottom_bonus_pays_1_reputation_without_the_swap():
    assert walking(seat("Pug", at="b5")).play("leave by the bottom bonus", "do not swap").ann.reputation == 6


def test_ruling_21_the_bottom_bonus_swap_brings_a_walked_token_and_no_reputation():
    table = walking(seat("Pug", lead=["Beagle"], at="b5")).play("leave by the bottom bonus", "swap Pug for Borzoi")
    assert (table.ann.reputation, table.ann.walked, table.mover) == (5, {"Borzoi": 1, "Beagle": 1}, BEN)


def test_leaving_bonuses_are_free_again_in_the_next_round():
    table = walking(seat("Pug", at="b5", stick=9), seat("Beagle"), seat("Boxer", "Akita", lead=[]))
    table.play("leave by the middle bonus")
    table.play_until(lambda table: any(move.startswith("leave by") for move in table.moves))
    assert (table.round, table.moves[-2:]) == (2, LEAVE)


def test_auto_walker_moves_after_both_players_and_gains_nothing():
    table = walking(players=2, first=BEN).will_roll(3).play("walk to t1")
    assert table.autos[0].at == "entrance"
    table.play("walk to t2")
    assert (table.autos[0].at, table.autos[0].holds, table.mover) == ("t3", {}, BEN)


def test_auto_walker_takes_the_topmost_free_leaving_bonus():
    table = walking(seat(at="b4"), seat(), seat(at="a5"), players=2).play(*walks("b5 t1"))
    assert (table.moves, table.autos[0].reputation) == (["leave by the bottom bonus"], 0)


def test_ruling_22_an_auto_walker_moves_exactly_a_fresh_roll_each_time():
    table = walking(players=2).will_roll(1, 3).play(*walks("t2 t3"))
    assert table.autos[0].at == "t1"
    assert table.play(*walks("t4 t5"), "scout", "leave the Field as it is", "do not swap").autos[0].at == "t4"


@pytest.mark.parametrize(("roll", "place"), [(1, "a5"), (2, "exit"), (4, "exit")])
def test_ruling_22_an_auto_walker_leaves_on_reaching_or_passing_the_exit(roll, place):
    assert walking(seat(), seat(), seat(at="a4"), players=2).will_roll(roll).play(*walks("t1 t2")).autos[0].at == place


def test_ruling_22_no_branch_is_picked_for_a_roll_that_ends_on_t5():
    table = walking(seat(), seat(), seat(at="t3"), players=2).will_roll(2).play(*walks("t1 t2"))
    assert (table.autos[0].at, table.moves) == ("t5", walks("t2 t3 t4 t5"))


def test_ruling_22_the_first_player_even_if_sitting_out_picks_the_branch_after_the_roll():
    table = walking(seat(), seat(lead=[]), seat(at="t4"), players=2, first=BEN).will_roll(3).play("walk to t1")
    assert (table.mover, table.moves) == (BEN, ["send the Auto Walker to a2", "send the Auto Walker to b2"])
    table.play("send the Auto Walker to b2")
    assert (table.autos[0].at, table.mover) == ("b2", ANN)


def test_ruling_23_the_last_player_gets_no_further_move_and_loses_1():
    table = walking(seat(at="b5"), seat(at="a5"), seat(at="a5"))
    table.play("leave by the bottom bonus", "do not swap", "leave by the middle bonus")
    assert (table.round, table.cat.reputation) == (2, 5 - 1 + 2)


def test_the_last_walker_is_taken_out_of_the_park():
    table = walking(seat(at="b5"), seat(), seat(lead=[])).play("leave by the middle bonus")
    assert (table.ben.at, table.state.in_park) == ("entrance", 0)


def test_ruling_23_the_check_waits_until_the_movement_is_complete():
    table = walking(seat("Pug", at="b5"), seat(), seat(lead=[])).play("leave by the bottom bonus")
    assert (table.step, table.ben.reputation) == (Step.WALKING, 5)
    assert table.play("swap Pug for Borzoi").round == 2


def test_ruling_23_an_auto_walker_in_the_park_keeps_a_player_from_being_last():
    table = walking(seat(at="b5"), players=2).play("leave by the middle bonus")
    assert (table.step, table.mover) == (Step.WALKING, BEN)


def test_ruling_23_an_auto_walkers_leaving_can_make_a_player_last():
    table = walking(seat(at="b5"), seat(), seat(at="a5"), players=2).play("leave by the middle bonus", "walk to t1")
    assert (table.round, table.ben.reputation) == (2, 5 - 1 + 2)


def test_ruling_23_players_who_sit_out_are_not_counted():
    table = walking(seat(at="b5"), seat(lead=[]), seat()).play("leave by the middle bonus")
    assert (table.round, table.ben.reputation, table.cat.reputation) == (2, 5, 5 - 1 + 2)


def test_ruling_23_the_phase_ends_when_only_auto_walkers_remain():
    table = walking(seat(at="b5"), players=1)
    die = table.state.die.counter
    table.play("leave by the middle bonus")
    assert (table.round, table.ann.reputation, table.state.die.counter) == (2, 5 + 2 + 2, die)


@pytest.mark.parametrize("players", [1, 2, 3])
def test_ruling_23_walking_is_skipped_if_no_player_walks(players):
    table = selection(players=players)
    assert (table.round, table.step, table.ann.reputation) == (2, Step.OFFERS, 5)


def test_ruling_23_a_walker_who_enters_alone_walks_to_the_exit():
    table = selection(seat("Beagle", treat=2)).play("put Beagle on the Lead")
    table.play(*walks("t4 b3"), "leave by the middle bonus")
    assert (table.round, table.ann.reputation, table.ann.holds) == (2, 5 + 2 + 2, {"treat": 1, "toy": 1})
