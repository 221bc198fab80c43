"""The rules of docs/reference/abilities.md, on built positions."""

import re

import pytest

from sim.games.dogpark.model.state import Step
from tests.games.dogpark.invented import gift, invent
from tests.games.dogpark.table import (
    ANN,
    ANY_RESOURCE,
    BEN,
    game_end,
    home_time,
    recruitment,
    round_start,
    seat,
    selection,
    walking,
)

HOUNDS = ["Whippet", "Greyhound", "Otterhound"]
SKIP = "skip the ability of Beagle"


def recruit_borzoi(table):
    return table.play("offer 1 for Borzoi", "offer 1 for Pointer", "offer 1 for Briard")


@pytest.mark.parametrize(("others", "gained"), [([], 0), (["Pug"], 0), (HOUNDS[:1], 1), (HOUNDS[:2], 2), (HOUNDS, 2)])
def test_at_home_time_1_reputation_per_other_hound_on_the_lead_at_most_2(others, gained):
    table = home_time(seat("Saluki", walked=[1], lead=["Beagle", *others]), **invent(beagle="pack_song"))
    assert table.ann.reputation == 5 + 2 * (1 + len(others)) + gained


@pytest.mark.parametrize(("tokens", "points"), [(0, 5), (1, 0)])
def test_at_the_end_5_if_this_dog_was_never_walked(tokens, points):
    table = game_end(seat("Beagle", walked=[tokens]), **invent(beagle="homebody"))
    assert table.column("points_dogs")[0] == points
    assert table.log()["cards"].filter(card="beagle")["points"].to_list() == [points]


def test_on_leaving_the_park_first_a_treat():
    dogs = invent(beagle="front_runner", whippet="front_runner")
    table = walking(seat(lead=["Beagle"], at="b5"), seat(lead=["Whippet"], at="a5"), **dogs)
    table.play("leave by the middle bonus", "leave by the bottom bonus", "do not swap")
    assert (table.ann.holds, table.ben.holds) == ({"treat": 1}, {})


def test_when_placed_a_toy_may_be_paid_for_2_reputation():
    def placed():
        return selection(seat("Beagle", treat=2, toy=2), **invent(beagle="show_off")).play("put Beagle on the Lead")

    assert placed().moves == ["pay 1 Toy for the ability of Beagle", SKIP]
    assert re.search(r"Beagle .*: When put on the Lead, you may pay 1 Toy to gain 2 Reputation\.", placed().describe())
    paid, kept = placed().play("pay 1 Toy for the ability of Beagle").ann, placed().play(SKIP).ann
    assert (paid.reputation, paid.holds, kept.reputation, kept.holds) == (7, {"toy": 1}, 5, {"toy": 2})


def test_a_named_price_cannot_be_paid_with_two_other_resources():
    table = selection(seat("Beagle", treat=2, stick=4), **invent(beagle="show_off"))
    assert table.play("put Beagle on the Lead").step == Step.WALKING


def test_an_auto_walker_can_be_the_first_to_leave():
    table = walking(seat(lead=["Beagle"], at="b4"), seat(), seat(at="a5"), players=2, **invent(beagle="front_runner"))
    table.play("walk to b5", "walk to t1", "leave by the bottom bonus", "do not swap")
    assert table.ann.holds == {"stick": 2}


def test_the_last_walker_leaves_last_after_its_loss():
    dogs = invent(beagle=gift("leave", amount=3, needs="left_last"), whippet=gift("leave", amount=3, needs="left_last"))
    table = walking(seat(lead=["Whippet"], at="b5"), seat(lead=["Beagle"], reputation=0), seat(lead=[]), **dogs)
    table.play("leave by the middle bonus")
    assert (table.ann.reputation, table.ben.reputation) == (5 + 2 + 2, 0 + 3 + 2)


def test_who_left_first_is_known_at_home_time_and_then_forgotten():
    dogs = invent(beagle=gift("home_time", "toy", needs="left_first"))
    table = walking(seat(lead=["Beagle"], at="b5"), seat(), seat(lead=[]), **dogs).play("leave by the middle bonus")
    assert (table.ann.holds, table.round, table.ann.record.left_first) == ({"toy": 1}, 2, False)


def test_a_round_starts_with_its_dogs_in_turn_order_before_any_offer():
    dogs = invent(beagle=gift("round_start", "any"), whippet=gift("round_start", "any"))
    table = round_start(seat("Beagle"), seat("Whippet"), first=BEN, **dogs)
    assert (table.mover, table.moves) == (BEN, ANY_RESOURCE)
    assert table.play("gain 1 Toy").mover == ANN
    assert table.play("gain 1 Ball").step == Step.OFFERS


def test_only_the_dog_just_recruited_answers_its_arrival():
    dogs = invent(borzoi=gift("acquired", "toy"), beagle=gift("acquired", "ball"))
    assert recruit_borzoi(recruitment(seat("Beagle"), **dogs)).ann.holds == {"toy": 1}


def test_a_recruit_acts_after_the_forecast_and_the_refill():
    dogs = invent({"forecasts.7.breed": "hound"}, borzoi="talent_spotter")
    table = recruit_borzoi(recruitment(seat(reputation=1), forecast=7, **dogs)).play("gain 1 Toy")
    table.play("pay 1 Reputation for the ability of Borzoi")
    assert (table.ann.reputation, len(table.moves)) == (0, 1 + 3)


def test_an_auto_walkers_dog_does_nothing():
    table = recruitment(players=2, **invent(pointer=gift("acquired", "toy")))
    auto = table.play("offer 1 for Borzoi", "offer 1 for Briard").autos[0]
    assert (auto.kennel, auto.holds) == (["Pointer"], {})


def test_a_dog_swapped_in_answers_its_arrival():
    table = walking(seat("Pug", at="b1"), **invent(borzoi=gift("acquired", "toy")))
    assert table.play("walk to b2", "swap Pug for Borzoi").ann.holds == {"toy": 1}


def test_only_one_arrival_in_a_turn_gives_a_swap():
    dogs = invent(borzoi=gift("acquired", "swap"), briard=gift("acquired", "swap"))
    table = walking(seat("Pug", at="b1"), **dogs).play("walk to b2", "swap Pug for Borzoi", "swap Borzoi for Briard")
    assert table.mover == BEN


def test_a_dog_swapped_in_answers_nothing_else_in_that_turn():
    dogs = invent(borzoi=gift("swap", "toy", where="home"), beagle=gift("swap", "ball"))
    table = walking(seat("Pug", lead=["Beagle"], at="b1"), **dogs)
    assert table.play("walk to b2", "swap Pug for Borzoi").ann.holds == {"ball": 1}


def test_a_gift_as_selection_begins_can_pay_for_the_dog():
    assert selection(seat("Beagle"), **invent(beagle=gift("selection", "treat", 2))).moves == ["put Beagle on the Lead"]


def test_a_dog_answers_only_its_own_placing():
    table = selection(seat("Beagle", "Whippet", treat=2, ball=2), **invent(beagle=gift("placed", "toy")))
    assert table.play("put Beagle on the Lead", "put Whippet on the Lead").ann.holds == {"toy": 1}


def test_setting_out_sees_the_whole_lead_and_sets_off_no_walking_dog():
    dogs = invent(beagle=gift("set_out", "stick", per="lead_dogs"), whippet=gift("gain", "toy", trigger="stick"))
    table = selection(seat("Beagle", "Whippet", treat=2, ball=2), **dogs)
    assert table.play("put Beagle on the Lead", "put Whippet on the Lead").ann.holds == {"stick": 2}


def test_a_player_who_sits_out_does_not_set_out():
    assert "toy" not in selection(seat("Beagle"), **invent(beagle=gift("set_out", "toy", where="anywhere"))).ann.holds


@pytest.mark.parametrize(
    ("where", "on_lead", "at_home"), [("", 1, 0), ("lead", 1, 0), ("home", 0, 1), ("anywhere", 1, 1)]
)
def test_a_dog_acts_only_where_it_must_be(where, on_lead, at_home):
    dogs = invent(beagle=gift("landing", "toy", where=where))
    toys = [
        walking(ann, **dogs).play("walk to t1").ann.holds.get("toy", 0)
        for ann in (seat(lead=["Beagle"]), seat("Beagle"))
    ]
    assert toys == [on_lead, at_home]


@pytest.mark.parametrize(
    ("moves", "holds"),
    [
        (["walk to t1", "pay to use the space"], {"stick": 1, "toy": 2}),
        (["walk to t1", "do not use the space"], {"toy": 2}),
        (["walk to t2"], {"ball": 1}),
    ],
)
def test_an_occupied_space_sets_a_dog_off_whether_or_not_it_is_paid_for(moves, holds):
    dogs = invent(beagle=gift("occupied", "toy", per="walkers_here"))
    assert walking(seat(lead=["Beagle"]), seat(at="t1"), seat(at="t1"), **dogs).play(*moves).ann.holds == holds


@pytest.mark.parametrize(("round_", "holds"), [(1, {}), (3, {"stick": 1})])
def test_a_free_landing_can_have_a_condition(round_, holds):
    dogs = invent(beagle=gift("occupied", "free_landing", needs="round", at_least=3))
    assert walking(seat(lead=["Beagle"]), seat(at="t1"), round_=round_, **dogs).play("walk to t1").ann.holds == holds


def test_dogs_that_feed_each_other_act_once_each():
    dogs = invent(beagle=gift("gain", trigger="any"), whippet=gift("gain", "toy", trigger="reputation"))
    ann = walking(seat(lead=["Whippet", "Beagle"]), **dogs).play("walk to t1").ann
    assert (ann.reputation, ann.holds) == (6, {"stick": 1, "toy": 1})


def test_a_leaving_bonus_is_a_gain_of_reputation():
    table = walking(seat(lead=["Beagle"], at="b5"), **invent(beagle=gift("gain", "toy", trigger="reputation")))
    assert table.play("leave by the middle bonus").ann.holds == {"toy": 1}


def test_a_price_in_any_resources_is_paid_one_by_one_at_any_moment():
    dogs = invent(beagle=gift("home_time", amount=4, pay="any", pay_count=2))
    table = home_time(seat(lead=["Beagle"], stick=2, toy=1), **dogs)
    ann = table.play("use the ability of Beagle", "pay 1 Toy", "pay 1 Stick").ann
    assert (ann.reputation, ann.holds) == (5 + 4 + 2, {"stick": 1})


def test_one_dogs_gift_can_pay_anothers_price():
    buys_toy, sells_toy = gift("home_time", "toy", pay="ball", pay_count=1), gift("home_time", pay="toy", pay_count=1)
    table = home_time(seat(lead=["Beagle", "Whippet"], ball=1), **invent(beagle=sells_toy, whippet=buys_toy))
    table.play("pay 1 Ball for the ability of Whippet", "pay 1 Toy for the ability of Beagle")
    assert (table.ann.reputation, table.ann.holds) == (5 + 1 + 4, {})


def test_a_free_gift_meets_a_priced_dogs_need_wherever_they_stand_in_the_kennel():
    priced = gift("home_time", "ball", needs="toys_held", pay="reputation", pay_count=1)
    table = home_time(seat(lead=["Beagle", "Whippet"]), **invent(beagle=priced, whippet=gift("home_time", "toy")))
    assert table.moves == ["pay 1 Reputation for the ability of Beagle", SKIP]


def test_a_price_is_not_offered_once_its_need_has_lapsed():
    priced = gift("home_time", needs="toys_held", at_least=2, pay="toy", pay_count=1)
    table = home_time(seat(lead=["Beagle", "Whippet"], toy=2), **invent(beagle=priced, whippet=priced))
    assert table.play("pay 1 Toy for the ability of Beagle").round == 2


def test_a_dog_whose_price_was_never_offered_may_still_act_in_that_turn():
    dogs = invent(
        beagle=gift("gain", trigger="any", pay="toy", pay_count=9),
        whippet=gift("scout", "toy", 9),
        greyhound=gift("landing", "scout"),
    )
    table = walking(seat(lead=["Beagle", "Whippet", "Greyhound"]), **dogs).play("walk to t1")
    assert table.play("scout", "leave the Field as it is").moves == ["pay 9 Toys for the ability of Beagle", SKIP]


@pytest.mark.parametrize(
    ("pay", "per", "holds", "offered"),
    [
        ("toy", "toys_held", {"toy": 1, "ball": 1}, False),
        ("toy", "toys_held", {"toy": 2}, True),
        ("toy", "resources_held", {"toy": 1}, False),
        ("any", "toys_held", {"toy": 1}, False),
        ("any", "toys_held", {"toy": 1, "ball": 1}, True),
        ("reputation", "reputation", {"reputation": 1}, False),
    ],
)
def test_a_price_is_not_offered_if_it_takes_all_that_is_counted(pay, per, holds, offered):
    table = home_time(seat(lead=["Beagle"], **holds), **invent(beagle=gift("home_time", per=per, pay=pay, pay_count=1)))
    assert (SKIP in table.moves) == offered


def test_a_price_is_not_offered_for_nothing():
    dogs = invent(beagle=gift("home_time", per="other_dogs", pay="toy", pay_count=1))
    assert home_time(seat(lead=["Beagle"], toy=1), **dogs).step == Step.OFFERS


def test_home_time_dogs_act_after_the_forecast_and_before_the_leads_reputation():
    table = home_time(
        seat("Pug", lead=["Beagle"]), forecast=5, **invent(beagle=gift("home_time", "toy", per="reputation"))
    )
    assert table.ann.holds == {"toy": 5 + 3}


def test_a_walked_token_from_an_ability_spares_the_loss():
    ann = home_time(seat("Beagle"), **invent(beagle=gift("home_time", "walked", where="home"))).ann
    assert (ann.walked, ann.reputation) == ({"Beagle": 1}, 5)


@pytest.mark.parametrize(
    ("per", "breed", "count"),
    [
        ("dogs", "", 6),
        ("dogs", "toy", 2),
        ("other_dogs", "own", 2),
        ("other_dogs", "toy", 2),
        ("own_breed", "", 3),
        ("lead_dogs", "", 3),
        ("lead_dogs", "hound", 2),
        ("other_lead_dogs", "", 2),
        ("home_dogs", "hound", 1),
        ("walked_dogs", "", 4),
        ("unwalked_dogs", "toy", 1),
        ("walked", "", 1),
        ("kennel_walked", "", 7),
        ("kennel_walked", "toy", 4),
        ("field_dogs", "", 3),
        ("field_dogs", "own", 1),
        ("breeds", "", 3),
        ("lead_breeds", "", 2),
        ("sticks_held", "", 1),
        ("balls_held", "", 2),
        ("treats_held", "", 3),
        ("toys_held", "", 99),
        ("reputation", "", 5),
        ("awards", "", 2),
        ("walkers_in_park", "", 1),
        ("round", "", 3),
    ],
)
def test_what_each_word_counts(per, breed, count):
    ann = seat("Pug", "Maltese", "Saluki", walked=[4], lead=["Beagle", "Whippet", "Boxer"], ball=2, treat=3, toy=120)
    dogs = invent(beagle=gift("landing", per=per, breed=breed))
    table = walking(ann, seat("working"), seat(lead=[]), round_=3, **dogs)
    assert table.play("walk to t1").ann.reputation == 5 + count


@pytest.mark.parametrize(
    ("bounds", "met"),
    [({}, [1, 2, 3]), ({"at_least": 2}, [2, 3]), ({"at_most": 0}, [0]), ({"at_least": 1, "at_most": 2}, [1, 2])],
)
def test_a_need_is_met_within_its_bounds(bounds, met):
    dogs = invent(beagle=gift("end", needs="resources_held", **bounds))
    assert [held for held in range(4) if game_end(seat("Beagle", toy=held), **dogs).column("points_dogs")[0]] == met


@pytest.mark.parametrize(("first", "holds"), [(ANN, {}), (BEN, {"toy": 1})])
def test_a_fact_with_at_most_0_means_unless(first, holds):
    dogs = invent(beagle=gift("round_start", "toy", needs="first_player", at_most=0))
    assert round_start(seat("Beagle"), first=first, **dogs).ann.holds == holds


@pytest.mark.parametrize(("tokens", "points"), [(0, (0, 1)), (1, (5, 0))])
def test_resources_are_assigned_only_to_a_dog_whose_need_is_met(tokens, points):
    table = game_end(seat("Beagle", walked=[tokens], toy=5), **invent(beagle=gift("end", per="toy", needs="walked")))
    assert table.log()["players"].select("points_dogs", "points_resources").row(0) == points


@pytest.mark.parametrize(
    ("row", "toys", "collector", "beagle"),
    [
        (gift("end", per="toys_held"), 4, 6, 1),
        (gift("end", amount=3, per="toys_held", cap=6), 4, 4, 6),
        (gift("end", amount=5, needs="resources_held", at_least=2), 3, 2, 5),
        (gift("end", amount=5, needs="resources_held", at_most=0), 3, 6, 5),
    ],
)
def test_a_resource_is_assigned_or_counted_in_the_supply_whichever_scores_more(row, toys, collector, beagle):
    dogs = invent(beagle=row, whippet=gift("end", amount=2, per="toy", cap=6))
    cards = game_end(seat("Whippet", "Beagle", toy=toys), **dogs).log()["cards"]
    assert [cards.filter(card=dog)["points"].item() for dog in ("whippet", "beagle")] == [collector, beagle]


def test_a_large_supply_can_be_kept_whole_and_still_earns_its_own_points():
    dogs = invent(beagle=gift("end", amount=2, per="toys_held"), whippet=gift("end", per="toy"))
    table = game_end(seat("Whippet", "Beagle", toy=30), **dogs)
    assert (table.column("points_dogs")[0], table.column("points_resources")[0]) == (60, 6)


def test_the_halfway_score_counts_an_end_ability_whose_need_is_met_then():
    def halfway(amount):
        table = home_time(seat("Beagle"), round_=2, **invent(beagle=gift("end", amount=amount, needs="never_walked")))
        return table.state.history.round_scores[ANN][1]

    assert halfway(5) - halfway(0) == 5


def test_a_count_gives_at_most_5_scouts():
    table = home_time(seat(lead=["Beagle"], toy=9), **invent(beagle=gift("home_time", "scout", per="toys_held")))
    assert table.play(*["scout", "leave the Field as it is"] * 5).step == Step.OFFERS
