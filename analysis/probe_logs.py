"""The probe in a run folder."""

from pathlib import Path

from analysis.logs import Logs, study_folder

NAME = "probe"


class ProbeLogs(Logs):
    def __init__(self, run: Path) -> None:
        super().__init__(study_folder(run, NAME), {})
