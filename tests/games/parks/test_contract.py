from sim.games.parks.game import GAME
from sim.games.parks.model.card_sets import holds, members
from tests.games.contract import GameContract

TOKENS = ("forest", "mountain", "sun", "water", "wildlife")
NIGHTFALL = GAME.printed_tables.variants["nightfall"].set


def every(table, column, value, but=()):
    return {f"{table}.{row['id']}.{column}": value for row in GAME.printed_tables.read(table) if row["id"] not in but}


def supply(count):
    return {f"rules.supply_{token}": count for token in (*TOKENS, "photos")}


FREE_PARKS = {key: 0 for column in (*TOKENS[:4], "any") for key in every("parks", column, 0)}
CAMPS = every("campsites", "capacity_4_5", 10) | {"setups.5.tents": "1 2 3 4 5 6 7 8 9 10", "rules.campsite_tiles": 5}
EXTREMES = {
    "no-supply": (4, NIGHTFALL | supply(0) | {"rules.start_wildlife": 0}),
    "exhausted-supply": (5, NIGHTFALL | supply(5)),
    "no-parks-gear-canteens-or-years": (
        3,
        every("parks", "set", "nightfall")
        | every("gear", "copies", 0)
        | every("canteens", "copies", 0)
        | every("years", "copies", 0)
        | {"rules.start_canteens": 0, "rules.years_dealt": 0, "rules.camping": True},
    ),
    "empty-decks": (
        5,
        NIGHTFALL
        | CAMPS
        | every("gear", "copies", 0, but=["tent", "park-pass", "water-bottle-ocean", "journal-forest"])
        | every("canteens", "copies", 1)
        | {"rules.seasons": 8, "rules.hikers": 4, "rules.years_dealt": 5, "rules.years_drawn": 8},
    ),
    "chains-of-instants": (
        5,
        NIGHTFALL
        | CAMPS
        | FREE_PARKS
        | every("parks", "instant", "park", but=["pinnacles", "voyageurs", "redwood-gear", "zion-nightfall"])
        | {"campsites.swap-a-card.effect": "park_or_gear", "gear.park-pass.copies": 30},
    ),
    "ten-times-the-cards": (
        4,
        NIGHTFALL
        | supply(999)
        | {
            f"{table}.{row['id']}.copies": 10 * int(row["copies"])
            for table in ("gear", "canteens", "years", "seasons")
            for row in GAME.printed_tables.read(table)
        }
        | every("sites", "copies", 3)
        | {"rules.token_limit": 99, "rules.start_sun": 90, "rules.start_canteens": 20, "rules.new_sites": 3},
    ),
    "wildlife-prices-and-canteen-instants": (
        4,
        NIGHTFALL | FREE_PARKS | every("parks", "wildlife", 1) | every("parks", "instant", "canteen"),
    ),
    "bare-trail": (2, every("sites", "copies", 0) | {"rules.hikers": 1, "rules.token_limit": 0, "rules.seasons": 1}),
    "weather-with-a-bonus": (
        4,
        supply(9) | {f"seasons.{season}.trigger": "sun" for season in ("growth", "reefs", "stone", "snow", "waves")},
    ),
}
GOLDEN = {
    "two-players": (2, []),
    "nightfall-four-players": (4, ["nightfall"]),
    "all-variants-five-players": (5, ["nightfall", "wild-love", "online-readings"]),
}
STYLES = {
    "gear-engine": lambda players, cards, moves: cards.filter(kind="gear").height,
    "photographer": lambda players, cards, moves: players["photos"].sum(),
    "canteen-filler": lambda players, cards, moves: cards.filter(kind="canteen").height,
    "year-chaser": lambda players, cards, moves: players["points_years"].sum(),
    "sprinter": lambda players, cards, moves: -moves.filter(kind="hike").height,
    "dawdler": lambda players, cards, moves: moves.filter(kind="hike").height,
}


class TestParks(GameContract):
    game = "parks"
    extremes = EXTREMES
    styles = STYLES
    golden = GOLDEN
    richest = ("nightfall",)

    def secrets(self, plan, state):
        decks = [state.park_deck, state.gear_pile.deck, state.canteen_deck, state.year_pile.deck]
        decks += [state.season_deck, state.site_deck]
        secrets = {f"deck {number}": deck.stream.counter for number, deck in enumerate(decks)}
        secrets["trails to come"] = state.trail_stream.counter
        known = state.players[state.mover].known_years
        for seat in set(range(state.seats)) - {state.mover}:
            if hand := tuple(card for card in members(state.players[seat].years) if not holds(known, card)):
                secrets[f"Year cards of seat {seat}"] = hand
        for place, card in enumerate(state.year_pile.under[: state.year_pile.under_count]):
            if not holds(known, card):
                secrets[f"Year card {place} under the deck"] = card
        return secrets
