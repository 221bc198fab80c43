"""Moves and positions in the rules' words."""

from sim.core.components import Components
from sim.core.contract.engine import OVER
from sim.core.datatypes.bits import has
from sim.games.dogpark.model.move_details import FIELD_BITS, FIELD_MASK, PRICE_BITS
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of, second_of
from sim.games.dogpark.model.packed_tables import ENTRANCE, EXIT, NO_FORECAST
from sim.games.dogpark.model.state import NONE, Decision, State, Step, is_solo
from sim.games.dogpark.model.vocabulary import RESOURCES, Gain
from sim.games.dogpark.tables import in_play, rows
from sim.games.dogpark.text.ability_text import ability_of, ability_text
from sim.games.dogpark.text.card_text import gain_text


def name_move(components: Components, detailed: int) -> tuple[str, str]:
    move, card, other = detailed & FIELD_MASK, detailed >> FIELD_BITS & FIELD_MASK, detailed >> 2 * FIELD_BITS
    kind, first, second = MoveKind(kind_of(move)), first_of(move), second_of(move)
    dogs = components.numbered(in_play.dogs(components))
    match kind:
        case MoveKind.KEEP:
            text = f"keep Objective {in_play.objectives(components)[card].id}"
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
        case MoveKind.SKIP_ABILITY:
            text = f"skip the ability of {dogs[card].name}"
        case MoveKind.WALK:
            text = f"walk to {_place(components, first)}"
        case MoveKind.STEER:
            text = f"send the Auto Walker to {_place(components, first)}"
        case MoveKind.LEAVE:
            text = f"leave by the {in_play.leaving_bonuses(components)[first].id} bonus"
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


def describe(components: Components, state: State, viewer: int | None = None) -> str:
    viewer = state.mover if viewer is None else viewer
    rules, dogs = components.rules(rows.RulesRow), components.numbered(in_play.dogs(components))
    forecasts = in_play.forecasts(components)
    dealt = [forecasts[card].id for card in list(state.forecasts)[: rules.rounds] if card != NO_FORECAST]
    awards = sorted(enumerate(components.rows(rows.BreedRow)), key=lambda breed: state.award_rank[breed[0]])
    field = list(state.field)[: in_play.setup(components).field]
    lines = [
        _heading(state),
        f"Forecasts: {', '.join(dealt) or 'none'}. "
        f"Location Bonus card: {in_play.location_deck(components)[state.location_cards[state.round]]}.",
        f"Awards, best first: {', '.join(breed.name for _, breed in awards)}.",
        f"Field: {', '.join('(empty)' if dog == NONE else dogs[dog].name for dog in field)}. Deck: {state.deck.left}.",
    ]
    if state.ask == Decision.SCOUTED:
        lines.append(f"Scouted: {', '.join(dogs[dog].name for dog in state.scouted if dog != NONE)}.")
    if state.ask == Decision.ABILITY:
        dog = dogs[state.walkers[state.actor].dogs[state.acting]]
        ability, breeds = ability_of(components, dog)
        if (ability.when, ability.pay) != ("placed", "any"):  # else it is the trade of the dog just placed
            lines.append(f"{dog.name}: {ability_text(ability, dog, breeds)}")
    if state.ask == Decision.BRANCH:
        lines.append(f"The Auto Walker in seat {state.actor} rolled {state.roll}.")
    if state.step == Step.WALKING:
        bonuses = enumerate(in_play.leaving_bonuses(components))
        free = [bonus.id for index, bonus in bonuses if not has(state.leaving_taken, index)]
        lines.append(f"Free Leaving Bonuses: {', '.join(free) or 'none'}.")
    if state.step == Step.OBJECTIVES:  # a seat's number would give away its place in the turn order
        hand = (in_play.objectives(components)[card].id for card in state.walkers[viewer].objectives)
        lines.append(f"You hold Objective {' or '.join(hand)}.")
    else:
        lines += [_walker(components, state, seat, viewer) for seat in range(in_play.walkers(components))]
    return "\n".join(lines)


def _heading(state: State) -> str:
    if state.mover == OVER:
        return "The game is over."
    if state.step == Step.OBJECTIVES:
        return "Setup: choose an Objective. The first player is not yet drawn."
    step, question = (word.name.lower().replace("_", " ") for word in (Step(state.step), Decision(state.ask)))
    return f"Round {state.round + 1}, {step}; seat {state.first} is first. Seat {state.mover} decides: {question}."


def _walker(components: Components, state: State, seat: int, viewer: int) -> str:
    walker, dogs = state.walkers[seat], components.numbered(in_play.dogs(components))
    facts = ["Auto Walker"]
    if seat < state.seats:
        held = [gain_text(kind, count) for kind, count in zip(RESOURCES, walker.resources, strict=True) if count]
        facts = [gain_text("reputation", walker.reputation), *held]
        if is_solo(state):
            facts.append(in_play.solo_objectives(components)[state.solo_objective].name)
        elif viewer in (seat, OVER) and walker.kept != NONE:
            objectives = components.numbered(in_play.objectives(components))
            facts.append(f"Objective {objectives[walker.objectives[walker.kept]].id}")
    if walker.queue != NONE:
        facts.append(f"in queue {walker.queue + 1}")
    if state.step == Step.WALKING:
        facts.append(f"at {_place(components, walker.place)}")
    kennel = [
        dogs[walker.dogs[slot]].name
        + (f" (walked {walker.walked[slot]})" if walker.walked[slot] else "")
        + (" (on the Lead)" if has(walker.lead, slot) else "")
        for slot in range(walker.dog_count)
    ]
    return f"Seat {seat}: {', '.join(facts)}. Kennel: {', '.join(kennel) or 'empty'}."
