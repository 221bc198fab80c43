"""What every game's view promises. The tests of each game's own names follow."""

import re
from collections.abc import Mapping
from importlib import import_module
from random import Random

import pytest

from sim.core.compiler import native
from sim.core.contract.engine import Result
from sim.core.contract.lookahead import Lookahead
from sim.core.text.catalog import Card
from sim.core.view.base import Move, View
from tests.support import PROJECT, Playthrough, plan_for

SETUPS = {
    "dogpark-1": ("dogpark", 1, []),
    "dogpark-2": ("dogpark", 2, []),
    "dogpark-4": ("dogpark", 4, ["no-forecast"]),
    "dogpark-3": ("dogpark", 3, ["dogs-of-the-world"]),
    "parks-2": ("parks", 2, []),
    "parks-3": ("parks", 3, ["nightfall"]),
}
PLAIN = (int, str, float, type(None))
every_setup = pytest.mark.parametrize("setup", SETUPS)


class Watched(Playthrough):
    def __init__(self, setup, deal=0, edits=None):
        game, players, variants = SETUPS[setup]
        super().__init__(plan_for(["random"] * players, game, edits, variants=variants), deal)
        self.lookahead = Lookahead(self.game, self.plan.tables)

    def view(self, state=None, key=0):
        position = self.lookahead.copy(state or self.state)
        return self.game.view_type._of_mover(self.lookahead, position, key, Random(0))

    def views(self):
        return (self.view() for _ in self)


def public(value):
    return {name: getattr(value, name) for name in dir(value) if not name.startswith("_")}


def shown(value):
    """All that can be read from a value. Anything but a plain, read-only one fails."""
    if isinstance(value, PLAIN):
        assert type(value) in (*PLAIN, bool)
        return value
    if isinstance(value, Card):
        return value.id if hasattr(value, "id") else repr(value)
    if isinstance(value, tuple):
        return [shown(item) for item in value]
    assert not isinstance(value, list | dict | set)
    if isinstance(value, Mapping):
        return [(shown(key), shown(item)) for key, item in value.items()]
    facts = {name: shown(fact) for name, fact in public(value).items() if not callable(fact) and name != "rng"}
    if isinstance(value, View):
        facts["scores"] = [(value.score(player), value.win(player)) for player in (value.me, *value.rivals)]
    return facts | ({"text": str(value)} if isinstance(value, View | Move) else {})


def new_decisions(game):
    """The views of the first two decisions of each sort in each round or season."""
    met = []
    for view in game.views():
        sort = view.decision, view.round if hasattr(view, "round") else view.season
        met.append(sort)
        if met.count(sort) <= 2:
            yield view


@every_setup
def test_positions_that_differ_only_in_secrets_give_the_same_view_and_the_same_look_ahead(setup):
    game = Watched(setup)
    for key, view in enumerate(new_decisions(game)):
        twin = game.view(game.resampled(key))
        assert bytes(view._state.memory) == bytes(twin._state.memory)
        assert shown(view) == shown(twin)
        assert shown(view.after(view.moves[-1])) == shown(twin.after(twin.moves[-1]))


@every_setup
def test_a_view_shows_nothing_of_its_guess_but_the_rivals_scores(setup):
    game = Watched(setup)
    for view in new_decisions(game):
        other = view.guess()
        assert bytes(other._state.memory) != bytes(view._state.memory)
        assert shown(other) | {"scores": other.score()} == shown(view) | {"scores": view.score()}


@every_setup
def test_moves_and_scores_are_those_of_the_rules(setup):
    game, result = Watched(setup), Result()
    for legal in game:
        view, seat = game.view(), game.state.mover
        named = [
            game.game.name_move(game.plan.components, game.game.detail(game.state, game.plan.tables, m)) for m in legal
        ]
        assert [(move.kind, str(move)) for move in view.moves] == named
        native(game.game.score)(game.state, game.plan.tables, result)
        assert (view.score(), view.my_turn, view.mover, view.over) == (result.score[seat], True, view.me, False)
        for move in view.moves:
            for card in filter(None, (move.card, getattr(move, "old_card", None))):
                assert move.kind == "pay" or getattr(card, "name", card.id) in str(move)


@every_setup
def test_looking_ahead_to_the_end_keeps_the_seat_and_leaves_the_view_as_it_was(setup):
    game = Watched(setup)
    start = next(view for view in game.views() if view.me.seat == len(view.rivals))
    before, view, movers = shown(start), start, set()
    while not view.over:
        assert len(view.moves) > 1
        assert (view.mover is view.me) == view.my_turn
        movers.add(view.mover.seat)
        view = view.after(view.rng.choice(view.moves))
        assert (view.me, view.me.seat, view.me in view.rivals) == (start.me, start.me.seat, False)
        assert all(getattr(rival, "objective", None) is getattr(rival, "years", None) is None for rival in view.rivals)
    assert movers == set(range(game.state.seats))
    assert (view.moves, view.mover, view.decision, shown(start)) == ((), None, None, before)
    assert not view.rivals or sum(map(view.win, (view.me, *view.rivals))) == pytest.approx(1)
    own_secrets = len(view.me.years) if hasattr(view.me, "years") else game.state.seats > 1
    assert len(re.findall(r"Objective \d|Year card: [A-Z]", str(view))) == own_secrets
    with pytest.raises(ValueError, match="your turn"):
        view.guess()


@pytest.mark.parametrize(("setup", "kind", "row"), [("dogpark-1", "offer", "field"), ("parks-2", "reserve", "parks")])
def test_the_card_that_a_move_turns_up_is_a_guess(setup, kind, row):
    game = Watched(setup)
    next(view for view in game.views() if view.moves[0].kind == kind)
    futures = {getattr(view.after(view.moves[0]), row) for view in (game.view(key=key) for key in range(20))}
    assert len(futures) > 10


def test_choosing_an_objective_tells_nothing_of_the_turn_order():
    game, seen = Watched("dogpark-4"), []
    hand = list(game.state.walkers[0].objectives)
    for seat in range(4):
        position = game.lookahead.copy(game.state)
        position.walkers[seat].objectives[:] = hand
        view = game.view(position)
        assert (
            game.state.mover,
            view.me.seat,
            view.me.first,
        ) == (seat, None, False)
        assert not re.search(r"\b[Ss]eat\b|First player", str(view))
        seen.append([shown(view := view.after(view.moves[0])) for _ in range(6)])
        game.apply(game.lookahead.moves(game.state).popitem()[1])
    assert seen == [seen[0]] * 4
    assert (game.view().me.seat, game.view().me.first) == (0, True)


@pytest.mark.parametrize("setup", ["dogpark-2", "parks-2"])
def test_nothing_in_a_view_can_be_changed(setup):
    view = next(Watched(setup).views())
    for owner, name in [(view, "me"), (view.me, "seat"), (view.moves[0], "kind"), (view.moves[0].card, "points")]:
        with pytest.raises(AttributeError):
            setattr(owner, name, 9)


@pytest.mark.parametrize("setup", ["dogpark-2", "parks-3"])
def test_the_manual_has_every_public_name_decision_and_kind_of_move(setup):
    manual = (PROJECT / "docs/reference/views.md").read_text(encoding="utf-8")
    game = Watched(setup)
    view = next(game.views())
    spot = view.trail[0] if hasattr(view, "trail") else view.spaces["t1"]
    owners = {"view": view, "player": view.me, "move": view.moves[0], type(spot).__name__.lower(): spot}
    names = {f"`{label}.{name}" for label, owner in owners.items() for name in public(owner)}
    names |= {f"`{kind.name.lower()}`" for kind in import_module(f"sim.games.{game.game.name}.model.moves").MoveKind}
    names |= {f"`{view.decision}`" for view in game.views()}
    assert [name for name in names if not re.search(rf"{name}(?!\w)", manual)] == []


# Dog Park


def test_dog_park_opens_with_the_rulebooks_setup():
    view = next(view for view in Watched("dogpark-2").views() if view.phase == "recruitment")
    me = view.me
    assert (view.round, view.auction, view.decision, view.deck, len(view.field)) == (1, 1, "offer", 163 - 3, 3)
    assert (me.reputation, me.resources) == (5, {"stick": 2, "ball": 2, "treat": 1, "toy": 1})
    assert (me.kennel, me.queue, me.place, len(view.auto_walkers), len(view.forecasts)) == ((), None, None, 1, 4)
    assert list(view.awards.values()) == [8, 7, 6, 4, 3, 2, 2]
    assert {(move.card, move.amount) for move in view.moves} == {(dog, n) for dog in view.field for n in range(1, 6)}

    sealed = view.after(view.moves[-1])
    assert (sealed.me.queue, sealed.me.offer, sealed.mover) == (view.field[2], 5, sealed.rivals[0])
    won = sealed.after(sealed.moves[-1])  # a tie goes to the front of the queue
    assert (won.me.kennel, won.me.reputation, won.me.breeds[view.field[2].breed]) == ((view.field[2],), 0, 1)


def test_a_rivals_queue_is_public_and_its_offer_is_not():
    view = next(view for view in Watched("dogpark-2").views() if view.rivals[0].queue)
    assert (view.rivals[0].queue in view.field, view.rivals[0].offer, view.rivals[0].objective) == (True, None, None)
    assert view.me.objective.points in (3, 7)


def test_a_dog_shows_its_columns_with_the_configs_changes():
    view = next(Watched("dogpark-4", edits={"dogs.australian-silky-terrier.toy": 3, "rules.rounds": 2}).views())
    dog = view.table("dogs")["australian-silky-terrier"]
    assert (dog.breed, dog.toy, dog.cost) == ("toy", 3, {"stick": 1, "ball": 1, "treat": 1, "toy": 3})
    assert (dog.ability.id, dog.ability.trigger, dog.ability.gives) == ("go_fetch", "treat", "stick")
    assert (view.rules.rounds, view.forecasts, view.table("objectives")["4"].need) == (2, (None, None), 3)


def test_dog_park_moves_do_what_they_name():
    checked = set()
    for view in Watched("dogpark-2").views():
        for move in view.moves:
            me, after = view.me, view.after(move)
            if move.kind == "walk" and after.me.place not in (None, "exit") and not view.spaces[move.place].occupied:
                gains = view.spaces[move.place].gains
                assert after.me.place == move.place
                assert all(after.me.resources[kind] >= held + gains.get(kind, 0) for kind, held in me.resources.items())
            elif move.kind == "swap":
                assert {*after.me.kennel} == {*me.kennel, move.card} - {move.old_card}
            elif move.kind == "replace":
                assert (move.card in view.scouted, move.old_card in view.field) == (True, True)
            elif move.kind == "place" and after.phase == "selection" and after.decision != "payment":
                assert (move.card in after.me.lead, after.me.walked[move.card]) == (True, me.walked[move.card] + 1)
            elif move.kind == "pay" and view.owed["payment"] > 1 and after.decision == "payment":
                assert after.me.resources[move.resource] == me.resources[move.resource] - 1
            elif move.kind == "leave" and after.phase == "walking":
                assert (move.card in view.leaving_bonuses, move.card in after.leaving_bonuses) == (True, False)
            else:
                continue
            checked.add(move.kind)
    assert checked == {"walk", "swap", "replace", "place", "pay", "leave"}


# PARKS


def test_parks_opens_with_the_rulebooks_setup():
    view = next(view for view in Watched("parks-3").views() if view.season)
    me, last = view.me, view.rivals[-1]
    assert (view.decision, view.place, len(view.parks), len(view.gear), view.gear_bonuses) == ("hike", None, 3, 3, 1)
    assert (me.hikers, me.first, me.camera, last.camera, me.campfire) == ((0, 0), True, False, True, True)
    assert (me.tokens["wildlife"], len(me.empty_canteens), len(me.years), last.year_count) == (1, 1, 1, 1)
    assert [place.hikers for place in view.trail] == [6, 0, 0, 0, 0, 0, 0, 0]
    assert [place.number for place in view.trail if place.tent] == [7 - 5, 7 - 3, 7 - 1]
    assert [place.number for place in view.trail if not place.site] == [0, 7]
    assert (view.decks["parks"], view.supply["photos"]) == (48 + 24 - 3, 28)
    assert all(campsite.name in str(view) and room >= 1 for campsite, room in view.campsites.items())


def test_a_price_counts_the_viewers_own_discounts_whoever_is_to_move():
    game = Watched("parks-2")
    next(view for view in game.views() if view.season)
    game.state.season_card = 0  # Growth gives no discount
    game.state.players[0].gear_totals.park_discount[0] = game.state.players[0].gear_totals.gear_discount = 1
    view = game.view()
    while view.my_turn:
        view = view.after(view.moves[0])
    acadia = view.table("parks")["acadia"]
    assert acadia.cost == {"forest": 2, "mountain": 0, "sun": 1, "water": 1, "any": 0}
    assert view.price(acadia) == {**acadia.cost, "forest": 1}
    assert view.price(view.table("gear")["journal-forest"])["sun"] == 3 - 1


def test_parks_moves_do_what_they_name():
    checked = set()
    for view in Watched("parks-3", edits={"rules.start_wildlife": 4, "rules.start_sun": 3}).views():
        for move in view.moves:
            me, after = view.me, view.after(move)
            if move.kind == "hike" and after.season == view.season:
                hikers = [*me.hikers, move.place.number]
                hikers.remove(move.start.number)
                assert after.me.hikers == tuple(sorted(hikers))
            elif move.kind == "reserve" and move.card:
                assert {*after.me.reserved} == {*me.reserved, move.card}
            elif move.kind == "visit" and move.card not in after.me.visited:
                assert after.paying_for is move.card
                assert sum(after.bill.values()) <= sum(view.price(move.card).values())
            elif move.kind == "exchange":
                assert str(move) == f"exchange 1 {move.token} for 1 {max(move.tokens, key=move.tokens.get)}"
            elif move.kind == "pay":
                assert (me.tokens[move.token] > 0, view.bill[move.icon] > 0) == (True, True)
            else:
                continue
            checked.add(move.kind)
    assert checked == {"hike", "reserve", "visit", "exchange", "pay"}


def test_year_cards_are_chosen_with_no_trail_campsite_or_turn_order_in_view():
    plan, seen = plan_for(["random"] * 3, "parks", variants=["nightfall"]), []
    game, lookahead = Playthrough(plan), Lookahead(plan.game, plan.tables)
    for _ in zip(range(3), game, strict=False):
        own = re.findall("Year card: (.*?) - ", game.describe())
        view = plan.game.view_type._of_mover(lookahead, lookahead.copy(game.state), 1, Random(1))
        assert [card.name for card in view.me.years] == own
        assert ([place.site for place in view.trail], dict(view.campsites)) == ([None, None], {})
        seen.append([(each.seat, each.first, each.camera, each.year_count) for each in (view.me, *view.rivals)])
        assert view.after(view.moves[0]).decision == "keep_year"
    assert seen == [[(None, False, False, 2)] * 3] * 3


def test_a_move_that_takes_another_space_shows_its_place_its_dog_and_the_row_with_the_price():
    views = (view for deal in range(20) for view in Watched("dogpark-3", deal).views())
    view = next(view for view in views if view.decision == "other_space")
    take, *_, stay = view.moves
    assert (take.kind, stay.kind) == ("take_space", "skip_ability")
    assert view.spaces[take.place].occupied
    assert take.card in view.me.lead
    assert (take.ability.id, take.ability.pay, take.ability.range) == ("globetrotter", "reputation", 3)
