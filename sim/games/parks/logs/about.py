"""What a run folder says of the game, so that analysis and reports need know nothing of it."""

from collections.abc import Callable, Iterable
from typing import Any

from sim.core.components import Components
from sim.core.components.cells import set_name
from sim.core.components.seats import with_seat_part
from sim.core.contract.game import mean_of, share_of
from sim.core.text.catalog import Card
from sim.games.parks.model.tally import SCORE_PARTS
from sim.games.parks.tables import in_play, rows
from sim.games.parks.text import card_text
from sim.games.parks.text.catalog import ParksCatalog
from sim.games.parks.text.course_of_play import course_of_play

GEAR_GROUPS = {
    "park_discount": "Park discount",
    "gear_discount": "Gear discount",
    "substitute": "Substitute",
    "site_swap": "Other tokens at a site",
    "site_fill": "Free fill",
    "site_photo": "Extra photo",
    "extra_visit": "Extra visit",
    "revisit": "Repeated site",
}
"""The label under which reports group the gear of each effect."""


def about(components: Components) -> dict[str, Any]:
    """Return the content of a run's about.json."""
    catalog = ParksCatalog.of_components(components)
    conditions = {"seasons": "Season cards", "advanced_sites": "Advanced sites"}
    if in_play.rules(components).camping:
        conditions["campsites"] = "Campsites"
    return {
        "credit": "PARKS is by Henry Audubon, published by Keymaster Games.",
        "score_parts": {f"points_{part}": label for part, label in with_seat_part(SCORE_PARTS, components).items()},
        "conditions": conditions,
        "condition_cards": _condition_cards(components),
        "card_kinds": [_years(catalog), _canteens(catalog), _gear(catalog), *_parks(catalog)],
        "solo": None,
        "play": course_of_play(components),
    }


def _condition_cards(components: Components) -> dict[str, Any]:
    def actions(table: Iterable[rows.ActionRow]) -> dict[str, Any]:
        return {row.id: {"name": row.name, "text": card_text.action_text(row)} for row in table}

    return {
        "seasons": {
            row.id: {"name": row.name, "text": card_text.season_text(row)} for row in in_play.seasons(components)
        },
        "advanced_sites": actions(in_play.sites(components, "advanced")),
        "campsites": actions(side for sides in in_play.tiles(components).values() for side in sides),
    }


def _entries(deck: Iterable[Card], group: Callable[[Card], str]) -> dict[str, dict[str, str]]:
    return {card.id: {"name": card.name, "group": group(card), "text": card.text} for card in deck}


def _years(catalog: ParksCatalog) -> dict[str, Any]:
    return {
        "kind": "year",
        "title": "Year cards",
        "seen": "Drawn",
        "measures": {
            "kept": share_of("Kept"),
            "met": share_of("Scored when kept"),
            "points": mean_of("Points when kept"),
        },
        "note": "Drawn counts the opening deal and any later draw. A second copy in one hand scores 0.",
        "cards": _entries(catalog.years, lambda card: set_name(card.set)),
    }


def _canteens(catalog: ParksCatalog) -> dict[str, Any]:
    return {
        "kind": "canteen",
        "title": "Canteens",
        "seen": "Drawn",
        "held": "held",
        "measures": {"fills": mean_of("Times filled")},
        "note": "Drawn counts the opening deal and any later draw.",
        "cards": _entries(catalog.canteens, lambda _card: "Canteen"),
    }


def _gear(catalog: ParksCatalog) -> dict[str, Any]:
    return {
        "kind": "gear",
        "title": "Gear",
        "seen": "Taken",
        "shown": {"label": "Bought when shown", "how": ["bought"]},
        "measures": {"round": mean_of("Season taken"), "price": mean_of("Price paid"), "uses": mean_of("Uses")},
        "note": "Taken includes free gear; the price and the share bought do not.",
        "cards": _entries(catalog.gear, lambda card: GEAR_GROUPS[card.effect]),
    }


def _parks(catalog: ParksCatalog) -> list[dict[str, Any]]:
    cards = _entries(catalog.parks, lambda card: set_name(card.set))
    visited = {
        "kind": "park",
        "title": "Parks",
        "seen": "Visited",
        "held": "visited",
        "shown": {"label": "Visited when shown", "how": ["face_up", "reserved_face_up"]},
        "measures": {"round": mean_of("Season visited"), "price": mean_of("Tokens paid")},
        "note": "Winners visit more parks, which lifts every rate. Visited includes parks that were reserved unseen.",
        "cards": cards,
    }
    reserved = {
        "kind": "reserved",
        "title": "Parks reserved and never visited",
        "seen": "Left unvisited",
        "held": "left",
        "measures": {"round": mean_of("Season reserved")},
        "note": "A park may be reserved just for the first player token, or for want of another action.",
        "cards": cards,
    }
    return [visited, reserved]
