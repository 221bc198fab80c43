"""The printed components."""

from collections import Counter

import pytest

from sim.games.dogpark.tables import rows
from tests.games.dogpark.table import Table, seat, walking


def printed(kind):
    return Table().components.rows(kind)


def test_there_are_163_dogs_of_which_146_differ_in_play():
    dogs = printed(rows.DogRow)
    assert len({dog.name for dog in dogs}) == len(dogs) == 163
    assert len({tuple(dog.model_dump(exclude={"id", "name"}).values()) for dog in dogs}) == 146


def test_every_dog_has_one_of_14_abilities_and_7_breeds():
    dogs = printed(rows.DogRow)
    assert all(dog.ability for dog in dogs)
    assert (len({dog.ability for dog in dogs}), len({dog.breed for dog in dogs})) == (14, 7)


def test_each_location_bonus_deck_has_eight_cards():
    cards = {(row.card, row.deck) for row in printed(rows.LocationBonusRow)}
    assert Counter(deck for _, deck in cards) == {"plentiful": 8, "rerouted": 8}


def test_every_rerouted_card_but_number_6_has_one_block():
    blocks = [row.card for row in printed(rows.LocationBonusRow) if row.bonus == "block"]
    assert blocks == [f"rerouted-{number}" for number in (1, 2, 3, 4, 5, 7, 8)]


def test_the_die_shows_1_2_2_3_3_4():
    tables = Table().tables
    assert tables.die[: tables.die_faces] == [1, 2, 2, 3, 3, 4]


@pytest.mark.parametrize(
    ("start", "space", "reputation", "holds", "actions"),
    [
        ("entrance", "t1", 0, {"stick": 1}, []),
        ("entrance", "t2", 0, {"ball": 1}, []),
        ("entrance", "t3", 0, {"toy": 1}, []),
        ("entrance", "t4", 0, {"treat": 1}, []),
        ("t4", "t5", 1, {}, ["scout"]),  # with the card's 1 Reputation
        ("t5", "a1", 0, {"stick": 1}, []),
        ("t5", "a2", 1, {}, []),
        ("t5", "a3", 0, {}, ["scout"]),
        ("t5", "a4", 1, {}, []),
        ("a4", "a5", 0, {"ball": 2}, []),
        ("t5", "b1", 0, {"ball": 2}, []),  # with the card's Ball
        ("t5", "b2", 0, {}, ["do not swap"]),
        ("t5", "b3", 1, {"toy": 1}, []),  # with the card's 1 Reputation
        ("t5", "b4", 0, {"treat": 1}, []),
        ("b4", "b5", 0, {"stick": 2}, []),
    ],
)
def test_each_space_gives_its_printed_reward(start, space, reputation, holds, actions):
    table = walking(seat(at=start, reputation=0), players=4, park="plentiful-2").play(f"walk to {space}")
    assert (table.ann.reputation, table.ann.holds) == (reputation, holds)
    assert [move for move in table.moves if not move.startswith("walk")] == actions
