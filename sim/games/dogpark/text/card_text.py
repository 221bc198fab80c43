"""What each card does, in words made from its row."""

from collections.abc import Iterable

from sim.core.text.catalog import Card
from sim.games.dogpark.tables import rows


def counted(amount: int, noun: str) -> str:
    """Return an amount with its noun, in the singular or the plural."""
    return f"{amount} {noun}{'' if amount == 1 else 's'}"


def gain_text(gives: str, amount: int) -> str:
    """Return an amount of something that is gained or paid, as in "2 Sticks"."""
    if gives == "reputation":
        return f"{amount} Reputation"
    return f"any {counted(amount, 'resource')}" if gives == "any" else counted(amount, gives.title())


def dog_text(dog: Card) -> str:
    """Return a dog's walking cost and its ability, in words that follow "costs"."""
    cost = ", ".join(gain_text(kind, count) for kind, count in dog.cost.items() if count) or "nothing"
    return f"{cost}. {dog.ability.name}: {dog.text}" if dog.ability else f"{cost}."


def objective_text(objective: rows.ObjectiveRow, players: int) -> str:
    """Say what an Objective needs and scores."""
    need = objective.need_with(players)
    goal = {
        "same_breed": f"{counted(need, 'dog')} of one breed",
        "breeds": f"dogs of {counted(need, 'breed')}",
        "walked": counted(need, "Walked token"),
        "walked_dogs": f"{counted(need, 'dog')} with {counted(objective.each, 'Walked token')} or more",
        "awards": counted(need, "Breed Expert award"),
    }[objective.counts]
    return f"{objective.points} Reputation for {goal}."


def solo_objective_text(objective: rows.SoloObjectiveRow, conditions: Iterable[str]) -> str:
    """Say what a Solo Objective needs, with its conditions in these words, and how many stars it adds."""
    needs = [
        (objective.any_resources, counted(objective.any_resources, "resource")),
        (objective.each_resource, f"{objective.each_resource} of each resource"),
        (objective.walked, counted(objective.walked, "Walked token")),
        (objective.awards, counted(objective.awards, "award")),
        (objective.outright, f"{objective.outright} won outright"),
    ]
    asked = ", ".join([*(text for need, text in needs if need), *conditions]) or "nothing"
    return f"Needs {asked}. Adds {counted(objective.stars, 'star')}."


def forecast_text(forecast: rows.ForecastRow, breed: str) -> str:
    """Say what a Forecast does. `breed` is the name of the breed that it favours."""
    gains = [("reputation", forecast.reputation), ("any", forecast.resources)]
    gain = " and ".join(gain_text(gives, amount) for gives, amount in gains if amount) or "nothing"
    instead = f" If it comes with one already, gain {gain} instead." if forecast.reputation else ""
    return {
        "park_bonus": f"As Selection begins, take {forecast.amount} from the Park's Location Bonuses per {breed} dog.",
        "home_time": f"At Home Time, gain {gain} per {breed} dog.",
        "next_dog_free": f"After each {breed} dog put on the Lead, the next dog costs nothing.",
        "placed": f"Gain {gain} per {breed} dog put on the Lead.",
        "acquired": f"Gain {gain} per {breed} dog recruited or swapped in.",
        "unwalked_penalty": f"At Home Time, each dog never walked costs {forecast.amount} Reputation.",
        "swap_walked": f"A dog swapped in gets {counted(forecast.amount, 'Walked token')}.{instead}",
        "lead_size": f"The Lead holds {counted(forecast.amount, 'dog')}.",
    }[forecast.effect]


def location_card_text(bonuses: list[rows.LocationBonusRow]) -> str:
    """Say what a Location Bonus card puts in the Park."""
    placed = [
        f"{'a Block' if row.bonus == 'block' else gain_text(row.bonus, row.amount)} on {row.space}"
        for row in bonuses
        if row.bonus
    ]
    return f"Puts {', '.join(placed) or 'nothing in the Park'}."
