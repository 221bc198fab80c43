"""The variants, and the three places where the rulebook and the online edition disagree."""

import pytest

from sim.games.dogpark.game import GAME
from tests.games.dogpark.table import Table, home_time, seat, walking

as_printed = pytest.mark.parametrize("variant", [None, "online-readings"])


def decks(table):
    return {card.split("-")[0] for card in table.location_cards}


def test_packed_park_gives_four_players_the_rerouted_deck():
    assert decks(Table(4, variant="packed-park")) == {"rerouted"}
    assert GAME.printed_tables.variants["packed-park"].players == [4]


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_gentle_walk_uses_the_plentiful_deck_and_adds_a_treat_and_a_toy(players):
    table = Table(players, variant="gentle-walk")
    assert decks(table) == {"plentiful"}
    assert all(player.holds == {"stick": 2, "ball": 2, "treat": 2, "toy": 2} for player in table.players)


def test_predictable_forecast_shuffles_cards_8_to_11():
    dealt = [Table(variant="predictable-forecast", deal=deal).forecasts for deal in range(30)]
    assert all(sorted(cards) == [8, 9, 10, 11] for cards in dealt)
    assert {cards[0] for cards in dealt} == {8, 9, 10}


def test_no_forecast_deals_none():
    table = Table(variant="no-forecast")
    assert table.forecasts == []
    assert table.play_out().log()["games"]["forecasts"].to_list() == [[]]


@pytest.mark.parametrize(("one", "other"), [("packed-park", "gentle-walk"), ("predictable-forecast", "no-forecast")])
def test_variants_that_contradict_each_other_say_so(one, other):
    assert other in GAME.printed_tables.variants[one].excludes or one in GAME.printed_tables.variants[other].excludes


def test_rulebook_reading_of_forecast_2_is_reputation():
    table = home_time(seat("terrier", walked=[1]), forecast=2, variant="rulebook-text")
    assert (table.round, table.ann.reputation, table.ann.holds) == (2, 7, {})


@as_printed
def test_ruling_31_forecast_2_gives_any_two_resources(variant):
    table = home_time(seat("terrier", walked=[1]), forecast=2, variant=variant)
    table.play("gain 1 Toy", "gain 1 Ball")
    assert (table.round, table.ann.reputation, table.ann.holds) == (2, 5, {"ball": 1, "toy": 1})


def leaving_swap(variant):
    table = walking(seat("Pug", at="b5"), forecast=10, variant=variant)
    ann = table.play("leave by the bottom bonus", "swap Pug for Borzoi").ann
    return ann.walked["Borzoi"], ann.reputation


def test_rulebook_reading_of_forecast_10_on_leaving_is_one_token_and_2_reputation():
    assert leaving_swap("rulebook-text") == (1, 7)


@as_printed
def test_ruling_31_forecast_10_on_leaving_gives_two_tokens(variant):
    assert leaving_swap(variant) == (2, 5)


def test_forecast_10_in_the_park_is_still_one_token():
    table = walking(seat("Pug", at="b1"), forecast=10)
    assert table.play("walk to b2", "swap Pug for Borzoi").ann.walked["Borzoi"] == 1


def star_scales(variant):
    return GAME.about(Table(1, variant=variant).components)["solo"]["scales"]


def test_rulebook_reading_of_the_stars_comes_first_and_its_gaps_are_stated():
    scales = star_scales("rulebook-text")
    assert [scale["band_stars"] for scale in scales.values()] == [[5, 6, 7, 8], [1, 2, 3, 4]]
    assert "ratings 1 and 3 cannot occur" in scales["rulebook"]["note"]
    assert "every Legend win of 41 or more rates 10" in scales["rulebook"]["note"]


@as_printed
def test_ruling_31_the_bands_give_1_to_4_stars(variant):
    assert [scale["band_stars"] for scale in star_scales(variant).values()] == [[1, 2, 3, 4], [5, 6, 7, 8]]
