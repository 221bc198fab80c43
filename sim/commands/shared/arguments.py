"""Checks the Python values that a command is called with. Each may also be text, as on the command line."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from inspect import signature
from os import PathLike, fspath
from typing import ParamSpec, TypeVar

from sim.core.components.toml_file import toml_value
from sim.core.components.validation import as_written
from sim.core.errors import InputError

File = str | PathLike[str]
Assignments = Mapping[str, object] | Iterable[str] | str
"""Changes to a config: a dictionary, or one or more texts of the form KEY=VALUE."""
Names = Iterable[str | int] | str
"""Several names, as a list or as one text with commas."""
Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")
Number = TypeVar("Number", int, float)


def checks_keywords(command: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Make a command refuse an unknown keyword with an InputError that lists its options."""
    parameters = signature(command).parameters
    options = [name for name, parameter in parameters.items() if parameter.kind is parameter.KEYWORD_ONLY]

    @wraps(command)
    def checked(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        for key in keywords:
            if key not in parameters or parameters[key].kind is parameters[key].VAR_POSITIONAL:
                raise InputError(f'sim.{command.__name__}() has no option "{key}". Choose from: {", ".join(options)}.')
        return command(*arguments, **keywords)

    return checked


def is_given(value: object) -> bool:
    """Return whether an option has a value. None and False both leave it out."""
    return value is not None and value is not False


def as_text(value: object) -> str:
    """Return a value as it would be written on the command line. None is a blank."""
    if isinstance(value, list | tuple):
        return toml_value(value)
    return "" if value is None else str(fspath(value) if isinstance(value, PathLike) else as_written(value))


def as_comma_list(value: object) -> str:
    """Return one value, or several with commas between them."""
    is_several = isinstance(value, Iterable) and not isinstance(value, str)
    return ",".join(map(as_text, value)) if is_several else as_text(value)  # type: ignore[call-overload]


def as_assignments(value: Assignments | None) -> list[str]:
    """Return changes as texts of the form KEY=VALUE."""
    if isinstance(value, Mapping):
        return [f"{key}={as_text(each)}" for key, each in value.items()]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(map(as_text, value))
    return [as_text(value)] if is_given(value) else []


def as_number(kind: type[Number], option: str, value: object) -> Number | None:
    """Return an option's value as an int or a float, or None if it is left out."""
    try:
        return kind(as_text(value)) if is_given(value) else None
    except ValueError:
        raise _invalid(option, f"{as_text(value)!r} is not a valid {'integer' if kind is int else 'float'}") from None


def as_count(option: str, value: object, most: int) -> int | None:
    """Return an option's value as a whole number from 1 to `most`, or None if it is left out."""
    count = as_number(int, option, value)
    if count is not None and not 1 <= count <= most:
        raise _invalid(option, f"{count} is not in the range 1<=x<={most}")
    return count


def as_flag(option: str, value: object) -> bool:
    """Return whether a flag is on. Text is refused, since Python would take "false" for true."""
    if value not in (True, False, None):
        raise _invalid(option, f"{value!r} is neither True nor False")
    return bool(value)


def option_words(options: Mapping[str, object]) -> list[str]:
    """Return the words that give these options on a command line, leaving out those that are None."""
    return [word for option, value in options.items() if value is not None for word in (option, str(value))]


def set_words(assignments: Iterable[str]) -> list[str]:
    """Return the words that give these assignments on a command line."""
    return [word for text in assignments for word in ("--set", text)]


def _invalid(option: str, problem: str) -> InputError:
    return InputError(f"Invalid value for '{option}': {problem}.")
