"""Packs validated rows into the `PackedTables` record."""

from functools import cache, reduce
from operator import or_

from sim.core.components import Components
from sim.core.components.seats import seats_in_play
from sim.core.datatypes.bits import only
from sim.core.datatypes.records import fill
from sim.games.dogpark.model.packed_tables import (
    ANY_BREED,
    ENTRANCE,
    EXIT,
    NO_FORECAST,
    Ability,
    Conditions,
    Forecast,
    PackedTables,
    Park,
    Reward,
    Rules,
)
from sim.games.dogpark.model.vocabulary import (
    OBJECTIVE_DECKS,
    RESOURCES,
    STAR_SCALES,
    Counts,
    Effect,
    Gain,
    Measure,
    Requirement,
    When,
    Where,
)
from sim.games.dogpark.tables import in_play, rows
from sim.games.dogpark.tables.conditions import Need, needs_of
from sim.games.dogpark.tables.consistency import check_components
from sim.games.dogpark.tables.words import ASSIGNED, OTHER_SPACES, OWN_BREED


def pack_tables(components: Components) -> PackedTables:
    """Check the components, and return them as compiled code reads them."""
    check_components(components)
    tables = PackedTables()
    _add_rules(tables, components)
    _add_dogs(tables, components)
    _add_park(tables, components)
    _add_forecasts(tables, components)
    _add_objectives(tables, components)
    return tables


def _add_rules(tables: PackedTables, components: Components) -> None:
    rules = components.rules(rows.RulesRow)
    for name in Rules.hints:
        setattr(tables.rules, name, getattr(rules, name))
    fill(tables.start_resources, (getattr(rules, f"start_{kind}") for kind in RESOURCES))
    fill(tables.sit_out_resources, (getattr(rules, f"sit_out_{kind}") for kind in RESOURCES))
    for extras, seat in zip(tables.seat_extras, seats_in_play(components, rows.SeatRow), strict=False):
        fill(extras.resources, (getattr(seat, kind) for kind in RESOURCES))
        extras.reputation, extras.points = seat.reputation, seat.points
    tables.players, tables.walkers = components.players, in_play.walkers(components)
    tables.field_size = in_play.setup(components).field
    tables.breed_count = len(components.rows(rows.BreedRow))
    fill(tables.award_points, sorted((row.points for row in components.rows(rows.AwardRow)), reverse=True))
    tables.die_faces = len(components.rows(rows.DieRow))
    fill(tables.die, (row.pips for row in components.rows(rows.DieRow)))


def _add_dogs(tables: PackedTables, components: Components) -> None:
    breeds = components.ids(rows.BreedRow)
    abilities = in_play.ability_rows(components)
    tables.dog_count = len(in_play.dogs(components))
    for dog, row in zip(tables.dogs, in_play.dogs(components), strict=False):
        fill(dog.cost, (getattr(row, kind) for kind in RESOURCES))
        dog.breed = breeds.index(row.breed)
        parts = abilities.get(row.ability, [])
        dog.row_count = max(1, len(parts))
        dog.rows[0].gives, dog.rows[0].per, dog.rows[0].every = Gain.NOTHING, Measure.ONCE, 1
        for ability, part in zip(dog.rows, parts, strict=False):
            _set_ability(ability, part, row, breeds)
            dog.triggers |= ability.triggers


def _set_ability(ability: Ability, row: rows.AbilityRow, dog: rows.DogRow, breeds: list[str]) -> None:
    ability.when, ability.where = When[row.when.upper()], Where[row.place.upper()]
    trigger = dog.trigger if row.trigger == "card" else row.trigger
    gains = [Gain[word.upper()] for word in (RESOURCES if trigger == "any" else [trigger]) if word]
    moments = [When[when.upper()] for when in row.moments if when != "gain"]
    ability.triggers = only(When.BEFORE_SPACE) if row.gives in OTHER_SPACES else sum(map(only, [*gains, *moments]))
    ability.pays, ability.price = Gain[(row.pay or "any").upper()], row.pay_count
    ability.gives = Gain[(dog.gain if row.gives == "card" else row.gives).upper()]
    ability.amount, ability.range, ability.breed = row.amount, row.range, _breed_number(row.breed, dog.breed, breeds)
    per, ability.every, ability.cap = str(row.per or "once"), row.every or 1, row.most
    for need in needs_of(row):
        if need.needs in ASSIGNED:  # which is to score the amount for every so many resources, but only once
            per, ability.every, ability.cap = need.needs, need.bounds[0], min(row.amount, row.most)
        else:
            _add_condition(ability.conditions, need, dog.breed, breeds)
    ability.per = Measure[(dog.trigger if per == "card" else per).upper()]


def _add_condition(conditions: Conditions, need: Need, own_breed: str, breeds: list[str]) -> None:
    condition = conditions.each[conditions.count]
    conditions.count += 1
    condition.needs, (condition.at_least, condition.at_most) = Measure[need.needs.upper()], need.bounds
    condition.breed = _breed_number(need.breed, own_breed, breeds)


def _breed_number(breed: str, own_breed: str, breeds: list[str]) -> int:
    return breeds.index(own_breed if breed == OWN_BREED else breed) if breed else ANY_BREED


def _set_reward(reward: Reward, gives: str, amount: int) -> None:
    reward.gives = Gain[gives.upper()] if gives and amount else Gain.NOTHING
    reward.amount = amount


def _add_park(tables: PackedTables, components: Components) -> None:
    spaces = components.rows(rows.SpaceRow)
    places = {row.id: place for place, row in enumerate(spaces)} | {"exit": EXIT}
    paths = {places[row.id]: [places[name] for name in row.next.split()] for row in spaces} | {ENTRANCE: [0]}
    tables.space_count = len(spaces)
    for reward, space in zip(tables.rewards, spaces, strict=False):
        _set_reward(reward, space.reward, space.amount)

    cards, deck = in_play.location_cards(components), in_play.location_deck(components)
    tables.park_count = len(deck)
    for park, card in zip(tables.parks, deck, strict=False):
        for row in cards[card]:
            bonus = park.bonuses[places[row.space]]
            _set_reward(bonus, row.bonus, row.amount)
            if bonus.gives <= Gain.REPUTATION:
                park.takeable |= only(bonus.gives)
        _map_routes(park, paths, components.rules(rows.RulesRow))

    tables.leaving_count = len(in_play.leaving_bonuses(components))
    for leaving, source in zip(tables.leaving, in_play.leaving_bonuses(components), strict=False):
        leaving.reputation, leaving.swap, leaving.walked = source.reputation, source.swap, source.walked


def _map_routes(park: Park, paths: dict[int, list[int]], rules: rows.RulesRow) -> None:
    @cache  # or a Park of Blocks and forks would take for ever
    def step(place: int) -> set[int]:
        landings: set[int] = set()
        for ahead in paths.get(place, [EXIT]):
            landings |= step(ahead) if park.bonuses[ahead].gives == Gain.BLOCK else {ahead}
        return landings

    one_step = {place: step(place) for place in [*paths, EXIT]}
    for place, landings in one_step.items():
        park.one_step[place] = reduce(or_, map(only, landings))
        for steps in range(1, rules.max_steps + 1):
            if steps >= rules.min_steps:
                park.one_movement[place] |= reduce(or_, map(only, landings))
            landings = {further for landing in landings for further in one_step[landing]}


def _add_forecasts(tables: PackedTables, components: Components) -> None:
    rules, breeds = components.rules(rows.RulesRow), components.ids(rows.BreedRow)
    blank = Forecast()
    blank.lead_size, blank.unwalked_penalty = rules.lead_size, rules.unwalked_penalty
    blank.opens = not in_play.forecasts(components)
    tables.forecasts[NO_FORECAST] = blank
    tables.forecast_count = len(in_play.forecasts(components))
    for index, row in enumerate(in_play.forecasts(components)):
        tables.forecasts[index] = blank
        forecast = tables.forecasts[index]
        forecast.effect, forecast.opens = Effect[row.effect.upper()], row.opens
        forecast.breed = breeds.index(row.breed) if row.breed else 0
        forecast.reputation, forecast.resources, forecast.amount = row.reputation, row.resources, row.amount
        if forecast.effect == Effect.LEAD_SIZE:
            forecast.lead_size = row.amount
        elif forecast.effect == Effect.UNWALKED_PENALTY:
            forecast.unwalked_penalty = row.amount


def _add_objectives(tables: PackedTables, components: Components) -> None:
    for index, row in enumerate(in_play.objectives(components)):
        objective = tables.objectives[index]
        objective.counts, objective.each = Counts[row.counts.upper()], row.each
        objective.need, objective.points = row.need_with(components.players), row.points
        deck = tables.objective_decks[OBJECTIVE_DECKS.index(row.deck)]
        deck.cards[deck.count] = index
        deck.count += 1

    tables.solo_count = len(in_play.solo_objectives(components))
    for solo, solo_row in zip(tables.solo_objectives, in_play.solo_objectives(components), strict=False):
        solo.stars = solo_row.stars
        fill(solo.needs, (getattr(solo_row, requirement.name.lower()) for requirement in Requirement))
        for need in needs_of(solo_row):
            _add_condition(solo.conditions, need, "", components.ids(rows.BreedRow))
    tables.band_count = len(in_play.star_bands(components))
    for band, band_row in zip(tables.star_bands, in_play.star_bands(components), strict=False):
        band.min_score = band_row.min_score
        fill(band.stars, (getattr(band_row, scale) for scale in STAR_SCALES))
