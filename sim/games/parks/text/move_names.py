"""Moves in the rules' words."""

from sim.core.components import Components
from sim.games.parks.model.move_details import FACT_BITS, FACT_MASK, NO_SITE
from sim.games.parks.model.moves import MOVE_BITS, MoveKind, first_of, kind_of, second_of
from sim.games.parks.model.state import TRAILHEAD
from sim.games.parks.model.vocabulary import TOKEN_KINDS, TOKENS, Effect, Token
from sim.games.parks.tables import rows
from sim.games.parks.text.card_text import tokens_text
from sim.games.parks.text.catalog import ParksCatalog

CARD_MOVES = {
    MoveKind.RESERVE: "reserve",
    MoveKind.VISIT: "visit",
    MoveKind.BUY: "buy",
    MoveKind.TAKE_GEAR: "take",
    MoveKind.GIVE_GEAR: "give up",
    MoveKind.KEEP_YEAR: "keep",
    MoveKind.GIVE_YEAR: "give up",
    MoveKind.RETURN_YEAR: "put back",
    MoveKind.CAMP: "camp at",
}
DECLINED = {
    Effect.GAIN: "take no tokens",
    Effect.TRADE: "make no trade",
    Effect.EXCHANGE: "make no exchange",
    Effect.TRADE_OR_RESERVE: "neither trade nor reserve",
    Effect.PHOTO: "take no photo",
    Effect.PARK: "neither visit nor reserve",
    Effect.CAMERA: "leave the camera",
    Effect.CAMP: "use no campsite",
    Effect.YEAR: "take no Year card",
    Effect.GEAR: "take no gear",
    Effect.CANTEEN: "draw no canteen",
    Effect.PARK_PASS: "visit no more parks",
    Effect.NOTHING: "fill no canteen",
}


def place_name(components: Components, place: int, site: int) -> str:
    if site == NO_SITE:
        return "the trailhead" if place == TRAILHEAD else "the trail end"
    return f"{components.rows(rows.SiteRow)[site].name} ({place})"


def name_move(components: Components, detailed: int) -> tuple[str, str]:
    """Return the kind of a move that `detail` has packed, and the move in words."""
    move = detailed & (1 << MOVE_BITS) - 1
    facts = [detailed >> MOVE_BITS + index * FACT_BITS & FACT_MASK for index in range(TOKEN_KINDS)]
    kind = MoveKind(kind_of(move))
    card = ParksCatalog.of_components(components).card_of(move)
    if kind in CARD_MOVES:
        top_card = f"the top {'park' if kind == MoveKind.RESERVE else 'gear'} of the deck"
        text = f"{CARD_MOVES[kind]} {card.name if card else top_card}"
    elif card and kind == MoveKind.SITE_SWAP:
        text = f"gain {tokens_text(card.tokens.values())} with {card.name}"
    elif card:
        text = f"fill the {card.name} canteen{' for free' if facts[0] else ''}"
    else:
        text = _other_move(components, move, facts)
    return kind.name.lower(), text


def _other_move(components: Components, move: int, facts: list[int]) -> str:
    first, second = first_of(move), second_of(move)
    match kind := MoveKind(kind_of(move)):
        case MoveKind.HIKE:
            return f"hike from {place_name(components, first, facts[0])} to {place_name(components, second, facts[1])}"
        case MoveKind.REVISIT:
            return f"use {place_name(components, first, facts[0])} again"
        case MoveKind.COPY:
            return f"copy {place_name(components, first, facts[0])}{f', paying {second} wildlife' if second else ''}"
        case MoveKind.USE_SITE:
            return f"leave the tent and use {components.rows(rows.SiteRow)[facts[0]].name}"
        case MoveKind.GAIN:
            return f"gain {tokens_text(facts)}"
        case MoveKind.TRADE:
            return f"trade for {tokens_text(facts)}"
        case MoveKind.EXCHANGE:
            return f"exchange 1 {TOKENS[first]} for 1 {TOKENS[second]}"
        case MoveKind.PAY:
            return f"pay 1 {TOKENS[first]}{'' if second == Token.ANY else f' in place of {TOKENS[second]}'}"
        case MoveKind.DISCARD:
            return f"discard 1 {TOKENS[first]}"
        case MoveKind.SKIP:
            return DECLINED[Effect(facts[0])]
        case _:
            return {
                MoveKind.PHOTO: "take a photo",
                MoveKind.CANTEEN: "draw a canteen",
                MoveKind.CAMERA: "take the camera",
                MoveKind.TAKE_YEAR: "take the top Year card",
                MoveKind.PAY_ICONS: "pay with the matching tokens",
            }[kind]
