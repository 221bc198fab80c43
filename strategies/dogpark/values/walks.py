"""What a dog's walks to come are worth."""

from sim.core.compiler import compiled
from sim.core.compiler.vectors import F64x4, maximum, minimum, reduce_sum
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import Walker
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.values.outlook import Outlook
from strategies.dogpark.values.traits import Traits


@compiled
def ability_per_walk(traits: Traits, outlook: Outlook) -> float:
    return max(0.0, traits.points_per_walk + traits.gives_per_walk * outlook.gain_worth[traits.gives])


@compiled
def walking_worth(
    player: Walker, tables: PackedTables, lookups: Lookups, outlook: Outlook, card: int, tokens: int, owned: int
) -> float:
    """What walking the dog will bring and cost, and what not having walked it will."""
    weights, traits, unwalked = lookups.weights, lookups.traits[card], tokens == 0
    if outlook.selections == 0:
        return -outlook.penalty_now * unwalked
    cost, held = F64x4.load(traits.costs), F64x4.load(player.resources)
    missing = reduce_sum(maximum(cost - held, 0))
    contested = reduce_sum(maximum(minimum(cost, cost * (1 - owned) + F64x4.load(outlook.needed) - held), 0))
    per_walk = weights.walk * tables.rules.reputation_per_walk + ability_per_walk(traits, outlook)
    per_walk -= weights.walking_cost * outlook.thrift * traits.price
    first_walk = weights.first_walk * per_walk - weights.unwalked_burden - weights.backlog * (outlook.unwalked - owned)
    first_walk -= outlook.shortage * missing + weights.shared_shortage * contested
    repeats = weights.repeat_walks * (outlook.selections - unwalked) * max(0.0, per_walk - weights.repeat_threshold)
    return repeats + unwalked * (max(first_walk, -outlook.penalty_later) - outlook.penalty_now)
