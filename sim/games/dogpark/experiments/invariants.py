"""What must hold between any two moves. Tests check it; play does not."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits
from sim.core.contract.engine import OVER
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.deck import Deck, gather, is_drawn, take_out
from sim.games.dogpark.model.counts import count_resources
from sim.games.dogpark.model.limits import MAX_KENNEL
from sim.games.dogpark.model.packed_tables import ENTRANCE, EXIT, PackedTables
from sim.games.dogpark.model.state import NONE, Decision, State, Step, Walker, dog_in, forecast_now, is_solo, park_now
from sim.games.dogpark.model.vocabulary import OBJECTIVES_DEALT, RESOURCE_KINDS, Gain
from sim.games.dogpark.rules.recruitment import highest_offer


@compiled
def check(state: State, tables: PackedTables) -> None:
    """Raise AssertionError if the state breaks an invariant."""
    assert (state.mover == OVER) == (state.ask == Decision.GAME_OVER), "a game is over when nobody must decide"
    assert state.mover < state.seats, "only players decide"
    assert 0 <= state.first < state.seats, "a player holds the First Walker token"
    owed = state.owed
    is_settled = owed.payment | owed.resources | owed.scouts | owed.swaps | owed.triggers | owed.offers == 0
    starts_turn = state.ask in (Decision.OFFER, Decision.LEAD, Decision.MOVEMENT, Decision.BRANCH, Decision.GAME_OVER)
    assert is_settled or not starts_turn, "nothing is owed from one turn to the next"
    check_dogs(state, tables)
    check_dealt_cards(state, tables)
    check_park(state, tables)
    for seat in range(tables.walkers):
        walker = state.walkers[seat]
        check_kennel(state, tables, walker)
        if seat < state.seats:
            check_player(state, tables, walker)
        else:
            assert walker.reputation + count_resources(walker) + walker.lead == 0, "Auto Walkers only keep dogs"


@compiled
def check_dogs(state: State, tables: PackedTables) -> None:
    unseen = Deck()
    gather(unseen, tables.dog_count)
    for seat in range(tables.walkers):
        for slot in range(state.walkers[seat].dog_count):
            see_dog(state, unseen, state.walkers[seat].dogs[slot])
    for slot in range(tables.field_size):
        if state.field[slot] != NONE:
            see_dog(state, unseen, state.field[slot])
        else:
            assert Step.LEFTOVERS <= state.step <= Step.RECRUITMENT_GAINS, "the Field is full outside an auction"
    for card in range(tables.rules.scout_cards):
        assert (state.scouted[card] != NONE) == (state.ask == Decision.SCOUTED), "dogs are turned up only in a Scout"
        if state.scouted[card] != NONE:
            see_dog(state, unseen, state.scouted[card])
    in_deck = 0
    for dog in range(tables.dog_count):
        in_deck += not is_drawn(state.deck, dog)
    assert in_deck == state.deck.left, "the deck knows its size"


@compiled
def see_dog(state: State, unseen: Deck, dog: int) -> None:
    assert is_drawn(state.deck, dog), "a dog on the table is not in the deck"
    assert not is_drawn(unseen, dog), "a dog is in one place only"
    take_out(unseen, dog)


@compiled
def check_dealt_cards(state: State, tables: PackedTables) -> None:
    for round_ in range(tables.rules.rounds):
        for earlier in range(round_):
            assert state.location_cards[round_] != state.location_cards[earlier], "Location Bonus cards differ"
    if not is_solo(state):
        for seat in range(state.seats):
            for other in range(seat):
                for which in range(OBJECTIVES_DEALT):
                    mine, theirs = state.walkers[seat].objectives[which], state.walkers[other].objectives[which]
                    assert mine != theirs, "an Objective is dealt once"


@compiled
def check_park(state: State, tables: PackedTables) -> None:
    if state.step != Step.WALKING:
        assert state.in_park == 0, "the Park is empty outside Walking"
        return
    left = 0
    for seat in range(tables.walkers):
        walker = state.walkers[seat]
        left += walker.place == EXIT
        sits_out = seat < state.seats and walker.lead == 0
        assert has(state.in_park, seat) == (walker.place != EXIT and not sits_out), "Walkers stay until they leave"
        assert not sits_out or walker.place == ENTRANCE, "a player who sits out does not move"
        assert park_now(state, tables).bonuses[walker.place].gives != Gain.BLOCK, "nobody stands on a Block"
    assert left == count_bits(state.leaving_taken), "each Leaving Bonus holds one Walker"
    assert state.leaving_taken < only(tables.leaving_count), "only open Leaving Bonuses are taken"


@compiled
def check_kennel(state: State, tables: PackedTables, walker: Walker) -> None:
    recruited = state.round * tables.rules.auctions + state.auction
    if state.step == Step.LEFTOVERS:
        assert recruited <= walker.dog_count <= recruited + 1, "an auction gives each Walker one dog"
    else:
        is_closing = Step.RECRUITMENT_GAINS <= state.step <= Step.RECRUITMENT_ABILITIES
        assert walker.dog_count == recruited + is_closing, "Kennels grow alike"
    for slot in range(walker.dog_count):
        assert dog_in(walker, tables, slot).triggers & ~walker.triggers == 0, "no trigger is skipped"
        for kind in range(RESOURCE_KINDS):
            assert walker.costs[kind][slot] == dog_in(walker, tables, slot).cost[kind], "the costs match the Kennel"
    for slot in range(walker.dog_count, MAX_KENNEL):
        assert walker.walked[slot] == 0, "an empty slot has no Walked token"
    for breed in range(tables.breed_count):
        dogs = 0
        for slot in range(walker.dog_count):
            dogs += dog_in(walker, tables, slot).breed == breed
        assert dogs == walker.breeds[breed], "the breed counts match the Kennel"


@compiled
def check_player(state: State, tables: PackedTables, player: Walker) -> None:
    assert player.reputation >= 0, "Reputation stops at 0"
    for kind in range(RESOURCE_KINDS):
        assert player.resources[kind] >= 0, "nobody pays what they lack"
    assert player.lead < only(player.dog_count), "the Lead holds the Kennel's dogs"
    assert count_bits(player.lead) <= forecast_now(state, tables).lead_size, "the Lead has a limit"
    for slot in range(player.dog_count):
        assert player.walked[slot] >= has(player.lead, slot), "a dog on the Lead has a Walked token"
    if state.step == Step.OFFERS and player.queue != NONE:
        assert tables.rules.min_offer <= player.offer <= highest_offer(player, tables), "an Offer can be paid"
    assert player.kept != NONE or is_solo(state) or state.step == Step.OBJECTIVES, "each player keeps an Objective"
