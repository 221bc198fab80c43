"""The resume check: whether a saved run is the one that a command would play, or its start. This writes nothing."""

import csv
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any

from analysis.format.errors import RunError, damaged
from analysis.format.layout import FORMAT_VERSION, MANIFEST_FILE, components_file, study_folder
from analysis.format.manifest import RunManifest
from sim.core.errors import InputError
from sim.run.config.sheet_files import SHEET_SECTIONS
from sim.run.storage.chunks import chunks_in
from sim.run.storage.identity import DATA, Identity
from sim.run.storage.manifest import RunDescription

LINE_UP = "line-up"
MOST_NAMED = 8
NEW_FOLDER = "give --out a new folder"


def check_run(run: RunDescription, path: Path) -> set[str]:
    """Raise InputError unless the saved run can be resumed as this one.

    Return the parts that are to get more games: `LINE_UP`, or the names of studies.
    """
    wanted = run.manifest()
    with reading(path / MANIFEST_FILE):
        saved = RunManifest.read(path / MANIFEST_FILE)
        check_format(path, saved.format_version)
        if saved.config.game == wanted.config.game:
            check_rules(path, saved.rules_version, wanted.rules_version)
        refuse_changes(path, _changed_settings(saved, wanted))
        refuse_changes(path, [*_changed_tables(run, path), *dict.fromkeys(_changed_files(run, path, saved))])
        check_players(path, saved.strategy_identities, run.identities, saved.package_version)
        sections = saved.config.as_dict()
        counts = {study.name: (sections[study.name].get("games"), study.config.get("games")) for study in run.studies}
        counts[LINE_UP] = saved.progress.planned, run.planned
        for name, (before, now) in counts.items():
            if now:
                fewest = before or max((chunk.games.stop for chunk in chunks_in(study_folder(path, name))), default=0)
                check_size(path, "games" if name == LINE_UP else f"{name}.games", fewest, now)
        return {name for name, (before, now) in counts.items() if before != now}


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Raise InputError in place of any error that comes from this file being unreadable or incomplete."""
    try:
        yield
    except RunError as error:
        raise InputError(str(error)) from None
    except (LookupError, TypeError, ValueError, AttributeError):
        raise InputError(str(damaged(path))) from None


def check_format(path: Path, version: int) -> None:
    """Raise InputError if a saved run is in an older format, which can be read but not resumed."""
    if version < FORMAT_VERSION:
        raise InputError(
            f"{path}: the run is in format {version}, and only format {FORMAT_VERSION} can be resumed. "
            f"To play it again, {NEW_FOLDER}."
        )


def check_players(path: Path, before: Mapping[str, Identity], now: Mapping[str, Identity], release: str) -> None:
    """Raise InputError unless each strategy is the very player that it was. `release` is the one that last played."""
    edits = []
    changes = [f'"{text}" {"is new" if text in now else "is gone"}' for text in sorted({*before} ^ {*now})]
    for text in (text for text in now if text in before):
        aspects = []
        for name in now[text] | before[text]:
            if before[text].get(name) == now[text].get(name):
                continue
            if name == "module":
                edits.append(f'the module of "{text}" has been edited, or one that it imports')
            elif name.startswith(DATA):
                edits.append(f'the file "{name.removeprefix(DATA)}" that "{text}" reads is not as it was')
            else:
                aspects.append(name)
        changes += [f'"{text}" has other {" and ".join(aspects)}'] if aspects else []
    refuse_changes(path, edits)
    if changes:
        raise InputError(
            f"{path}: the strategies in this Parkbench are not those that played the run: {_listed(changes)}. "
            f"Resume it with the Parkbench that started it ({release}), or {NEW_FOLDER}."
        )


def check_rules(path: Path, before: int, now: int) -> None:
    """Raise InputError if the rules version has changed since the run was started."""
    if before != now:
        raise InputError(
            f"{path}: the run was played under rules version {before}, and this Parkbench has version {now}. "
            f"Resume it with the Parkbench that started it, or {NEW_FOLDER}."
        )


def check_size(path: Path, key: str, before: int, now: int) -> None:
    """Raise InputError if the run would get smaller. `key` is the config key that sets its size."""
    if now < before:
        raise InputError(
            f'{path}: the run has "{key}" = {before:,}, and cannot be cut to {now:,}. '
            f"Give {before} or more, with --games or in the config, or {NEW_FOLDER}."
        )


def refuse_changes(path: Path, changes: Sequence[str]) -> None:
    """Raise an InputError that lists these changes to the config, if there are any."""
    if changes:
        raise InputError(
            f"{path}: the run cannot be resumed with a changed config: {_listed(changes)}. Undo that, or {NEW_FOLDER}."
        )


def _listed(changes: Sequence[str]) -> str:
    more = [f"and {len(changes) - MOST_NAMED:,} more"] if len(changes) > MOST_NAMED else []
    return "; ".join([*changes[:MOST_NAMED], *more])


def changed_keys(before: Mapping[str, object], now: Mapping[str, object]) -> list[str]:
    """Return a phrase for each key whose value has changed."""
    return [
        f'"{key}" was {_shown(before.get(key))} and is now {_shown(now.get(key))}'
        for key in dict.fromkeys([*before, *now])
        if before.get(key) != now.get(key)
    ]


def _shown(value: object) -> str:
    return "not given" if value is None else json.dumps(value, ensure_ascii=False)


def _changed_settings(saved: RunManifest, wanted: RunManifest) -> list[str]:
    """Return a phrase for each changed setting.

    The numbers of games are checked apart. A study that has one ignores its precision, so that may change too.
    """
    before, now = _keys(saved), _keys(wanted)
    for key in ("game", "studies"):
        if before[key] != now[key]:
            return changed_keys({key: before[key]}, {key: now[key]})
    counted = [name for name in wanted.studies if now.get(f"{name}.games")]
    idle = {"games", *(f"{name}.{key}" for name in counted for key in ("games", "precision"))}
    changes = changed_keys(*({key: keys[key] for key in keys if key not in idle} for keys in (before, now)))
    for section in SHEET_SECTIONS:
        had, has = getattr(saved.config, section), getattr(wanted.config, section)
        changes += [f'"{section}.{table}" is {"new" if table in has else "gone"}' for table in sorted({*had} ^ {*has})]
    return changes


def _keys(manifest: RunManifest) -> dict[str, Any]:
    """Return the settings under the keys that `--set` uses. Sheets are left out, as only their content counts."""
    config = manifest.config.as_dict()
    keys = {f"{name}.{key}": value for name in manifest.studies for key, value in config.pop(name).items()}
    keys |= config.pop("set") | {"variants": sorted(config["variants"]), "studies": manifest.studies}
    return {key: value for key, value in config.items() if key not in SHEET_SECTIONS} | keys


def _changed_tables(run: RunDescription, path: Path) -> Iterator[str]:
    for table, content in run.tables.items():
        copy = components_file(path, table)
        try:
            texts = (each.decode("utf-8-sig") for each in (_read(copy), content))
            before, now = (list(csv.reader(io.StringIO(text, newline=""))) for text in texts)
        except (csv.Error, UnicodeError):
            raise damaged(copy) from None
        if before == now:
            continue
        ids = [row[0] for row in now]
        if before[:1] == now[:1] and ["".join(row[:1]) for row in before] == ids and len(set(ids)) == len(ids):
            yield from changed_keys(_cells(table, before), _cells(table, now))
        else:
            yield f'the table "{table}" differs from the one that was played, {copy}'


def _cells(table: str, rows: list[list[str]]) -> dict[str, str]:
    return {f"{table}.{row[0]}.{column}": cell for row in rows[1:] for column, cell in zip_longest(rows[0], row)}


def _changed_files(run: RunDescription, path: Path, saved: RunManifest) -> Iterator[str]:
    """Name each of the user's files that is not as its copy in the run."""
    for text, files in run.files.items():
        copies = saved.strategy_files.get(text, {})
        for name in {**copies, **files}:
            if name not in copies:
                yield f'the file "{name}" is new to "{text}"'
            elif name not in files:
                yield f'the file "{name}" is gone from "{text}"'
            elif _read(copy := path / copies[name]) != files[name]:
                yield f'the file "{name}" differs from the one that played, which is kept in {copy.parent}'


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        raise damaged(path) from None
