"""Going through the logs of a run that is resumed: sound chunks are kept, and the rest is named and cleared away."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from analysis.format import cards_logs, ladder_logs, probe_logs, suggest_logs
from analysis.format.checks import log_tables
from analysis.format.logs import STUDY_FILE, RunError, read_json, read_log
from analysis.format.written import set_aside
from sim.run.storage.chunks import FORKS, GAMES, Chunk, chunk_name, chunks_in, is_sealed, without
from sim.run.storage.manifest import MANIFEST

SET_ASIDE = "set-aside"
"""The folder for files that have the name of a log, but are not as Parkbench wrote them."""


class ChunkRecovery:
    def __init__(self, run: Path, with_moves: bool) -> None:
        self._run, self._with_moves = run, with_moves
        self._kept: dict[tuple[Path, str], list[range]] = {}
        self.losses: list[str] = []
        """In words, each file that should have been sound."""

    @property
    def games(self) -> int:
        return sum(len(games) for kept in self._kept.values() for games in kept)

    def kept(self, folder: Path, prefix: str) -> list[range]:
        return self._kept.get((folder, prefix), [])

    def chunks(self, folder: Path) -> list[Chunk]:
        return chunks_in(folder, {prefix for _, prefix in self._on_record(folder)})

    def matching(self, folder: Path, patterns: Sequence[str]) -> list[Path]:
        """Return the logs whose paths match any of the patterns."""
        chunks = self.chunks(folder) if patterns else []
        files = (folder / table / chunk_name(each.prefix, each.games) for each in chunks for table in each.tables)
        return [file for file in files if any(map(file.match, patterns))]

    def name_missing(self, folder: Path) -> None:
        """Only the record of progress tells a lost file from games that were never played."""
        found: dict[str, list[range]] = {}
        for chunk in filter(_is_listed, self.chunks(folder)):
            found.setdefault(chunk.prefix, []).append(chunk.games)
        for (table, prefix), played in self._on_record(folder).items():
            there = found.get(prefix, [])
            if sum(map(len, there)) < played:
                for gap in without(range(max([played, *(games.stop for games in there)])), there):
                    lost = f"games {gap[0]:,} to {gap[-1]:,} are missing ({chunk_name(prefix, gap)})"
                    self.losses.append(f"{folder / table}: {lost}.")

    def sift(self, folder: Path) -> None:
        """A chunk that is not listed was cut off before its last file, so its others are orphans."""
        for chunk in self.chunks(folder):
            name, kept = chunk_name(chunk.prefix, chunk.games), self._kept.setdefault((folder, chunk.prefix), [])
            overlaps = bool(kept) and chunk.games.start < kept[-1].stop
            if _is_listed(chunk):
                faults = [_fault(folder / table / name) for table in self._tables(folder, chunk)]
                if overlaps:
                    faults.append(f"{folder / chunk.tables[0] / name}: another file has some of its games.")
                if not any(faults):
                    kept.append(chunk.games)
                    continue
                self.losses += filter(None, faults)
            for table in chunk.tables:
                # A whole chunk that overlaps another was copied in from some other run.
                clear_away(folder / table / name, keep=overlaps and _is_listed(chunk))

    def _tables(self, folder: Path, chunk: Chunk) -> list[str]:
        if FORKS in chunk.tables:
            return [FORKS]
        return log_tables(self._with_moves, with_cards=folder == self._run or folder.name != probe_logs.NAME)

    def _on_record(self, folder: Path) -> dict[tuple[str, str], int]:
        """The games played, by table and prefix. A damaged record says nothing, and play will write it again."""
        with suppress(RunError, LookupError, TypeError, ValueError, AttributeError):
            if folder == self._run:
                return {(GAMES, ""): int(read_json(folder / MANIFEST, ())["progress"]["played"])}
            return _played(folder.name, read_json(folder / STUDY_FILE, ()))
        return {}


def clear_away(log: Path, keep: bool = False) -> None:
    """Remove a log that Parkbench wrote. Any other file of that name, even a damaged log, is only moved."""
    if is_sealed(log) and not keep:
        log.unlink()
    else:
        kept = set_aside(log, log.parents[1] / SET_ASIDE / log.parent.name).relative_to(log.parents[1])
        logging.getLogger(__name__).warning("%s is kept as %s.", f"{log.parent.name}/{log.name}", kept.as_posix())


def _is_listed(chunk: Chunk) -> bool:
    return GAMES in chunk.tables or FORKS in chunk.tables


def _fault(path: Path) -> str | None:
    try:
        read_log(path)
    except RunError:
        return f"{path}: this file is {'damaged' if path.exists() else 'missing'}."
    return None


def _played(name: str, study: dict[str, Any]) -> dict[tuple[str, str], int]:
    if name == ladder_logs.NAME:
        return {(GAMES, ladder_logs.prefix_of(n)): int(rung["played"]) for n, rung in enumerate(study["rungs"])}
    if name == probe_logs.NAME:
        return {(GAMES, probe_logs.prefix_of(n)): int(match["played"]) for n, match in enumerate(study["matches"])}
    if name == cards_logs.NAME:
        trials = {kind["kind"]: kind["trials"] for kind in study["kinds"]}
        return {(GAMES, ""): int(study["source_games"])} | _forked(trials)
    return _forked(study["trials"]) if name == suggest_logs.NAME else {}


def _forked(trials: dict[str, Any]) -> dict[tuple[str, str], int]:
    return {
        (FORKS, cards_logs.prefix_of(kind, name)): int(trial["played"])
        for kind, own in trials.items()
        for name, trial in own.items()
    }
