"""Positions for the rule tests, built and played by name.

Unless a test says otherwise there are three players with 5 Reputation and no resources, Ann is first, no Forecast is
in force, the awards run in the order of AWARDS, and the Location Bonus card is number 6 of its deck: a Swap on t5, a
Stick on a4, a Ball on b4 and no Block. A position that is played through an auction needs two dogs in each player's
Kennel for every earlier round.
"""

from dataclasses import dataclass
from functools import cache
from itertools import count

from sim.core.components import Change, Components, Sheet
from sim.core.contract.engine import OVER, Moves
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.deck import gather, is_drawn, take_out
from sim.core.datatypes.streams import Stream, below
from sim.core.text.narrator import describe
from sim.games.dogpark.game import GAME
from sim.games.dogpark.model.kennel import add_to_kennel
from sim.games.dogpark.model.packed_tables import ENTRANCE, EXIT, NO_FORECAST
from sim.games.dogpark.model.state import NONE, Decision, State, Step, begin_step
from sim.games.dogpark.model.vocabulary import OBJECTIVE_DECKS, RESOURCES, HowAcquired
from sim.games.dogpark.rules import flow
from sim.games.dogpark.tables import in_play, rows
from tests.support import Scoreboard, machine_code

ANN, BEN, CAT = range(3)
SEED = 1
AWARDS = ("gundog", "hound", "pastoral", "terrier", "toy", "utility", "working")
FIELD = ("Pointer", "Borzoi", "Briard", "Doberman")  # a Gundog, a Hound, a Pastoral and a Working dog
QUIET_DOGS = ("Chinese Crested", "Great Swiss Mountain Dog", "Swedish Vallhund", "Portuguese Podengo")
ANY_RESOURCE = ["gain 1 Stick", "gain 1 Ball", "gain 1 Treat", "gain 1 Toy"]


@dataclass
class Seat:
    kennel: tuple
    lead: list | None
    walked: list
    reputation: int
    at: str
    objective: int
    resources: dict


def seat(*kennel, lead=None, walked=(), reputation=5, at="entrance", objective=3, **resources):
    """A Walker's things. A breed in place of a name stands for some dog of it that has no final scoring ability.

    `walked` gives the tokens of the dogs in `kennel`, in order. Dogs in `lead` come after those, with a token each.
    In Walking a player with no `lead` given walks a dog that does nothing there, and one with `lead=[]` sits out.
    """
    return Seat(kennel, lead, list(walked), reputation, at, objective, resources)


@cache
def _packed(players, variant, edits, solo_objective, abilities):
    variants, printed = (variant or "").split(), GAME.printed_tables
    changes = [Change(key, value, "variant") for name in variants for key, value in printed.variants[name].set.items()]
    changes += [Change(key, value, "test") for key, value in edits]
    sheets = [Sheet("abilities", [dict(row) for row in abilities], "test", adds=True)] if abilities else []
    components = Components(printed, players, changes, solo_objective, printed.sheets_of(variants) + sheets)
    return components, GAME.pack_tables(components)


@cache
def _log(_players):
    return GAME.log_type()


class Table(Scoreboard):
    """A game as dealt, up to its first decision."""

    game = GAME

    def __init__(self, players=3, *, variant=None, edits=None, solo_objective="all", deal=0, abilities=()):
        added = tuple(tuple((column, str(cell)) for column, cell in row.items()) for row in abilities)
        self.components, self.tables = _packed(players, variant, tuple((edits or {}).items()), solo_objective, added)
        self.dogs = [dog.name for dog in self.components.rows(rows.DogRow)]
        self.places = {name: place for place, name in enumerate(self.components.ids(rows.SpaceRow))}
        self.places |= {"entrance": ENTRANCE, "exit": EXIT}
        self.state = State()
        machine_code(GAME.set_up)(self.state, self.tables, SEED, deal)
        self.walkers = [WalkerView(self, number) for number in range(self.tables.walkers)]
        self.players, self.autos = self.walkers[:players], self.walkers[players:]
        self.ann, self.ben, self.cat = [*self.players, None, None][:3]

    def _legal(self):
        moves = Moves()
        machine_code(GAME.list_moves)(self.state, self.tables, moves)
        details = {move: GAME.detail(self.state, self.tables, move) for move in moves.items[: moves.count]}
        return {GAME.name_move(self.components, detail)[1]: move for move, detail in details.items()}

    @property
    def moves(self):
        return list(self._legal())

    def play(self, *moves):
        for move in moves:
            legal = self._legal()
            assert move in legal, f"{move!r} is not among {list(legal)}\n{self.describe()}"
            machine_code(GAME.apply)(self.state, self.tables, legal[move])
        return self

    def play_until(self, reached):
        """Make the first legal move, again and again."""
        while not reached(self):
            self.play(self.moves[0])
        return self

    def play_out(self):
        return self.play_until(lambda table: table.mover == OVER)

    def will_roll(self, *rolls):
        """Wind the die's stream to a point where these come next."""

        def rolls_them(counter):
            stream = Stream(counter)
            return all(self.tables.die[below(stream, self.tables.die_faces)] == roll for roll in rolls)

        self.state.die.counter = next(filter(rolls_them, count()))
        return self

    def leave_in_deck(self, *names):
        """Discard the rest of the deck."""
        for dog, name in enumerate(self.dogs):
            if name not in names:
                take_out(self.state.deck, dog)
        return self

    def resample(self, guess):
        machine_code(GAME.resample)(self.state, self.tables, Stream(guess))
        return self

    def describe(self):
        return describe(GAME, self.tables, self.state)

    @property
    def mover(self):
        return self.state.mover

    @property
    def round(self):
        return self.state.round + 1

    @property
    def step(self):
        return Step(self.state.step)

    @property
    def field(self):
        return [None if dog == NONE else self.dogs[dog] for dog in self.state.field[: self.tables.field_size]]

    @property
    def deck(self):
        return {name for dog, name in enumerate(self.dogs) if not is_drawn(self.state.deck, dog)}

    @property
    def forecasts(self):
        cards = in_play.forecasts(self.components)
        return [int(cards[card].id) for card in self.state.forecasts[: self.tables.rules.rounds] if card != NO_FORECAST]

    @property
    def location_cards(self):
        cards = list(in_play.location_cards(self.components))
        return [cards[card] for card in self.state.location_cards[: self.tables.rules.rounds]]

    def log(self, games=1):
        log = _log(len(self.players))
        log.game_count = log.card_count = 0
        for _ in range(games):
            machine_code(GAME.export)(self.state, self.tables, log)
        return GAME.flush_log(self.components, log)

    def column(self, name):
        """A column of the players' log, such as one line of the score pad."""
        return self.log()["players"][name].to_list()


class WalkerView:
    def __init__(self, table, number):
        self.table, self.record = table, table.state.walkers[number]

    @property
    def reputation(self):
        return self.record.reputation

    @property
    def holds(self):
        return {kind: held for kind, held in zip(RESOURCES, self.record.resources, strict=True) if held}

    @property
    def kennel(self):
        return [self.table.dogs[dog] for dog in self.record.dogs[: self.record.dog_count]]

    @property
    def lead(self):
        return [name for slot, name in enumerate(self.kennel) if has(self.record.lead, slot)]

    @property
    def walked(self):
        return dict(zip(self.kennel, self.record.walked, strict=False))

    @property
    def at(self):
        return next(name for name, place in self.table.places.items() if place == self.record.place)

    @property
    def objectives(self):
        """The Standard card dealt, then the Experienced one."""
        return [int(in_play.objectives(self.table.components)[card].id) for card in self.record.objectives]


def _position(seats, players=3, *, forecast=None, park=None, field=FIELD, awards=AWARDS, round_=1, first=ANN, **box):
    table = Table(players, **box)
    state, components = table.state, table.components
    state.round, state.first, state.ask = round_ - 1, first, Decision.NOTHING
    state.forecasts[:] = [NO_FORECAST] * len(state.forecasts)
    if forecast:
        state.forecasts[state.round] = [row.id for row in in_play.forecasts(components)].index(str(forecast))
    park = park or f"{in_play.setup(components).location_deck}-6"
    state.location_cards[state.round] = list(in_play.location_cards(components)).index(park)
    for rank, breed in enumerate(awards):
        state.award_rank[components.ids(rows.BreedRow).index(breed)] = rank
    gather(state.deck, len(table.dogs))
    for slot, name in enumerate(field[: table.tables.field_size]):
        state.field[slot] = _take_dog(table, name)
    for number in range(len(table.walkers)):
        _fill_seat(table, number, seats[number] if number < len(seats) else seat())
    return table


def _take_dog(table, name):
    if name in AWARDS:
        scorers = {row.id for row in table.components.rows(rows.AbilityRow) if row.when == "end"}
        deck, dogs = table.deck, table.components.rows(rows.DogRow)
        name = next(dog.name for dog in dogs if dog.breed == name and dog.ability not in scorers and dog.name in deck)
    dog = table.dogs.index(name)
    assert not is_drawn(table.state.deck, dog), f"{name} is on the table twice"
    take_out(table.state.deck, dog)
    return dog


def _add_dog(table, number, name, tokens=1, on_lead=True):
    walker = table.state.walkers[number]
    add_to_kennel(table.state, table.tables, number, walker.dog_count, _take_dog(table, name), HowAcquired.FREE, 0)
    walker.walked[walker.dog_count] = tokens
    walker.lead |= only(walker.dog_count) if on_lead else 0
    walker.dog_count += 1


def _fill_seat(table, number, things):
    walker = table.state.walkers[number]
    walker.place = table.places[things.at]
    for slot, name in enumerate(things.kennel):
        _add_dog(table, number, name, things.walked[slot] if slot < len(things.walked) else 0, on_lead=False)
    for name in things.lead or ():
        _add_dog(table, number, name)
    if number < len(table.players):
        assert set(things.resources) <= set(RESOURCES)
        walker.reputation = things.reputation
        walker.resources[:] = [things.resources.get(kind, 0) for kind in RESOURCES]
        for card, row in enumerate(in_play.objectives(table.components)):
            if row.id == str(things.objective):
                walker.kept = OBJECTIVE_DECKS.index(row.deck)
                walker.objectives[walker.kept] = card


def _start(table, step):
    begin_step(table.state, step)
    machine_code(flow.advance)(table.state, table.tables)
    return table


def round_start(*seats, **setting):
    return _start(_position(seats, **setting), Step.ROUND_START)


def recruitment(*seats, **setting):
    """The round's first auction. Seats are given from Ann's on; the Auto Walkers' follow the players'."""
    return _start(_position(seats, **setting), Step.OFFERS)


def selection(*seats, **setting):
    return _start(_position(seats, **setting), Step.SELECTION_GAINS)


def walking(*seats, **setting):
    """Walking, with the first player to move."""
    table = _position(seats, **setting)
    for number, walker in enumerate(table.walkers):
        if walker in table.players and (number >= len(seats) or seats[number].lead is None):
            _add_dog(table, number, QUIET_DOGS[number])
        if walker.lead or walker in table.autos:
            table.state.in_park |= only(number)
    return _start(table, Step.WALKING)


def home_time(*seats, **setting):
    """Home Time, played as far as its first decision or the next round's."""
    return _start(_position(seats, **setting), Step.HOME_TIME)


def game_end(*seats, **setting):
    table = _position(seats, round_=4, **setting)
    table.state.ask, table.state.mover = Decision.GAME_OVER, OVER
    return table
