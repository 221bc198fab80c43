"""The eleven Forecasts, and Home Time."""

import pytest

from sim.games.dogpark.model.state import Step
from tests.games.dogpark.table import ANY_RESOURCE, BEN, home_time, recruitment, seat, selection, walking

UTILITY_FIELD = ["Akita", "Bulldog", "Borzoi"]
ONE_STICK_DOGS = ("Newfoundland", "Affenpinscher", "Spanish Water Dog", "German Shepherd Dog", "Irish Terrier")


def test_home_time_pays_2_per_dog_on_the_lead_and_nothing_for_earlier_walks():
    assert home_time(seat("Pug", walked=[2], lead=["Beagle", "Boxer"])).ann.reputation == 5 + 4


def test_home_time_costs_1_per_dog_with_no_walked_token():
    assert home_time(seat("Pug", "Beagle", "Boxer", walked=[0, 1, 0])).ann.reputation == 5 - 2


def test_home_time_returns_dogs_with_their_tokens_and_walkers_to_the_start():
    table = home_time(seat(lead=["Beagle"], at="exit"), seat(), seat(at="a3"), players=2)
    assert (table.ann.lead, table.ann.walked) == ([], {"Beagle": 1})
    assert [walker.at for walker in table.walkers] == ["entrance"] * 3


def test_ruling_24_the_lead_pays_before_the_losses():
    assert home_time(seat("Pug", "Boxer", "Akita", lead=["Beagle"], reputation=0)).ann.reputation == 0


def test_ruling_24_forecast_gains_come_before_the_losses():
    assert home_time(seat("Pug", "Boxer", reputation=0), forecast=5).ann.reputation == 3 - 2


def test_a_forecast_lasts_only_its_own_round():
    table = home_time(seat("Pug", "Boxer", walked=[1, 1]), players=1, forecast=7, field=UTILITY_FIELD)
    table.play("offer 1 for Bulldog")
    assert (table.step, table.ann.reputation) == (Step.OFFERS, 4)


def test_forecast_1_gives_a_location_bonus_per_gundog_and_the_same_one_may_be_taken_twice():
    table = selection(seat("Weimaraner", "Gordon Setter", "Pug"), forecast=1).play("gain 1 Stick", "gain 1 Stick")
    assert (table.ann.holds, table.moves) == ({"stick": 2}, ["put Gordon Setter on the Lead"])


@pytest.mark.parametrize(
    ("park", "choices"),
    [
        ("rerouted-1", ["gain 1 Reputation"]),
        ("rerouted-6", ["gain 1 Stick", "gain 1 Ball"]),
        ("rerouted-8", ["gain 1 Toy"]),
    ],
)
def test_forecast_1_offers_no_scout_swap_or_block(park, choices):
    assert selection(seat("Weimaraner"), forecast=1, park=park).moves == choices


def test_forecast_1_pays_no_auto_walker():
    table = selection(seat("Beagle", treat=2), seat("Weimaraner"), players=1, forecast=1)
    assert table.moves == ["put Beagle on the Lead"]


def test_ruling_12_forecast_1_pays_everyone_before_any_dog_is_placed():
    table = selection(seat("Beagle", treat=2), seat("Weimaraner"), forecast=1)
    assert table.mover == BEN
    assert table.play("gain 1 Ball").moves == ["put Beagle on the Lead"]


def test_ruling_12_forecast_1_pays_one_unit_of_a_double_bonus():
    table = selection(seat("Gordon Setter", stick=2), players=4, forecast=1, park="plentiful-7")
    assert table.play("gain 1 Reputation").ann.reputation == 6


def test_forecast_2_gives_2_resources_per_terrier_in_the_kennel_or_on_the_lead():
    table = home_time(seat("terrier", "toy", walked=[1, 1], lead=["terrier"]), seat("terrier", walked=[1]), forecast=2)
    table.play(*["gain 1 Toy"] * 4, *["gain 1 Ball"] * 2)
    assert [player.holds for player in table.players] == [{"toy": 4}, {"ball": 2}, {}]
    assert [player.reputation for player in table.players] == [5 + 2, 5, 5]


def test_forecast_3_frees_only_the_very_next_dog():
    table = selection(seat("German Shepherd Dog", "Beagle", "Pug", stick=1), forecast=3)
    table.play("put German Shepherd Dog on the Lead", "put Beagle on the Lead")
    assert (table.step, table.ann.lead) == (Step.WALKING, ["German Shepherd Dog", "Beagle"])


def test_forecast_3_needs_a_pastoral_dog_placed():
    table = selection(seat("Newfoundland", "Border Collie", stick=1), forecast=3).play("put Newfoundland on the Lead")
    assert table.step == Step.WALKING


def test_forecast_3_needs_room_on_the_lead():
    table = selection(seat(*ONE_STICK_DOGS, stick=3), forecast=3)
    assert table.play(*[f"put {dog} on the Lead" for dog in ONE_STICK_DOGS[1:4]]).step == Step.WALKING


def test_ruling_13_an_unused_free_place_does_not_pass_to_the_next_player():
    table = selection(seat("German Shepherd Dog", "Pug", stick=1), seat("Beagle"), forecast=3)
    table.play("put German Shepherd Dog on the Lead", "walk no more dogs")
    assert (table.step, table.ben.lead) == (Step.WALKING, [])


def test_ruling_13_the_free_dog_gets_its_token_and_ability_and_if_pastoral_frees_the_next():
    table = selection(seat("German Shepherd Dog", "Beauceron", "Beagle", stick=1, toy=1), forecast=3)
    table.play("put German Shepherd Dog on the Lead", "put Beauceron on the Lead", "put Beagle on the Lead")
    assert table.ann.walked == {"German Shepherd Dog": 1, "Beauceron": 1, "Beagle": 1}
    assert table.ann.holds == {"stick": 1, "toy": 1}


def test_ruling_13_crafty_resolves_on_placement_and_keeps_the_free_place():
    table = selection(seat("Turkish Kangal Dog", "Beagle", ball=2), forecast=3)
    table.play("put Turkish Kangal Dog on the Lead")
    assert table.moves == ["use the ability of Turkish Kangal Dog", "skip the ability of Turkish Kangal Dog"]
    assert table.play("use the ability of Turkish Kangal Dog", "put Beagle on the Lead").ann.holds == {"stick": 1}


def test_forecast_4_pays_1_reputation_and_a_resource_per_working_dog():
    table = home_time(seat("Boxer", "Pug", walked=[1, 1], lead=["Great Dane"]), forecast=4)
    table.play("gain 1 Toy", "gain 1 Toy")
    assert (table.round, table.ann.reputation, table.ann.holds) == (2, 5 + 2 + 2, {"toy": 2})


def test_forecast_5_pays_3_per_toy_dog():
    assert home_time(seat("Pug", "Boxer", walked=[1, 1], lead=["Maltese"]), forecast=5).ann.reputation == 5 + 6 + 2


def test_forecast_6_pays_2_per_hound_placed_on_the_lead():
    table = selection(seat("Beagle", "Whippet", "Greyhound", "Great Dane", treat=2, ball=2, stick=2), forecast=6)
    placed = ("Beagle", "Great Dane", "Whippet")
    assert [table.play(f"put {dog} on the Lead").ann.reputation for dog in placed] == [7, 7, 9]


def test_forecast_7_pays_1_reputation_and_a_resource_for_recruiting_a_utility_dog():
    table = recruitment(forecast=7, field=UTILITY_FIELD)
    table.play("offer 2 for Akita", "offer 1 for Akita", "offer 1 for Borzoi", "take Bulldog")
    table.play("gain 1 Toy", "gain 1 Ball")
    assert [(player.reputation, player.holds) for player in table.players] == [
        (4, {"toy": 1}),
        (5, {"ball": 1}),
        (4, {}),
    ]


def test_forecast_7_pays_no_auto_walker():
    table = recruitment(players=1, forecast=7, field=["Akita", "Bulldog", "Boxer"]).play("offer 1 for Boxer")
    assert (table.step, table.autos[0].kennel, table.autos[0].reputation) == (Step.OFFERS, ["Akita"], 0)


def test_ruling_9_forecast_7_pays_after_the_auction_is_settled_and_before_the_refill():
    table = recruitment(forecast=7, field=UTILITY_FIELD)
    table.play("offer 2 for Akita", "offer 1 for Akita", "offer 1 for Borzoi")
    assert (table.moves, table.ann.reputation) == (["take Bulldog"], 3)
    table.play("take Bulldog")
    assert (table.moves, table.field) == (ANY_RESOURCE, [None] * 3)


def test_ruling_9_forecast_7_pays_on_every_swap_for_a_utility_dog_even_one_not_kept():
    table = walking(seat("Pug", lead=["Bergamasco", "Greenland Dog"]), forecast=7, field=UTILITY_FIELD)
    table.play("walk to t3", "swap Pug for Akita", "gain 1 Ball", "swap Akita for Bulldog", "gain 1 Stick")
    assert (table.ann.reputation, table.ann.holds) == (7, {"stick": 1, "ball": 1, "toy": 1})


def test_forecast_7_pays_nothing_for_swapping_a_utility_dog_away():
    table = walking(seat("Akita", at="b1"), forecast=7).play("walk to b2", "swap Akita for Borzoi")
    assert (table.mover, table.ann.reputation) == (BEN, 5)


def test_ruling_9_each_resource_of_a_forecast_is_a_separate_choice():
    table = home_time(seat("Boxer", "Great Dane"), forecast=4).play("gain 1 Treat")
    assert table.moves == ANY_RESOURCE
    assert table.play("gain 1 Ball").ann.holds == {"ball": 1, "treat": 1}


def test_forecast_8_costs_2_per_unwalked_dog():
    assert home_time(seat("Pug", "Beagle", "Boxer", walked=[1]), forecast=8).ann.reputation == 5 - 4


def test_forecast_9_costs_nothing_for_unwalked_dogs():
    assert home_time(seat("Pug", "Beagle"), forecast=9).ann.reputation == 5


def test_forecast_10_puts_a_walked_token_on_a_dog_swapped_in():
    ann = walking(seat("Pug", walked=[2], at="b1"), forecast=10).play("walk to b2", "swap Pug for Borzoi").ann
    assert (ann.walked["Borzoi"], ann.reputation) == (1, 5)


def test_forecast_10_adds_nothing_to_a_leaving_bonus_without_the_swap():
    table = walking(seat("Pug", at="b5"), forecast=10).play("leave by the bottom bonus", "do not swap")
    assert table.ann.reputation == 6


def test_forecast_11_allows_four_dogs_on_the_lead():
    table = selection(seat(*ONE_STICK_DOGS, stick=5), forecast=11)
    table.play(*[f"put {dog} on the Lead" for dog in ONE_STICK_DOGS[:4]])
    assert (table.step, table.ann.holds) == (Step.WALKING, {"stick": 1})
