"""Finds, checks and calls a user's strategy class."""

import inspect
import reprlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import ModuleType
from typing import Any, TypeVar

from sim.core.errors import unknown
from sim.core.view.base import Move, View
from strategies.plugins.faults import PluginError, fault_of, is_ctrl_c
from strategies.plugins.loading import Origin, load_module

CHOOSE = "def choose(self, view, moves)"

T = TypeVar("T")


class UserClass:
    """A class in a user's file or module: a strategy or a game. Making this imports it, or raises `PluginError`."""

    known_by, example = "choose", "my_bot.py:Greedy"
    """Such a class has this method, and is named like this."""

    def __init__(self, origin: Origin, name: str) -> None:
        self.origin, self.name = origin, name
        module = self._import()
        self._file = getattr(module, "__file__", None) or origin.name
        self.type = self._find_class(module)

    def _import(self) -> ModuleType:
        name = self.origin.name
        try:
            return load_module(self.origin)
        except BaseException as error:
            if is_ctrl_c(error):
                raise
            if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
                cure = f'Install it, or name a file as in "{self.example}".'
                raise PluginError(name, f'there is no module "{error.name}". {cure}') from None
            raise fault_of(error, self.origin, "importing it", name) from None

    def _find_class(self, module: ModuleType) -> Any:
        found: Any = module
        for name in self.name.split("."):
            found = getattr(found, name, None)
        if not callable(found):
            classes = [
                name for name, value in vars(module).items() if inspect.isclass(value) and hasattr(value, self.known_by)
            ]
            problem = unknown("class", self.name, classes) if classes else f'there is no class "{self.name}". Add it.'
            raise PluginError(self._file, problem)
        return found

    def _place_of(self, method: Any) -> str:
        """Return the file and first line of a method, or failing that of the class."""
        for code in (method, self.type):
            with suppress(TypeError, OSError, SyntaxError):
                return f"{inspect.getfile(inspect.unwrap(code))}, line {inspect.getsourcelines(code)[1]}"
        return self._file


class Plugin(UserClass):
    """A user's strategy class. Whatever it does wrong becomes a `PluginError`."""

    def __init__(self, origin: Origin, name: str, parameters: Mapping[str, object]) -> None:
        super().__init__(origin, name)
        self._parameters = parameters
        self._check_parameters()

    @property
    def place(self) -> str:
        """The file and line at which `choose` starts."""
        return self._place_of(getattr(self.type, "choose", None))

    def create(self) -> Any:
        """Return a new instance of the class, after checking that it can choose."""
        player = self._run(lambda: self.type(**self._parameters), f"making a {self.name}")
        choose = self._run(lambda: getattr(player, "choose", None), self.name)
        if not callable(choose):
            raise PluginError(self.place, f"{self.name} has no method `choose`. Give it one: {CHOOSE}")
        try:
            with suppress(ValueError):  # compiled code may have no signature to read
                inspect.signature(choose).bind("view", "moves")
        except TypeError:
            raise PluginError(self.place, f"`choose` must take the view and the moves. Write: {CHOOSE}") from None
        return player

    def choose(self, player: Any, view: View) -> int:
        """Ask an instance for its move, and return the engine's number for it."""
        moves = list(view.moves)
        move = self._run(lambda: player.choose(view, moves), self.name)
        code = view._code_of(move)
        if code is None:
            what = f'"{move}", a move of another decision' if isinstance(move, Move) else reprlib.repr(move)
            raise PluginError(self.place, f"{self.name}.choose returned {what}. It must return one of `moves`.")
        return code

    def _run(self, code: Callable[[], T], who: str) -> T:
        try:
            return code()
        except BaseException as error:
            if is_ctrl_c(error) or isinstance(error, PluginError):  # a custom game may fail in a look ahead
                raise
            raise fault_of(error, self.origin, who, self.place) from None

    def _check_parameters(self) -> None:
        try:
            signature = inspect.signature(self.type)
        except (TypeError, ValueError):  # making one will show any fault
            return
        try:
            signature.bind(**self._parameters)
        except TypeError as error:
            taken = signature.parameters.values()
            names = [one.name for one in taken if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY)]
            strange = (
                [] if any(one.kind == one.VAR_KEYWORD for one in taken) else sorted({*self._parameters} - {*names})
            )
            problem = (
                f'{self.name} is {error}. Add it after the class, as in "{self.name}:{(names or ["depth"])[0]}=2".'
            )
            if strange:
                problem = unknown(f"parameter of {self.name}", strange[0], names)
            raise PluginError(self._place_of(self.type.__init__), problem) from None
