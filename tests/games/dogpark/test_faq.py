"""The answers in the rulebook's FAQ, in its order."""

from tests.games.dogpark.table import BEN, game_end, home_time, recruitment, seat, selection, walking


def test_faq_a_dog_gets_a_new_token_for_every_walk():
    assert selection(seat("Beagle", walked=[2], treat=2)).play("put Beagle on the Lead").ann.walked == {"Beagle": 3}


def test_faq_an_unwalked_dog_costs_reputation_every_round():
    assert [home_time(seat("Pug"), round_=round_).ann.reputation for round_ in (1, 2, 3, 4)] == [4, 4, 4, 4]


def test_faq_unwalked_dogs_count_for_awards_final_abilities_and_objectives():
    table = game_end(seat("Greyhound", "hound", "hound", objective=7))
    assert [table.column(f"points_{part}")[0] for part in ("awards", "dogs", "objective")] == [7, 6, 3]


def test_faq_unwalked_dogs_count_for_forecasts():
    assert home_time(seat("Pug"), forecast=5).ann.reputation == 5 + 3 - 1


def test_faq_an_offer_stands_once_the_walker_is_in_a_queue():
    table = recruitment().play("offer 4 for Borzoi", "offer 1 for Pointer", "offer 1 for Briard")
    assert (table.ann.kennel, table.ann.reputation) == (["Borzoi"], 1)


def test_faq_a_dog_counts_for_pack_dog_and_sociable_alike():
    assert game_end(seat("Weimaraner", "Whippet", "gundog")).column("points_dogs")[0] == 4 + 2


def test_faq_several_pack_dogs_all_score():
    assert game_end(seat("Greyhound", "Foxhound", "hound")).column("points_dogs")[0] == 6 + 6


def test_faq_dogs_with_the_same_ability_can_share_the_lead():
    table = selection(seat("Bullmastiff", "Bedlington Terrier", stick=1, ball=1, treat=4))
    table.play("put Bullmastiff on the Lead", "put Bedlington Terrier on the Lead", "walk to t1")
    assert table.ann.reputation == 7


def test_faq_location_rewards_are_fixed_and_location_bonuses_change_with_the_card():
    def gains_on_b4(card):
        return walking(seat(at="b3"), park=card).play("walk to b4").ann.holds

    assert gains_on_b4("rerouted-6") == {"treat": 1, "ball": 1}
    assert gains_on_b4("rerouted-5") == {"treat": 1}


def test_faq_a_leaving_bonus_holds_one_walker():
    table = walking(seat(at="a5"), seat(at="b5")).play("leave by the middle bonus")
    assert (table.mover, table.moves) == (BEN, ["leave by the bottom bonus"])


def test_faq_a_tied_award_is_not_won_outright():
    def misses_outright(*kennel):
        table = game_end(seat(*kennel), seat("hound"), players=1, solo_objective="intermediate")
        return "outright" in table.column("missed")[0]

    assert misses_outright("hound")
    assert not misses_outright("hound", "hound")


def test_faq_go_fetch_sets_off_go_fetch_but_each_dog_only_once():
    # Lhasa Apso turns a Ball into a Stick, Leonberger a Treat into a Ball, and Sloughi a Stick into a Treat.
    table = walking(seat(lead=["Lhasa Apso", "Leonberger", "Sloughi"])).play("walk to t1")
    assert table.ann.holds == {"stick": 2, "ball": 1, "treat": 1}


def test_faq_walking_abilities_fire_on_the_leaving_bonus():
    table = walking(seat("Pug", lead=["Bergamasco"], at="b5"), forecast=7, field=["Akita", "Borzoi", "Briard"])
    table.play("leave by the bottom bonus", "swap Pug for Akita", "gain 1 Toy", "swap Akita for Borzoi")
    assert (table.ann.walked, table.ann.reputation) == ({"Borzoi": 0, "Bergamasco": 1}, 6)
