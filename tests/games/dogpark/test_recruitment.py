"""Offers, queues and leftover dogs. The Field holds Pointer, Borzoi and Briard, whose awards are in that order."""

import pytest

from sim.games.dogpark.model.state import Step
from tests.games.dogpark.table import ANN, AWARDS, BEN, CAT, home_time, recruitment, seat, walking


def reputations(table):
    return [player.reputation for player in table.players]


def kennels(table):
    return [walker.kennel for walker in table.walkers]


def test_an_offer_is_1_to_5_on_any_dog_in_the_field():
    offers = [f"offer {offer} for {dog}" for dog in ("Pointer", "Borzoi", "Briard") for offer in range(1, 6)]
    assert recruitment(seat(reputation=9)).moves == offers


def test_offers_are_made_in_turn_order():
    table, movers = recruitment(first=BEN), []
    for _ in range(3):
        movers.append(table.mover)
        table.play("offer 1 for Borzoi")
    assert movers == [BEN, CAT, ANN]


def test_unopposed_offer_is_paid_in_full():
    table = recruitment().play("offer 4 for Briard", "offer 2 for Pointer", "offer 1 for Borzoi")
    assert kennels(table) == [["Briard"], ["Pointer"], ["Borzoi"]]
    assert reputations(table) == [1, 3, 4]


def test_highest_offer_wins_from_anywhere_in_the_queue():
    table = recruitment().play("offer 2 for Borzoi", "offer 1 for Borzoi", "offer 3 for Borzoi")
    assert kennels(table) == [[], [], ["Borzoi"]]
    assert reputations(table) == [5, 5, 2]


@pytest.mark.parametrize("first", [ANN, BEN, CAT])
def test_tied_offer_goes_to_the_front_of_the_queue(first):
    table = recruitment(first=first).play(*["offer 2 for Borzoi"] * 3)
    assert table.players[first].kennel == ["Borzoi"]


def test_a_tie_for_the_highest_offer_passes_over_a_lower_one_in_front():
    table = recruitment().play("offer 1 for Borzoi", "offer 3 for Borzoi", "offer 3 for Borzoi")
    assert kennels(table) == [[], ["Borzoi"], []]


def test_field_is_refilled_for_a_second_auction_and_again_for_selection():
    table = recruitment(seat(stick=9)).play("offer 1 for Pointer", "offer 1 for Borzoi", "offer 1 for Briard")
    second_field = table.field
    assert (table.step, table.mover) == (Step.OFFERS, ANN)
    table.play(*[f"offer 1 for {dog}" for dog in second_field])
    assert (table.step, table.ann.kennel) == (Step.SELECTION, ["Pointer", second_field[0]])
    assert len({None, "Pointer", "Borzoi", "Briard", *second_field, *table.field}) == 10


def test_ruling_3_reputation_stops_at_0():
    assert home_time(seat("Pug", "Beagle", "Boxer", reputation=1)).ann.reputation == 0


def test_ruling_3_an_offer_cannot_exceed_the_players_reputation():
    assert {move.split()[1] for move in recruitment(seat(reputation=2)).moves} == {"1", "2"}


def test_ruling_3_a_player_with_any_reputation_must_offer():
    assert recruitment(seat(reputation=1)).moves == ["offer 1 for Pointer", "offer 1 for Borzoi", "offer 1 for Briard"]


def test_ruling_6_outbid_players_pick_in_turn_order_and_pay_1():
    table = recruitment(first=CAT).play("offer 2 for Borzoi", "offer 4 for Borzoi", "offer 5 for Borzoi")
    assert (table.mover, table.moves) == (CAT, ["take Pointer", "take Briard"])
    table.play("take Briard", "take Pointer")
    assert kennels(table) == [["Pointer"], ["Borzoi"], ["Briard"]]
    assert reputations(table) == [4, 0, 4]


def test_ruling_6_an_outbid_player_picks_before_one_who_had_0():
    table = recruitment(seat(reputation=0)).play("offer 2 for Borzoi", "offer 1 for Borzoi")
    assert table.mover == CAT
    table.play("take Pointer", "take Briard")
    assert kennels(table) == [["Briard"], ["Borzoi"], ["Pointer"]]


def test_ruling_6_players_who_had_0_pick_free_in_turn_order():
    table = recruitment(seat(reputation=0), seat(), seat(reputation=0), first=BEN).play("offer 1 for Borzoi")
    table.play("take Pointer", "take Briard")
    assert kennels(table) == [["Briard"], ["Borzoi"], ["Pointer"]]
    assert reputations(table) == [0, 4, 0]


def test_ruling_6_an_outbid_player_picks_before_an_outbid_auto_walker():
    table = recruitment(players=2).will_roll(1).play("offer 3 for Pointer", "offer 2 for Pointer", "take Borzoi")
    assert kennels(table) == [["Pointer"], ["Borzoi"], ["Briard"]]


def test_ruling_6_an_outbid_auto_walker_takes_the_leftmost_dog_before_a_player_who_had_0():
    table = recruitment(seat(reputation=0), players=2, field=["Briard", "Borzoi", "Pointer"])
    table.play("offer 5 for Pointer")
    assert (table.autos[0].kennel, table.moves) == (["Briard"], ["take Borzoi"])


@pytest.mark.parametrize(("awards", "wanted"), [(AWARDS, "Pointer"), (AWARDS[::-1], "Briard")])
def test_auto_walker_offers_on_the_breed_with_the_best_award(awards, wanted):
    table = recruitment(players=2, awards=awards).play("offer 2 for Borzoi", "offer 1 for Borzoi")
    assert table.autos[0].kennel == [wanted]


def test_auto_walker_offers_on_the_leftmost_dog_of_that_breed():
    table = recruitment(players=2, field=["Pug", "Whippet", "Beagle"]).play("offer 2 for Pug", "offer 1 for Pug")
    assert table.autos[0].kennel == ["Whippet"]


def test_auto_walker_wins_with_a_roll_above_every_offer():
    table = recruitment(players=2).will_roll(3).play("offer 2 for Pointer", "offer 1 for Pointer")
    assert kennels(table) == [[], [], ["Pointer"]]
    assert table.autos[0].reputation == 0


@pytest.mark.parametrize("first", [ANN, BEN])
def test_ruling_7_auto_walkers_lose_ties(first):
    table = recruitment(players=2, first=first).will_roll(3).play("offer 1 for Briard", "offer 3 for Pointer")
    assert table.players[1 - first].kennel == ["Pointer"]


@pytest.mark.parametrize(
    ("field", "first", "second"),
    [(["Pug", "Borzoi", "Pointer"], "Pointer", "Borzoi"), (["Beagle", "Pug", "Borzoi"], "Beagle", "Borzoi")],
)
def test_ruling_7_the_second_auto_walker_offers_on_the_best_dog_that_the_first_did_not_choose(field, first, second):
    assert kennels(recruitment(players=1, field=field).play("offer 1 for Pug")) == [["Pug"], [first], [second]]


def test_ruling_8_the_field_after_the_second_auction_is_the_one_for_swaps():
    table = recruitment(seat(stick=9), edits={"rules.lead_size": 1}).play_until(lambda t: t.step == Step.SELECTION)
    field = table.field
    table.play_until(lambda table: table.step == Step.WALKING).play("walk to t4", "walk to b2")
    assert [move.split(" for ")[1] for move in table.moves[1:]] == field


def test_ruling_8_the_field_left_by_walking_opens_the_next_round():
    table = walking(seat("Pug", at="b5"), seat(), seat(lead=[]))
    table.play("leave by the bottom bonus", "swap Pug for Borzoi")
    assert (table.round, table.step, table.field) == (2, Step.OFFERS, ["Pointer", "Pug", "Briard"])


def test_ruling_30_of_two_equal_awards_the_auto_walker_prefers_the_one_higher_on_the_board():
    awards = ("gundog", "hound", "pastoral", "terrier", "toy", "utility", "working")
    table = recruitment(players=2, awards=awards, field=["Doberman", "Akita", "Boxer"])
    assert kennels(table.play("offer 1 for Doberman", "offer 1 for Boxer"))[2] == ["Akita"]
