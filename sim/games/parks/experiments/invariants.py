"""What must hold between any two moves. Tests check it; play does not."""

from sim.core.compiler import compiled
from sim.core.compiler.vectors import F32x8
from sim.core.contract.engine import OVER
from sim.core.datatypes.deck import Deck, is_drawn
from sim.games.parks.model.card_sets import CardSet, add_card, holds, next_card
from sim.games.parks.model.holdings import Holdings, read_holdings
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.piles import Pile
from sim.games.parks.model.state import (
    Decision,
    GearTotals,
    ParkTotals,
    Player,
    State,
    Step,
    TrailMap,
    mover_of,
    season_now,
)
from sim.games.parks.model.totals import add_park_to_totals, sum_gear
from sim.games.parks.model.trail_map import map_trail
from sim.games.parks.model.vocabulary import ICON_KINDS, NONE, TOKEN_KINDS, Token
from sim.games.parks.rules.possible import campsite_on, can_use_site
from sim.games.parks.rules.prices import can_pay, price_on
from sim.games.parks.rules.tokens import count_tokens


@compiled
def check(state: State, tables: PackedTables) -> None:
    """Raise AssertionError if the state breaks an invariant."""
    assert (state.mover == OVER) == (state.ask == Decision.GAME_OVER), "a game is over when nobody must decide"
    assert 0 <= state.first < state.seats, "a player holds the first player token"
    assert 0 <= state.camera < state.seats, "a player holds the camera"
    check_tokens(state, tables)
    check_parks(state, tables)
    check_gear(state, tables)
    check_canteens_and_years(state, tables)
    check_trail(state, tables)
    for seat in range(state.seats):
        check_sums(state.players[seat], tables)
    if state.mover != OVER:
        check_turn(state, tables)


@compiled
def check_tokens(state: State, tables: PackedTables) -> None:
    out, photos = Holdings(), state.photos_left
    for seat in range(state.seats):
        player = state.players[seat]
        for token in range(TOKEN_KINDS):
            assert player.tokens[token] >= 0, "nobody owes a token"
            out.held[token] += player.tokens[token]
        out.held[Token.WATER] += player.full_canteens.count
        photos += player.photos
        if seat != state.mover or state.step == Step.HIKE:
            assert count_tokens(player.tokens) <= tables.rules.token_limit, "the token limit holds between turns"
    for place in range(1, state.trail_end):
        if state.trail[place].weather != NONE:
            out.held[state.trail[place].weather] += 1
    for slot in range(tables.rules.parks_shown):
        out.held[season_now(state, tables).token] += state.park_tokens[slot]
    for token in range(TOKEN_KINDS):
        assert state.supply.tokens[token] >= 0, "the supply is never overdrawn"
        assert state.supply.tokens[token] + out.held[token] == tables.supply[token], "tokens are conserved"
    assert state.photos_left >= 0, "no photo is taken from an empty supply"
    assert photos == tables.rules.supply_photos, "photos are conserved"


@compiled
def see(seen: CardSet, deck: Deck, card: int) -> None:
    if card != NONE:
        assert card < deck.cards, "every card is from the deck"
        assert is_drawn(deck, card), "a card in play has left its deck"
        assert not holds(seen, card), "a card is in one place"
        add_card(seen, card)


@compiled
def see_all(seen: CardSet, deck: Deck, cards: CardSet) -> None:
    card = NONE
    for _ in range(cards.count):
        card = next_card(cards, card)
        see(seen, deck, card)


@compiled
def see_under(seen: CardSet, pile: Pile) -> None:
    for place in range(pile.under_count):
        see(seen, pile.deck, pile.under[place])


@compiled
def check_parks(state: State, tables: PackedTables) -> None:
    seen = CardSet()
    for slot in range(tables.rules.parks_shown):
        assert state.parks_shown[slot] != NONE or state.park_deck.left == 0, "a park's slot is refilled"
        see(seen, state.park_deck, state.parks_shown[slot])
    for seat in range(state.seats):
        see_all(seen, state.park_deck, state.players[seat].reserved)
        see_all(seen, state.park_deck, state.players[seat].visited)
    assert seen.count + state.park_deck.left == tables.park_count, "parks are conserved"


@compiled
def check_gear(state: State, tables: PackedTables) -> None:
    seen, deck = CardSet(), state.gear_pile.deck
    for slot in range(tables.rules.gear_shown):
        assert state.gear_shown[slot] != NONE or deck.left == 0, "a gear card's slot is refilled"
        see(seen, deck, state.gear_shown[slot])
    for seat in range(state.seats):
        see_all(seen, deck, state.players[seat].gear)
    see_under(seen, state.gear_pile)
    assert seen.count + deck.left == tables.gear_count, "gear is conserved"


@compiled
def check_canteens_and_years(state: State, tables: PackedTables) -> None:
    canteens, years = CardSet(), CardSet()
    for seat in range(state.seats):
        see_all(canteens, state.canteen_deck, state.players[seat].empty_canteens)
        see_all(canteens, state.canteen_deck, state.players[seat].full_canteens)
        see_all(years, state.year_pile.deck, state.players[seat].years)
    see_under(years, state.year_pile)
    assert canteens.count + state.canteen_deck.left == tables.canteen_count, "canteens are conserved"
    assert years.count + state.year_pile.deck.left == tables.year_count, "Year cards are conserved"


@compiled
def check_trail(state: State, tables: PackedTables) -> None:
    all_out, places = 0, 0
    for seat in range(state.seats):
        player, out, steps_left = state.players[seat], 0, 0
        for hiker in range(tables.rules.hikers):
            assert state.trail[player.hikers[hiker]].hikers > 0, "a hiker is counted where it stands"
            out += player.hikers[hiker] < state.trail_end
            places += player.hikers[hiker]
            steps_left += state.trail_end - player.hikers[hiker]
        assert out == player.hikers_out, "a player's hikers are counted"
        assert steps_left == player.hiker_places.steps_left, "the summary matches the hikers"
        all_out += out
    assert all_out == state.hikers_out, "all hikers are counted"
    for place in range(state.trail_end + 1):
        places -= place * state.trail[place].hikers
    assert places == 0, "the trail and the players agree on where the hikers are"
    fresh = TrailMap()
    map_trail(state, tables, fresh)
    assert fresh.occupied == state.map.occupied, "the map shows where the hikers are"
    assert fresh.gains == state.map.gains, "the map is of this trail"
    for tile in range(tables.tiles_in_play):
        if state.campers[tile] > 0:
            assert state.campers[tile] <= tables.campsites[campsite_on(state, tables, tile)].capacity, "a campsite fits"


@compiled
def check_sums(player: Player, tables: PackedTables) -> None:
    gear_totals, park_totals, card = GearTotals(), ParkTotals(), NONE
    sum_gear(player.gear, tables, gear_totals)
    for _ in range(player.visited.count):
        card = next_card(player.visited, card)
        add_park_to_totals(park_totals, tables.parks[card])
    assert gear_totals.cost == player.gear_totals.cost, "the totals hold the gear's cost"
    assert gear_totals.sites == player.gear_totals.sites, "the totals hold the gear's sites"
    assert park_totals.points == player.park_totals.points, "the totals hold the parks' points"
    for icon in range(ICON_KINDS):
        assert gear_totals.park_discount[icon] == player.gear_totals.park_discount[icon], "discounts add up"
        assert park_totals.icons[icon] == player.park_totals.icons[icon], "the totals hold the parks' icons"


@compiled
def check_turn(state: State, tables: PackedTables) -> None:
    held, bill, holdings = mover_of(state).tokens, state.bill, Holdings()
    assert 0 <= state.supply.fresh_water <= held[Token.WATER], "fresh water is water that the mover holds"
    assert can_pay(F32x8.load(held), price_on(bill), bill.substitutes, bill.wildlife_covers), "a bill can be paid"
    if state.step == Step.HIKE:
        assert state.task_count + state.supply.fresh_water == 0, "a turn leaves nothing to the next"
    if state.step == Step.EARLY_FILLS and state.ask != Decision.PAYMENT:
        read_holdings(state, tables, holdings)
        assert can_use_site(state, tables, holdings, state.place), "an early fill leaves the site's action possible"
