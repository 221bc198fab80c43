"""Chunk recovery: how a stopped or killed run finds its finished games when it is resumed.

The names of the log files say which games they hold, and a chunk is kept if each of its files passes its checksum. Any
other chunk is discarded, and its games are played again. The manifests' counts of games serve only to name lost files.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from analysis.format.errors import RunError, fault_of
from analysis.format.layout import FORKS_TABLE, GAMES_TABLE, MANIFEST_FILE, SET_ASIDE_FOLDER, chunk_name
from analysis.format.manifest import RunManifest
from analysis.format.series import Series, game_tables
from analysis.format.studies import read_series
from analysis.format.written import set_aside
from sim.run.storage.chunks import Chunk, chunks_in, has_checksum, missing_ranges


class ChunkRecovery:
    """Finds the sound chunks of a run that is resumed, and remembers them for each series."""

    def __init__(self, run: Path, with_moves: bool) -> None:
        self._run, self._with_moves = run, with_moves
        self._kept: dict[tuple[Path, str], list[range]] = {}
        self.losses: list[str] = []
        """This names each file that should have been sound, in words for the user."""

    @property
    def games(self) -> int:
        """Return the number of games that are kept, in all series."""
        return sum(len(games) for kept in self._kept.values() for games in kept)

    def kept(self, folder: Path, prefix: str) -> list[range]:
        """Return the ranges of a series' games that need not be played again, in order."""
        return self._kept.get((folder, prefix), [])

    def chunks(self, folder: Path) -> list[Chunk]:
        """Return all chunks in the folder of the run or of a study, whether or not they are sound."""
        return chunks_in(folder, {series.prefix for series in self._recorded_series(folder)})

    def matching(self, folder: Path, patterns: Sequence[str]) -> list[Path]:
        """Return the logs whose paths match any of the patterns."""
        chunks = self.chunks(folder) if patterns else []
        files = (folder / table / each.name for each in chunks for table in each.tables)
        return [file for file in files if any(map(file.match, patterns))]

    def note_missing_chunks(self, folder: Path) -> None:
        """Add to `losses` the games that are on record as played but have no file. Other gaps were never played."""
        found: dict[str, list[range]] = {}
        for chunk in filter(_is_complete, self.chunks(folder)):
            found.setdefault(chunk.prefix, []).append(chunk.games)
        for series in self._recorded_series(folder):
            there = found.get(series.prefix, [])
            if sum(map(len, there)) < series.played:
                for gap in missing_ranges(range(max([series.played, *(games.stop for games in there)])), there):
                    lost = f"games {gap[0]:,} to {gap[-1]:,} are missing ({chunk_name(series.prefix, gap)})"
                    self.losses.append(f"{folder / series.table}: {lost}.")

    def keep_sound_chunks(self, folder: Path) -> None:
        """Keep each chunk that is complete, passes its checksums and overlaps no other. Discard the rest."""
        for chunk in self.chunks(folder):
            kept = self._kept.setdefault((folder, chunk.prefix), [])
            overlaps = bool(kept) and chunk.games.start < kept[-1].stop
            if _is_complete(chunk):
                files = (folder / table / chunk.name for table in self._tables(folder, chunk))
                faults = [fault_of(file) for file in files if not has_checksum(file)]
                if overlaps:
                    faults.append(f"{folder / chunk.tables[0] / chunk.name}: another file has some of its games.")
                if not faults:
                    kept.append(chunk.games)
                    continue
                self.losses += faults
            for table in chunk.tables:
                # A whole chunk that overlaps another was copied in from some other run.
                discard_log(folder / table / chunk.name, keep=overlaps and _is_complete(chunk))

    def _tables(self, folder: Path, chunk: Chunk) -> list[str]:
        if FORKS_TABLE in chunk.tables:
            return [FORKS_TABLE]
        return game_tables(None if folder == self._run else folder.name, self._with_moves)

    def _recorded_series(self, folder: Path) -> list[Series]:
        """Return the series in the folder's manifest. A damaged one lists none, and play will write it again."""
        with suppress(RunError):
            if folder == self._run:
                return RunManifest.read(folder / MANIFEST_FILE).series(folder)
            return read_series(self._run, folder.name)
        return []


def discard_log(log: Path, keep: bool = False) -> None:
    """Remove a log that Parkbench wrote. Any other file of that name, even a damaged log, is only moved."""
    if has_checksum(log) and not keep:
        log.unlink()
    else:
        kept = set_aside(log, log.parents[1] / SET_ASIDE_FOLDER / log.parent.name).relative_to(log.parents[1])
        logging.getLogger(__name__).warning("%s is kept as %s.", f"{log.parent.name}/{log.name}", kept.as_posix())


def _is_complete(chunk: Chunk) -> bool:
    """Return whether the chunk has the file that is written last. If not, the run was killed while writing it."""
    return GAMES_TABLE in chunk.tables or FORKS_TABLE in chunk.tables
