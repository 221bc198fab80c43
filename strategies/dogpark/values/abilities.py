"""Unusual dogs: those whose rows `Traits` cannot restate as a sum, such as any with a condition.

A Kennel's promise is what they are likely still to bring. A dog, a Lead or a resource is worth the change that it
makes to the promise, which is how the heuristic leans towards whatever those dogs count.
"""

from sim.core.compiler import compiled
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.records import Record
from sim.games.dogpark.model.limits import MAX_KENNEL
from sim.games.dogpark.model.packed_tables import EXIT, PackedTables
from sim.games.dogpark.model.state import State, Step, Walker, dog_in
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Gain, Measure, When, Where
from sim.games.dogpark.rules.abilities import can_pay
from sim.games.dogpark.rules.measures import is_in_place
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.values.goals import worth_of_one
from strategies.dogpark.values.guesses import WALK_SHARE, Occasion, chance_of_need, foresee, guess_count
from strategies.dogpark.values.outlook import Outlook, price_single_gains
from strategies.dogpark.values.walks import walking_worth

HOME_SHARE = 0.7
"""Of the rounds to come, those that a dog which acts at home spends there."""
ABLE_TO_PAY = 0.75
GLUT = 0.15
"""How fast each further resource or action of one gift loses its worth."""


class Sketch(Record):
    """The mover as things might be."""

    player: Walker


@compiled
def promise(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, player: Walker) -> float:
    worth = 0.0
    for slot in range(player.dog_count):
        if lookups.traits[player.dogs[slot]].unusual:
            worth += promise_of_dog(state, tables, lookups, outlook, player, slot)
    return worth


@compiled
def promise_of_dog(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, player: Walker, slot: int
) -> float:
    """The better of walking it like any other and, if it cares about its tokens, of never doing so."""
    ability, occasion = dog_in(player, tables, slot).ability, Occasion()
    occasion.slot = slot
    worth = uses_to_come(state, tables, lookups, outlook, player, occasion)
    cares = Measure.WALKED <= ability.needs <= Measure.NEVER_WALKED and ability.where != Where.LEAD
    if not cares or player.walked[slot] > 0 or outlook.selections == 0:
        return worth
    # The dog's other worth counts on a first walk. Staying home forgoes that, and meets every Home Time's loss.
    if state.step == Step.SELECTION:
        burden = (1 - lookups.weights.later_penalty) * outlook.penalty_later
    else:
        burden = walking_worth(player, tables, lookups, outlook, player.dogs[slot], 0, 1)
        burden += outlook.penalty_now + outlook.penalty_later
    occasion.stays_home = True
    return max(worth, uses_to_come(state, tables, lookups, outlook, player, occasion) - burden)


@compiled
def uses_to_come(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, player: Walker, occasion: Occasion
) -> float:
    slot, worth = occasion.slot, 0.0
    ability, traits = dog_in(player, tables, slot).ability, lookups.traits[player.dogs[slot]]
    for round_ in range(tables.rules.rounds - 1 if ability.when == When.END else state.round, tables.rules.rounds):
        uses = traits.uses
        if round_ == state.round and ability.when != When.END:
            is_done = ability.when == When.PLACED and has(state.walkers[state.mover].lead, slot)
            is_lasting = traits.step == Step.SELECTION or traits.step == Step.WALKING
            uses *= traits.step + is_lasting > state.step and not is_done
        if round_ == state.round and state.step >= Step.SELECTION:
            uses *= is_in_place(player, ability, slot)
        elif ability.where != Where.ANYWHERE and not occasion.stays_home:
            uses *= WALK_SHARE if ability.where == Where.LEAD else HOME_SHARE
        if uses > 0:
            foresee(state, tables, outlook, traits.step, round_, occasion)
            worth += uses * worth_of_use(state, tables, lookups, outlook, player, occasion)
    return worth


@compiled
def worth_of_use(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, player: Walker, occasion: Occasion
) -> float:
    ability = dog_in(player, tables, occasion.slot).ability
    likelihood = chance_of_need(state, tables, lookups, player, occasion)
    if ability.per < RESOURCE_KINDS:  # its traits count on the points, so only the doubt is left
        return (likelihood - 1) * min(ability.amount * player.resources[ability.per], ability.cap)
    amount = min(ability.amount * guess_count(state, tables, lookups, player, occasion, ability.per), ability.cap)
    worth = gift_worth(tables, lookups, outlook, player, occasion, amount)
    if ability.price > 0:
        unit = unit_worth(tables, outlook, occasion, ability.pays)
        for kind in range(RESOURCE_KINDS * (ability.pays == Gain.ANY)):
            unit = min(unit, unit_worth(tables, outlook, occasion, kind))
        is_known = occasion.selections == 0 and ability.when == When.PLACED
        worth = max(0.0, worth - ability.price * unit) * (1.0 * can_pay(player, ability) if is_known else ABLE_TO_PAY)
    return likelihood * worth


@compiled
def worth_of_use_now(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, player: Walker, slot: int
) -> float:
    occasion = Occasion()
    occasion.slot, occasion.round = slot, state.round
    return worth_of_use(state, tables, lookups, outlook, player, occasion)


@compiled
def gift_worth(
    tables: PackedTables, lookups: Lookups, outlook: Outlook, player: Walker, occasion: Occasion, amount: float
) -> float:
    gives = dog_in(player, tables, occasion.slot).ability.gives
    if gives == Gain.FREE_LANDING:
        return lookups.weights.free_landing
    if gives == Gain.WALKED:
        is_first = player.walked[occasion.slot] == 0 and occasion.selections == 0
        spared = is_first * (outlook.penalty_now + lookups.weights.later_penalty * outlook.penalty_later)
        return min(amount, 1.0) * spared + amount * worth_of_one(outlook.tokens)
    glut = (gives != Gain.REPUTATION) * GLUT * max(0.0, amount - 1)
    return amount * unit_worth(tables, outlook, occasion, gives) / (1 + glut)


@compiled
def unit_worth(tables: PackedTables, outlook: Outlook, occasion: Occasion, what: int) -> float:
    """A resource that comes after the last Selection can only be scored."""
    if what == Gain.REPUTATION:
        return 1.0
    if 0 < outlook.selections <= occasion.selections and not Gain.SCOUT <= what <= Gain.SWAP:
        return 1 / tables.rules.resources_per_point + outlook.collector_rate[what % RESOURCE_KINDS] / 2
    return outlook.gain_worth[what]


@compiled
def promise_gained(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, card: int, tokens: int
) -> float:
    """With one more dog, and what it does on arriving."""
    sketch = Sketch()
    sketch.player = state.walkers[state.mover]
    player, breed = sketch.player, tables.dogs[card].breed
    slot = min(player.dog_count, MAX_KENNEL - 1)
    player.dogs[slot], player.walked[slot], player.dog_count = card, tokens, slot + 1
    player.breeds[breed] += 1
    worth = promise(state, tables, lookups, outlook, player) - outlook.promise
    if tables.dogs[card].ability.when == When.ACQUIRED:
        worth += worth_of_use_now(state, tables, lookups, outlook, player, slot)
    return worth


@compiled
def promise_lost(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, slot: int) -> float:
    """Without the dog in this slot, which is not on the Lead."""
    sketch = Sketch()
    sketch.player = state.walkers[state.mover]
    player, last = sketch.player, sketch.player.dog_count - 1
    player.breeds[dog_in(player, tables, slot).breed] -= 1
    player.dogs[slot], player.walked[slot], player.dog_count = player.dogs[last], player.walked[last], last
    player.lead = (player.lead | has(player.lead, last) * only(slot)) & ~only(last)
    return outlook.promise - promise(state, tables, lookups, outlook, player)


@compiled
def promise_on_leaving(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, first: bool, last: bool
) -> float:
    sketch = Sketch()
    sketch.player = state.walkers[state.mover]
    sketch.player.place, sketch.player.left_first, sketch.player.left_last = EXIT, first, last
    return promise(state, tables, lookups, outlook, sketch.player)


@compiled
def heed_unusual_dogs(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> None:
    """Add to the outlook what the mover's dogs make of one more of each resource, and their promise as things stand."""
    sketch = Sketch()
    sketch.player = state.walkers[state.mover]
    player = sketch.player
    before = promise(state, tables, lookups, outlook, player)
    for kind in range(RESOURCE_KINDS):
        player.resources[kind] += 1
        outlook.for_dogs[kind] = promise(state, tables, lookups, outlook, player) - before
        player.resources[kind] -= 1
    price_single_gains(player, lookups, outlook)
    outlook.promise = promise(state, tables, lookups, outlook, player)
