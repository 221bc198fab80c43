"""Checks of the abilities against the dogs that have them, and against the engine's room."""

from sim.core.components import Components
from sim.games.dogpark import in_play, limits, rows


def check_dogs(components: Components) -> None:
    abilities = {row.id: row for row in components.rows(rows.AbilityRow)}
    for dog in components.rows(rows.DogRow):
        ability = abilities.get(dog.ability)
        for column, use in (("trigger", "trigger"), ("gain", "gives")):
            needed = ability is not None and getattr(ability, use) == "card"
            key = f"dogs.{dog.id}.{column}"
            if needed and not getattr(dog, column):
                problem = f'the ability "{dog.ability}" needs a resource. Set "{key}" to stick, ball, treat or toy.'
                components.note_fault(problem, f"dogs.{dog.id}", f"abilities.{dog.ability}")
            if not needed and getattr(dog, column) and key in components.changes:
                problem = f"this dog's ability ignores `{column}`. Remove the line, or change the ability too."
                components.note_fault(problem, key)


def check_history(components: Components) -> None:
    """Bound a game's acquisitions as if every Walker stopped on every space, with a Lead of the keenest swappers."""
    rules, spaces = components.rules(rows.RulesRow), components.rows(rows.SpaceRow)
    by_dog = max((row.amount for row in components.rows(rows.AbilityRow) if row.gives == "swap"), default=0)
    by_card = max(
        sum(row.amount for row in card if row.bonus == "swap") for card in in_play.location_cards(components).values()
    )
    by_spaces = sum(row.amount for row in spaces if row.reward == "swap")
    swaps = (len(spaces) + 1) * limits.MAX_LEAD * by_dog + by_card + by_spaces + 1
    if rules.rounds * (in_play.walkers(components) * rules.auctions + components.players * swaps) > limits.MAX_HISTORY:
        problem = f"one game could see over {limits.MAX_HISTORY:,} Swaps. Give fewer Swaps, or play fewer rounds."
        components.note_fault(problem, "abilities", "spaces", "rules.rounds")
