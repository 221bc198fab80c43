"""Counts and conditions in words, for abilities and Solo Objectives."""

from collections.abc import Mapping, Sequence

from sim.games.dogpark.model import limits
from sim.games.dogpark.model.vocabulary import RESOURCES
from sim.games.dogpark.tables import rows
from sim.games.dogpark.tables.conditions import Need, needs_of
from sim.games.dogpark.tables.words import ASSIGNED, OWN_BREED
from sim.games.dogpark.text.card_text import counted

COUNTS = {
    "dogs": ("{breed}dog", "in the Kennel"),
    "other_dogs": ("other {breed}dog", "in the Kennel"),
    "lead_dogs": ("{breed}dog", "on the Lead"),
    "other_lead_dogs": ("other {breed}dog", "on the Lead"),
    "home_dogs": ("{breed}dog", "{home}"),
    "walked_dogs": ("walked {breed}dog", "in the Kennel"),
    "unwalked_dogs": ("unwalked {breed}dog", "in the Kennel"),
    "kennel_walked": ("Walked token", "on your {breed}dogs"),
    "field_dogs": ("{breed}dog", "in the Field"),
    "own_breed": ("{own} dog", "in the Kennel"),
    "breeds": ("breed", "in the Kennel"),
    "lead_breeds": ("breed", "on the Lead"),
    "walked": ("Walked token", "on it"),
    **{kind: (kind.title(), "assigned to it") for kind in RESOURCES},
    "any": ("resource", "assigned to it"),
    "card": ("{kind}", "assigned to it"),
    **{f"{kind}s_held": (kind.title(), "in your supply") for kind in RESOURCES},
    "resources_held": ("resource", "in your supply"),
    "reputation": ("point", "on your Reputation track"),
    "awards": ("Breed Expert award", "that you lead or share"),
    "walkers_in_park": ("other Walker", "in the Park"),
    "walkers_here": ("other Walker", "on your space"),
    "round": ("round", "so far"),
}
"""For each count, the thing that is counted and the words that follow it."""
FACTS = {
    "never_walked": "it was never walked",
    "left_first": "you were first out of the Park",
    "left_last": "you were last out of the Park",
    "first_player": "you are the first player",
}
SOLO_COUNTS = COUNTS | {
    "own_breed": ("dog", "of some breed in the Kennel"),
    "walked": ("Walked token", "on some dog"),
    "other_dogs": ("{breed}dog", "in the Kennel besides some one dog"),
}
SOLO_FACTS = {
    "never_walked": ("some dog that was walked", "some dog that was never walked"),
    "first_player": ("not being the first player", "being the first player"),
}
"""A Solo Objective has no dog of its own, so these stand in for the words that speak of one."""


def count_text(word: str, breed: str, names: Mapping[str, str], breeds: Mapping[str, str]) -> tuple[str, str]:
    """Return the thing that a word counts, and the words that follow it. `names` fills the other gaps in COUNTS."""
    noun, rest = COUNTS[word]
    name = names["own"] if breed == OWN_BREED else breeds.get(breed)
    return _filled(noun, name, names), _filled(rest, name, names)


def _filled(text: str, breed_name: str | None, names: Mapping[str, str]) -> str:
    return text.format(**names, breed=f"{breed_name} " if breed_name else "")


def conditions_text(needs: Sequence[Need], names: Mapping[str, str], breeds: Mapping[str, str]) -> list[str]:
    """Return an ability's conditions as clauses, with all those that start with "if" joined into one."""
    clauses = [_clause(need, names, breeds) for need in needs]
    ifs = [clause.removeprefix("if ") for clause in clauses if clause.startswith("if ")]
    joined = [f"if {', '.join(ifs[:-1])} and {ifs[-1]}"] if len(ifs) > 1 else [f"if {clause}" for clause in ifs]
    return [clause for clause in clauses if not clause.startswith("if ")] + joined


def _clause(need: Need, names: Mapping[str, str], breeds: Mapping[str, str]) -> str:
    least, most = need.bounds
    if need.needs in FACTS:
        return f"{'if' if least else 'unless'} {FACTS[need.needs]}"
    is_open = most == limits.MAX_AMOUNT
    if need.needs == "round":
        if least == most or is_open:
            return f"from round {least} on" if is_open else f"in round {least}"
        return f"in rounds {least} to {most}" if least else f"up to round {most}"
    noun, rest = count_text(need.needs, need.breed, names, breeds)
    verb = "is" if (least if is_open else most) == 1 else "are"
    if need.needs in ASSIGNED:
        return f"if {counted(least, noun)} {verb} {rest}"
    return f"if there {verb} {_bounded(need, noun)} {rest}"


def _bounded(need: Need, noun: str) -> str:
    least, most = need.bounds
    if most == 0:
        return f"no {noun}s"
    if most == limits.MAX_AMOUNT:
        return f"at least {counted(least, noun)}"
    return f"{'exactly' if least == most else f'{least} to' if least else 'at most'} {counted(most, noun)}"


def solo_conditions(objective: rows.SoloObjectiveRow, breeds: Mapping[str, str]) -> list[tuple[str, str]]:
    """Return each condition of a Solo Objective as the logs name it, and in words."""
    conditions = []
    for need in needs_of(objective):
        least, most = need.bounds
        bounds = f"at_least_{least}" if most == limits.MAX_AMOUNT else f"{least}_to_{most}"
        if need.needs in SOLO_FACTS:
            text = SOLO_FACTS[need.needs][least]
        else:
            noun, rest = (_filled(part, breeds.get(need.breed), {}) for part in SOLO_COUNTS[need.needs])
            text = f"{_bounded(need, noun)} {rest}"
        conditions.append(("_".join(filter(None, (need.breed, need.needs, bounds))), text))
    return conditions
