"""The words for what the logs say of seasons, turns, and the use of sites, campsites and gear."""

from collections.abc import Iterable
from typing import Any

from sim.core.components import Components
from sim.games.parks.tables import in_play, rows
from sim.games.parks.text.card_text import action_text
from sim.games.parks.text.catalog import ParksCatalog

PAY_LABELS = {"tokens": "Tokens", "wildlife": "Wildlife", "points": "Points", "cards": "Cards"}
PAY_NOTE = "The pay is the change in what the player holds, after any price. Its points are those of photos and parks."
TAKINGS = {
    "park": (["face_up", "reserved_face_up", "reserved_blind"], "Parks visited", "visits", "parks"),
    "reserved": (["reserved_face_up", "reserved_blind"], "Parks left unvisited", "leaves", "reserved parks unvisited"),
    "gear": (["bought"], "Gear bought", "buys", "gear cards"),
    "canteen": (["drawn"], "Canteens drawn", "draws", "canteens"),
}


def course_of_play(components: Components) -> dict[str, Any]:
    """Return the part `play` of a run's about.json."""
    site_note = "A use is a hiker's taking the site's action. Copying a site is a use of the site that copies."
    used = [_places("site", "Sites", site_note, components.rows(rows.SiteRow))]
    if in_play.rules(components).camping:
        camp_note = "A use is a camp, by a tent or by a park's instant."
        used.append(_places("campsite", "Campsites", camp_note, components.rows(rows.CampsiteRow)))
    return {
        "round": "season",
        "rounds": in_play.rules(components).seasons,
        "turn": "one hiker's move, with all that follows from it",
        "takings": {
            kind: {"kind": kind, "how": how, "label": label, "verb": verb, "noun": noun}
            for kind, (how, label, verb, noun) in TAKINGS.items()
        },
        "used": [*used, _gear(components)],
    }


def _places(kind: str, title: str, note: str, table: Iterable[rows.ActionRow]) -> dict[str, Any]:
    return {
        "kind": kind,
        "title": title,
        "note": f"{note} {PAY_NOTE}",
        "chances": f"{kind}_seasons",
        "chance": "season in play",
        "pay": {f"{kind}_{pay}": label for pay, label in PAY_LABELS.items()},
        "items": {row.id: {"name": row.name, "text": action_text(row)} for row in table},
    }


def _gear(components: Components) -> dict[str, Any]:
    deck = ParksCatalog.of_components(components).gear
    return {
        "kind": "gear",
        "title": "Gear",
        "note": "A use is each time that the card changes a price or gives an action; its instant is no use."
        f" {PAY_NOTE} A discount pays the tokens that it saves.",
        "card_kind": "gear",
        "chance": "card held",
        "pay": {f"gained_{pay}": label for pay, label in PAY_LABELS.items()},
        "items": {card.id: {"name": card.name, "text": card.text, "cards": [card.id]} for card in deck},
    }
