"""Moves in the rules' words."""

from sim.core.components import Components
from sim.games.dogpark.model.move_details import FIELD_BITS, FIELD_MASK, PRICE_BITS
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of, second_of
from sim.games.dogpark.model.packed_tables import ENTRANCE, EXIT
from sim.games.dogpark.model.vocabulary import Gain
from sim.games.dogpark.tables import rows
from sim.games.dogpark.text.card_text import gain_text
from sim.games.dogpark.text.catalog import DogParkCatalog


def name_move(components: Components, detailed: int) -> tuple[str, str]:
    """Return the kind of a move that `detail` has packed, and the move in words."""
    move, card, other = detailed & FIELD_MASK, detailed >> FIELD_BITS & FIELD_MASK, detailed >> 2 * FIELD_BITS
    kind, first, second = MoveKind(kind_of(move)), first_of(move), second_of(move)
    catalog = DogParkCatalog.of_components(components)
    dogs = catalog.dogs
    match kind:
        case MoveKind.KEEP:
            text = f"keep Objective {catalog.objectives[card].id}"
        case MoveKind.OFFER:
            text = f"offer {second} for {dogs[card].name}"
        case MoveKind.TAKE:
            text = f"take {dogs[card].name}"
        case MoveKind.GAIN | MoveKind.TAKE_BONUS | MoveKind.PAY:
            text = f"{'pay' if kind == MoveKind.PAY else 'gain'} {gain_text(Gain(first).name.lower(), 1)}"
        case MoveKind.PLACE:
            text = f"put {dogs[card].name} on the Lead"
        case MoveKind.USE_ABILITY:
            pays, price = divmod(other, 1 << PRICE_BITS)  # a price in any resources is named by the moves that pay it
            use = "use" if pays == Gain.ANY else f"pay {gain_text(Gain(pays).name.lower(), price)} for"
            text = f"{use} the ability of {dogs[card].name}"
        case MoveKind.TAKE_SPACE:
            pays, price = divmod(other, 1 << PRICE_BITS)
            pay = f"pay {gain_text(Gain(pays).name.lower(), price)} to " if price else ""
            text = f"{pay}take the gains of {_place(components, first)} with {dogs[card].name}"
        case MoveKind.SKIP_ABILITY:
            text = f"skip the ability of {dogs[card].name}"
        case MoveKind.WALK:
            text = f"walk to {_place(components, first)}"
        case MoveKind.STEER:
            text = f"send the Auto Walker to {_place(components, first)}"
        case MoveKind.LEAVE:
            text = f"leave by the {catalog.leaving_bonuses[first].id} bonus"
        case MoveKind.REPLACE:
            text = f"replace {dogs[card].name} with {dogs[other].name}"
        case MoveKind.SWAP:
            text = f"swap {dogs[card].name} for {dogs[other].name}"
        case _:
            text = {
                MoveKind.SET_OUT: "walk no more dogs",
                MoveKind.PAY_TO_LAND: "pay to use the space",
                MoveKind.PASS_BY: "do not use the space",
                MoveKind.SCOUT: "scout",
                MoveKind.KEEP_FIELD: "leave the Field as it is",
                MoveKind.SKIP_SWAP: "do not swap",
            }[kind]
    return kind.name.lower(), text


def _place(components: Components, place: int) -> str:
    return {ENTRANCE: "the entrance", EXIT: "the exit"}.get(place) or components.ids(rows.SpaceRow)[place]
