"""The file training.json holds all that identifies a training, and what it has found so far, as plain numbers."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from analysis.format.files import write_bytes
from analysis.format.layout import CHECKPOINT_FILE, FORMAT_VERSION
from analysis.format.models import read_json
from sim import __version__
from sim.core.errors import InputError
from sim.run.plan import Plan
from sim.run.storage import resume_check
from sim.run.storage.identity import code_identity, content_digest
from strategies.spec import Spec

T = TypeVar("T")


class Checkpoint:
    """Reads and writes training.json."""

    def __init__(
        self, plans: Sequence[Plan], trained: type[Spec], start: object, games: int, options: Mapping[str, object]
    ) -> None:
        """`start` is anything that JSON can hold and that identifies the weights to start from."""
        self._identity: dict[str, Any] = {
            "format_version": FORMAT_VERSION,
            "package_version": __version__,
            "rules_version": plans[0].game.rules_version,
            "arguments": list(plans[0].config.arguments),
            "games": games,
            "start": content_digest(start),
            "strategy_identities": {"learner": {"code": code_identity(trained(), plans[0].heuristics)}},
            "configs": [_settings(plan) | dict(options) for plan in plans],
            "tables": [_tables(plan) for plan in plans],
        }

    def read(self, folder: Path, parse: Callable[[dict[str, Any]], T]) -> T | None:
        """Return what `parse` makes of any saved file. Raise InputError if it is another training's."""
        path, wanted = folder / CHECKPOINT_FILE, self._identity
        if not path.exists():
            return None
        with resume_check.reading(path):
            saved = read_json(path)
            resume_check.check_format(folder, saved["format_version"])
            resume_check.refuse_changes(folder, self._changes(saved))
            resume_check.check_rules(folder, saved["rules_version"], wanted["rules_version"])
            before, now = saved["strategy_identities"], wanted["strategy_identities"]
            resume_check.check_players(folder, before, now, saved["package_version"])
            if saved["games"] != wanted["games"]:
                raise InputError(
                    f"{folder}: the training is of {saved['games']:,} games, which size its every step. Give --games "
                    f"{saved['games']}, or {resume_check.NEW_FOLDER} and go on from its result with --weights."
                )
            return parse(saved)

    def write(self, folder: Path, state: Mapping[str, object]) -> None:
        """Save the identity, with this state."""
        write_bytes(json.dumps(self._identity | dict(state)).encode() + b"\n", folder / CHECKPOINT_FILE)

    def _changes(self, saved: dict[str, Any]) -> list[str]:
        wanted = self._identity
        if len(saved["configs"]) != len(wanted["configs"]):
            return [f"the number of configs was {len(saved['configs'])} and is now {len(wanted['configs'])}"]
        configs = zip(saved["configs"], wanted["configs"], strict=True)
        if changes := [change for pair in configs for change in resume_check.changed_keys(*pair)]:
            return list(dict.fromkeys(changes))
        pairs = zip(saved["tables"], wanted["tables"], strict=True)
        tables = dict.fromkeys(table for before, now in pairs for table in now if before.get(table) != now[table])
        weights = ["the weights to start from differ"] if saved["start"] != wanted["start"] else []
        return [f'the table "{table}" differs' for table in tables] + weights


def _settings(plan: Plan) -> dict[str, object]:
    """Return all that training takes from a config, apart from its tables."""
    settings, components = plan.config.settings, plan.components
    return {
        "game": plan.game.name,
        "players": len(plan.line_up),
        "seed": settings.seed,
        "variants": sorted(plan.variants),
        "solo_objective": settings.solo_objective,
    } | {key: components.cell(key) for key, change in components.changes.items() if not change.by_variant}


def _tables(plan: Plan) -> dict[str, str]:
    return {table: content_digest(list(rows.values())) for table, rows in plan.components.cells.items()}
