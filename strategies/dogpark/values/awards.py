"""Estimates the mover's chance of each breed's award."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.vectors import F64_LANES, F64x4, I32x16, maximum, minimum, store
from sim.core.datatypes.records import I32, Array, Real, Record
from sim.games.dogpark.model.counts import seat_of_rival
from sim.games.dogpark.model.limits import MAX_BREEDS, MAX_WALKERS
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import State
from strategies.dogpark.lookups import LEADS, MAX_BREED_LEAD, AwardOdds

ByBreed = Annotated[Array[Real], MAX_BREEDS]


class AwardChances(Record):
    """The chance of each award with two dogs fewer, one fewer, as things stand, and with one more."""

    two_fewer: ByBreed
    one_fewer: ByBreed
    now: ByBreed
    one_more: ByBreed

    against: Annotated[Array[Annotated[Array[I32], MAX_BREEDS]], MAX_WALKERS - 1]
    """For each rival and breed, where the four chances against that rival start in `AwardOdds.by_lead`."""


@compiled
def compute_award_chances(state: State, tables: PackedTables, odds: AwardOdds, award_chances: AwardChances) -> None:
    """Fill in the chances for every breed."""
    dogs = state.walkers[state.mover].breeds
    for rival in range(tables.walkers - 1):
        seat = seat_of_rival(state.mover, rival)
        lead = I32x16.load(dogs) - I32x16.load(state.walkers[seat].breeds)
        start = maximum(minimum(lead + MAX_BREED_LEAD - 2, LEADS - F64_LANES), 0)
        if seat >= state.seats:
            start += (1 + I32x16.load(state.award_rank)) * LEADS
        store(award_chances.against[rival], start)
    for first in range(0, tables.breed_count, F64_LANES):
        compute_four_breeds(state, tables, odds, first, award_chances)


@compiled
def compute_four_breeds(
    state: State, tables: PackedTables, odds: AwardOdds, first: int, award_chances: AwardChances
) -> None:
    """Fill in the chances for the four breeds from this one on. Each of a to d holds one breed's four chances."""
    a = b = c = d = F64x4.splat(1.0)
    for rival in range(tables.walkers - 1):
        starts = award_chances.against[rival]
        a, b = a * F64x4.load(odds.by_lead, starts[first]), b * F64x4.load(odds.by_lead, starts[first + 1])
        c, d = c * F64x4.load(odds.by_lead, starts[first + 2]), d * F64x4.load(odds.by_lead, starts[first + 3])
    dogs = state.walkers[state.mover].breeds
    a, b = a * F64x4.load(odds.of_a_dog, dogs[first]), b * F64x4.load(odds.of_a_dog, dogs[first + 1])
    c, d = c * F64x4.load(odds.of_a_dog, dogs[first + 2]), d * F64x4.load(odds.of_a_dog, dogs[first + 3])
    store(award_chances.two_fewer, F64x4.of(a[0], b[0], c[0], d[0]), first)
    store(award_chances.one_fewer, F64x4.of(a[1], b[1], c[1], d[1]), first)
    store(award_chances.now, F64x4.of(a[2], b[2], c[2], d[2]), first)
    store(award_chances.one_more, F64x4.of(a[3], b[3], c[3], d[3]), first)
