"""The components as compiled code reads them. `build.py` fills these records; play never changes them."""

from typing import Annotated

from sim.core.datatypes.records import I8, I16, I32, I64, Array, Flag, Record
from sim.games.dogpark.model import limits
from sim.games.dogpark.model.vocabulary import OBJECTIVES_DEALT, REQUIREMENTS, RESOURCE_KINDS, STAR_SCALES

Resources = Annotated[Array[I32], RESOURCE_KINDS]
"""An amount of each resource."""

# Two places beside the Park's spaces.
EXIT = limits.MAX_SPACES
ENTRANCE = limits.MAX_SPACES + 1
PLACES = limits.MAX_SPACES + 2

NO_FORECAST = limits.MAX_FORECASTS
"""The index of a blank Forecast, for a round that has none."""
ANY_BREED = -1
"""The breed of an ability that counts dogs of every breed."""


class Condition(Record):
    """A `Measure` that must lie within bounds."""

    needs: I8
    at_least: I8
    at_most: I8
    breed: I8


class Conditions(Record):
    """Conditions that must all hold."""

    count: I8
    each: Annotated[Array[Condition], limits.MAX_CONDITIONS]


class Ability(Record):
    """One row of a dog's ability, with its words as members of the enums in `vocabulary.py`."""

    triggers: I32
    """The set of gains and moments that trigger it."""
    cap: I16
    when: I8
    """The first of its moments."""
    where: I8
    pays: I8
    price: I8
    """How much the player may pay to use it; 0 if it is free."""
    gives: I8
    amount: I8
    per: I8
    every: I8
    """How many of what `per` counts give `amount` once."""
    breed: I8
    range: I8
    conditions: Conditions


class Dog(Record):
    """A dog card."""

    cost: Annotated[Array[I8], RESOURCE_KINDS]
    breed: I8
    row_count: I8
    triggers: I32
    """The triggers of all its rows together."""
    rows: Annotated[Array[Ability], limits.MAX_ROWS]
    """The rows of its ability. A dog without an ability has one row, which nothing triggers."""


class Reward(Record):
    """An amount of a `Gain`."""

    gives: I8
    amount: I8


class Park(Record):
    """The Park under one Location Bonus card."""

    bonuses: Annotated[Array[Reward], PLACES]
    one_step: Annotated[Array[I64], PLACES]
    """The set of places one step on from each place. Blocked spaces are stepped over."""
    one_movement: Annotated[Array[I64], PLACES]
    """The set of places that a player can move to from each place."""
    takeable: I8
    """The set of resource and Reputation bonuses that lie in the Park."""


class LeavingBonus(Record):
    """What a Walker gains on leaving the Park."""

    reputation: I8
    swap: Flag
    walked: I8


class Forecast(Record):
    """A Forecast card, with the Lead size and the penalty that hold in its round."""

    effect: I8
    breed: I8
    reputation: I8
    resources: I8
    amount: I8
    opens: Flag
    lead_size: I8
    unwalked_penalty: I8


class Objective(Record):
    """An Objective card."""

    counts: I8
    each: I8
    need: I8
    points: I8


class ObjectiveDeck(Record):
    """The numbers of the Objectives in one deck."""

    count: I8
    cards: Annotated[Array[I8], limits.MAX_OBJECTIVES]


class SoloObjective(Record):
    """A Solo Objective, with its minimum for each `Requirement`, and any further conditions."""

    stars: I8
    needs: Annotated[Array[I8], REQUIREMENTS]
    conditions: Conditions


class StarBand(Record):
    """A band of solo scores, with its stars on each scale."""

    min_score: I16
    stars: Annotated[Array[I8], len(STAR_SCALES)]


class Extras(Record):
    """What one place in the starting order gets beside what every player does. An amount may be negative."""

    resources: Resources
    reputation: I8
    points: I8


class Rules(Record):
    """The numbers of rules.csv, which says what each means."""

    rounds: I8
    auctions: I8
    start_reputation: I8
    min_offer: I8
    max_offer: I8
    leftover_price: I8
    min_lead: I8
    exchange_rate: I8
    occupied_price: I8
    scout_cards: I8
    last_walker_penalty: I8
    reputation_per_walk: I8
    resources_per_point: I8
    max_stars: I8


class PackedTables(Record):
    """Every component and rule number of one game, for one number of players."""

    rules: Rules
    start_resources: Resources
    sit_out_resources: Resources
    players: I8
    walkers: I8
    """The number of players and Auto Walkers."""
    field_size: I8
    extra_cards: I16
    """How many cards a card study has added after the last of some deck."""

    breed_count: I8
    award_points: Annotated[Array[I8], limits.MAX_BREEDS]
    """The points of the awards, the best first."""
    die_faces: I8
    die: Annotated[Array[I8], limits.MAX_DIE_FACES]
    space_count: I8
    rewards: Annotated[Array[Reward], PLACES]
    leaving_count: I8
    leaving: Annotated[Array[LeavingBonus], limits.MAX_LEAVING_BONUSES]
    """The Leaving Bonuses that are open for this number of players, from the top."""

    forecast_count: I8
    forecasts: Annotated[Array[Forecast], limits.MAX_FORECASTS + 1]
    objectives: Annotated[Array[Objective], limits.MAX_OBJECTIVES]
    objective_decks: Annotated[Array[ObjectiveDeck], OBJECTIVES_DEALT]
    solo_count: I8
    solo_objectives: Annotated[Array[SoloObjective], limits.MAX_OBJECTIVES]
    """The Solo Objectives that the deals take in turn."""
    band_count: I8
    star_bands: Annotated[Array[StarBand], limits.MAX_STAR_BANDS]
    dog_count: I16
    dogs: Annotated[Array[Dog], limits.MAX_DOGS]
    park_count: I16
    parks: Annotated[Array[Park], limits.MAX_LOCATION_CARDS]
    seat_extras: Annotated[Array[Extras], limits.MAX_WALKERS]
    """The extras of each player, in starting order."""
