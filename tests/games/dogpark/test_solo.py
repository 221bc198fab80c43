"""The solo game: two Auto Walkers, Solo Objectives and stars."""

import pytest

from sim.core.errors import InputError
from sim.games.dogpark.game import GAME
from sim.games.dogpark.model.state import Step
from tests.games.dogpark.table import ANN, AWARDS, Table, game_end, recruitment, seat, walking

BREEDS = ("gundog", "hound", "pastoral")
AWARD_POINTS = 8 + 7 + 6
PLENTY = {"stick": 2, "ball": 2, "treat": 2, "toy": 2}


def solo_end(objective, *, tokens=10, awards=3, outright=3, reputation=5, holds=PLENTY):
    """Ann has a dog of three breeds. One Auto Walker ties her for some awards, and the other beats her for some."""
    ann = seat(*BREEDS, walked=[3, 3, tokens - 6], reputation=reputation, **holds)
    ties, beats = seat(*BREEDS[outright:]), seat(*BREEDS[awards:] * 2)
    return game_end(ann, ties, beats, players=1, solo_objective=objective)


def missed(objective, **position):
    table = solo_end(objective, **position)
    [requirements] = table.column("missed")
    assert table.wins == [0 if requirements else 1]
    return requirements


def stars(objective, total):
    """On the rulebook's scale and the online one. Eight spare resources score 1."""
    table = solo_end(objective, reputation=total - AWARD_POINTS - 1)
    assert table.scores == [total]
    return table.log()["players"].select("stars_rulebook", "stars_online").row(0)


def test_solo_starts_with_an_offer_and_no_objective_to_choose():
    table = Table(1, solo_objective="expert")
    assert (table.step, table.mover) == (Step.OFFERS, ANN)
    assert "Expert" in table.describe()


def test_solo_without_reputation_starts_with_the_dog_that_the_auto_walkers_leave():
    table = Table(1, edits={"rules.start_reputation": 0})
    assert (table.step, table.mover, [len(auto.kennel) for auto in table.autos]) == (Step.LEFTOVERS, ANN, [1, 1])


def test_deals_take_the_solo_objectives_in_turn():
    played = [Table(1, deal=deal).column("objective")[0] for deal in range(5)]
    assert played == ["novice", "intermediate", "expert", "legend", "novice"]


def test_solo_player_who_is_outbid_pays_1_for_the_remaining_dog():
    table = recruitment(players=1).will_roll(4).play("offer 3 for Borzoi", "take Briard")
    assert [walker.kennel for walker in table.walkers] == [["Briard"], ["Pointer"], ["Borzoi"]]
    assert table.ann.reputation == 4


def test_solo_auto_walker_who_is_outbid_takes_the_remaining_dog():
    table = recruitment(players=1).will_roll(2).play("offer 3 for Pointer")
    assert [walker.kennel for walker in table.walkers] == [["Pointer"], ["Briard"], ["Borzoi"]]


def test_ruling_22_an_auto_walker_rolls_afresh_for_each_offer():
    table = recruitment(players=1).leave_in_deck("Beagle", "Whippet", "Greyhound").will_roll(1, 4)
    table.play("offer 1 for Pointer")
    wanted = table.field[0]
    table.play(f"offer 3 for {wanted}")
    assert (table.ann.kennel, table.autos[0].kennel[1]) == (["Pointer"], wanted)


def test_solo_auto_walkers_move_in_order_after_the_player():
    table = walking(players=1).will_roll(4, 2).play("walk to t1")
    assert ([walker.at for walker in table.walkers], table.mover) == (["t1", "t4", "t2"], ANN)


def test_solo_player_is_last_when_both_auto_walkers_leave():
    table = walking(seat(), seat(at="a5"), seat(at="b5"), players=1).play("walk to t1")
    assert (table.round, table.ann.reputation) == (2, 5 - 1 + 2)


def test_solo_auto_walkers_keep_separate_kennels_for_awards():
    assert game_end(seat("hound"), seat("hound"), seat("hound"), players=1).column("points_awards") == [7]


def test_solo_auto_walkers_tied_above_the_player_leave_the_award_unpaid():
    table = game_end(seat("hound"), seat("hound", "hound"), seat("hound", "hound"), players=1)
    assert table.column("points_awards") == [0]


def test_novice_needs_4_resources_8_tokens_and_3_awards():
    assert missed("novice", holds={"stick": 4}, tokens=8, outright=0) == []
    assert missed("novice", holds={"stick": 3}, tokens=7, awards=2) == ["any_resources", "walked", "awards"]


def test_intermediate_needs_1_of_each_resource_9_tokens_and_3_awards_with_1_outright():
    assert missed("intermediate", holds=dict.fromkeys(PLENTY, 1), tokens=9, outright=1) == []
    short = missed("intermediate", holds=PLENTY | {"toy": 0}, tokens=8, awards=2, outright=0)
    assert short == ["each_resource", "walked", "awards", "outright"]


def test_expert_needs_8_resources_9_tokens_and_3_awards_with_2_outright():
    assert missed("expert", holds={"ball": 8}, tokens=9, outright=2) == []
    short = missed("expert", holds={"ball": 7}, tokens=8, awards=2, outright=1)
    assert short == ["any_resources", "walked", "awards", "outright"]


def test_legend_needs_2_of_each_resource_10_tokens_and_3_outright_awards():
    assert missed("legend") == []
    short = missed("legend", holds=PLENTY | {"stick": 1, "ball": 9}, tokens=9, awards=2)
    assert short == ["each_resource", "walked", "awards", "outright"]


def test_ruling_28_a_solo_objective_is_checked_before_resources_are_assigned():
    table = game_end(seat("Beagle", "gundog", "toy", walked=[4, 4], treat=4), players=1, solo_objective="novice")
    assert (table.wins, table.column("points_dogs")) == ([1], [6])


def test_ruling_28_a_solo_objective_gives_no_reputation():
    assert solo_end("legend").scores == solo_end("legend", tokens=9).scores == [5 + AWARD_POINTS + 1]


def test_ruling_28_a_loss_has_no_rating_and_keeps_its_full_score():
    table = solo_end("novice", tokens=7, reputation=50)
    assert (table.wins, table.scores) == ([0], [50 + AWARD_POINTS + 1])
    assert table.column("stars") == table.column("stars_online") == [None]


def test_ruling_28_a_win_can_rate_0_stars():
    assert stars("novice", 30) == (0, 0)


@pytest.mark.parametrize(
    ("total", "rulebook", "online"),
    [(40, 0, 0), (41, 5, 1), (47, 5, 1), (48, 6, 2), (54, 6, 2), (55, 7, 3), (61, 7, 3), (62, 8, 4), (99, 8, 4)],
)
def test_star_bands_at_their_edges_on_both_scales(total, rulebook, online):
    assert stars("novice", total) == (rulebook, online)


@pytest.mark.parametrize(("objective", "own"), [("novice", 0), ("intermediate", 2), ("expert", 4), ("legend", 6)])
def test_a_solo_objective_adds_its_own_stars(objective, own):
    assert stars(objective, 40) == (own, own)


def test_the_rating_is_capped_at_10():
    assert stars("legend", 41) == (10, 7)
    assert stars("legend", 62) == (10, 10)


def with_conditions(ann, **cells):
    """The end of a game whose Solo Objective has these conditions, and no other requirement."""
    cells |= {"any_resources": 0, "walked": 0, "awards": 0}
    edits = {f"solo_objectives.novice.{column}": cell for column, cell in cells.items()}
    return game_end(ann, players=1, solo_objective="novice", edits=edits)


@pytest.mark.parametrize(("breeds", "lacks"), [(5, []), (4, ["breeds_at_least_5"])])
def test_a_solo_objective_can_ask_for_five_breeds(breeds, lacks):
    table = with_conditions(seat("gundog", *AWARDS[:breeds]), needs="breeds", at_least=5)
    assert (table.column("missed").pop(), table.wins) == (lacks, [0 if lacks else 1])
    assert (
        GAME.about(table.components)["solo"]["requirements"]["breeds_at_least_5"] == "At least 5 breeds in the Kennel"
    )


@pytest.mark.parametrize(
    ("ann", "lacks"),
    [
        (seat("Beagle", "toy", walked=[1, 3], treat=2), []),
        (seat("Beagle", "toy", walked=[2, 2], treat=2), ["walked_at_least_3"]),
        (seat("Beagle", "hound", walked=[3, 0], treat=1), ["hound_dogs_0_to_1", "treats_held_at_least_2"]),
    ],
)
def test_solo_conditions_are_each_judged_on_any_one_dog_and_before_resources_are_assigned(ann, lacks):
    cells = {"needs": "walked", "at_least": 3, "needs_2": "dogs", "breed_2": "hound", "at_most_2": 1}
    assert with_conditions(ann, **cells, needs_3="treats_held", at_least_3=2).column("missed") == [lacks]


def test_a_solo_condition_must_have_a_meaning_at_the_end():
    with pytest.raises(InputError, match="no meaning at the end of the game"):
        with_conditions(seat(), needs="lead_dogs")
