"""A position in the rules' words, as one seat sees it."""

from collections.abc import Iterator, Sequence

from sim.core.components import Components
from sim.core.contract.engine import OVER
from sim.games.parks.model.card_sets import CardSet, members
from sim.games.parks.model.move_details import site_or_end
from sim.games.parks.model.piles import cards_in
from sim.games.parks.model.state import Decision, State, has_tent
from sim.games.parks.model.vocabulary import NONE, TOKENS, Effect
from sim.games.parks.tables import in_play, rows
from sim.games.parks.text.card_text import park_text, tokens_text
from sim.games.parks.text.move_names import place_name


def describe(components: Components, state: State, viewer: int | None = None) -> str:
    viewer = state.mover if viewer is None else viewer
    lines = [_heading(components, state)]
    if _has_trail(components, state):
        lines += [_trail(components, state), *_campsites(components, state)]
    lines += _display(components, state)
    lines += [_player(components, state, seat, viewer) for seat in range(state.seats)]
    return "\n".join(lines)


def _has_trail(components: Components, state: State) -> bool:
    return state.season > 0 or not in_play.rules(components).years_before_trail


def _heading(components: Components, state: State) -> str:
    if state.mover == OVER:
        return "The game is over."
    if state.season == 0:
        return f"Setup. Seat {state.mover} keeps a Year card."
    question = (Effect(state.action.effect) if state.ask == Decision.ACTION else Decision(state.ask)).name.lower()
    if state.ask == Decision.PAYMENT:
        question += f" of {tokens_text(state.bill.icons, state.bill.any_icons)}"
    fresh = f" Fresh water: {state.supply.fresh_water}." if state.supply.fresh_water else ""
    season = in_play.seasons(components)[state.season_card].name
    return f"Season {state.season}, {season}. Seat {state.mover} decides: {question.replace('_', ' ')}.{fresh}"


def _trail(components: Components, state: State) -> str:
    hikers, places = in_play.rules(components).hikers, []
    for place in range(state.trail_end + 1):
        space = state.trail[place]
        seats = [seat for seat in range(state.seats) for at in list(state.players[seat].hikers)[:hikers] if at == place]
        marks = ([TOKENS[space.weather]] if space.weather != NONE else []) + (
            ["tent"] if has_tent(state, place) else []
        )
        marks += [f"seat {seat}" for seat in seats]
        name = place_name(components, place, site_or_end(state, place))
        places.append(f"{name} [{', '.join(marks)}]" if marks else name)
    return f"Trail: {' > '.join(places)}."


def _campsites(components: Components, state: State) -> Iterator[str]:
    tiles, up = list(in_play.tiles(components).values()), []
    for tile in range(sum(in_play.tile_counts(components))):
        for side in tiles[state.tiles[tile]]:
            if max(1, state.season) in rows.numbers_of(side.seasons):
                up.append(side.name + (f" ({state.campers[tile]} camped)" if state.campers[tile] else ""))
    if up:
        yield f"Campsites: {', '.join(up)}."


def _display(components: Components, state: State) -> Iterator[str]:
    rules, parks, gear = (
        in_play.rules(components),
        components.numbered(in_play.parks(components)),
        components.numbered(in_play.gear(components)),
    )
    for slot, card in enumerate(list(state.parks_shown)[: rules.parks_shown]):
        if card != NONE:
            count = state.park_tokens[slot]
            token = f" With {count} {in_play.seasons(components)[state.season_card].token} on it." if count else ""
            yield f"Park: {parks[card].name}, {park_text(parks[card])}{token}"
    shown = [gear[card] for card in list(state.gear_shown)[: rules.gear_shown] if card != NONE]
    yield f"Gear: {', '.join(f'{row.name} for {row.cost}' for row in shown) or 'none'}."
    yield (
        f"Supply: {tokens_text(state.supply.tokens)}; {state.photos_left} photos. Decks: {state.park_deck.left} parks, "
        f"{cards_in(state.gear_pile)} gear, {state.canteen_deck.left} canteens. At the trail end: first player token "
        f"{'taken' if state.first_claimed else 'free'}, {state.buyers} gear bought."
    )


def _player(components: Components, state: State, seat: int, viewer: int) -> str:
    def names(label: str, cards: CardSet, deck: Sequence[rows.EffectRow | rows.ParkRow]) -> str:
        return f" {label}: {', '.join(deck[card].name for card in members(cards))}." if cards.count else ""

    player, parks, canteens = (
        state.players[seat],
        components.numbered(in_play.parks(components)),
        components.numbered(in_play.canteens(components)),
    )
    facts = [tokens_text(player.tokens), f"photos: {player.photos}", f"campfire {'lit' if player.campfire else 'out'}"]
    markers = {"camera": state.camera, "first player": state.first} if _has_trail(components, state) else {}
    facts += [marker for marker, holder in markers.items() if holder == seat]
    own_years = names("Year cards", player.years, components.numbered(in_play.years(components)))
    secret_years = f" Year cards: {player.years.count}." if _has_trail(components, state) else ""
    return (
        f"Seat {seat}: {'; '.join(facts)}."
        + (own_years if viewer in (seat, OVER) else secret_years)
        + names("Empty canteens", player.empty_canteens, canteens)
        + names("Full canteens", player.full_canteens, canteens)
        + names("Gear", player.gear, components.numbered(in_play.gear(components)))
        + names("Reserved", player.reserved, parks)
        + names("Visited", player.visited, parks)
    )
