"""The words for what the logs say of rounds, turns, and the use of spaces and abilities."""

from typing import Any

from sim.core.components import Components
from sim.games.dogpark.tables import in_play, rows
from sim.games.dogpark.text.card_text import gain_text
from sim.games.dogpark.text.catalog import DogParkCatalog

PAY_LABELS = {"reputation": "Rep.", "resources": "Resources", "actions": "Scouts and Swaps"}
TAKINGS = {
    "offer": (["offer"], "Dogs won by Offer", "wins", "dogs by Offer"),
    "leftover": (["leftover", "free"], "Leftover dogs", "takes", "leftover dogs"),
    "swap": (["swap"], "Dogs swapped in", "swaps in", "dogs"),
}


def course_of_play(components: Components) -> dict[str, Any]:
    """Return the part `play` of a run's about.json."""
    return {
        "round": "round",
        "rounds": components.rules(rows.RulesRow).rounds,
        "turn": "one player's Offer, or movement in the Park",
        "takings": {
            name: {"kind": "dog", "how": how, "label": label, "verb": verb, "noun": noun}
            for name, (how, label, verb, noun) in TAKINGS.items()
        },
        "used": [_spaces(components), _abilities(components)],
    }


def _spaces(components: Components) -> dict[str, Any]:
    return {
        "kind": "space",
        "title": "Spaces of the Park",
        "note": "A use is a player's landing, and a walk is one player's round in the Park. The pay includes Location"
        " Bonuses, and is nothing when the player declines an occupied space.",
        "chances": "walks",
        "chance": "walk",
        "must_pay": True,
        "pay": {f"space_{pay}": label for pay, label in PAY_LABELS.items()},
        "items": {
            row.id: {
                "name": row.id,
                "text": gain_text(row.reward, row.amount) if row.reward and row.amount else "nothing",
                "next": row.next.split(),
            }
            for row in components.rows(rows.SpaceRow)
        },
    }


def _abilities(components: Components) -> dict[str, Any]:
    dogs = {dog.id: dog for dog in DogParkCatalog.of_components(components).dogs}
    items = {}
    for ability, (row, *_) in in_play.ability_rows(components).items():
        if own := list(dict.fromkeys(dog.id for dog in in_play.dogs(components) if dog.ability == ability)):
            texts = {dogs[card].text for card in own}
            example = dogs[own[0]].text if len(texts) == 1 else f"On {dogs[own[0]].name}: {dogs[own[0]].text}"
            items[ability] = {"name": row.name, "text": example, "cards": own}
    labels = PAY_LABELS | {"walked": "Walked tokens"}
    return {
        "kind": "ability",
        "title": "Abilities",
        "note": "A use is each time that the ability gives something, and scoring at the end is one use. The pay is"
        " before any price, and includes what a free landing or a free dog saves.",
        "card_kind": "dog",
        "chance": "dog held",
        "pay": {f"gained_{pay}": label for pay, label in labels.items()} | {"points": "End points"},
        "items": items,
    }
