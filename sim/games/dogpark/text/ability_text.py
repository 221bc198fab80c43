"""What a dog's ability does, in words made from its rows."""

from collections.abc import Mapping, Sequence

from sim.games.dogpark.tables import rows
from sim.games.dogpark.tables.ability_row import AbilityRow
from sim.games.dogpark.tables.cells import ACTIONS
from sim.games.dogpark.tables.conditions import needs_of
from sim.games.dogpark.tables.words import IN_PARK, OTHER_SPACES
from sim.games.dogpark.text.card_text import counted, gain_text
from sim.games.dogpark.text.condition_text import conditions_text, count_text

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


def ability_text(ability: Sequence[AbilityRow], dog: rows.DogRow, breeds: Mapping[str, str]) -> str:
    """Say what this dog's ability does, in a sentence for each of its rows. `breeds` gives the breeds' names by id."""
    return " ".join(_sentence(row, dog, breeds) for row in ability)


def _sentence(row: AbilityRow, dog: rows.DogRow, breeds: Mapping[str, str]) -> str:
    is_early = {"acquired", "placed"} & set(row.moments)  # more dogs may yet walk
    names = {
        "own": breeds[dog.breed],
        "kind": dog.trigger.title(),
        "home": "off the Lead" if is_early else "left at home",
    }
    needs = "".join(f"{clause}, " for clause in conditions_text(needs_of(row), names, breeds))
    if row.gives == "free_landing":
        place = {"lead": "While it walks", "home": "While it stays at home", "anywhere": "While you have it"}
        return f"{place[row.place]}, {needs}occupied spaces cost nothing."
    per = ""
    if row.per:
        noun, rest = count_text(row.per, row.breed, names, breeds)
        per = f" for every {counted(row.every, noun)} {rest}" if row.every > 1 else f" per {noun} {rest}"
    cap = f", at most {row.most}" if row.cap or (row.per and row.gives in ACTIONS) else ""
    once = ", once a movement" if _shares_a_movement(row) else ""
    return f"{_moments(row, dog)}, {needs}{_gift(row, dog)}{per}{cap}{once}."


def _shares_a_movement(row: AbilityRow) -> bool:
    """Say whether several of a row's moments can come in one movement, in which it acts only once."""
    return sum(when in (*IN_PARK, "leave") for when in row.moments) > 1


def _moments(row: AbilityRow, dog: rows.DogRow) -> str:
    trigger = dog.trigger if row.trigger == "card" else row.trigger
    gained = {"any": "any resource", "reputation": "Reputation"}.get(trigger, f"a {trigger.title()}")
    moments = sorted(row.moments, key=lambda when: when != "placed")
    phrases: list[str] = []
    for when in moments:
        phrase = MOMENTS[when].format(trigger=gained) + " in the Park" * (when in IN_PARK and row.place != "lead")
        phrases.append(phrase[0].lower() + phrase[1:] if phrases else phrase)
    text = (" or " if _shares_a_movement(row) else " and ").join(phrases)
    if moments == ["placed"] or row.place == "anywhere":
        return text
    if row.place == "home":
        return f"{text} while it stays at home"
    return f"{text} while it {'is on the Lead' if 'home_time' in moments else 'walks'}"


def _gift(row: AbilityRow, dog: rows.DogRow) -> str:
    gives = dog.gain if row.gives == "card" else row.gives
    if gives == "walked":
        gift = f"give it {counted(row.amount, 'Walked token')}"
    elif gives == "next_dog_free":
        gift = "make the next dog placed this round free"
    elif gives in OTHER_SPACES:
        space = "an occupied space" if gives == "occupied_space_ahead" else "a space"
        reach = f"up to {row.range} steps" if row.range > 1 else "1 step"
        gift = f"take the reward and bonus of {space} {reach} ahead, in place of your own"
    else:
        gift = f"{'make' if gives in ACTIONS else 'gain'} {gain_text(gives, row.amount)}"
    if row.pay:
        return f"you may pay {gain_text(row.pay, row.pay_count)} to {gift}"
    return f"you may {gift}" if gives in ("swap", *OTHER_SPACES) else gift
