"""The series of games in a run, each numbered from 0, and the one that the options ask for."""

from analysis.format.errors import resume_words
from analysis.format.layout import CARDS, GAMES_TABLE, HEAD_STARTS, LADDER, PROBE, SKILL, STUDY_FILE, study_folder
from analysis.format.series import MATCH_NOUNS, MATCH_STUDIES, Series
from analysis.format.studies import read_series
from reports.render.formatting import command
from sim.core.errors import InputError
from sim.studies.replay.saved import SavedRun


def chunk_of(series: Series, game: int | None) -> str:
    """Return the name of the files that hold a game of the series."""
    chunks = series.chunks()
    for name, games in chunks.items():
        if game in games:
            return name
    spans: list[range] = []
    for games in chunks.values():  # a stopped run may have gaps
        spans += [range(spans.pop().start, games.stop) if spans and spans[-1].stop == games.start else games]
    held = ", ".join(f"{games[0]} to {games[-1]}" for games in spans if games)
    problem = "say which game" if game is None else f"there is no game {game} in {series.title}"
    cure = f"Give a number from {held}." if held else "It was stopped before any game was saved."
    raise InputError(f"--game: {problem}. {cure}")


def choose_series(run: SavedRun, study: str | None, rung: str | None, match: str | None) -> Series:
    """Return the series that the options ask for. A rung implies the ladder, and a match alone the probe.

    Without any of the three options, it is the line-up's, or else the only study's.
    """
    parts = {LADDER: rung, SKILL if study == SKILL else PROBE: match}
    picked = {name: part for name, part in parts.items() if part is not None}
    if len(wanted := {*picked, *filter(None, [study])}) > 1:
        raise InputError("--rung is for the ladder and --match for the probe, and a game is in one study. Give one.")
    found = _all_series(run)
    studies = list(dict.fromkeys(series.study for series in found if series.games))
    if not studies and (inner := run.sub_runs()):
        commands = "".join(f"\n  {command('replay', str(path), '--game', '0')}" for path in inner)
        raise InputError(f"{run.path}: its games are in the runs inside it. Replay one of those:{commands}")
    if not studies and run.manifest.studies == [HEAD_STARTS]:
        raise InputError(f"{run.path}: a search for head starts keeps no moves. Replay a run of `sim batch`.")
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
    noun, study = (names[among[0].study or ""] for names in (MATCH_NOUNS, MATCH_STUDIES))
    problem = f'there is no {noun} "{part}"' if part and not chosen else f"say which {noun}"
    listing = "".join(f"\n  --{noun} {each.number:<3} {each.games:,} games of {each.who}" for each in among)
    raise InputError(f"--{noun}: {problem}. The {study} has:{listing}")


def _all_series(run: SavedRun) -> list[Series]:
    """Return the run's series of whole games. Forked games cannot be replayed."""
    found = run.manifest.series(run.path)
    for name in run.manifest.studies:
        if name in (*MATCH_NOUNS, CARDS):
            run.inside(study_folder(run.path, name) / STUDY_FILE)
            found += [series for series in read_series(run.path, name) if series.table == GAMES_TABLE]
    return found
