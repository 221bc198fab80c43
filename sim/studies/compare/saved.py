"""Compares two saved runs. Their line-ups' logs are copied into a new run folder, and they themselves are only read."""

from collections.abc import Iterator
from pathlib import Path

from analysis.format.compare import CompareManifest, Difference, SideEntry
from analysis.format.files import write_bytes
from analysis.format.layout import (
    ABOUT_FILE,
    COMPARE,
    COMPONENTS_FOLDER,
    MANIFEST_FILE,
    STRATEGIES_FOLDER,
    STUDY_FILE,
    study_folder,
)
from analysis.format.logs import check_logs
from analysis.format.manifest import RunManifest
from analysis.format.run import Run, share_a_deal
from reports.render.formatting import counted
from sim.core.errors import InputError
from sim.run.games import built_in_name
from sim.studies.compare.plan import line_up_words, table_differences
from sim.studies.replay.saved import SavedRun

LABELS = ("Before", "After")


class SavedSide:
    """A saved run that is to be one side of a comparison. Opening it checks its line-up's logs."""

    def __init__(self, path: Path) -> None:
        self.path, self.run, self._saved = path, Run(path), SavedRun(path)
        self.manifest, self.config = self.run.manifest, self.run.config
        if not self.run.games:
            inner = [str(each) for each in self._saved.sub_runs()]
            cure = f"one of its sides, such as {inner[0]}" if inner else "a run that `sim batch` made"
            raise InputError(f"{path}: this run has no games of a line-up to compare. Name {cure}.")
        self._tables = self.run.series.tables(self.config.log == "moves")
        check_logs(self.run, self._tables)
        self.components = self._saved.components(self._saved.settings(self.run.line_up))

    def player(self, text: str) -> tuple[object, list[bytes]]:
        """Return what the run records of a strategy or a custom game: its digests, if any, and its files."""
        copies = self.manifest.strategy_files.get(text, {}).values()
        files = [self._saved.inside(self.path / copy).read_bytes() for copy in copies]
        return self.manifest.strategy_identities.get(text), files

    def copy_to(self, folder: Path, with_games: bool) -> None:
        """Copy the run without its studies. Without its games too, it is the outer run of a comparison."""
        inputs = (file for name in (COMPONENTS_FOLDER, STRATEGIES_FOLDER) for file in (self.path / name).rglob("*"))
        logs = (self.path / table / name for table in self._tables for name in self.run.chunks if with_games)
        for file in (self.path / ABOUT_FILE, *filter(Path.is_file, inputs), *logs):
            write_bytes(self._saved.inside(file).read_bytes(), folder / file.relative_to(self.path))
        content = self.manifest.as_dict()
        config = {key: value for key, value in content["config"].items() if key not in self.manifest.studies}
        games = self.run.games if with_games else 0
        content |= {"config": config, "studies": [], "progress": {"planned": games, "played": games}}
        content |= {} if with_games else {"config": config | {COMPARE: {}}, "studies": [COMPARE]}
        write_bytes(RunManifest.model_validate(content).as_bytes(), folder / MANIFEST_FILE)


class SavedComparison:
    """Two saved runs of one game. They are paired if they have deals in common."""

    def __init__(self, before: Path, after: Path) -> None:
        self.before, self.after = self.sides = SavedSide(before), SavedSide(after)
        if built_in_name(self.before.config.game) != built_in_name(self.after.config.game):
            titles = " and ".join(side.run.about.title for side in self.sides)
            raise InputError(f"{before} and {after} are runs of {titles}. Name two runs of one game.")
        self._has_one_seed = self.before.config.seed == self.after.config.seed
        self.is_paired = self._has_one_seed and share_a_deal(self.before.run, self.after.run)

    def check_outside(self, folder: Path) -> None:
        """Raise InputError if writing in this folder would change either run."""
        for side in self.sides:
            if folder.resolve().is_relative_to(side.path.resolve()):
                problem = f"the comparison would be written inside {side.path}, which it must not change"
                raise InputError(f"{folder}: {problem}. Give --out a folder outside both runs.")

    def write(self, path: Path) -> None:
        """Write the comparison as a run folder. Its run.json comes last, so a copy that is cut short is no run."""
        home = study_folder(path, COMPARE)
        write_bytes(self._manifest().as_bytes(), home / STUDY_FILE)
        for side, label in zip(self.sides, LABELS, strict=True):
            side.copy_to(home / label.lower(), with_games=True)
        self.before.copy_to(path, with_games=False)

    def _manifest(self) -> CompareManifest:
        differences = list(self._differences())
        before, after = (
            SideEntry(label=label, folder=label.lower(), same=same, differences=own)
            for label, same, own in zip(
                LABELS, (True, self.is_paired and not differences), ([], differences), strict=True
            )
        )
        return CompareManifest(
            key=None,
            command=[],
            deals=min(side.run.deals for side in self.sides),
            rotations=self.before.manifest.rotations,
            finished=True,
            notes=list(self._notes()),
            reference=0,
            sides=[before, after],
            cards=[],
            paired=self.is_paired,
        )

    def _notes(self) -> Iterator[str]:
        before, after = (side.path.resolve().name for side in self.sides)
        yield f'Before is the saved run "{before}", and after is "{after}".'
        if self.is_paired:
            yield "The runs have the same seed, so their deals are paired. Any deal that only one played is left out."
        else:
            why = "played no deal in common" if self._has_one_seed else "have different seeds"
            yield f"The runs {why}, so their deals are not paired. All their games count, as separate samples."
        for side, label in zip(self.sides, LABELS, strict=True):
            if side.run.games < side.run.planned:
                yield f"{label} is partial: it holds {side.run.games:,} of {counted(side.run.planned, 'game')} planned."
        if any(side.manifest.studies for side in self.sides):
            yield "Only the line-ups' games are compared, and not the runs' studies."

    def _differences(self) -> Iterator[Difference]:
        def settings(side: SavedSide) -> dict[str, str]:
            return {
                "players": line_up_words(side.run.line_up),
                "variants": ", ".join(sorted(side.config.variants)) or "none",
                "solo_objective": side.config.solo_objective,
                "Parkbench": side.manifest.package_version,
                "rules version": str(side.manifest.rules_version),
                "run format": str(side.manifest.format_version),
            }

        before, after = map(settings, self.sides)
        yield from (Difference(key, before[key], after[key]) for key in before if before[key] != after[key])
        games = [side.config.game for side in self.sides]
        if games[0] != games[1] or self.before.player(games[0]) != self.after.player(games[1]):
            yield Difference("game", *(games if games[0] != games[1] else ("one file", "another")))
        for text in self.before.run.strategies if before["run format"] == after["run format"] else []:
            if text in self.after.run.line_up and self.before.player(text) != self.after.player(text):
                yield Difference(text, "one version", "another")
        yield from table_differences(self.before.components, self.after.components)
