"""Plays a custom game at random, and looks for the mistakes that would spoil its results in silence."""

import pickle
import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random

import numpy as np

from sim.core.contract.engine import OVER, Result
from sim.core.datatypes.records import Record
from sim.core.errors import InputError
from sim.run.custom.engine import Setup
from sim.run.custom.position import UNHASHABLE, CustomPosition, text_of
from sim.run.custom.snapshot import OtherGeneratorError, line_that_changes, snapshot
from strategies.plugins.faults import PluginError, guard_user_code

BRIEF_GAMES, FULL_GAMES = 3, 200
EXAMINED_GAMES = 10
"""The first so many games are examined. The others are only played, which finds the rarer exceptions."""
POSITIONS = 40
"""About so many of a game's positions are examined. The rest are only played through."""
MOVES_ON_A_COPY = 6
MOVES_SHOWN = 30
LONG_GAME = 1000
"""A game is examined only this far. Once a fault has taken longer to show, no more games are played to the end."""


def check_game(tables: Record, seed: int, count: int) -> bool:
    """Raise InputError for the fault that shows soonest in so many games. Return whether resampling did anything."""
    games = [CheckedGame(vars(tables)["setup"], seed, deal) for deal in range(count)]
    faults = []
    with guard_user_code():
        for attempt, tried in ((CheckedGame.examine, games[:EXAMINED_GAMES]), (CheckedGame.play, games)):
            for game in tried:
                try:
                    attempt(game)
                except PluginError as error:  # one in a real game is easier to follow than one in a copy
                    faults.append(((game.is_on_a_copy, len(game.history)), f"{error}\n{game.story()}"))
                    if len(game.history) > LONG_GAME:
                        break
    if faults:
        raise InputError(min(faults, key=lambda fault: fault[0])[1])
    return any(game.resamples for game in games)


class CheckedGame:
    """One deal, which is played with the same random choices each time."""

    def __init__(self, setup: Setup, seed: int, deal: int) -> None:
        self.setup, self.seed, self.deal, self.rules = setup, seed, deal, setup.rules
        self.history: list[tuple[int, object]] = []
        self.resamples = self.is_on_a_copy = False

    def story(self) -> str:
        """Return the game as far as it has been played, in words."""
        start = f"It shows with {self.setup.players} players and seed {self.seed}, in deal {self.deal}"
        if not self.history:
            return f"{start}, before any move."
        moves = [f"\n  {n}. seat {seat}: {text_of(move)}" for n, (seat, move) in enumerate(self.history, start=1)]
        if len(moves) > MOVES_SHOWN:
            moves[MOVES_SHOWN // 2 : -MOVES_SHOWN // 2] = ["\n  ..."]
        return f"{start}, after these moves:{''.join(moves)}"

    def play(self) -> None:
        """Play the deal once, and score it."""
        *_, last = self._positions()
        last.score(Result())
        last.score_parts()
        last.cards_taken()

    def examine(self) -> None:
        """Play the deal twice plainly and once with experiments, and raise PluginError at the first fault."""
        shared_luck = _shared_generators()
        course: list[object] = []
        with suppress(PluginError):  # `play` reports it, unless its cause is found here first
            course.extend(map(_outline, islice(self._positions(), LONG_GAME)))
        if _shared_generators() != shared_luck:
            self._find_shared_luck()
        step = max(1, len(course) // POSITIONS) | 1  # an odd step does not keep to one of two seats
        for is_examined in (False, True):
            for before, position in zip(course, self._positions(), strict=False):
                if _outline(position) != before:
                    raise self._other_course(position, is_examined)
                if is_examined and (position.made % step == 0 or position.mover == OVER):
                    try:
                        self._examine_position(position)
                    except OtherGeneratorError:
                        cure = "Keep the `rng` that the game is given, and take all luck from that."
                        raise position.fault(
                            "__init__", f"the game has a random generator of its own. {cure}"
                        ) from None

    def _positions(self) -> Iterator[CustomPosition]:
        """Play the deal from its start, and yield the game in each position."""
        self.history, self.is_on_a_copy, choices = [], False, Random(self.deal)
        yield (position := self.setup.start(self.seed, self.deal))
        while position.mover != OVER:
            self.history.append((position.mover, choices.choice(position.moves)))
            position.apply(self.history[-1][1])
            yield position

    def _find_shared_luck(self) -> None:
        positions = self._positions()
        for _ in range(len(self.history) + 1):
            if place := line_that_changes(_shared_generators, lambda: next(positions, None), self._file):
                problem = "this takes luck from outside `rng`, so no game could be played again."
                raise PluginError(
                    place, f"{problem} Keep `rng` as self.rng, and use that, as in self.rng.shuffle(deck)."
                )

    def _other_course(self, position: CustomPosition, was_copied: bool) -> PluginError:
        if was_copied:
            problem = "the game goes otherwise once a copy of it has been played, so they share some state."
            return position.fault("copy", f"{problem} Keep all that changes on `self`, and in no global.")
        return position.fault(
            "apply" if position.made else "__init__",
            "the same deal and moves gave another game. Take all luck from `rng`, and keep all that changes on "
            "`self`: a global or a class attribute lasts from game to game.",
        )

    @property
    def _file(self) -> str:
        return self.rules.place_of().rpartition(", line ")[0]

    def _examine_position(self, position: CustomPosition) -> None:
        readers: dict[str, Callable[[CustomPosition], object]] = {
            "scores": lambda each: each.score(Result()),
            "score_parts": CustomPosition.score_parts,
            "cards_taken": CustomPosition.cards_taken,
            "describe": lambda each: each.describe(max(0, each.mover)),
        }
        if position.mover != OVER:
            readers |= {"moves": lambda each: each.call("moves"), "rate": CustomPosition.ratings}
            self._check_moves(position)
        for method in sorted(readers.keys() & self.rules.methods):
            problem = f"`{method}` changes the game, or draws from `rng`. Only `apply` may do that."
            self._check_unchanged(position, lambda method=method: readers[method](position), method, problem)  # type: ignore[misc]
        if position.mover != OVER:
            problem = (
                "playing on a copy changes the game that it was copied from. Copy every list, dict and object that "
                "changes, and keep none of them as an attribute of the class."
            )
            self._check_unchanged(position, lambda: self._play_on_a_copy(position), "copy", problem)

    def _check_moves(self, position: CustomPosition) -> None:
        try:
            listed = Counter(position.moves)
        except TypeError:
            raise position.fault("moves", UNHASHABLE) from None
        if Counter(position.copy().call("moves")) != listed:
            self._check_unchanged(position, lambda: position.call("moves"), "moves", "`moves` changes the game.")
            cure = "Make a move of text, numbers, rows and tuples, or of a frozen dataclass, and copy all of the state."
            raise position.fault("moves", f"a copy of the game has other moves than the game itself. {cure}")

    def _check_unchanged(self, game: CustomPosition, action: Callable[[], object], method: str, problem: str) -> None:
        def state() -> object:
            return snapshot(game.game, game.rng)

        before = state()
        action()
        if state() != before:
            place = ""
            with suppress(PluginError):  # the state may be spoilt by now
                place = line_that_changes(state, action, self._file)
            raise game.fault(method, problem, place)

    def _play_on_a_copy(self, position: CustomPosition) -> None:
        copy, choices = position.copy(), Random(position.made)
        if "resample" in self.rules.methods:
            self._check_resample(position, copy, choices.getrandbits(32))
        self.is_on_a_copy = True
        if "put_card" in self.rules.methods and not position.made and (decks := [*filter(None, self.setup.cards)]):
            copy.put_card(self.deal % position.seats, Random(self.deal).choice(decks[self.deal % len(decks)]))
        for _ in range(MOVES_ON_A_COPY):
            if copy.mover != OVER:
                if "rate" in self.rules.methods:
                    copy.ratings()
                copy.apply(choices.choice(copy.moves))
        self.is_on_a_copy = False

    def _check_resample(self, position: CustomPosition, copy: CustomPosition, key: int) -> None:
        before = snapshot(copy.game, copy.rng)[0]  # type: ignore[index]
        copy.resample(key)
        self.resamples |= snapshot(copy.game, copy.rng)[0] != before  # type: ignore[index]
        if copy.game.mover != position.mover or Counter(copy.call("moves")) != Counter(position.moves):
            problem = f"`resample` changes the moves of seat {position.mover}, who is to move."
            raise position.fault("resample", f"{problem} Leave all that this seat can see as it is.")
        if "rate" in self.rules.methods and not np.allclose(copy.ratings(), position.ratings()):
            problem = "`rate` gives other ratings once the secrets are dealt again, so the heuristic would cheat."
            raise position.fault("rate", f"{problem} Rate a move only by what the mover can see.")


def _outline(position: CustomPosition) -> object:
    """Return what must be the same whenever a deal is played with the same choices."""
    return position.mover, len(position.moves), position.scores(), hash(position.rng.getstate()), _texts(position)


def _texts(position: CustomPosition) -> list[str]:
    """Return the moves in words, leaving out any whose text is an address in memory."""
    return [text for text in map(text_of, position.moves) if " at 0x" not in text]


def _shared_generators() -> object:
    return random.getstate(), pickle.dumps(np.random.get_state())
