"""Paying for dogs. Beagle costs 2 Treats, Pug a Treat and a Toy, Great Dane 2 Sticks and Whippet 2 Balls."""

from sim.games.dogpark.model.state import Step
from tests.games.dogpark.table import BEN, CAT, seat, selection

ONE_STICK_DOGS = ("Newfoundland", "Affenpinscher", "Spanish Water Dog", "German Shepherd Dog")


def test_a_dog_goes_on_the_lead_for_its_cost_and_gets_a_walked_token():
    ann = selection(seat("Pug", "Whippet", stick=1, treat=2, toy=1)).play("put Pug on the Lead").ann
    assert (ann.lead, ann.walked) == (["Pug"], {"Pug": 1, "Whippet": 0})
    assert ann.holds == {"stick": 1, "treat": 1}


def test_a_dog_goes_on_the_lead_only_once_a_round():
    table = selection(seat("Beagle", "Whippet", treat=4, ball=2)).play("put Beagle on the Lead")
    assert table.moves == ["put Whippet on the Lead", "walk no more dogs"]


def test_the_lead_holds_three_dogs():
    table = selection(seat(*ONE_STICK_DOGS, stick=4)).play(*[f"put {dog} on the Lead" for dog in ONE_STICK_DOGS[:3]])
    assert (table.step, table.ann.holds) == (Step.WALKING, {"stick": 1})


def test_a_player_may_stop_after_one_dog():
    table = selection(seat("Beagle", "Whippet", treat=2, ball=2)).play("put Beagle on the Lead", "walk no more dogs")
    assert (table.step, table.ann.lead, table.ann.holds) == (Step.WALKING, ["Beagle"], {"ball": 2})


def test_players_select_in_turn_order():
    table = selection(seat("Beagle", treat=2), seat("Whippet", ball=2), seat("Great Dane", stick=2), first=BEN)
    table.play("put Whippet on the Lead", "put Great Dane on the Lead", "put Beagle on the Lead")
    assert (table.step, table.mover) == (Step.WALKING, BEN)


def test_auto_walkers_select_no_dogs():
    table = selection(seat("Beagle", treat=2), seat("Pug"), players=1).play("put Beagle on the Lead")
    assert (table.step, table.autos[0].walked, table.autos[0].holds) == (Step.WALKING, {"Pug": 0}, {})


def test_exchange_needs_two_spare_resources_for_each_one_missing():
    table = selection(seat("Beagle", "Pug", "Great Dane", stick=1, toy=1, ball=1))
    assert table.moves == ["put Pug on the Lead", "put Great Dane on the Lead"]


def test_exchange_cannot_spend_a_resource_that_the_cost_itself_needs():
    assert selection(seat("Pug", "Newfoundland", toy=1, stick=1)).moves == ["put Newfoundland on the Lead"]


def test_exchange_that_takes_everything_leaves_nothing_to_choose():
    table = selection(seat("Beagle", stick=3, ball=1)).play("put Beagle on the Lead")
    assert (table.step, table.ann.lead, table.ann.holds) == (Step.WALKING, ["Beagle"], {})


def test_ruling_10_required_resources_that_are_held_must_be_paid():
    table = selection(seat("Beagle", treat=2, stick=4)).play("put Beagle on the Lead")
    assert (table.step, table.ann.holds) == (Step.WALKING, {"stick": 4})


def test_ruling_10_each_missing_resource_costs_any_two_of_the_players_choice():
    table = selection(seat("Beagle", treat=1, stick=2, ball=1, toy=1)).play("put Beagle on the Lead")
    assert table.moves == ["pay 1 Stick", "pay 1 Ball", "pay 1 Toy"]
    table.play("pay 1 Toy")
    assert table.moves == ["pay 1 Stick", "pay 1 Ball"]
    table.play("pay 1 Stick")
    assert (table.ann.lead, table.ann.holds) == (["Beagle"], {"stick": 1, "ball": 1})


def test_ruling_11_a_player_who_can_afford_a_dog_must_walk_one():
    assert selection(seat("Beagle", treat=2)).moves == ["put Beagle on the Lead"]


def test_ruling_11_affording_a_dog_only_by_exchange_still_compels_a_walk():
    assert selection(seat("Beagle", stick=4)).moves == ["put Beagle on the Lead"]


def test_ruling_11_the_stick_and_ball_for_sitting_out_come_after_selection():
    table = selection(seat("Newfoundland"), seat("Beagle", treat=2))
    assert (table.mover, table.ann.holds) == (BEN, {})
    table.play("put Beagle on the Lead")
    assert (table.step, table.ann.lead, table.ann.holds) == (Step.WALKING, [], {"stick": 1, "ball": 1})


def test_ruling_11_sitting_out_pays_in_round_4_too():
    assert selection(seat("Beagle"), round_=4).ann.holds == {"stick": 1, "ball": 1}


def test_ruling_11_a_player_who_sits_out_takes_home_time_forecast_gains():
    assert selection(seat("Pug", walked=[1]), forecast=5).ann.reputation == 5 + 3


def test_a_player_who_sits_out_still_loses_reputation_for_unwalked_dogs():
    assert selection(seat("Beagle", "Pug")).ann.reputation == 5 - 2


def test_a_player_who_sits_out_takes_no_turn_in_the_park():
    table = selection(seat("Pug"), seat("Beagle", treat=2), seat("Whippet", ball=2))
    table.play("put Beagle on the Lead", "put Whippet on the Lead")
    assert [table.mover, table.play("walk to t1").mover, table.play("walk to t2").mover] == [BEN, CAT, BEN]


def test_ruling_29_leads_are_filled_in_turn_order_and_in_view():
    table = selection(seat("Borzoi", ball=2), seat("Pointer", ball=2), field=["Pug", "Akita", "Boxer"], first=1)
    table.play("put Pointer on the Lead")
    assert table.moves == ["put Borzoi on the Lead"]
    assert "Pointer [walked 1, on the Lead]" in table.describe()
