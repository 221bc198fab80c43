"""What a run folder says of the game, so that analysis and reports need know nothing of it."""

from typing import Any

from sim.core.components import Components
from sim.core.components.seats import with_seat_part
from sim.core.contract.game import mean_of, share_of
from sim.games.dogpark.model.tally import REQUIREMENT_LABELS, SCORE_PARTS
from sim.games.dogpark.model.vocabulary import STAR_SCALES
from sim.games.dogpark.tables import in_play, rows
from sim.games.dogpark.text import card_text
from sim.games.dogpark.text.catalog import DogParkCatalog
from sim.games.dogpark.text.condition_text import solo_conditions
from sim.games.dogpark.text.course_of_play import course_of_play


def about(components: Components) -> dict[str, Any]:
    """Return the content of a run's about.json."""
    solo, parts = components.players == 1, with_seat_part(SCORE_PARTS, components)
    return {
        "credit": "Dog Park is by Lottie and Jack Hazell, published by Birdwood Games.",
        "score_parts": {f"points_{part}": label for part, label in parts.items() if not (solo and part == "objective")},
        "conditions": {"awards": "Award order", "forecasts": "Forecasts", "location_bonuses": "Location Bonus cards"},
        "condition_cards": _condition_cards(components),
        "card_kinds": [_objectives(components), _dogs(components)],
        "solo": _solo(components) if solo else None,
        "play": course_of_play(components),
    }


def _condition_cards(components: Components) -> dict[str, Any]:
    breeds = {row.id: row.name for row in components.rows(rows.BreedRow)}
    top_award = max(row.points for row in components.rows(rows.AwardRow))
    return {
        "awards": {
            breed: {"name": name, "text": f"On top, its award is worth {top_award} Reputation."}
            for breed, name in breeds.items()
        },
        "forecasts": {
            row.id: {"name": f"Forecast {row.id}", "text": card_text.forecast_text(row, breeds.get(row.breed, ""))}
            for row in in_play.forecasts(components)
        },
        "location_bonuses": {
            card: {"name": card.replace("-", " ").capitalize(), "text": card_text.location_card_text(bonuses)}
            for card, bonuses in in_play.location_cards(components).items()
        },
    }


def _dogs(components: Components) -> dict[str, Any]:
    catalog = DogParkCatalog.of_components(components)
    cards = {
        dog.id: {"name": dog.name, "group": catalog.breed_names[dog.breed], "text": f"Costs {card_text.dog_text(dog)}"}
        for dog in catalog.dogs
    }
    return {
        "kind": "dog",
        "title": "Dogs",
        "seen": "Taken",
        "measures": {
            "price": mean_of("Price paid"),
            "kept": share_of("Kept"),
            "walked": mean_of("Walked tokens"),
            "uses": mean_of("Ability uses"),
            "points": mean_of("End points"),
        },
        "note": "Price paid leaves out Swaps. End points are what a dog's own ability scored when it was kept.",
        "cards": cards,
    }


def _objectives(components: Components) -> dict[str, Any]:
    catalog = DogParkCatalog.of_components(components)
    cards = {
        card.id: {"name": f"Objective {card.id}", "group": card.deck.title(), "text": card.text}
        for card in catalog.objectives
    }
    solo_cards = {card.id: {"name": card.name, "group": "Solo", "text": card.text} for card in catalog.solo_objectives}
    measures = {"kept": share_of("Kept"), "met": share_of("Met when kept"), "points": mean_of("Points when kept")}
    return {
        "kind": "objective",
        "title": "Objectives" if cards else "Solo Objectives",
        "seen": "Dealt",
        "measures": measures if cards else {},
        "note": "Each player is dealt one of each deck and keeps one." if cards else "Meeting it is the win.",
        "cards": cards or solo_cards,
    }


def _solo(components: Components) -> dict[str, Any]:
    rules, bands = components.rules(rows.RulesRow), in_play.star_bands(components)
    scales = sorted(STAR_SCALES, key=lambda scale: scale != rules.star_scale)
    breeds = DogParkCatalog.of_components(components).breed_names
    conditions = {row.id: dict(solo_conditions(row, breeds)) for row in in_play.solo_objectives(components)}
    labels = {name: text[0].upper() + text[1:] for each in conditions.values() for name, text in each.items()}
    return {
        "objectives": {
            row.id: {
                "name": row.name,
                "stars": row.stars,
                "requirements": {name: getattr(row, name) for name in REQUIREMENT_LABELS if getattr(row, name)}
                | dict.fromkeys(conditions[row.id], 0),
            }
            for row in in_play.solo_objectives(components)
        },
        "requirements": REQUIREMENT_LABELS | labels,
        "max_stars": rules.max_stars,
        "bands": [band.min_score for band in bands],
        "band_keys": [f"{band.table}.{band.key}.min_score" for band in bands],
        "titles": {row.id: row.title for row in components.rows(rows.RatingRow) if row.title},
        "scales": {
            scale: {
                "column": f"stars_{scale}",
                "band_stars": [getattr(band, scale) for band in bands],
                "note": _scale_note(components, scale),
            }
            for scale in scales
        },
    }


def _scale_note(components: Components, scale: str) -> str:
    """Name the ratings that a scale can never give, and the Solo Objectives whose bands it cannot tell apart."""
    most, bands = components.rules(rows.RulesRow).max_stars, in_play.star_bands(components)
    objectives = components.rows(rows.SoloObjectiveRow)
    band_stars = [getattr(band, scale) for band in bands]
    possible = {min(most, objective.stars + stars) for objective in objectives for stars in [0, *band_stars]}
    never = [str(rating) for rating in range(most + 1) if rating not in possible]
    notes = [f"every rating from 0 to {most} can occur"]
    if never:
        listed = f"{', '.join(never[:-1])} and {never[-1]}" if len(never) > 1 else never[0]
        notes = [f"{'ratings' if len(never) > 1 else 'a rating of'} {listed} cannot occur"]
    notes += [
        f"every {objective.name} win of {bands[0].min_score} or more rates {most}"
        for objective in objectives
        if objective.stars + min(band_stars) >= most
    ]
    return f"On the {scale} scale {', and '.join(notes)}."
