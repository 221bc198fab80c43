"""The model of each study's study.json, for code that treats all studies alike."""

from pathlib import Path

from analysis.format.cards import CardsManifest
from analysis.format.compare import CompareManifest
from analysis.format.layout import (
    CARDS,
    COMPARE,
    HEAD_STARTS,
    LADDER,
    PROBE,
    SKILL,
    STUDY_FILE,
    SUGGEST,
    SWEEP,
    study_folder,
)
from analysis.format.matches import LadderManifest, ProbeManifest, SkillManifest
from analysis.format.series import Manifest, Series
from analysis.format.suggest import HeadStartsManifest, SuggestManifest

MANIFESTS: dict[str, type[Manifest]] = {
    LADDER: LadderManifest,
    PROBE: ProbeManifest,
    SKILL: SkillManifest,
    CARDS: CardsManifest,
    COMPARE: CompareManifest,
    SWEEP: CompareManifest,
    SUGGEST: SuggestManifest,
    HEAD_STARTS: HeadStartsManifest,
}


def read_series(run: Path, study: str) -> list[Series]:
    """Return the series of games that a study of this run has on record."""
    folder = study_folder(run, study)
    return MANIFESTS[study].read(folder / STUDY_FILE).series(folder)
