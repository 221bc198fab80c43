"""Values a dog's walks to come."""

from sim.core.compiler import compiled
from sim.core.compiler.vectors import F64x4, maximum, minimum, reduce_sum
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import Walker
from strategies.dogpark.features import DogFeatures
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.values.outlook import Outlook


@compiled
def ability_per_walk(features: DogFeatures, outlook: Outlook) -> float:
    """Return what a dog's ability is worth in one walk."""
    return max(0.0, features.points_per_walk + features.gives_per_walk * outlook.gain_worth[features.gives])


@compiled
def walking_worth(
    player: Walker, tables: PackedTables, lookups: Lookups, outlook: Outlook, card: int, tokens: int, owned: int
) -> float:
    """Return what walking the dog will bring, less its cost and the penalties if it is never walked."""
    weights, features, unwalked = lookups.weights, lookups.features[card], tokens == 0
    if outlook.selections == 0:
        return -outlook.penalty_now * unwalked
    cost, held = F64x4.load(features.costs), F64x4.load(player.resources)
    missing = reduce_sum(maximum(cost - held, 0))
    contested = reduce_sum(maximum(minimum(cost, cost * (1 - owned) + F64x4.load(outlook.needed) - held), 0))
    per_walk = weights.walk * tables.rules.reputation_per_walk + ability_per_walk(features, outlook)
    per_walk -= weights.walking_cost * outlook.resource_scale * features.price
    first_walk = weights.first_walk * per_walk - weights.unwalked_burden - weights.backlog * (outlook.unwalked - owned)
    first_walk -= outlook.shortage * missing + weights.shared_shortage * contested
    repeats = weights.repeat_walks * (outlook.selections - unwalked) * max(0.0, per_walk - weights.repeat_threshold)
    return repeats + unwalked * (max(first_walk, -outlook.penalty_later) - outlook.penalty_now)
