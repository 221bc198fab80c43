from dataclasses import replace

import pytest

from sim.core.compiler import compiled
from sim.core.datatypes.streams import Stream
from sim.games.dogpark.experiments.resample import resample
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, State, Step
from tests.games.contract import GameContract
from tests.games.dogpark.invented import EXPANSIONS
from tests.games.referee import Pick, referee_games
from tests.support import plan_for

START = {f"rules.start_{kind}" for kind in ("reputation", "stick", "ball", "treat", "toy")}
EXTREMES = {
    "empty-deck": (4, {"rules.rounds": 8, "rules.scout_cards": 8, "spaces.t5.amount": 5, "setups.4.field": 8}),
    "penniless": (3, dict.fromkeys(START, 0)),
    "rich": (4, dict.fromkeys(START, 99) | {"rules.lead_size": 6, "rules.max_offer": 50, "rules.auctions": 4}),
    "crowded": (1, {"setups.1.auto_walkers": 3, "setups.1.field": 4, "leaving_bonuses.top.min_players": 1}),
    "alone": (1, {"setups.1.auto_walkers": 0, "setups.1.field": 1, "rules.rounds": 1, "rules.min_lead": 0}),
    "abilities-that-feed-each-other": (
        2,
        {"abilities.go_fetch.gives": "any", "abilities.obedient.gives": "scout", "abilities.playmate.amount": 5},
    ),
}
GOLDEN = {
    "solo": (1, []),
    "two-players": (2, ["rulebook-text"]),
    "four-players": (4, []),
    "expansions": (3, list(EXPANSIONS)),
}
LEAD_PLACES = 4 * 3
"""In a game. The dog-walker is named for leaving fewer of them empty."""
STYLES = {
    "award-hunter": lambda players, cards, moves: players["points_awards"].sum(),
    "frugal-bidder": lambda players, cards, moves: -cards["price"].sum(),
    "high-bidder": lambda players, cards, moves: cards["price"].sum(),
    "dog-walker": lambda players, cards, moves: moves.filter(kind="place").height - LEAD_PLACES * len(players),
    "collector": lambda players, cards, moves: players["points_dogs"].sum(),
    "swapper": lambda players, cards, moves: cards.filter(how="swap").height,
}


class TestDogPark(GameContract):
    game = "dogpark"
    extremes = EXTREMES
    golden = GOLDEN
    styles = STYLES
    richest = EXPANSIONS

    def variant_lists(self, game, players):
        """The expansions only add dogs, so playing all three together meets every pair of abilities."""
        lists = super().variant_lists(game, players)
        return [names for names in lists if set(names) == set(EXPANSIONS) or set(names).isdisjoint(EXPANSIONS)]

    def secrets(self, plan, state):
        rules = plan.tables.rules
        secrets = {"dog deck": state.deck.stream.counter, "die": state.die.counter}
        for round_ in range(state.round + 1, rules.rounds):
            secrets[f"Location Bonus card {round_}"] = state.location_cards[round_]
        for seat in set(range(state.seats)) - {state.mover}:
            rival = state.walkers[seat]
            secrets[f"Standard Objective {seat}"], secrets[f"Experienced Objective {seat}"] = rival.objectives
            if state.step == Step.OBJECTIVES:
                secrets["first player"] = state.first
            else:
                secrets[f"Objective kept {seat}"] = rival.kept
            if state.step == Step.OFFERS and rival.queue != NONE and rival.reputation > rules.min_offer:
                secrets[f"Offer {seat}"] = rival.offer
        return secrets


@compiled
def resample_by_peeking(state: State, tables: PackedTables, stream: Stream) -> None:
    stream.counter ^= state.deck.stream.counter
    resample(state, tables, stream)


def test_the_referee_catches_a_resample_that_depends_on_a_secret():
    plan = plan_for(["random"] * 3)
    leaky = replace(plan.heuristics, game=replace(plan.game, resample=resample_by_peeking))
    with pytest.raises(AssertionError, match="a sample depends on a secret"):
        referee_games(replace(plan, heuristics=leaky), 1, Pick.RANDOM)
