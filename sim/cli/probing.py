"""Playing a probe, with progress, and with word of what is saved if play stops."""

import time

from reports.figures import counted
from reports.text import printable
from sim.cli.playing import _keeping
from sim.cli.progress import announce_compiling, note, progress_bar
from sim.run.folder import RunFolder
from sim.studies.probe.play import Probe


def play_probe(folder: RunFolder, probe: Probe) -> None:
    """Any line-up has been played by now."""
    with _keeping(folder, lambda: folder.planned + probe.saved):
        try:
            with announce_compiling(folder.plan.game.title):
                probe.prepare()
            start = time.perf_counter()
            with progress_bar("Probe", probe.plan.total_games) as show_progress:
                probe.play(folder, show_progress)
        except BaseException:
            note(printable(f"The probe stopped {probe.stage}."))
            raise
    seconds = time.perf_counter() - start
    note(f"Played {counted(probe.saved, 'game')} in {len(probe.plan.matches)} matches in {seconds:.1f} s.")
