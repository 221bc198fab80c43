"""A search for edits in a run folder: the cards that it set out to repair, and its trials."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analysis.format.cards_logs import TRIAL, TrialLogs, prefix_of
from analysis.format.logs import STUDY_FILE, damaged, read_shaped, study_folder
from analysis.format.shapes import count, some, texts

NAME = "suggest"
ROUGH, FURTHER, CLOSE, BEFORE, CONFIRM = "rough", "further", "close", "before", "confirm"
"""The trials: small edits; those of two numbers; the best; and last, the game without the chosen ones and with them."""
EDIT, SHARED, LEFT_ALONE, NO_SMALL_EDIT = "edit", "shared", "left alone", "no small edit"
"""The decisions on a card. An edit is shared if it was chosen for an earlier card, and changes this one too."""
_EDIT = {**texts("text", "arm"), "size": count, "set": dict, "texts?": {str: str}}
_TARGET = {
    "kind": str,
    "early": bool,
    "cards": some([str]),
    "tried": [_EDIT],
    "decision": lambda decision: decision in (None, EDIT, SHARED, LEFT_ALONE, NO_SMALL_EDIT),
    "edit": (None, _EDIT),
}
SHAPE = {
    "finished": bool,
    "unfair": count,
    "targets": [_TARGET],
    "trials": {str: {str: TRIAL}},
    "confirmed_as": {str: {str: str}},
}


@dataclass(frozen=True)
class EditLogs:
    text: str
    size: int
    set: dict[str, Any]
    arm: str
    texts: dict[str, str] | None = None
    """If it was chosen or came nearest: the new text of each card that it changes."""


@dataclass(frozen=True)
class TargetLogs:
    kind: str
    early: bool
    cards: list[str]
    tried: list[EditLogs]
    decision: str | None
    edit: EditLogs | None

    @property
    def group(self) -> str:
        return group_of(self.kind, self.early)


def group_of(kind: str, early: bool) -> str:
    """Targets share trials if they are of one kind, and are judged in the same rounds: all, or the first alone."""
    return f"{kind}_early" if early else kind


class SuggestLogs:
    def __init__(self, run: Path) -> None:
        path = study_folder(run, NAME)
        study = read_shaped(path / STUDY_FILE, SHAPE)
        self.finished: bool = study["finished"]
        self.unfair: int = study["unfair"]
        """How many cards were beyond their tolerance, twins counting once. The furthest became the targets."""
        self.confirmed_as: dict[str, dict[str, str]] = study["confirmed_as"]
        """By group, each changed card's arm in the edited game."""
        try:
            self.targets = list(map(_target, study["targets"]))
            self.trials = {
                group: {name: TrialLogs(path, prefix_of(group, name), entry) for name, entry in trials.items()}
                for group, trials in study["trials"].items()
            }
        except (KeyError, TypeError, AttributeError):
            raise damaged(path / STUDY_FILE) from None
        self.all_trials = [trial for trials in self.trials.values() for trial in trials.values()]
        self.games = sum(trial.games for trial in self.all_trials)


def _target(entry: dict[str, Any]) -> TargetLogs:
    tried = [EditLogs(**each) for each in entry["tried"]]
    edit = EditLogs(**entry["edit"]) if entry["edit"] else None
    return TargetLogs(entry["kind"], entry["early"], entry["cards"], tried, entry["decision"], edit)
