"""The eight abilities of the three expansions, each by its ruling."""

import polars as pl
import pytest

from sim.games.dogpark.model.state import Step
from tests.games.dogpark.invented import EXPANSIONS
from tests.games.dogpark.table import ANN, BEN, game_end, seat, selection, walking

ON = {"variant": " ".join(EXPANSIONS)}
LONE_WOLF, WELL_TRAINED = "Hamiltonstovare", "Finnish Spitz"  # Hounds
HOARDER, SHOW_OFF, SLOWPOKE = "Bloodhound", "Dalmatian", "Basset Hound"
FRIENDLY, FRIENDLY_PASTORAL = "Plott Hound", "Icelandic Sheepdog"  # each costs a Stick, a Ball and a Toy
FUSSPOT = "Galgo Español"  # a Hound that wants a Toy
GLOBETROTTER, BUTTERFLY = "Shikoku", "Italian Greyhound"
FRIENDLY_COST = {"stick": 1, "ball": 1, "toy": 1}
STAY = f"skip the ability of {GLOBETROTTER}"


def points_of(table, name):
    dog = table.components.cells["dogs"]
    [key] = [key for key, row in dog.items() if row["name"] == name]
    return table.log()["cards"].filter(card=key, seat=ANN)["points"].item()


@pytest.mark.parametrize(("others", "points"), [([], 3), (["toy", "toy"], 3), (["hound"], 0)])
def test_ruling_32_a_lone_wolf_scores_3_as_the_only_dog_of_its_breed(others, points):
    assert points_of(game_end(seat(LONE_WOLF, *others), seat("hound"), **ON), LONE_WOLF) == points


def test_ruling_32_two_lone_wolves_of_a_breed_score_nothing():
    assert game_end(seat("Bolognese", LONE_WOLF, "Cesky Terrier"), **ON).column("points_dogs")[ANN] == 9
    same = {"dogs.bolognese.breed": "hound"}
    assert game_end(seat("Bolognese", LONE_WOLF), edits=same, **ON).column("points_dogs")[ANN] == 0


@pytest.mark.parametrize(
    ("start", "moves", "gained"),
    [
        ("a2", ["walk to a3", "scout", "leave the Field as it is"], 1),
        ("b1", ["walk to b2", "swap Pug for Borzoi"], 1),
        ("b1", ["walk to b2", "do not swap"], 0),
        ("t4", ["walk to t5", "scout", "leave the Field as it is", "swap Pug for Borzoi"], 1),
        ("b5", ["leave by the bottom bonus", "swap Pug for Borzoi"], 1),
    ],
    ids=["scout", "swap", "declined", "both", "leaving"],
)
def test_ruling_33_well_trained_gives_1_for_a_swap_or_a_scout_once_a_movement(start, moves, gained):
    table = walking(seat("Pug", lead=[WELL_TRAINED], at=start), **ON).play(*moves)
    assert (table.mover, table.ann.reputation) == (BEN, 5 + gained)


def test_ruling_33_well_trained_acts_again_in_the_next_movement_and_never_at_home():
    def after_two_swaps(ann):
        table = walking(ann, **ON).play("walk to t5", "swap Pug for Borzoi", "scout", "leave the Field as it is")
        return table.play("walk to t1", "walk to t2", "walk to b2", "swap Borzoi for Pug").ann.reputation

    assert after_two_swaps(seat("Pug", lead=[WELL_TRAINED], at="t4")) == 7
    assert after_two_swaps(seat("Pug", WELL_TRAINED, at="t4")) == 5


@pytest.mark.parametrize(
    ("holds", "points", "spare_points"),
    [
        ({"stick": 1}, 0, 0),
        ({"stick": 1, "toy": 1}, 1, 0),
        ({"stick": 2, "ball": 2, "treat": 2, "toy": 1}, 3, 0),
        ({"stick": 8, "ball": 8}, 6, 0),
        ({"stick": 8, "ball": 9}, 6, 1),
    ],
)
def test_ruling_34_a_hoarder_scores_1_for_every_2_resources_and_at_most_6(holds, points, spare_points):
    table = game_end(seat(HOARDER, **holds), **ON)
    assert (table.column("points_dogs")[ANN], table.column("points_resources")[ANN]) == (points, spare_points)


def test_ruling_35_a_show_off_gives_1_as_it_goes_on_the_lead():
    table = selection(seat(SHOW_OFF, "Beagle", ball=2, treat=2), **ON)
    assert table.play("put Beagle on the Lead").ann.reputation == 5
    assert table.play(f"put {SHOW_OFF} on the Lead").ann.reputation == 6


def last_in_the_park(ann, **setting):
    """Ben leaves, which leaves Ann alone in the Park. Return her Reputation after Home Time, less her Lead's 2."""
    table = walking(ann, seat(at="b5"), seat(lead=[]), first=BEN, round_=4, **ON, **setting)
    return table.play("leave by the middle bonus").ann.reputation - 2


@pytest.mark.parametrize(("before", "after"), [(5, 6), (0, 2)])
def test_ruling_36_a_slowpoke_gives_the_last_walker_2_after_the_loss(before, after):
    assert last_in_the_park(seat(lead=[SLOWPOKE], reputation=before)) == after


def test_ruling_36_a_slowpoke_at_home_or_one_that_leaves_earlier_gives_nothing():
    assert last_in_the_park(seat(SLOWPOKE, walked=[1])) == 5 - 1
    assert walking(seat(lead=[SLOWPOKE], at="b5"), **ON).play("leave by the middle bonus").ann.reputation == 5 + 2


def test_ruling_36_a_slowpoke_that_entered_alone_is_last():
    table = selection(seat(SLOWPOKE, ball=1, treat=1, toy=1), round_=4, **ON)
    table.play(f"put {SLOWPOKE} on the Lead", "walk to t4", "walk to b1", "walk to b5", "leave by the middle bonus")
    assert table.ann.reputation == 5 + 2 + 2 + 2  # the Leaving Bonus, Slowpoke and the Lead


def with_friendly(*others, friendly=FRIENDLY, forecast=None, edits=None, **more):
    holds = {kind: FRIENDLY_COST.get(kind, 0) + more.get(kind, 0) for kind in ("stick", "ball", "treat", "toy")}
    return selection(seat(friendly, *others, **holds), forecast=forecast, edits=edits, **ON)


def test_ruling_37_friendly_frees_just_the_next_dog_for_any_1_resource():
    table = with_friendly("Beagle", "Whippet", stick=1, toy=1).play(f"put {FRIENDLY} on the Lead")
    table.play(f"use the ability of {FRIENDLY}")
    assert table.moves == ["pay 1 Stick", "pay 1 Toy"]
    table.play("pay 1 Toy", "put Beagle on the Lead")
    assert (table.step, table.ann.lead, table.ann.holds) == (Step.WALKING, [FRIENDLY, "Beagle"], {"stick": 1})
    assert table.ann.walked["Beagle"] == 1


def test_ruling_37_friendly_may_be_declined_and_needs_a_resource():
    table = with_friendly("Beagle", treat=2).play(f"put {FRIENDLY} on the Lead", f"skip the ability of {FRIENDLY}")
    assert table.play("put Beagle on the Lead").ann.holds == {}
    assert with_friendly("Beagle").play(f"put {FRIENDLY} on the Lead").step == Step.WALKING


def test_ruling_37_a_free_dog_that_is_not_taken_is_not_the_next_players():
    table = selection(seat(FRIENDLY, "Beagle", treat=1, **FRIENDLY_COST), seat("Whippet", ball=2), **ON)
    table.play(f"put {FRIENDLY} on the Lead", f"use the ability of {FRIENDLY}", "walk no more dogs")
    assert table.play("put Whippet on the Lead").ben.holds == {}


def test_ruling_37_friendly_is_not_offered_with_a_full_lead_or_no_dog_at_home():
    table = with_friendly("Beagle", "Whippet", "Pug", ball=2, treat=2, stick=1)
    table.play("put Beagle on the Lead", "put Whippet on the Lead", f"put {FRIENDLY} on the Lead")
    assert (table.step, table.ann.holds) == (Step.WALKING, {"stick": 1})
    assert with_friendly(stick=1).play(f"put {FRIENDLY} on the Lead").step == Step.WALKING


def test_ruling_37_friendly_third_on_the_lead_frees_a_fourth_dog_under_forecast_11():
    table = with_friendly("Beagle", "Whippet", "Pug", ball=2, treat=2, stick=1, forecast=11)
    table.play("put Beagle on the Lead", "put Whippet on the Lead", f"put {FRIENDLY} on the Lead")
    assert len(table.play(f"use the ability of {FRIENDLY}", "put Pug on the Lead").ann.lead) == 4


def test_ruling_37_a_friendly_pastoral_dog_under_forecast_3_frees_one_dog_and_asks_no_price():
    table = with_friendly("Beagle", "Whippet", friendly=FRIENDLY_PASTORAL, forecast=3, stick=1)
    table.play(f"put {FRIENDLY_PASTORAL} on the Lead", "put Beagle on the Lead")
    assert (table.step, len(table.ann.lead), table.ann.holds) == (Step.WALKING, 2, {"stick": 1})


def test_ruling_37_friendly_and_forecast_3_free_each_others_dogs():
    table = selection(seat("Border Collie", FRIENDLY, "Beagle", ball=2, stick=1), forecast=3, **ON)
    table.play("put Border Collie on the Lead", f"put {FRIENDLY} on the Lead", f"use the ability of {FRIENDLY}")
    assert len(table.play("put Beagle on the Lead").ann.lead) == 3

    table = with_friendly("Border Collie", "Beagle", forecast=3, stick=1)
    table.play(f"put {FRIENDLY} on the Lead", f"use the ability of {FRIENDLY}", "put Border Collie on the Lead")
    assert len(table.play("put Beagle on the Lead").ann.lead) == 3


@pytest.mark.parametrize(
    ("tokens", "other", "holds", "points"),
    [
        (1, "hound", {"toy": 1}, 4),
        (2, "hound", {"toy": 3}, 4),
        (0, "hound", {"toy": 1}, 0),
        (1, "terrier", {"toy": 1}, 0),
        (1, "hound", {"treat": 3}, 0),
    ],
)
def test_ruling_38_a_fusspot_scores_4_with_a_token_its_resource_and_a_dog_of_its_breed(tokens, other, holds, points):
    assert points_of(game_end(seat(FUSSPOT, other, walked=[tokens, 1], **holds), **ON), FUSSPOT) == points


@pytest.mark.parametrize(("tokens", "spare_points"), [(1, 0), (0, 1)])
def test_ruling_38_only_a_fusspot_that_scores_uses_up_its_resource(tokens, spare_points):
    table = game_end(seat(FUSSPOT, "hound", walked=[tokens], toy=5), **ON)
    assert table.column("points_resources")[ANN] == spare_points


def trotting(start, ben, cat="entrance", lead=(), park=None, **ann):
    """Ann walks a Globetrotter, and the others stand where they are told."""
    return walking(
        seat("Pug", lead=[GLOBETROTTER, *lead], at=start, **ann), seat(at=ben), seat(at=cat), park=park, **ON
    )


def take(space):
    return f"pay 1 Reputation to take the gains of {space} with {GLOBETROTTER}"


def test_ruling_39_a_globetrotter_takes_the_reward_and_bonus_of_an_occupied_space_in_place_of_its_own():
    table = trotting("t5", "b4").play("walk to b1")
    assert table.moves == [take("b4"), STAY]
    ann = table.play(take("b4")).ann
    assert (table.mover, ann.at, ann.reputation, ann.holds) == (BEN, "b1", 4, {"treat": 1, "ball": 1})


def test_ruling_39_a_globetrotter_may_keep_to_its_own_space():
    ann = trotting("t5", "b4").play("walk to b1", STAY).ann
    assert (ann.reputation, ann.holds) == (5, {"ball": 1})


@pytest.mark.parametrize(
    ("start", "space", "rivals", "offered"),
    [
        ("entrance", "t1", ("t4", "t5"), ["t4"]),
        ("t3", "t4", ("a2", "b1"), ["a2", "b1"]),
        ("t5", "a1", ("b2", "t4"), []),
        ("t5", "b4", ("exit", "b5"), ["b5"]),
    ],
    ids=["three-steps", "both-branches", "not-across-or-behind", "not-the-exit"],
)
def test_ruling_39_the_space_is_up_to_3_steps_ahead(start, space, rivals, offered):
    moves = trotting(start, *rivals).play(f"walk to {space}").moves
    assert [move for move in moves if GLOBETROTTER in move] == [*map(take, offered), STAY][: 3 * len(offered)]


@pytest.mark.parametrize(("park", "is_offered"), [("rerouted-3", True), ("rerouted-6", False)])
def test_ruling_39_a_blocked_space_costs_no_step(park, is_offered):
    """Card 3 has a Block on t5."""
    assert (take("a2") in trotting("t2", "a2", park=park).play("walk to t3").moves) == is_offered


def test_ruling_39_a_globetrotter_needs_reputation_and_a_place_on_the_lead():
    assert trotting("entrance", "t2", reputation=0).play("walk to t1").mover == BEN
    assert walking(seat(GLOBETROTTER), seat(at="t2"), **ON).play("walk to t1").mover == BEN


def test_ruling_39_a_social_butterfly_waives_the_price_of_its_own_space_only():
    def after(move):
        ann = trotting("entrance", "t1", "t3", lead=[BUTTERFLY]).play("walk to t1", move).ann
        return ann.reputation, ann.holds

    assert (after(take("t3")), after(STAY)) == ((4, {"toy": 1}), (5, {"stick": 1}))
    assert trotting("entrance", "t3", lead=[BUTTERFLY], reputation=0).play("walk to t1").mover == BEN


def test_ruling_39_nothing_is_owed_for_an_occupied_space_that_goes_unused():
    table = trotting("entrance", "t1", "t3").play("walk to t1", take("t3"))
    assert (table.mover, table.ann.reputation, table.ann.holds) == (BEN, 4, {"toy": 1})
    table = trotting("entrance", "t1", "t3").play("walk to t1", STAY)
    assert table.moves == ["pay to use the space", "do not use the space"]


def test_ruling_39_the_gains_taken_set_off_dogs_and_those_given_up_do_not():
    """The Maltese is Obedient for a Toy, the Cavalier for a Stick, and the Russian Toy fetches a Toy for a Ball."""
    obedient = ["Maltese", "Cavalier King Charles Spaniel"]
    assert trotting("entrance", "t3", lead=obedient).play("walk to t1", take("t3")).ann.reputation == 5 - 1 + 1
    ann = trotting("entrance", "t2", lead=["Russian Toy", "Maltese"]).play("walk to t1", take("t2")).ann
    assert (ann.reputation, ann.holds) == (5 - 1 + 1, {"ball": 1, "toy": 1})


def test_ruling_39_the_space_taken_may_give_a_scout_and_a_swap():
    table = trotting("t3", "t5", lead=[WELL_TRAINED]).play("walk to t4", take("t5"))
    table.play("scout", "leave the Field as it is", "swap Pug for Borzoi")
    assert (table.mover, table.ann.reputation, table.ann.holds) == (BEN, 5 - 1 + 1, {})


def test_ruling_39_two_globetrotters_take_one_space_and_an_auto_walker_occupies_one():
    ann = seat(lead=[GLOBETROTTER, "Thai Ridgeback"], at="t5")
    table = walking(ann, seat(at="t1"), seat(at="b3"), players=2, **ON)
    assert table.play("walk to b1").moves == [take("b3"), STAY]
    assert (table.play(take("b3")).mover, table.ann.holds) == (BEN, {"toy": 1})


@pytest.mark.parametrize(
    ("holds", "fusspot", "collector", "hoarder"),
    [
        ({"toy": 1, "stick": 1}, 4, 0, 0),
        ({"toy": 2, "stick": 1}, 4, 2, 0),
        ({"toy": 5, "stick": 1}, 4, 6, 1),
        ({"toy": 4, "stick": 4}, 4, 6, 2),
    ],
)
def test_ruling_40_dogs_that_want_the_same_resources_score_the_most_together(holds, fusspot, collector, hoarder):
    """The Japanese Chin scores 2 for each of three Toys."""
    table = game_end(seat(HOARDER, "Japanese Chin", FUSSPOT, walked=[0, 0, 1], **holds), **ON)
    assert [points_of(table, dog) for dog in (FUSSPOT, "Japanese Chin", HOARDER)] == [fusspot, collector, hoarder]


def logged_pay(table):
    """The uses and the resources gained of each dog that was used during play."""
    return table.log()["cards"].filter(pl.col("gained_resources") > 0).select("uses", "gained_resources").rows()


def test_friendly_is_logged_as_paying_the_cost_of_the_dog_that_it_frees():
    table = with_friendly("Beagle", stick=1).play(f"put {FRIENDLY} on the Lead", f"use the ability of {FRIENDLY}")
    assert logged_pay(table.play("put Beagle on the Lead")) == [(1, 2)]


def test_a_globetrotter_is_logged_as_paying_the_gains_of_the_other_space():
    table = trotting("t5", "b4").play("walk to b1", take("b4"))
    assert logged_pay(table) == [(1, 2)]
    assert table.log()["games"]["space_resources"].arr.sum().item() == 0
