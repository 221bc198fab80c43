"""Finds a designer's game class, and checks that it has what the contract requires."""

import inspect
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim.core.components.validation import as_name
from sim.core.contract.engine import MAX_SEATS
from sim.core.errors import InputError, unknown
from sim.run.games import GAMES
from strategies.catalog import FILE, MODULE
from strategies.plugins.data_files import watching
from strategies.plugins.faults import PluginError, guard_user_code
from strategies.plugins.loading import Origin
from strategies.plugins.plugin import UserClass
from strategies.plugins.spec import parse_file, parse_module

ENTRY_POINTS = "parkbench.games"
REQUIRED = {"__init__": "players, tables, rng", "moves": "", "apply": "move", "scores": ""}
OPTIONAL = {
    "resample": "seat, rng",
    "rate": "move",
    "put_card": "seat, card",
    "tiebreaks": "",
    "score_parts": "",
    "cards_taken": "",
    "describe": "seat",
    "copy": "",
}
"""These give the parameters of each method of the contract."""


@dataclass(frozen=True)
class GameCode:
    """Says where a game's class is, and holds the source of its file. Nothing is run until it is loaded."""

    origin: Origin
    class_name: str

    @property
    def name(self) -> str:
        """The game's name in a run, which has no folder in it."""
        return f"{Path(self.origin.name).name}:{self.class_name}"

    @property
    def content(self) -> object:
        """A value that is equal for the same code, wherever its file lies and whatever that is called."""
        origin = self.origin
        return self.class_name, origin.source or origin.name, origin.local_modules


def find_code(text: str, folders: Sequence[Path]) -> GameCode:
    """Return the game that a config names by its file, its module or its entry point."""
    from importlib.metadata import entry_points  # slow to import

    installed = {as_name(entry.name): entry.value for entry in entry_points(group=ENTRY_POINTS)}
    if found := FILE.fullmatch(text):
        spec = parse_file(found["file"], found["name"], found["parameters"] or "", folders)
    elif found := MODULE.fullmatch(installed.get(text, text)):
        spec = parse_module(found["module"], found["name"], found["parameters"] or "", folders)
    else:
        problem = unknown("game", text, [*GAMES, *map(str, installed)])
        raise InputError(f'{problem} Name one of your own as in "my_game.py:MyGame".')
    if spec.parameters:
        raise InputError("a game takes no parameters. Put its numbers in a sheet, under [components].")
    return GameCode(spec.origin, spec.class_name)


def signature_of(method: str) -> str:
    """Return the line that starts one of the contract's methods."""
    return f"def {method}({', '.join(filter(None, ['self', (REQUIRED | OPTIONAL)[method]]))})"


class GameClass(UserClass):
    """A designer's game class. Making this runs their file, and raises InputError if the class breaks the contract."""

    known_by, example = "moves", "my_game.py:MyGame"

    def __init__(self, code: GameCode) -> None:
        try:
            with guard_user_code(), watching(code.origin):
                super().__init__(code.origin, code.class_name)
            self.methods = {name for name in REQUIRED | OPTIONAL if callable(getattr(self.type, name, None))}
            self._check_methods()
            self.player_counts = self._player_counts()
        except PluginError as error:
            raise InputError(str(error)) from None
        self.title = str(getattr(self.type, "title", "") or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", code.class_name))

    def place_of(self, method: str = "") -> str:
        """Return the file and the first line of a method, or else of the class."""
        return self._place_of(getattr(self.type, method, None))

    def lacks(self, method: str) -> str:
        """Return words that follow "needs", and name an optional method that the class does not have."""
        return f"the method `{method}`, which {self.name} does not have. Add it: {signature_of(method)}"

    def names_in(self, attribute: str) -> list[str]:
        """Return the names that a class attribute lists."""
        names = getattr(self.type, attribute, ())
        return list(map(str, names if isinstance(names, list | tuple | set) else [names]))

    def _check_methods(self) -> None:
        for name, parameters in (REQUIRED | OPTIONAL).items():
            if name in REQUIRED and (name not in self.methods or getattr(self.type, name) is object.__init__):
                raise PluginError(self.place_of(), f"{self.name} has no method `{name}`. Add it: {signature_of(name)}")
            try:
                with suppress(ValueError, AttributeError):  # compiled code may have no signature to read
                    if name in self.methods and inspect.isfunction(inspect.getattr_static(self.type, name)):
                        inspect.signature(getattr(self.type, name)).bind("self", *re.findall(r"\w+", parameters))
            except TypeError:
                cure = "" if name in REQUIRED else " If it is for something else, give it another name."
                raise PluginError(self.place_of(name), f"write this method as `{signature_of(name)}`.{cure}") from None
        if "resample" not in self.methods and getattr(self.type, "secrets", True):
            raise PluginError(
                self.place_of(),
                f"{self.name} does not say what is hidden, so a search could cheat. Add `{signature_of('resample')}`, "
                "which deals again all that this seat cannot see. If nothing is hidden, add `secrets = False`.",
            )

    def _player_counts(self) -> list[int]:
        given: Any = getattr(self.type, "players", None)
        counts = list(given) if isinstance(given, list | tuple | range | set) else [given]
        if not all(type(count) is int for count in counts) or not counts:
            problem = f"{self.name} must list the table sizes that it takes. Add a line such as `players = [2, 3, 4]`."
            raise PluginError(self.place_of(), problem)
        if not (playable := sorted({count for count in counts if 2 <= count <= MAX_SEATS})):
            problem = f"a game of your own is played by 2 to {MAX_SEATS} players. List such a number in `players`."
            raise PluginError(self.place_of(), problem)
        return playable
