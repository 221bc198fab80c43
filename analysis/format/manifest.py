"""The model of run.json, which says what was played and how far play got."""

from pathlib import Path
from typing import Any, Self

from pydantic import Field, StrictInt, model_validator

from analysis.format.layout import CARDS, PROBE
from analysis.format.models import Count, Model, NonEmpty, Positive, Progress
from analysis.format.series import Manifest, Series


class ProbeConfig(Model):
    """The `[probe]` section of the saved config."""

    games: Count
    strategy: str


class CardsConfig(Model):
    """The `[cards]` section of the saved config."""

    strategy: str


class SavedConfig(Model):
    """The config that was played, with its defaults filled in, and a section for each study of the run."""

    game: str
    players: NonEmpty[list[str]]
    games: Count
    seed: StrictInt
    variants: list[str]
    solo_objective: str
    log: str
    components: dict[str, Any]
    add: dict[str, Any]
    set: dict[str, str]
    probe: ProbeConfig | None = None
    cards: CardsConfig | None = None


class RunManifest(Manifest):
    """The content of run.json."""

    format_version: Positive
    package_version: str
    rules_version: StrictInt
    config: SavedConfig
    arguments: list[str]
    """These words give a command the same game. The list is empty if no config file describes it."""
    rotations: Positive
    """Each deal is played this many times, with the line-up in different seats."""
    progress: Progress
    """This counts the line-up's games. Each study counts its own in its study.json."""
    studies: list[str]
    strategy_files: dict[str, dict[str, str]]
    """For each strategy that plays from files, this gives the path of the run's copy of each."""
    strategy_identities: dict[str, dict[str, str]] = Field(default_factory=dict)
    """The resume check compares these digests of each strategy's code and weights. Format 4 has none."""

    @model_validator(mode="after")
    def _check_sections(self) -> Self:
        if any(name in self.studies and not getattr(self.config, name) for name in (PROBE, CARDS)):
            raise ValueError("a study has no section in the config")
        return self

    def series(self, folder: Path) -> list[Series]:
        return [Series(None, folder, self.progress.played, self.progress.planned)]
