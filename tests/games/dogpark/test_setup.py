"""Setup, the course of the rounds, and what stays hidden."""

import re

import pytest

from sim.games.dogpark.game import GAME
from sim.games.dogpark.model.state import LIVE_BYTES, Step
from tests.games.dogpark.table import (
    ANN,
    BEN,
    CAT,
    SEED,
    Table,
    home_time,
    machine_code,
    recruitment,
    seat,
    selection,
    walking,
)

DEALS = range(60)


@pytest.mark.parametrize(("players", "field", "auto_walkers"), [(1, 3, 2), (2, 3, 1), (3, 3, 0), (4, 4, 0)])
def test_field_and_auto_walkers_go_by_the_number_of_players(players, field, auto_walkers):
    table = Table(players)
    assert len(set(table.field) - {None}) == field
    assert len(table.autos) == auto_walkers


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_players_start_with_5_reputation_and_six_resources(players):
    for player in Table(players).players:
        assert (player.reputation, player.kennel) == (5, [])
        assert player.holds == {"stick": 2, "ball": 2, "treat": 1, "toy": 1}


@pytest.mark.parametrize(("players", "deck"), [(1, "rerouted"), (2, "rerouted"), (3, "rerouted"), (4, "plentiful")])
def test_each_round_has_a_new_location_bonus_card_from_the_deck_for_the_table(players, deck):
    dealt = [Table(players, deal=deal).location_cards for deal in DEALS]
    assert {len(set(cards)) for cards in dealt} == {4}
    assert {cards[0] for cards in dealt} == {f"{deck}-{number}" for number in range(1, 9)}


def test_four_different_forecasts_are_dealt_from_all_eleven():
    dealt = [Table(deal=deal).forecasts for deal in DEALS]
    assert {len(set(cards)) for cards in dealt} == {4}
    assert {card for cards in dealt for card in cards} == set(range(1, 12))


def test_each_deal_has_its_own_dogs_and_rolls():
    tables = [Table(deal=deal) for deal in range(5)]
    assert len({tuple(table.field) for table in tables}) == len({table.state.die.counter for table in tables}) == 5


def test_setup_leaves_nothing_of_an_earlier_game():
    table = Table().play_out()
    machine_code(GAME.set_up)(table.state, table.tables, SEED, 0)
    assert bytes(table.state)[:LIVE_BYTES] == bytes(Table().state)[:LIVE_BYTES]


def test_breeds_are_shuffled_onto_the_awards():
    ranks = [Table(deal=deal).state.award_rank[:7] for deal in DEALS]
    assert all(sorted(order) == list(range(7)) for order in ranks)
    assert {order.index(0) for order in ranks} == set(range(7))


@pytest.mark.parametrize(("players", "experienced"), [(2, {2, 3, 4, 5}), (3, {2, 3, 4, 5}), (4, {1, 2, 3, 4, 5})])
def test_each_player_is_dealt_an_objective_of_each_deck_and_number_1_needs_four_players(players, experienced):
    hands = [[player.objectives for player in Table(players, deal=deal).players] for deal in DEALS]
    assert {hand[0] for deal in hands for hand in deal} == {6, 7, 8, 9, 10}
    assert {hand[1] for deal in hands for hand in deal} == experienced
    assert {len({card for hand in deal for card in hand}) for deal in hands} == {2 * players}


def test_each_player_keeps_one_of_the_two_objectives():
    table = Table(2)
    anns, bens = table.ann.objectives, table.ben.objectives
    assert table.moves == [f"keep Objective {card}" for card in anns]
    table.play(f"keep Objective {anns[1]}", f"keep Objective {bens[0]}")
    assert table.step == Step.OFFERS
    assert table.play_out().column("objective") == [str(anns[1]), str(bens[0])]


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_four_rounds_leave_eight_dogs_in_every_kennel(players):
    table = Table(players).play_out()
    assert table.round == 4
    assert {len(walker.kennel) for walker in table.walkers} == {8}


@pytest.mark.parametrize(("players", "holder", "next_holder"), [(3, ANN, BEN), (3, CAT, ANN), (2, BEN, ANN), (1, 0, 0)])
def test_first_walker_token_passes_clockwise_among_the_players(players, holder, next_holder):
    table = home_time(players=players, first=holder)
    assert (table.round, table.mover) == (2, next_holder)


def test_ruling_1_objectives_are_chosen_with_the_table_in_view():
    table = Table()
    seen = table.describe()
    assert table.step == Step.OBJECTIVES
    assert all(dog in seen for dog in table.field)
    assert "Awards: " in seen
    assert re.findall(r"Round \d, Forecast (\d+):", seen) == list(map(str, table.forecasts))
    assert table.location_cards[0] in seen


def test_ruling_1_objectives_are_chosen_at_the_same_time():
    def as_ben_sees_it(anns_choice):
        table = Table()
        table.play(table.moves[anns_choice])
        return table.describe(), bytes(table.resample(1).state)[:LIVE_BYTES]

    assert as_ben_sees_it(0) == as_ben_sees_it(1)


def test_ruling_1_anyone_may_turn_out_to_be_first_when_objectives_are_chosen():
    assert {Table().resample(guess).state.first for guess in range(30)} == {ANN, BEN, CAT}


@pytest.mark.parametrize("variant", [None, "predictable-forecast"])
def test_ruling_2_forecast_11_drawn_first_trades_places_with_the_second_card(variant):
    traded = 0
    for deal in DEALS:
        drawn = Table(variant=variant, edits={"forecasts.11.opens": True}, deal=deal).forecasts
        if drawn[0] == 11:
            drawn[:2] = drawn[1], 11
            traded += 1
        assert Table(variant=variant, deal=deal).forecasts == drawn
    assert traded > 0


def test_ruling_4_deck_order_and_die_are_hidden():
    def after_a_guess(guess):
        table = walking(seat(at="a2"), players=2).resample(guess).play("walk to a3", "scout")
        scouted = table.moves[1]
        return scouted, table.play("leave the Field as it is", "walk to t1").autos[0].at

    scouted, rolled = zip(*map(after_a_guess, range(30)), strict=True)
    assert len(set(scouted)) > 15
    assert set(rolled) == {"t1", "t2", "t3", "t4"}


def test_ruling_4_later_location_bonus_cards_are_hidden():
    table = Table().play_until(lambda table: table.round == 2)
    cards = table.location_cards
    assert cards[2] not in table.describe()
    guesses = [table.resample(guess).location_cards for guess in range(60)]
    assert all(guess[:2] == cards[:2] for guess in guesses)
    assert {guess[2] for guess in guesses} == {f"rerouted-{number}" for number in range(1, 9)} - set(cards[:2])


def test_ruling_4_rivals_objectives_and_offers_are_hidden():
    def as_ben_sees_it(objective, offer):
        table = recruitment(seat(objective=objective)).play(f"offer {offer} for Borzoi")
        return table.describe(), bytes(table.resample(1).state)[:LIVE_BYTES]

    assert as_ben_sees_it(objective=2, offer=1) == as_ben_sees_it(objective=8, offer=5)


def test_ruling_4_a_rival_may_have_made_any_offer_it_can_pay():
    table = recruitment(seat(reputation=3)).play("offer 1 for Borzoi")
    assert {table.resample(guess).ann.record.offer for guess in range(60)} == {1, 2, 3}


def test_ruling_4_a_rival_may_hold_any_objective_but_the_movers():
    table = Table().play_until(lambda table: table.step == Step.OFFERS)
    anns = table.ann.objectives
    guessed = {card for guess in range(60) for card in table.resample(guess).ben.objectives}
    assert table.ann.objectives == anns
    assert guessed == set(range(2, 11)) - set(anns)


def test_ruling_4_queues_discards_kennels_resources_and_forecasts_are_public():
    table = recruitment(seat("Pug", toy=3), forecast=5).leave_in_deck("Beagle", "Boxer").play("offer 2 for Borzoi")
    seen = table.describe()
    assert "3 Toys, in the queue for Borzoi.\n  Pug - " in seen
    assert table.resample(1).describe() == seen
    assert (table.deck, table.forecasts) == ({"Beagle", "Boxer"}, [5])


def test_ruling_4_the_objective_choice_is_described_without_the_place_in_the_turn_order():
    table, views = Table(), set()
    while table.step == Step.OBJECTIVES:
        views.add(re.sub(r"Dealt Objective \d+: .*", "An Objective", table.describe()))
        table.play(table.moves[0])
    openers = {Table(deal=deal).play_until(lambda table: table.step == Step.OFFERS).mover for deal in range(12)}
    assert len(views) == 1 or len(openers) > 1, "the same seat always opens, and each chooser is shown its seat"


def test_ruling_5_the_whole_dog_deck_is_used():
    table = Table()
    assert len(table.deck) == 163 - 3
    assert table.deck.isdisjoint(table.field)


def test_ruling_5_an_empty_deck_is_made_afresh_from_the_discards():
    table = recruitment(seat("Pug")).leave_in_deck("Beagle")
    table.play("offer 1 for Pointer", "offer 1 for Borzoi", "offer 1 for Briard")
    assert table.field[0] == "Beagle"
    assert table.deck == set(table.dogs) - {"Pug", "Pointer", "Borzoi", "Briard", *table.field}


def test_ruling_5_a_reshuffle_during_a_scout_leaves_out_the_dog_already_turned_up():
    table = walking(seat(at="a2")).leave_in_deck("Beagle").play("walk to a3", "scout")
    assert "Beagle" not in table.deck
    assert len(table.deck) == 163 - 3 - 3 - 2  # the Field, the Leads and the Scout


def test_a_round_runs_from_selection_through_walking_and_home_time_to_recruitment():
    table = selection(seat("Beagle", treat=2)).play("put Beagle on the Lead")
    assert table.step == Step.WALKING
    table.play("walk to t4", "walk to b3", "leave by the middle bonus")
    assert (table.round, table.step) == (2, Step.OFFERS)
