"""Positions in which any sensible player would do the same thing."""

import pytest

from sim.core.compiler import native
from sim.core.contract.engine import Moves
from sim.core.datatypes.streams import Stream
from sim.games.dogpark.game import GAME
from strategies.dogpark.heuristics import HEURISTICS
from strategies.heuristic import make_heuristic
from tests.games.dogpark.table import recruitment, seat, selection, walking
from tests.support import plan_for, play

SPARE_FIELD = ["Akita", "Boxer", "Maltese"]


def choice(table):
    heuristic, moves = make_heuristic(HEURISTICS, HEURISTICS.lookups(table.tables)), Moves()
    native(GAME.list_moves)(table.state, table.tables, moves)
    move = native(heuristic.choose)(heuristic.memory, GAME.engine(table.tables), table.state, moves, Stream())
    return GAME.name_move(table.components, GAME.detail(table.state, table.tables, move))[1]


def chosen_lead(table):
    while table.moves[0].startswith(("put", "pay")) and table.mover == 0:
        table.play(choice(table))
    return set(table.ann.lead)


def test_it_offers_the_least_when_nobody_can_contest():
    assert choice(recruitment(seat(), seat(reputation=0), seat(reputation=0))).startswith("offer 1 for")


def test_it_raises_its_offer_for_a_prize_that_a_rival_has_queued_for():
    table = recruitment(seat(reputation=9), seat(), seat(reputation=2), first=2, edits={"awards.1.points": 40})
    assert choice(table.play("offer 1 for Pointer")) == "offer 3 for Pointer"


def test_of_two_like_dogs_it_wants_the_one_with_the_better_award():
    table = recruitment(field=["Doberman", "Pointer", "Border Terrier"])
    assert choice(table).endswith("Pointer")


def test_it_recruits_for_a_coming_forecast():
    dogs, edits = ["Doberman", "Pointer", "Lowchen (Little Lion Dog)"], {"forecasts.5.reputation": 9}
    table = recruitment(field=dogs, edits=edits)
    table.state.forecasts[2] = 4  # Forecast 5, for Toy dogs
    assert choice(table).endswith("Lowchen (Little Lion Dog)")


def test_it_reads_a_dogs_worth_from_its_row():
    edits = {"abilities.sociable.amount": 9}
    assert choice(recruitment(field=["Pointer", "Great Dane", "Borzoi"], edits=edits)).endswith("Great Dane")


def test_it_chooses_the_lead_as_a_set():
    """The one dear dog is the best single walk, but would use the Balls of two cheap ones."""
    ann = seat("Border Collie", "Irish Wolfhound", "Canaan Dog", ball=2)
    assert chosen_lead(selection(ann, field=SPARE_FIELD)) == {"Irish Wolfhound", "Canaan Dog"}


def test_it_places_an_eager_dog_before_the_one_that_needs_its_gain():
    ann = seat("Newfoundland", "English Setter", treat=1)
    assert chosen_lead(selection(ann, field=SPARE_FIELD)) == {"Newfoundland", "English Setter"}


def test_it_gives_the_free_place_of_forecast_3_to_a_dog_that_it_cannot_afford():
    ann = seat("Otterhound", "German Shepherd Dog", stick=1)
    assert chosen_lead(selection(ann, forecast=3, field=SPARE_FIELD)) == {"Otterhound", "German Shepherd Dog"}


@pytest.mark.parametrize(("collector", "space"), [("Japanese Chin", "t3"), ("Beagle", "t4")])
def test_it_walks_toward_what_it_collects(collector, space):
    ann = seat(lead=[collector], at="t2")
    table = walking(ann, seat(at="a2"), seat(at="b2"), round_=4, edits={"spaces.t5.amount": 0})
    assert choice(table) == f"walk to {space}"


def test_it_leaves_rather_than_be_last():
    table = walking(seat(at="a4"), seat(at="a5"), seat(lead=[]), round_=4)
    assert choice(table) == "leave by the middle bonus"


def test_it_swaps_a_useless_dog_for_an_award():
    ann = seat("Boxer", at="b1")
    table = walking(ann, seat("working", "working"), round_=4, field=["Barbet", "Leonberger", "Hovawart"])
    assert choice(table.play("walk to b2")) == "swap Boxer for Barbet"


def test_it_keeps_a_dog_whose_tokens_score():
    ann = seat("Schnauzer", walked=[3], at="b1")
    table = walking(ann, round_=4, field=["Leonberger", "Hovawart", "Boxer"])
    assert choice(table.play("walk to b2")) == "do not swap"


@pytest.mark.parametrize("objective", ["1", "2", "3", "4", "5"])
def test_it_meets_an_objective_more_often_when_more_rides_on_it(objective):
    def share_met(points):
        edits = {f"objectives.{other}.points": 0 for other in range(6, 11)} | {f"objectives.{objective}.points": points}
        cards = play(plan_for(["heuristic"] * 4, edits=edits, games=1000))["cards"]
        return cards.filter(kind="objective", card=objective)["met"].mean()

    assert share_met(30) > share_met(1) + 0.05


def test_it_saves_the_resources_that_a_solo_objective_asks_for():
    def held(need):
        edits = {"solo_objectives.novice.any_resources": need}
        rows = play(plan_for(["heuristic"], solo_objective="novice", edits=edits, games=300))["players"]
        return rows.select("stick", "ball", "treat", "toy").sum_horizontal().mean()

    assert held(14) > held(0) + 2


@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_beats_random_play(players):
    rows = play(plan_for(["heuristic", *["random"] * (players - 1)], games=240))["players"]
    assert rows.filter(strategy="heuristic")["win"].mean() > 0.95
