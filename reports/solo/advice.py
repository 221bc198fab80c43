"""The changes that the solo chapter suggests, by their keys in a config."""

from analysis.format.about import SoloRules
from analysis.solo.bands import Bands

OBJECTIVES, STAR_CAP = "solo_objectives", "rules.max_stars"

Changes = dict[str, int]


def eased(about: SoloRules, objective: str, requirement: str) -> Changes:
    """Return the change that lowers one requirement of a Solo Objective by 1, or none if it has no amount."""
    need = about.objectives[objective].requirements[requirement]
    return {f"{OBJECTIVES}.{objective}.{requirement}": need - 1} if need else {}


def swapped_stars(about: SoloRules, one: str, other: str) -> Changes:
    """Return the changes that give each of two Solo Objectives the other's stars."""
    pairs = ((one, other), (other, one))
    return {f"{OBJECTIVES}.{own}.stars": about.objectives[source].stars for own, source in pairs}


def moved_bands(about: SoloRules, bands: Bands) -> Changes:
    """Return the changes that turn the bands that were played into these."""
    starts = zip(about.band_keys, about.bands, bands.tops, strict=False)
    return {key: top + 1 for key, start, top in starts if top + 1 != start}


def raised_cap(about: SoloRules) -> Changes:
    """Return the change that lifts the cap on stars clear of every rating, or none if it cuts no rating short."""
    in_force = next(iter(about.scales.values()))
    most = max(card.stars for card in about.objectives.values()) + max(in_force.band_stars)
    return {STAR_CAP: most} if most > about.max_stars else {}
