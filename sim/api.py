"""The commands that play, as functions for notebooks and scripts. docs/designers/python.md is their manual."""

import json
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike, fspath
from pathlib import Path

import click

from sim.cli.main import sim as commands
from sim.cli.options import Caller
from sim.commands.results import Results
from sim.core.errors import InputError, PlayError

File = str | PathLike[str]


def batch(config: File, **options: object) -> Results:
    """`sim batch`. Each option of the command is a keyword, as in games=500, set={"dogs.beagle.treat": 1}."""
    return _call("batch", [config], options)


def cards(config: File, **options: object) -> Results:
    """`sim cards`, with options such as only=["beagle", "pug"]."""
    return _call("cards", [config], options)


def ladder(config: File, *strategies: str, **options: object) -> Results:
    """`sim ladder`."""
    return _call("ladder", [config, *strategies], options)


def probe(config: File, **options: object) -> Results:
    """`sim probe`."""
    return _call("probe", [config], options)


def compare(config: File, other: File | None = None, **options: object) -> Results:
    """`sim compare`, with options such as change={"rules.start_reputation": 6}."""
    return _call("compare", [config] if other is None else [config, other], options)


def sweep(config: File, key: str, values: Iterable[object], **options: object) -> Results:
    """`sim sweep`, as in sweep("config.toml", "players", [2, 3, 4])."""
    steps = _joined(values)
    return _call("sweep", [config, f"{key}={steps}{',' * steps.endswith(',')}"], options)  # or a last blank is lost


def suggest(config: File, **options: object) -> Results:
    """`sim suggest`. The edits are in the table "suggestions", and in suggested.toml in the run's folder."""
    return _call("suggest", [config], options)


def open_run(path: File) -> Results:
    """A run that any command saved. Opening it writes nothing, and executes nothing in it."""
    return Results(Path(path))


def _call(name: str, arguments: Iterable[File], options: Mapping[str, object]) -> Results:
    taken: list[Results] = []

    def take(run: Path) -> None:
        taken.append(Results(run))
        if not options.get("no_report"):
            taken[0].write_report()

    caller, command = Caller(take), commands.commands[name]
    words = [word for key, value in options.items() for word in _option(command, key, value)]
    try:
        with command.make_context(name, [*words, "--", *(fspath(each) for each in arguments)], obj=caller) as context:
            command.invoke(context)
    except click.UsageError as error:
        raise InputError(error.format_message()) from None
    except click.ClickException as error:
        raise PlayError(error.format_message()) from None
    return taken[0]


def _option(command: click.Command, key: str, value: object) -> Iterator[str]:
    flag = f"--{key.replace('_', '-')}"
    known = [name for each in command.params for name in each.opts if name.startswith("--")]
    if flag not in known:
        choices = ", ".join(name[2:].replace("-", "_") for name in known)
        raise InputError(f'sim.{command.name}() has no option "{key}". Choose from: {choices}.')
    if isinstance(value, Mapping):
        yield from (f"{flag}={name}={_written(each)}" for name, each in value.items())
    elif key in ("set", "change") and isinstance(value, list | tuple):
        yield from (f"{flag}={each}" for each in value)
    elif value is True:
        yield flag
    elif value is not None and value is not False:
        yield f"{flag}={_joined(value)}"


def _joined(value: object) -> str:
    is_several = isinstance(value, Iterable) and not isinstance(value, str)
    return ",".join(map(_written, value)) if is_several else _written(value)  # type: ignore[call-overload]


def _written(value: object) -> str:
    """As on the command line."""
    if isinstance(value, bool | list | tuple):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value)
