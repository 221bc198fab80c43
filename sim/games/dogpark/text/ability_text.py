"""What a dog's ability does, in words made from its row."""

from collections.abc import Mapping

from sim.games.dogpark.model import limits
from sim.games.dogpark.model.vocabulary import RESOURCES
from sim.games.dogpark.tables import rows
from sim.games.dogpark.tables.ability_row import IN_PARK, OWN_BREED, AbilityRow
from sim.games.dogpark.tables.cells import ACTIONS
from sim.games.dogpark.text.card_text import counted, gain_text

MOMENTS = {
    "round_start": "At the start of each round",
    "acquired": "When recruited or swapped in",
    "selection": "As Selection begins",
    "placed": "When put on the Lead",
    "set_out": "On setting out for the Park",
    "landing": "On landing on any space",
    "occupied": "On landing on an occupied space",
    "gain": "On gaining {trigger}",
    "scout": "After a Scout",
    "swap": "After a Swap",
    "leave": "On leaving the Park",
    "home_time": "At Home Time",
    "end": "At the end",
}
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


def ability_text(ability: AbilityRow, dog: rows.DogRow, breeds: Mapping[str, str]) -> str:
    """Say what this dog's ability does. `breeds` gives the breeds' names by id."""
    breed = dog.breed if ability.breed == OWN_BREED else ability.breed
    names = {"own": breeds[dog.breed], "breed": f"{breeds[breed]} " if breed else ""}
    names["home"] = "off the Lead" if ability.when in ("acquired", "placed") else "left at home"  # more may yet walk
    need = f"{_need(ability, names)}, " if ability.needs else ""
    if ability.gives == "free_landing":
        place = {"lead": "While it walks", "home": "While it stays at home", "anywhere": "While you have it"}
        return f"{place[ability.place]}, {need}occupied spaces cost nothing."
    per = " per {} {}".format(*_count(ability.per, names)) if ability.per else ""
    is_capped = ability.cap or (ability.per and ability.gives in ACTIONS)
    cap = f", at most {ability.most}" if is_capped else ""
    return f"{_moment(ability, dog)}, {need}{_gift(ability, dog)}{per}{cap}."


def _moment(ability: AbilityRow, dog: rows.DogRow) -> str:
    trigger = dog.trigger if ability.trigger == "card" else ability.trigger
    gained = {"any": "any resource", "reputation": "Reputation"}.get(trigger, f"a {trigger.title()}")
    moment = MOMENTS[ability.when].format(trigger=gained)
    if ability.when == "placed":
        return moment
    if ability.place == "lead":
        return f"{moment} while it {'is on the Lead' if ability.when == 'home_time' else 'walks'}"
    moment += " in the Park" if ability.when in IN_PARK else ""
    return f"{moment} while it stays at home" if ability.place == "home" else moment


def _gift(ability: AbilityRow, dog: rows.DogRow) -> str:
    gives = dog.gain if ability.gives == "card" else ability.gives
    if gives == "walked":
        gift = f"give it {counted(ability.amount, 'Walked token')}"
    else:
        gift = f"{'make' if gives in ACTIONS else 'gain'} {gain_text(gives, ability.amount)}"
    if ability.pay:
        return f"you may pay {gain_text(ability.pay, ability.pay_count)} to {gift}"
    return f"you may {gift}" if gives == "swap" else gift


def _count(word: str, names: Mapping[str, str]) -> tuple[str, str]:
    noun, rest = COUNTS[word]
    return noun.format(**names), rest.format(**names)


def _need(ability: AbilityRow, names: Mapping[str, str]) -> str:
    least, most = ability.bounds
    if ability.needs in FACTS:
        return f"{'if' if least else 'unless'} {FACTS[ability.needs]}"
    is_open = most == limits.MAX_AMOUNT
    if ability.needs == "round":
        if least == most or is_open:
            return f"from round {least} on" if is_open else f"in round {least}"
        return f"in rounds {least} to {most}" if least else f"up to round {most}"
    noun, rest = _count(ability.needs, names)
    if most == 0:
        return f"if there are no {noun}s {rest}"
    number = least if is_open else most
    bound = "at least" if is_open else "exactly" if least == most else f"{least} to" if least else "at most"
    return f"if there {'is' if number == 1 else 'are'} {bound} {counted(number, noun)} {rest}"
