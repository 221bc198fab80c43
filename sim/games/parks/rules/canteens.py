"""Drawing, filling and emptying canteens."""

from sim.core.compiler import compiled
from sim.core.datatypes.deck import draw
from sim.core.datatypes.events import report_end, report_start
from sim.games.parks.model.card_sets import add_card, next_card, remove_card
from sim.games.parks.model.events import Event
from sim.games.parks.model.history import note_fill, note_taken
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import Player, State, mover_of, season_now
from sim.games.parks.model.vocabulary import NONE, CardType, Token
from sim.games.parks.rules.tokens import gain_or_queue, pay_bonus, pour


@compiled
def draw_canteen(state: State, tables: PackedTables, how: int) -> None:
    """Give the mover a canteen from the deck, if any is left."""
    if state.canteen_deck.left > 0:
        player, card = mover_of(state), draw(state.canteen_deck)
        add_card(player.empty_canteens, card)
        note_taken(state, CardType.CANTEEN, card, how, NONE)
        pay_bonus(player.tokens, state.supply, season_now(state, tables), Token.CANTEEN)


@compiled
def fill_canteen(state: State, tables: PackedTables, card: int, from_supply: bool) -> None:
    """Fill a canteen with fresh water or from the supply, and use its action."""
    report_start(Event.CANTEEN_FILLED)
    player = mover_of(state)
    if from_supply:
        state.supply.tokens[Token.WATER] -= 1
    else:
        pour(player.tokens, state.supply)
    remove_card(player.empty_canteens, card)
    add_card(player.full_canteens, card)
    note_fill(state, card)
    gain_or_queue(state, tables, tables.canteens[card].action)
    report_end(Event.CANTEEN_FILLED)


@compiled
def empty_canteens(player: Player) -> int:
    """Empty the player's canteens, and return how much water came off them."""
    water = player.full_canteens.count
    for _ in range(water):
        card = next_card(player.full_canteens, NONE)
        remove_card(player.full_canteens, card)
        add_card(player.empty_canteens, card)
    return water
