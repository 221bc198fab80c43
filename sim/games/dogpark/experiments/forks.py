"""Where a game is forked to value a dog or an Objective, and how that card is inserted."""

from sim.core.compiler import compiled
from sim.core.components import Components
from sim.core.contract.forks import NO_CARD, NOT_A_FORK, PLAY_ON, CardKind, ForkMeasure, Forks, Pairing
from sim.games.dogpark.experiments import edits
from sim.games.dogpark.model.kennel import add_to_kennel, remove_from_kennel
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, Decision, State, Step
from sim.games.dogpark.model.tally import Tally
from sim.games.dogpark.model.vocabulary import STAR_SCALES, CardType, HowAcquired
from sim.games.dogpark.rules.scoring import solo_rating, tally_up
from sim.games.dogpark.tables import in_play, rows

MET = len(STAR_SCALES)
"""The code of the measure that says if an Objective was met. Each lower code is the rating on one of STAR_SCALES."""


@compiled
def fork_round(state: State, tables: PackedTables, kind: int, seat: int) -> int:
    """Return the round of a fork point. A dog's comes when all have paid for theirs, before a Forecast rewards any."""
    if kind == CardType.DOG:
        return state.round + 1 if state.ask == Decision.PAUSE else NOT_A_FORK
    return 0 if state.step != Step.OBJECTIVES else NOT_A_FORK


@compiled
def insert_card(state: State, tables: PackedTables, kind: int, seat: int, card: int) -> int:
    """Give the seat an extra card at a fork point, as `ForkRules.insert_card` describes."""
    player = state.walkers[seat]
    if kind == CardType.DOG:
        remove_from_kennel(state, tables, seat, player.dog_count - 1)
        add_to_kennel(state, tables, seat, player.dog_count - 1, card, HowAcquired.FREE, NONE)
    elif card == NO_CARD:
        player.kept = NONE
    else:
        player.objectives[player.kept] = card
    return PLAY_ON


@compiled
def insert_paired(state: State, tables: PackedTables, kind: int, seat: int, card: int, place: int) -> int:
    """Give the seat a dog of a pair. Each comes at a recruitment of its own, so each acts as it enters the Kennel."""
    return insert_card(state, tables, kind, seat, card)


@compiled
def measure(state: State, tables: PackedTables, seat: int, card: int, fact: int) -> int:
    """Return whether the Objective was met, or a solo rating. A solo loss has no rating, and counts as no stars."""
    tally = Tally()
    tally_up(state, tables, seat, tally)
    if fact == MET or not tally.objective_met:
        return 1 if tally.objective_met else 0
    return solo_rating(state, tables, tally.total, fact)


def _declare_extra_cards(tables: PackedTables, extra_cards: int, _printed: PackedTables) -> None:
    tables.extra_cards = extra_cards


def _pools(components: Components, dog: rows.DogRow) -> dict[str, str]:
    abilities = {row.id: row.name for row in components.rows(rows.AbilityRow)}
    breeds = {row.id: row.name for row in components.rows(rows.BreedRow)}
    return {"ability": abilities.get(dog.ability, "No ability"), "breed": breeds[dog.breed]}


def _stars(components: Components) -> list[ForkMeasure]:
    """List the solo ratings. The scale in force is also logged under its own name, unlabelled, to be shown once."""
    if components.players > 1:
        return []
    in_force = components.rules(rows.RulesRow).star_scale
    return [
        ForkMeasure("stars", STAR_SCALES.index(in_force), "Stars", False),
        *(
            ForkMeasure(f"stars_{scale}", code, "" if scale == in_force else f"Stars on the {scale} scale", False)
            for code, scale in enumerate(STAR_SCALES)
        ),
    ]


DOGS = CardKind(
    name="dog",
    code=CardType.DOG,
    noun="dog",
    moment="took the place of one just recruited and paid for",
    against="deck",
    tolerance=1.0,
    rows=in_play.dogs,
    records=lambda tables: tables.dogs,
    rounds=lambda tables: range(1, tables.rules.rounds + 1),
    forks_per_round=lambda tables: tables.rules.auctions,
    pools=_pools,
    measures=_stars,
    editable_numbers=edits.of_dog,
    auctioned=True,
    pairing=Pairing("took the places of two dogs recruited one after the other", second_waits=True),
)
OBJECTIVES = CardKind(
    name="objective",
    code=CardType.OBJECTIVE,
    noun="Objective",
    moment="took the place of the one kept at setup",
    against="deck and none",
    tolerance=0.5,
    rows=in_play.objectives,
    records=lambda tables: tables.objectives,
    deck=lambda row: row.deck.title(),
    pools=lambda _components, row: {"deck": row.deck.title()},
    measures=lambda _components: [ForkMeasure("met", MET, "Met", True)],
    editable_numbers=edits.of_objective,
)
FORKS = Forks((OBJECTIVES, DOGS), "round", fork_round, insert_card, insert_paired, measure, _declare_extra_cards)
"""How this game's cards are valued."""
