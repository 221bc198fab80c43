"""The final assignment of resources scores as much as the best of all assignments."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random

import pytest

from sim.games.dogpark.game import GAME
from sim.games.dogpark.model.vocabulary import RESOURCES
from tests.games.dogpark.invented import EXPANSIONS, gift, invent
from tests.games.dogpark.table import ANN, game_end, seat


@dataclass(frozen=True)
class Collector:
    kinds: tuple
    every: int
    amount: int
    cap: int

    def points(self, count):
        return min(count // self.every * self.amount, self.cap)

    def can_score(self, count):
        return count == 0 or self.points(count) > self.points(count - 1)


def most_points(collectors, supply, score_rest, allows_surplus=True):
    """Give each collector in turn every part of what is left."""

    @cache
    def best(done, left):
        if done == len(collectors):
            return score_rest(dict(zip(RESOURCES, left, strict=True)))
        dog = collectors[done]
        parts = product(*(range(held * (kind in dog.kinds) + 1) for kind, held in zip(RESOURCES, left, strict=True)))
        return max(
            dog.points(sum(part)) + best(done + 1, tuple(held - given for held, given in zip(left, part, strict=True)))
            for part in parts
            if allows_surplus or dog.can_score(sum(part))
        )

    return best(0, tuple(supply.get(kind, 0) for kind in RESOURCES))


def points_scored(table):
    players = table.log()["players"]
    return players["points_dogs"][ANN] + players["points_resources"][ANN]


PUBLISHED = {
    "Bloodhound": Collector(RESOURCES, 2, 1, 6),
    "Schipperke": Collector(RESOURCES, 2, 1, 6),
    "Galgo Español": Collector(("toy",), 1, 4, 4),
    "Rat Terrier": Collector(("toy",), 1, 4, 4),
    "Cane Corso Italiano": Collector(("treat",), 1, 4, 4),
    "Japanese Chin": Collector(("toy",), 1, 2, 6),
    "Beagle": Collector(("treat",), 1, 2, 6),
    "Griffon Bruxellois": Collector(("stick",), 1, 1, 6),
}
"""Two Hoarders, three Fusspots and three collectors of the base game."""


def test_hoarders_fusspots_and_collectors_score_the_best_of_every_assignment():
    rng = Random(1)
    for _ in range(150):
        dogs = rng.sample(list(PUBLISHED), rng.randint(2, 6))
        supply = {"stick": rng.choice([0, 1, 7, 13]), "treat": rng.randint(0, 4), "toy": rng.randint(0, 5)}
        ann = seat(*dogs, "hound", "terrier", "working", walked=[1] * len(dogs), **supply)
        expected = most_points([PUBLISHED[dog] for dog in dogs], supply, lambda left: sum(left.values()) // 5)
        assert points_scored(game_end(ann, variant=" ".join(EXPANSIONS))) == expected, (dogs, supply)


def random_collector(rng):
    per, every, amount = rng.choice(["any", "any", "stick", "toy"]), rng.randint(1, 3), rng.randint(1, 5)
    kinds = RESOURCES if per == "any" else (per,)
    if rng.random() < 0.3:
        return gift("end", amount=amount, needs=per, at_least=every), Collector(kinds, every, amount, amount)
    cap = rng.choice([3, 7, 99])
    return gift("end", amount=amount, per=per, every=every, cap=cap), Collector(kinds, every, amount, cap)


COUNTERS = [
    (gift("end", amount=3, per="toys_held", every=2), lambda left: left["toy"] // 2 * 3),
    (gift("end", amount=2, per="resources_held", cap=5), lambda left: min(5, 2 * sum(left.values()))),
    (
        gift("end", amount=7, needs="sticks_held", at_least=2, needs_2="balls_held"),
        lambda left: 7 * (left["stick"] >= 2 and left["ball"] >= 1),
    ),
    (gift("end", amount=6, needs="resources_held", at_most=0), lambda left: 6 * (sum(left.values()) == 0)),
]


@pytest.mark.parametrize("deck", range(12))
def test_invented_collectors_and_counters_score_the_best_of_every_assignment(deck):
    """A collector takes no more than it can score. That matters only beside the last counter, which wants none left."""
    rng = Random(deck)
    per_point, cards = rng.choice([1, 2, 5]), GAME.printed_tables.read("dogs")[:8]
    rules = [[random_collector(rng) for _ in range(rng.choice([1, 1, 2]))] for _ in range(4)]
    rules += [[counter, *[random_collector(rng)] * rng.randint(0, 1)] for counter in COUNTERS]
    blanks = {f"dogs.{card['id']}.{column}": "" for card in cards for column in ("trigger", "gain")}
    dogs = {card["id"]: [row for row, _ in rows] for card, rows in zip(cards, rules, strict=True)}
    setting = invent(blanks | {"rules.resources_per_point": per_point}, **dogs)
    for _ in range(20):
        chosen = rng.sample(range(8), rng.randint(1, 4))
        supply = {"stick": rng.randint(0, 5), "ball": rng.randint(0, 2), "toy": rng.randint(0, 4)}
        scorers = [scorer for number in chosen for _, scorer in rules[number]]

        def score_rest(left, scorers=scorers):
            return sum(left.values()) // per_point + sum(scorer(left) for scorer in scorers if callable(scorer))

        collectors = [scorer for scorer in scorers if not callable(scorer)]
        expected = most_points(collectors, supply, score_rest, allows_surplus=7 not in chosen)
        table = game_end(seat(*(cards[number]["name"] for number in chosen), **supply), **setting)
        assert points_scored(table) == expected, (chosen, supply)
