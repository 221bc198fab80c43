"""Moving a hiker, and arriving."""

from sim.core.compiler import compiled
from sim.core.engine import Moves
from sim.games.parks.means import Means, copy_means, take_stock
from sim.games.parks.moves import Do, offer
from sim.games.parks.options import list_campsites
from sim.games.parks.parts import Parts
from sim.games.parks.possible import can_camp, can_do, can_use_site, next_site_swap
from sim.games.parks.state import TRAILHEAD, Ask, Player, State, Step, mover_of, season_now, site_at
from sim.games.parks.tasks import queue_effect
from sim.games.parks.tokens import receive, supply_allows
from sim.games.parks.words import NONE, Effect


@compiled
def list_hikes(state: State, parts: Parts, moves: Moves) -> None:
    player, means = mover_of(state), Means()
    take_stock(state, parts, means)
    for hiker in range(parts.rules.hikers):
        start = player.hikers[hiker]
        if start == state.trail_end or hiker_at(player, start) != hiker:
            continue
        if state.hikers_out > 1:  # the last hiker of all must go to the trail end
            means.vacated = start
            for place in range(start + 1, state.trail_end):
                if can_stop_at(state, parts, means, place):
                    offer(moves, Do.HIKE, start, place)
            means.vacated = TRAILHEAD
            if (
                player.kit.revisit
                and player.campfire
                and start != TRAILHEAD
                and can_use_site(state, parts, means, start)
            ):
                offer(moves, Do.REVISIT, start, 0)
        offer(moves, Do.HIKE, start, state.trail_end)


@compiled
def hiker_at(player: Player, place: int) -> int:
    """The first of the player's hikers that stand there."""
    hiker = 0
    while player.hikers[hiker] != place:
        hiker += 1
    return hiker


@compiled
def can_stop_at(state: State, parts: Parts, means: Means, place: int) -> bool:
    spot = state.trail[place]
    if (spot.hikers > 0) & (not mover_of(state).campfire):
        return False
    if is_plainly_open(state, parts, means, place):
        return True
    return can_use_with_weather(state, parts, means, place) or (spot.tent and can_camp(state, parts, means))


@compiled
def is_plainly_open(state: State, parts: Parts, means: Means, place: int) -> bool:
    """A quick test that settles most sites. Where it fails, the site may still be open."""
    site, weather = site_at(state, parts, place), state.trail[place].weather
    is_open = (site.effect == Effect.GAIN) & supply_allows(means.bank, site)
    is_open |= (site.effect == Effect.CANTEEN_OR_PHOTO) & (state.canteen_deck.left > 0)
    is_open |= (site.effect == Effect.PARK_OR_GEAR) & means.can_reserve
    return is_open & ((weather == NONE) | (weather != season_now(state, parts).trigger))  # a bonus drains the supply


@compiled
def can_use_with_weather(state: State, parts: Parts, means: Means, place: int) -> bool:
    if state.trail[place].weather == NONE:
        return can_use_site(state, parts, means, place)
    after = Means()
    copy_means(after, means)
    receive(after.held, after.bank, season_now(state, parts), state.trail[place].weather, 1)
    return can_use_site(state, parts, after, place)


@compiled
def hike(state: State, parts: Parts, start: int, place: int) -> None:
    player, spot = mover_of(state), state.trail[place]
    player.hikers[hiker_at(player, start)] = place
    state.trail[start].hikers -= 1
    spot.hikers += 1
    state.place = place
    if place == state.trail_end:
        player.campfire = True
        player.hikers_out -= 1
        state.hikers_out -= 1
        state.step = Step.LATE_FILLS
        queue_effect(state, Effect.TRAIL_END, False)
        return
    if spot.hikers > 1:
        player.campfire = False
    if spot.tent:
        state.ask = Ask.CAMP_OR_SITE
    else:
        use_site(state, parts)


@compiled
def list_camp_or_site(state: State, parts: Parts, moves: Moves) -> None:
    means = Means()
    take_stock(state, parts, means)
    if can_use_with_weather(state, parts, means, state.place):
        offer(moves, Do.USE_SITE, 0, 0)
    list_campsites(state, parts, means, moves)


@compiled
def use_site(state: State, parts: Parts) -> None:
    spot = state.trail[state.place]
    if spot.weather != NONE:
        receive(mover_of(state).tokens, state.bank, season_now(state, parts), spot.weather, 1)
        spot.weather = NONE
    state.step = Step.EARLY_FILLS


@compiled
def take_tent(state: State) -> None:
    """The camper has neither the weather nor the site's action."""
    state.trail[state.place].tent = False
    state.step = Step.BOTTLES


@compiled
def revisit(state: State, place: int) -> None:
    mover_of(state).campfire = False
    state.place = place
    state.step = Step.ACTION


@compiled
def list_site_swaps(state: State, parts: Parts, moves: Moves) -> None:
    means, last_row = Means(), NONE
    take_stock(state, parts, means)
    if can_do(state, parts, means, site_at(state, parts, state.place)):
        offer(moves, Do.GAIN, 0, 0)
    card = next_site_swap(state, parts, means, state.place, NONE)
    while card != NONE:
        if parts.gear[card].row != last_row:
            offer(moves, Do.SITE_SWAP, card, 0)
        last_row = parts.gear[card].row
        card = next_site_swap(state, parts, means, state.place, card)
