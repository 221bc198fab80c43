"""What a dog is worth to the mover, read from its cost and the columns of its ability."""

from sim.core.compiler import compiled
from sim.games.dogpark.parts import Parts
from sim.games.dogpark.state import NONE, State, Walker, dog_in
from strategies.dogpark.breeds import BreedWorth, expected_breeds, weigh_breeds
from strategies.dogpark.mind import Mind
from strategies.dogpark.outlook import Outlook
from strategies.dogpark.promise import promise_gained, promise_lost
from strategies.dogpark.tokens import tokens_worth
from strategies.dogpark.walks import walking_worth


@compiled
def weigh_own_breeds(state: State, parts: Parts, mind: Mind, outlook: Outlook, breeds: BreedWorth) -> None:
    player = state.walkers[state.mover]
    weigh_breeds(state, parts, mind, outlook, NONE if player.kept == NONE else player.objectives[player.kept], breeds)


@compiled
def worth_of_gaining(
    state: State, parts: Parts, mind: Mind, outlook: Outlook, breeds: BreedWorth, card: int, tokens: int
) -> float:
    """A dog from the Field, arriving with so many Walked tokens."""
    player, dog = state.walkers[state.mover], parts.dogs[card]
    worth = breeds.of_gaining[dog.breed] + (dog.breed == breeds.welcomed) * breeds.on_arrival
    if tokens > 0:
        worth += tokens_worth(outlook, 0, tokens)
    worth += walking_worth(player, parts, mind, outlook, card, tokens, 0)
    if outlook.unusual != 0 or mind.traits[card].unusual:
        worth += promise_gained(state, parts, mind, outlook, card, tokens)
    return worth + end_worth(player, parts, mind, outlook, breeds, card, tokens, 0)


@compiled
def worth_of_keeping(state: State, parts: Parts, mind: Mind, outlook: Outlook, breeds: BreedWorth, slot: int) -> float:
    player = state.walkers[state.mover]
    dog, tokens = dog_in(player, parts, slot), player.walked[slot]
    worth = breeds.of_losing[dog.breed] - tokens_worth(outlook, tokens, 0)
    worth += walking_worth(player, parts, mind, outlook, player.dogs[slot], tokens, 1)
    if outlook.unusual != 0:
        worth += promise_lost(state, parts, mind, outlook, slot)
    return worth + end_worth(player, parts, mind, outlook, breeds, player.dogs[slot], tokens, 1)


@compiled
def end_worth(
    player: Walker, parts: Parts, mind: Mind, outlook: Outlook, breeds: BreedWorth, card: int, tokens: int, owned: int
) -> float:
    """The points to expect of a final scoring ability, less those that the breed's worth already holds.

    `owned` is 1 for a dog in the Kennel, and 0 for one that may join it.
    """
    dog, traits, weights = parts.dogs[card], mind.traits[card], mind.weights
    change, pack = 1 - 2 * owned, player.breeds[dog.breed]
    counted = traits.per_own_breed * (pack + change + weights.pack_growth * outlook.recruits)
    counted += traits.points + traits.per_token * tokens
    counted += traits.per_breed * expected_breeds(parts, mind, outlook, breeds.breeds + change * (pack == owned))

    kind, room = traits.collects, traits.collector_room
    taken = outlook.needed[kind] + outlook.collector_room[kind] - owned * room
    spare = player.resources[kind] + weights.income * (outlook.walks + 0.5) - taken
    collected = (traits.collector_rate - weights.collector_upkeep) * max(0.0, min(spare, room))
    return traits.trust * (min(counted, traits.cap) + collected)
