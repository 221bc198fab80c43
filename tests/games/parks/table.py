"""Positions for the rule tests, built by card ids and played by the words of the moves.

Unless a test says otherwise there are three players with nothing at all, and every hiker is on the trailhead. Ann is
first and about to hike, and the last seat has the camera. The trail is all ten sites in the order of SITES, with no
weather and no tents. The Season is Rain with no water on the parks, which changes nothing. The face-up parks cost seven
tokens and the face-up gear three sun.

Within a turn, a move that is the only legal one makes itself. A hike never does.
"""

from dataclasses import dataclass
from functools import cache
from itertools import count

from sim.core.contract.engine import OVER, Moves, copy_position
from sim.core.datatypes.deck import Deck, draw, gather, is_drawn, take_out
from sim.core.text.narrator import describe
from sim.games.parks.game import GAME
from sim.games.parks.model.card_sets import add_card, members
from sim.games.parks.model.history import note_taken
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import Decision, Player, State, Step, TrailMap, has_tent
from sim.games.parks.model.totals import add_park_to_totals, update_gear_totals
from sim.games.parks.model.trail_map import map_trail, update_hiker_places
from sim.games.parks.model.vocabulary import NONE, TOKENS, CardType, HowAcquired
from sim.games.parks.tables import in_play, rows
from tests.support import Scoreboard, machine_code, plan_for, stream_for

ANN, BEN, CAT, DAN, EVE = range(5)
SEED = 1
SITES = ("forest", "mountain", "valley", "ocean", "vista", "waterfall", "wildlife", "lodge", "lookout", "river")
DEAR_PARKS = ("yellowstone", "virgin-islands", "gates-of-the-arctic", "yosemite-night")
DEAR_GEAR = ("journal-forest", "journal-mountain", "sunscreen-mountain", "rain-gear-mountain", "rain-gear-forest")
NIGHTFALL = ("nightfall",)
WILD_LOVE = ("nightfall", "wild-love")
ONLINE = ("nightfall", "online-readings")
NO_CARDS = (None, None, None)

AS_PRINTED = "pay with the matching tokens"
BLIND = "reserve the top park of the deck"
NO_FILL = "fill no canteen"


@dataclass
class Seat:
    at: tuple
    campfire: bool
    photos: int
    cards: dict
    tokens: dict


def seat(at=(), *, campfire=True, photos=0, canteens=(), full=(), gear=(), reserved=(), visited=(), years=(), **tokens):
    """A player's things. `at` is a place or two: a site's id, or "end". Any other hiker is on the trailhead."""
    assert set(tokens) <= set(TOKENS)
    cards = {"empty_canteens": canteens, "full_canteens": full, "gear": gear}
    cards |= {"reserved": reserved, "visited": visited, "years": years}
    return Seat((at,) if isinstance(at, str) else at, campfire, photos, cards, tokens)


def home(**things):
    """A player with both hikers at the trail end."""
    return seat(("end", "end"), **things)


@cache
def _packed(players, variants, edits):
    plan = plan_for(["random"] * players, "parks", dict(edits), variants=list(variants))
    decks = {
        kind: getattr(in_play, kind)(plan.components) for kind in ("parks", "gear", "canteens", "years", "seasons")
    }
    return plan.components, plan.tables, {kind: [row.id for row in deck] for kind, deck in decks.items()}


def _counts(tokens):
    return {token: held for token, held in zip(TOKENS, tokens, strict=True) if held}


class Table(Scoreboard):
    """A game as dealt, up to its first decision."""

    game = GAME

    def __init__(self, players=3, *, variants=(), edits=None, deal=0):
        self.components, tables, self.ids = _packed(players, tuple(variants), tuple((edits or {}).items()))
        self.tables, self.state = PackedTables.from_buffer_copy(tables), State()
        vars(self.tables).update(vars(tables))
        self.story = []
        """Every move made, the forced ones too."""
        machine_code(GAME.set_up)(self.state, self.tables, SEED, deal)
        self.players = [PlayerView(self, number) for number in range(players)]
        self.ann, self.ben, self.cat = [*self.players, None][:3]

    def _legal(self):
        moves = Moves()
        if self.mover != OVER:
            machine_code(GAME.list_moves)(self.state, self.tables, moves)
        details = {move: GAME.detail(self.state, self.tables, move) for move in moves.items[: moves.count]}
        legal = {GAME.name_move(self.components, detail)[1]: move for move, detail in details.items()}
        assert len(legal) == moves.count, "two moves have the same words"
        return legal

    def _make(self, words, move):
        machine_code(GAME.apply)(self.state, self.tables, move)
        self.story.append(words)
        self.check()

    def check(self):
        machine_code(GAME.check)(self.state, self.tables)
        return self

    @property
    def moves(self):
        return list(self._legal())

    def options(self, verb):
        """What follows these words in the legal moves that start with them, as a set."""
        return {move.removeprefix(f"{verb} ") for move in self.moves if move.startswith(f"{verb} ")}

    def step(self, words):
        """Make one move, and none that it forces."""
        legal = self._legal()
        assert words in legal, f"{words!r} is not among {list(legal)}\n{self.describe()}"
        self._make(words, legal[words])
        return self

    def play(self, *moves):
        for words in moves:
            self.step(words)
            while self.state.ask != Decision.HIKE and len(legal := self._legal()) == 1:
                self._make(*legal.popitem())
        return self

    def _hike_words(self, to, start):
        def name(place):
            ends = {"trailhead": "the trailhead", "end": "the trail end"}
            return ends.get(place) or f"{place.title()} ({self.places.index(place)})"

        return f"hike from {name(start)} to {name(to)}"

    def hike(self, to, *then, start="trailhead"):
        return self.play(self._hike_words(to, start), *then)

    def stops(self, start="trailhead"):
        """Where the mover's hiker on this place can go."""
        moves = self.moves
        return [place for place in self.places if self._hike_words(place, start) in moves]

    def play_until(self, reached):
        """Make the last legal move, again and again: hike to the trail end, reserve blind, decline all else."""
        while not reached(self):
            self.play(self.moves[-1])
        return self

    def begin(self):
        """Play past the choice of Year cards."""
        return self.play_until(lambda table: table.season > 0)

    def next_season(self):
        season = self.season
        return self.play_until(lambda table: table.season > season or table.mover == OVER)

    def play_out(self):
        return self.play_until(lambda table: table.mover == OVER)

    def _deck(self, kind):
        state = self.state
        decks = {"parks": state.park_deck, "canteens": state.canteen_deck, "seasons": state.season_deck}
        return (decks | {"gear": state.gear_pile.deck, "years": state.year_pile.deck})[kind]

    def will_draw(self, kind, *ids):
        """Wind a deck's stream to a point where these come next. More than two cards would be slow."""
        deck = self._deck(kind)
        assert set(ids) <= set(self.deck(kind))

        def draws_them(counter):
            trial = Deck.from_buffer_copy(deck)
            trial.stream.counter = counter
            return all(self.ids[kind][draw(trial)] == card for card in ids)

        deck.stream.counter = next(filter(draws_them, count()))
        return self

    def deck(self, kind):
        """The cards that have never been drawn."""
        deck = self._deck(kind)
        return [card for number, card in enumerate(self.ids[kind]) if not is_drawn(deck, number)]

    def under(self, kind):
        """The cards put under the gear or the Year deck, from the top down."""
        pile = {"gear": self.state.gear_pile, "years": self.state.year_pile}[kind]
        return [self.ids[kind][card] for card in pile.under[: pile.under_count]]

    def copy(self):
        other = object.__new__(Table)
        other.__dict__ |= self.__dict__ | {"state": State(), "story": list(self.story)}
        copy_position(other.state, self.state)
        other.players = [PlayerView(other, number) for number in range(len(self.players))]
        other.ann, other.ben, other.cat = [*other.players, None][:3]
        return other

    def resampled(self, guess):
        other = self.copy()
        machine_code(GAME.resample)(other.state, other.tables, stream_for(guess))
        return other.check()

    def describe(self):
        return describe(GAME, self.tables, self.state)

    @property
    def mover(self):
        return self.state.mover

    @property
    def asks(self):
        """The kind of decision: "hike" once a turn is over."""
        return Decision(self.state.ask).name.lower()

    @property
    def season(self):
        return self.state.season

    @property
    def season_card(self):
        return self.ids["seasons"][self.state.season_card]

    @property
    def first(self):
        return self.state.first

    @property
    def camera(self):
        return self.state.camera

    @property
    def supply(self):
        return dict(zip(TOKENS, self.state.supply.tokens, strict=True)) | {"photos": self.state.photos_left}

    @property
    def _spots(self):
        return self.state.trail[1 : self.state.trail_end]

    @property
    def sites(self):
        ids = self.components.ids(rows.SiteRow)
        return [ids[spot.site] for spot in self._spots]

    @property
    def places(self):
        return ["trailhead", *self.sites, "end"]

    @property
    def weather(self):
        """A token or None for each site, from the left."""
        return [None if spot.weather == NONE else TOKENS[spot.weather] for spot in self._spots]

    @property
    def tents(self):
        """The numbers of their sites, from 1."""
        return [place for place in range(1, self.state.trail_end) if has_tent(self.state, place)]

    @property
    def tiles(self):
        names = list(in_play.tiles(self.components))
        return [names[tile] for tile in self.state.tiles[: self.tables.tiles_in_play]]

    @property
    def parks(self):
        return self._named("parks", self.state.parks_shown[: self.tables.rules.parks_shown])

    @property
    def park_tokens(self):
        return self.state.park_tokens[: self.tables.rules.parks_shown]

    @property
    def gear(self):
        return self._named("gear", self.state.gear_shown[: self.tables.rules.gear_shown])

    def _named(self, kind, cards):
        return [None if card == NONE else self.ids[kind][card] for card in cards]


# Each set of cards that a player has: the deck that it comes from, and its kind in the history.
CARD_SETS = {
    "empty_canteens": ("canteens", CardType.CANTEEN),
    "full_canteens": ("canteens", CardType.CANTEEN),
    "gear": ("gear", CardType.GEAR),
    "reserved": ("parks", CardType.RESERVED),
    "visited": ("parks", CardType.PARK),
    "years": ("years", CardType.YEAR),
}


def _card_set(field):
    """Ids, in the order of their table."""
    return property(lambda view: view.table._named(CARD_SETS[field][0], members(getattr(view.record, field))))


class PlayerView:
    canteens, full = _card_set("empty_canteens"), _card_set("full_canteens")
    gear, years = _card_set("gear"), _card_set("years")
    reserved, visited = _card_set("reserved"), _card_set("visited")

    def __init__(self, table, number):
        self.table, self.record = table, table.state.players[number]

    @property
    def holds(self):
        return _counts(self.record.tokens)

    @property
    def photos(self):
        return self.record.photos

    @property
    def campfire(self):
        return bool(self.record.campfire)

    @property
    def at(self):
        """The hikers' places, from the left."""
        return [self.table.places[place] for place in sorted(self.record.hikers[: self.table.tables.rules.hikers])]


def _take(table, kind, card):
    deck = table._deck(kind)
    free = [number for number, other in enumerate(table.ids[kind]) if other == card and not is_drawn(deck, number)]
    assert free, f"no {card} is left among the {kind}"
    take_out(deck, free[0])
    return free[0]


def _give(table, number, field, ids):
    state, player, (deck, kind) = table.state, table.state.players[number], CARD_SETS[field]
    state.mover = number
    for card in [_take(table, deck, card) for card in ids]:
        add_card(getattr(player, field), card)
        note_taken(state, kind, card, HowAcquired.DEALT, NONE)
        if field == "visited":
            add_park_to_totals(player.park_totals, table.tables.parks[card])
        elif field == "years":
            add_card(player.known_years, card)
    if field == "gear":
        update_gear_totals(player, table.tables)


def _fill_seat(table, number, things):
    state = table.state
    state.players[number] = Player()
    player = state.players[number]
    player.campfire, player.photos = things.campfire, things.photos
    player.tokens[:] = [things.tokens.get(token, 0) for token in TOKENS]
    for hiker in range(table.tables.rules.hikers):
        place = table.places.index(things.at[hiker]) if hiker < len(things.at) else 0
        player.hikers[hiker] = place
        player.hikers_out += place < state.trail_end
        state.trail[place].hikers += 1
    state.hikers_out += player.hikers_out
    update_hiker_places(state, table.tables, player)
    for field, ids in things.cards.items():
        _give(table, number, field, ids)


def _lay_trail(table, sites, weather, tents):
    state, ids = table.state, table.components.ids(rows.SiteRow)
    assert {*weather, *tents} <= set(sites)
    state.trail_end, state.hikers_out = len(sites) + 1, 0
    state.tents = sum(1 << place for place, site in enumerate(sites, 1) if site in tents)
    for place, site in enumerate([None, *sites, None]):
        spot = state.trail[place]
        spot.site, spot.hikers = ids.index(site) if site else 0, 0
        spot.weather = TOKENS.index(weather[site]) if site in weather else NONE


def _show(table, kind, slots, size, cards, dear, keep):
    named = [NONE if card is None else _take(table, kind, card) for card in cards]
    deck = table.deck(kind)
    spare = [card for card in dict.fromkeys([*dear, *deck]) if card in deck and card not in keep]
    for slot in range(size):
        slots[slot] = named[slot] if slot < len(named) else _take(table, kind, spare.pop(0))


def _count_supply(table, left):
    """The supply is the box less all that is out. Where a test wants less there, the box is made smaller."""
    state, tables, players = table.state, table.tables, table.players
    assert set(left) <= {*TOKENS, "photos"}
    on_parks = TOKENS[tables.seasons[state.season_card].token]
    for index, token in enumerate(TOKENS):
        out = sum(player.holds.get(token, 0) for player in players) + table.weather.count(token)
        out += sum(len(player.full) for player in players) if token == "water" else 0
        out += sum(table.park_tokens) if token == on_parks else 0
        state.supply.tokens[index] = left.get(token, tables.supply[index] - out)
        tables.supply[index] = state.supply.tokens[index] + out
    photos = sum(player.photos for player in players)
    state.photos_left = left.get("photos", tables.rules.supply_photos - photos)
    tables.rules.supply_photos = state.photos_left + photos


def trail(
    *seats,
    players=3,
    sites=SITES,
    weather=None,
    tents=(),
    tiles=(),
    season="rain",
    number=1,
    parks=(),
    park_tokens=(),
    gear=(),
    supply=None,
    decks=None,
    mover=ANN,
    first=ANN,
    camera=None,
    **box,
):
    """The start of a turn in the season of this `number`. Seats are given from Ann's on.

    `parks` and `gear` fill the first face-up slots, with None for an empty one. `tiles` are the campsites beside the
    board. `supply` says how many tokens or photos are left. `decks` gives all that is left in some decks, and the last
    seat holds their other cards.
    """
    table, decks = Table(players, **box), decks or {}
    state, rules = table.state, table.tables.rules
    state.history.count = 0
    for kind, ids in table.ids.items():
        gather(table._deck(kind), len(ids))
    state.season, state.season_card = number, _take(table, "seasons", season)
    _lay_trail(table, sites, weather or {}, tents)
    for index in range(players):
        _fill_seat(table, index, seats[index] if index < len(seats) else seat())
    state.map = TrailMap()
    map_trail(state, table.tables, state.map)
    _show(table, "parks", state.parks_shown, rules.parks_shown, parks, DEAR_PARKS, decks.get("parks", ()))
    _show(table, "gear", state.gear_shown, rules.gear_shown, gear, DEAR_GEAR, decks.get("gear", ()))
    state.park_tokens[: len(park_tokens)] = park_tokens
    for kind, left in decks.items():
        rest = table.deck(kind)
        for card in left:
            rest.remove(card)
        _give(table, players - 1, {"parks": "reserved", "canteens": "empty_canteens"}.get(kind, kind), rest)
    if table.tables.tiles_in_play:
        table.tables.tiles_in_play = 1 + len(tiles)
        state.tiles[: 1 + len(tiles)] = [list(in_play.tiles(table.components)).index(t) for t in ("board", *tiles)]
    _count_supply(table, supply or {})
    state.first, state.camera = first, players - 1 if camera is None else camera
    state.mover, state.step, state.ask = mover, Step.HIKE, Decision.HIKE
    return table.check()


def night(*seats, **setting):
    """The same with Nightfall."""
    return trail(*seats, **{"variants": NIGHTFALL} | setting)


def campsite(tile, *seats, **setting):
    """Nightfall with a tent on the Forest, and this one tile beside the board."""
    return night(*seats, **{"tents": ["forest"], "tiles": [] if tile == "board" else [tile]} | setting)


def game_end(*seats, **setting):
    table = trail(*seats, number=4, **setting)
    table.state.ask, table.state.mover = Decision.GAME_OVER, OVER
    return table
