"""The series of games in a run, each numbered from 0, and the one that the options ask for."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from analysis.format import cards_logs, ladder_logs, probe_logs
from analysis.format.logs import STUDY_FILE, find_chunks, resume_words, study_folder
from reports.render.formatting import command
from sim.core.errors import InputError
from sim.studies.probe.plan import REPLAYS
from sim.studies.replay.saved import MANIFEST, SavedRun, reading

LADDER, PROBE, CARDS = ladder_logs.NAME, probe_logs.NAME, cards_logs.NAME
PARTS = {LADDER: "rung", PROBE: "match"}
"""What a study's series are called, which is also the option that picks one."""


@dataclass(frozen=True)
class Series:
    study: str | None
    """None for the line-up."""
    folder: Path
    played: int
    number: int = 0
    prefix: str = ""
    who: str = ""
    replays: int = 1

    @property
    def title(self) -> str:
        if self.study in PARTS:
            return f"{PARTS[self.study]} {self.number} of the {self.study}"
        return "the card study" if self.study else "the line-up"

    @property
    def games(self) -> int:
        """After a kill, the files hold more than is on record."""
        return max(self.played, sum(map(len, find_chunks(self.folder, 0, self.prefix).values())))

    def chunk_of(self, game: int | None) -> str:
        """The name of the files that hold a game."""
        chunks = find_chunks(self.folder, self.played, self.prefix)
        for name, games in chunks.items():
            if game in games:
                return name
        spans: list[range] = []
        for games in chunks.values():  # a stopped run may have gaps
            spans += [range(spans.pop().start, games.stop) if spans and spans[-1].stop == games.start else games]
        held = ", ".join(f"{games[0]} to {games[-1]}" for games in spans if games)
        problem = "say which game" if game is None else f"there is no game {game} in {self.title}"
        cure = f"Give a number from {held}." if held else "It was stopped before any game was saved."
        raise InputError(f"--game: {problem}. {cure}")


def choose_series(run: SavedRun, study: str | None, rung: str | None, match: str | None) -> Series:
    """A rung or a match implies its study. Without any of the three: the line-up, or else the only study."""
    picked = {name: part for name, part in ((LADDER, rung), (PROBE, match)) if part is not None}
    if len(wanted := {*picked, *filter(None, [study])}) > 1:
        raise InputError("--rung is for the ladder and --match for the probe, and a game is in one study. Give one.")
    found = _all_series(run)
    studies = list(dict.fromkeys(series.study for series in found if series.games))
    if not studies and (inner := run.sub_runs()):
        commands = "".join(f"\n  {command('replay', str(path), '--game', '0')}" for path in inner)
        raise InputError(f"{run.path}: its games are in the runs inside it. Replay one of those:{commands}")
    if not studies:
        raise InputError(f"{run.path}: this run has no saved game. To finish it, {resume_words(run.path)}.")
    choices = " or ".join(f"--study {name}" if name else "no --study, for the line-up" for name in studies)
    if not wanted and studies[0] and len(studies) > 1:
        raise InputError(f"{run.path}: this run has the games of several studies. Give {choices}.")
    name = wanted.pop() if wanted else studies[0]
    if name not in studies:
        raise InputError(f'{run.path}: this run has no games of the study "{name}". Give {choices}.')
    return _pick([series for series in found if series.study == name], picked.get(name or ""))


def _pick(among: list[Series], part: str | None) -> Series:
    if part is None:
        chosen = [series for series in among if series.games]
    else:
        chosen = [series for series in among if part.strip() in (str(series.number), series.who)]
    if len(chosen) == 1:
        return chosen[0]
    noun = PARTS[among[0].study or ""]
    problem = f'there is no {noun} "{part}"' if part and not chosen else f"say which {noun}"
    listing = "".join(f"\n  --{noun} {each.number:<3} {each.games:,} games of {each.who}" for each in among)
    raise InputError(f"--{noun}: {problem}. The {among[0].study} has:{listing}")


def _all_series(run: SavedRun) -> list[Series]:
    with reading(run.path / MANIFEST):
        found = [Series(None, run.path, int(run.manifest["progress"]["played"]))]
        studies = [name for name in run.manifest["studies"] if name in (LADDER, PROBE, CARDS)]
    for name in studies:
        with reading(study_folder(run.path, name) / STUDY_FILE):
            found += _series_of(run, name)
    return found


def _series_of(run: SavedRun, name: str) -> Iterator[Series]:
    folder = study_folder(run.path, name)
    study = run.json(folder / STUDY_FILE)
    if name == CARDS:
        yield Series(name, folder, int(study["source_games"]))
    for number, rung in enumerate(study["rungs"] if name == LADDER else []):
        who = " against ".join(filter(None, (rung["challenger"], rung["opponent"])))
        yield Series(name, folder, int(rung["played"]), number, ladder_logs.prefix_of(number), who)
    for number, match in enumerate(study["matches"] if name == PROBE else []):
        who = f"{' against '.join(dict.fromkeys(match['line_up']))} ({match['role']}, {len(match['line_up'])} seated)"
        replays = REPLAYS if match["role"] == "replay" else 1
        yield Series(name, folder, int(match["played"]), number, probe_logs.prefix_of(number), who, replays)
