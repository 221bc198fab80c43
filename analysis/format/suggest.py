"""The searches for edits and for head starts in a run folder: each one's study.json, and the logs of its trials."""

from pathlib import Path
from typing import Any, Final, Literal

from pydantic import StrictBool, StrictInt

from analysis.format.cards import TrialEntry, TrialLogs, trial_prefix
from analysis.format.layout import HEAD_STARTS, STUDY_FILE, SUGGEST, study_folder
from analysis.format.models import Count, Model, NonEmpty, Progress
from analysis.format.series import Manifest, Series, SeriesLogs

ROUGH, FURTHER, CLOSE, BEFORE, CONFIRM = "rough", "further", "close", "before", "confirm"
"""The trials try small edits, edits of two numbers, the best edits, and the game without and with the chosen ones."""
CHECK, UNITS, REFINED = "check", "units", "refined"
"""The trials of seats play the game as it is, then with some of each extra, and then at CLOSE, REFINED and so on."""

Decision = Literal["edit", "shared", "left alone", "no small edit"]
"""This is what was decided for a card. An edit is shared if it was chosen for an earlier card, and changes this too."""
EDIT: Final = "edit"
SHARED: Final = "shared"
LEFT_ALONE: Final = "left alone"
NO_SMALL_EDIT: Final = "no small edit"


class EditEntry(Model):
    """An edit that was tried. `set` holds its changes as a config would write them."""

    text: str
    size: Count
    set: dict[str, Any]
    arm: str
    texts: dict[str, str] | None = None
    """If the edit was chosen or came nearest, this gives the new text of each card that it changes."""


class TargetEntry(Model):
    """A card that the search set out to repair, with any cards that play just like it."""

    kind: str
    early: StrictBool
    cards: NonEmpty[list[str]]
    tried: list[EditEntry]
    decision: Decision | None
    edit: EditEntry | None

    @property
    def group(self) -> str:
        """Return the name of the group whose trials the target shares."""
        return group_of(self.kind, self.early)


def group_of(kind: str, early: bool) -> str:
    """Return the name of the targets that share trials: those of one kind, judged in all rounds or in the first."""
    return f"{kind}_early" if early else kind


class SuggestManifest(Manifest):
    """The content of the study.json of a search for edits."""

    finished: StrictBool
    unfair: Count
    """So many cards were beyond their tolerance, twins counting once. The furthest became the targets."""
    targets: list[TargetEntry]
    trials: dict[str, dict[str, TrialEntry]]
    """The trials are listed by group, and then by name."""
    confirmed_as: dict[str, dict[str, str]]
    """For each group, this gives each changed card's arm in the edited game."""

    def series(self, folder: Path) -> list[Series]:
        return [
            trial.series(folder, trial_prefix(group, name))
            for group, trials in self.trials.items()
            for name, trial in trials.items()
        ]


class SuggestLogs:
    """A saved search for edits."""

    def __init__(self, run: Path) -> None:
        folder = study_folder(run, SUGGEST)
        manifest = SuggestManifest.read(folder / STUDY_FILE)
        self.finished, self.unfair = manifest.finished, manifest.unfair
        self.targets, self.confirmed_as = manifest.targets, manifest.confirmed_as
        self.trials = {
            group: {name: TrialLogs(folder, trial_prefix(group, name), entry) for name, entry in trials.items()}
            for group, trials in manifest.trials.items()
        }
        self.all_trials = [trial for trials in self.trials.values() for trial in trials.values()]
        self.games = sum(trial.games for trial in self.all_trials)


def head_start_key(seat: int, column: str) -> str:
    """Return the config key of one extra for a seat. The logs count seats from 0, and the table from 1."""
    return f"seats.{seat + 1}.{column}"


class SeatTrialEntry(Progress):
    """Games with one set of head starts. Trials with the same seed play the same deals."""

    stage: str
    seed: Count
    amounts: list[dict[str, StrictInt]]
    """This gives all of each seat's extras, by column, including those that the config gave it."""
    set: dict[str, StrictInt]
    """These changes make the trial's game from the one that was checked."""


class HeadStartsManifest(Manifest):
    """The content of the study.json of a search for head starts."""

    finished: StrictBool
    strategy: str
    with_edits: StrictBool
    """This says whether the games were played with the suggested edits to cards."""
    trials: list[SeatTrialEntry]

    def series(self, folder: Path) -> list[Series]:
        return [
            Series(HEAD_STARTS, folder, trial.played, trial.planned, seat_trial_prefix(number), number=number)
            for number, trial in enumerate(self.trials)
        ]


def seat_trial_prefix(number: int) -> str:
    """Return the start of the names of a trial's files."""
    return f"trial{number:03}-"


class SeatTrialLogs(SeriesLogs):
    """The logs of one trial of head starts."""

    def __init__(self, series: Series, entry: SeatTrialEntry) -> None:
        super().__init__(series)
        self.stage, self.amounts, self.set = entry.stage, entry.amounts, entry.set


class HeadStartsLogs:
    """A saved search for head starts."""

    def __init__(self, run: Path) -> None:
        folder = study_folder(run, HEAD_STARTS)
        manifest = HeadStartsManifest.read(folder / STUDY_FILE)
        self.finished, self.strategy, self.with_edits = manifest.finished, manifest.strategy, manifest.with_edits
        self.trials = list(map(SeatTrialLogs, manifest.series(folder), manifest.trials))
        self.games = sum(trial.games for trial in self.trials)

    def of_stage(self, *stages: str) -> list[SeatTrialLogs]:
        """Return the trials of these stages that have any games."""
        return [trial for trial in self.trials if trial.stage in stages and trial.games]
