"""Building what a run records of itself before any game is played: run.json, about.json and copies of its inputs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

import polars as pl

from analysis.format.about import About
from analysis.format.files import csv_bytes
from analysis.format.layout import CARDS, FORMAT_VERSION, STRATEGIES_FOLDER
from analysis.format.manifest import RunManifest, SavedConfig
from analysis.format.models import Progress
from analysis.format.series import Manifest
from sim import __version__
from sim.run.config.sheet_files import SHEET_SECTIONS, shareable_path
from sim.run.config.writing import sheet_sections
from sim.run.plan import Plan
from sim.run.storage.about import about_of, set_keys
from sim.run.storage.identity import Identity, identity_of, user_code_identity
from strategies.spec import Spec


@dataclass(frozen=True)
class StudyDescription:
    """All that a run records of one study."""

    name: str
    config: dict[str, Any]
    """This is its section of the config, with the defaults filled in."""
    specs: Mapping[str, Spec]
    manifest: Manifest
    """This is the content of its study.json."""
    dependent_logs: Sequence[str] = ()
    """These patterns match logs whose games were chosen by earlier results. With more games, the choice may change."""


@dataclass(frozen=True)
class RunDescription:
    """All that a run records of itself. `RunFolder` writes it, and the resume check compares it with a saved run."""

    plan: Plan
    studies: Sequence[StudyDescription] = ()
    line_up: bool = True
    """This says whether the plan's own games are to be played, or only the studies."""

    @property
    def planned(self) -> int:
        """Return the number of games that the line-up is to play."""
        return self.plan.games if self.line_up else 0

    @cached_property
    def specs(self) -> dict[str, Spec]:
        """Return every strategy that plays, in the line-up or in a study."""
        specs = {text: self.plan.specs[text] for text in self.plan.line_up if self.line_up}
        return specs | {text: spec for study in self.studies for text, spec in study.specs.items()}

    @cached_property
    def files(self) -> dict[str, Mapping[str, bytes]]:
        """Return the user's files that each strategy plays from, and those of a custom game under the game's name."""
        custom = self.plan.custom
        own = {custom.game.name: custom.code.origin.files} if custom else {}
        return {**own, **{text: spec.files for text, spec in self.specs.items()}}

    def manifest(self, played: int = 0) -> RunManifest:
        """Return the content of run.json, with this number of games as played."""
        plan, settings = self.plan, self.plan.config.settings
        resolved = {"game": plan.game.name, "players": plan.line_up, "games": plan.games, "variants": plan.variants}
        changes = {key: plan.components.cell(key) for key in set_keys(plan.components)}
        sections: dict[str, Any] = {name: {} for name in SHEET_SECTIONS} | sheet_sections(plan.config, shareable_path)
        sections |= {"set": changes} | {study.name: study.config for study in self.studies}
        return RunManifest(
            format_version=FORMAT_VERSION,
            package_version=__version__,
            rules_version=plan.game.rules_version,
            config=SavedConfig.model_validate(settings.model_dump() | resolved | sections),
            arguments=list(plan.config.arguments),
            rotations=plan.rotations,
            progress=Progress(planned=self.planned, played=played),
            studies=[study.name for study in self.studies],
            strategy_files=self.copies,
            strategy_identities=self.identities,
        )

    @property
    def about(self) -> About:
        """Return the content of about.json."""
        return about_of(self.plan, values_cards=any(study.name == CARDS for study in self.studies))

    @cached_property
    def tables(self) -> dict[str, bytes]:
        """Return the components as CSV files, by table."""
        texts = {}
        for table, rows in self.plan.components.cells.items():
            columns = dict.fromkeys(self.plan.game.printed_tables.columns(table), pl.String)
            cells = pl.DataFrame(list(rows.values()), schema=columns).select(pl.all().replace("", None))
            texts[table] = csv_bytes(cells)
        return texts

    @cached_property
    def copies(self) -> dict[str, dict[str, str]]:
        """Return the path of the copy of each file that a strategy plays from.

        Unlike files of one name are numbered.
        """
        copies: dict[str, dict[str, str]] = {}
        kept: dict[str, tuple[str, bytes]] = {}  # by name in lower case, which is all that some disks tell apart
        for text, files in self.files.items():
            if files:
                for places in _places_for(list(files)):
                    wanted = {place.casefold(): (place, files[name]) for name, place in places.items()}
                    if all(kept.get(key, own)[1] == own[1] for key, own in wanted.items()):
                        break
                kept = wanted | kept
                copies[text] = {name: kept[place.casefold()][0] for name, place in places.items()}
        return copies

    @property
    def copied(self) -> dict[str, bytes]:
        """Return the content of each of those copies, by its path."""
        return {copy: self.files[text][name] for text, own in self.copies.items() for name, copy in own.items()}

    @cached_property
    def identities(self) -> dict[str, Identity]:
        """Return the identity of every strategy that plays, and that of a custom game."""
        plan = self.plan
        own = {plan.game.name: user_code_identity(plan.custom.code.origin)} if plan.custom else {}
        return own | {text: identity_of(spec, plan.heuristics, plan.tables) for text, spec in self.specs.items()}


def _places_for(names: Sequence[str]) -> Iterator[dict[str, str]]:
    """Yield paths to try for a strategy's files. Several keep their names, so that they can import each other."""
    for number in count(1):
        if number == 1:
            places = [Path(names[0]).name] if len(names) == 1 else names
        elif len(names) == 1:
            places = [f"{Path(names[0]).stem}-{number}{Path(names[0]).suffix}"]
        else:
            places = [f"{number}/{name}" for name in names]
        yield {name: f"{STRATEGIES_FOLDER}/{place}" for name, place in zip(names, places, strict=True)}
