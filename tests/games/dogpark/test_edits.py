"""A designer's edits to the tables take effect, or are refused."""

from contextlib import suppress

import pytest

from sim.core.errors import InputError
from sim.games.dogpark.model.state import Step
from tests.games.dogpark.table import (
    ANY_RESOURCE,
    BEN,
    Table,
    game_end,
    home_time,
    recruitment,
    seat,
    selection,
    walking,
)


def test_edited_rounds_and_auctions_set_the_size_of_the_kennels():
    table = Table(edits={"rules.rounds": 2, "rules.auctions": 3}).play_out()
    assert (table.round, len(table.ann.kennel)) == (2, 6)


def test_edited_starting_supply():
    edits = {"start_reputation": 9, "start_stick": 0, "start_ball": 3, "start_treat": 4, "start_toy": 5}
    ann = Table(edits={f"rules.{rule}": value for rule, value in edits.items()}).ann
    assert (ann.reputation, ann.holds) == (9, {"ball": 3, "treat": 4, "toy": 5})


def test_edited_offer_dial():
    table = recruitment(seat(reputation=9), edits={"rules.min_offer": 6, "rules.max_offer": 7})
    assert {move.split()[1] for move in table.moves} == {"6", "7"}


def test_edited_leftover_price():
    table = recruitment(edits={"rules.leftover_price": 3}).play(*["offer 1 for Borzoi"] * 3, "take Briard")
    assert table.ben.reputation == 2


def test_edited_lead_size():
    table = selection(seat("Beagle", "Whippet", "Great Dane", stick=2, ball=2, treat=2), edits={"rules.lead_size": 2})
    assert table.play("put Beagle on the Lead", "put Whippet on the Lead").step == Step.WALKING


def test_edited_least_lead():
    table = selection(seat("Beagle", "Whippet", ball=2, treat=2), edits={"rules.min_lead": 2})
    assert table.play("put Beagle on the Lead").moves == ["put Whippet on the Lead"]


def test_edited_exchange_rate():
    table = selection(seat("Beagle", stick=3), edits={"rules.exchange_rate": 1})
    assert table.play("put Beagle on the Lead", "pay 1 Stick", "pay 1 Stick").ann.holds == {"stick": 1}


def test_edited_sit_out_resources():
    edits = {"rules.sit_out_stick": 0, "rules.sit_out_ball": 2, "rules.sit_out_treat": 3, "rules.sit_out_toy": 4}
    assert selection(edits=edits).ann.holds == {"ball": 2, "treat": 3, "toy": 4}


def test_edited_movement_range():
    assert walking(edits={"rules.min_steps": 4, "rules.max_steps": 5}).moves == ["walk to t4", "walk to t5"]


def test_edited_price_of_an_occupied_space():
    table = walking(seat(), seat(at="t1"), edits={"rules.occupied_price": 3})
    assert table.play("walk to t1", "pay to use the space").ann.reputation == 2


def test_edited_scout():
    table = walking(seat(at="a2"), edits={"rules.scout_cards": 4}).play("walk to a3", "scout")
    assert len(table.moves) == 1 + 3 * 4


def test_edited_last_walker_penalty_and_leaving_bonus():
    edits = {"rules.last_walker_penalty": 4, "leaving_bonuses.middle.reputation": 9}
    table = walking(seat(at="b5"), seat(), seat(lead=[]), edits=edits).play("leave by the middle bonus")
    assert (table.ann.reputation, table.ben.reputation) == (5 + 9 + 2, 5 - 4 + 2)


def test_edited_home_time():
    edits = {"rules.reputation_per_walk": 10, "rules.unwalked_penalty": 3}
    assert home_time(seat("Pug", lead=["Beagle"]), edits=edits).ann.reputation == 5 + 10 - 3


def test_edited_final_scoring():
    edits = {"rules.resources_per_point": 2, "awards.1.points": 20, "objectives.7.need": 1, "objectives.7.points": 40}
    assert game_end(seat("gundog", objective=7, toy=6), edits=edits).scores[0] == 5 + 3 + 20 + 40


def test_edited_solo_objective_and_stars():
    edits = {"solo_objectives.novice.walked": 0, "solo_objectives.novice.awards": 0, "star_bands.1.min_score": 5}
    edits |= {"star_bands.1.online": 2, "rules.max_stars": 4}
    table = game_end(seat(toy=4), players=1, solo_objective="novice", edits=edits)
    assert table.log()["players"].select("stars_rulebook", "stars_online").row(0) == (4, 2)


def test_edited_die():
    table = walking(players=2, edits={f"die.{face}.pips": 5 for face in range(1, 7)})
    assert table.play("walk to t1", "walk to t2").autos[0].at == "t5"


def test_edited_space_and_location_bonus():
    edits = {"spaces.t1.next": "b4", "spaces.b4.reward": "any", "location_bonuses.rerouted-6-b4.amount": 3}
    table = walking(edits=edits)
    assert table.moves[:3] == ["walk to t1", "walk to b4", "walk to b5"]
    assert table.play("walk to b4", "gain 1 Toy").ann.holds == {"ball": 3, "toy": 1}


def test_edited_forecast():
    edits = {"forecasts.5.breed": "hound", "forecasts.5.reputation": 10}
    assert home_time(seat("Beagle", walked=[1]), forecast=5, edits=edits).ann.reputation == 15


def test_edited_dog():
    edits = {"dogs.pug.treat": 0, "dogs.pug.ability": "eager", "dogs.pug.gain": "ball"}
    assert selection(seat("Pug", toy=1), edits=edits).play("put Pug on the Lead").ann.holds == {"ball": 1}


def test_edited_final_scoring_ability():
    edits = {"abilities.treat_lover.amount": 3, "abilities.treat_lover.cap": 10}
    assert game_end(seat("Beagle", treat=5), edits=edits).column("points_dogs")[0] == 10


def test_edited_price_and_yield_of_crafty():
    edits = {"abilities.crafty.pay_count": 2, "abilities.crafty.amount": 3}
    table = selection(seat("Irish Terrier", stick=3), edits=edits).play("put Irish Terrier on the Lead")
    assert table.play("use the ability of Irish Terrier").ann.holds == {"ball": 3}


def test_edited_trigger_and_gain_of_a_walking_ability():
    edits = {"abilities.obedient.trigger": "ball", "abilities.obedient.gives": "scout"}
    table = walking(seat(lead=["Bullmastiff"]), edits=edits)
    assert table.play("walk to t2", "scout", "leave the Field as it is").mover == BEN


def test_a_resource_goes_to_the_dog_that_scores_most_for_it():
    table = game_end(seat("Border Terrier", "Beagle", treat=4), edits={"abilities.ball_hog.per": "treat"})
    assert table.column("points_dogs")[0] == 3 * 2 + 1


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("rules.min_offer", 6),
        ("rules.auctions", 5),
        ("rules.exchange_rate", 0),
        ("setups.3.field", 2),
        ("spaces.t3.next", "t1"),
        ("leaving_bonuses.middle.min_players", 4),
        ("dogs.pug.ability", "eager"),
        ("dogs.pug.gain", "ball"),
        ("forecasts.8.reputation", 1),
        ("abilities.pack_dog.gives", "swap"),
    ],
)
def test_an_edit_that_cannot_be_played_is_refused_by_name(key, value):
    with pytest.raises(InputError, match=key):
        Table(edits={key: value})


@pytest.mark.parametrize("objective", [1, 7])
def test_an_edited_objective_need_is_not_ignored_with_four_players(objective):
    with suppress(InputError):
        edits = {f"objectives.{objective}.need": 5}
        table = game_end(seat(*["hound"] * 4, objective=objective), players=4, edits=edits)
        assert table.column("points_objective")[0] == 0


def test_a_walked_token_on_a_leaving_bonus_with_no_swap_is_refused():
    with pytest.raises(InputError, match="swap"):
        Table(edits={"leaving_bonuses.middle.walked": 1})


def test_forecast_11_does_not_open_a_one_round_game():
    with suppress(InputError):
        assert all(Table(edits={"rules.rounds": 1}, deal=deal).forecasts != [11] for deal in range(60))


def test_forecast_10_gives_its_token_on_a_leaving_swap_that_has_none_of_its_own():
    table = walking(seat("Pug", at="b5"), forecast=10, edits={"leaving_bonuses.bottom.walked": 0})
    assert table.play("leave by the bottom bonus", "swap Pug for Borzoi").ann.walked["Borzoi"] == 1


def test_a_forecast_resource_for_placing_a_crafty_dog_can_be_traded_by_it():
    table = selection(seat("Bavarian Mountain Hound", stick=1), forecast=6, edits={"forecasts.6.resources": 1})
    assert table.play("put Bavarian Mountain Hound on the Lead").moves == ANY_RESOURCE
    assert "use the ability of Bavarian Mountain Hound" in table.play("gain 1 Toy").moves


def test_choosing_to_walk_no_dog_earns_no_sit_out_resources():
    table = selection(seat("Beagle", treat=2), edits={"rules.min_lead": 0})
    assert table.play("walk no more dogs").ann.holds == {"treat": 2}
