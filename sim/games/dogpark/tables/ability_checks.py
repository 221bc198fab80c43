"""Checks of the abilities against the dogs that have them, and against the engine's room."""

from collections.abc import Mapping

from sim.core.components import Components
from sim.games.dogpark.model import limits
from sim.games.dogpark.tables import in_play, rows
from sim.games.dogpark.tables.words import IN_PARK, OTHER_SPACES, OWN_BREED, UNNUMBERED

OTHER_TURNS = 5
"""The turns in a round beside auctions, placings and landings: its start, Selection's, setting out, leaving, Home Time.
"""


def check_dogs(components: Components) -> None:
    """Check each dog against its breed and its ability."""
    if OWN_BREED in components.ids(rows.BreedRow):
        problem = f'"{OWN_BREED}" stands for a dog\'s own breed. Choose another id.'
        components.note_fault(problem, f"breeds.{OWN_BREED}")
    _check_amounts(components)
    _check_parts(components)
    abilities = in_play.ability_rows(components)
    wholes = {row.id: row.part_of for row in components.rows(rows.AbilityRow) if row.part_of}
    for dog in components.rows(rows.DogRow):
        if dog.ability in wholes:
            problem = f'"{dog.ability}" is only a part of an ability. Name the whole, which is "{wholes[dog.ability]}".'
            components.note_fault(problem, f"dogs.{dog.id}.ability", f"abilities.{dog.ability}.part_of")
            continue
        parts = abilities.get(dog.ability, [])
        reads = {"trigger": any(row.reads_trigger for row in parts), "gain": any(row.gives == "card" for row in parts)}
        for column, needed in reads.items():
            key = f"dogs.{dog.id}.{column}"
            if needed and not getattr(dog, column):
                problem = f'the ability "{dog.ability}" needs a resource. Set "{key}" to stick, ball, treat or toy.'
                components.note_fault(problem, f"dogs.{dog.id}", f"abilities.{dog.ability}")
            if not needed and getattr(dog, column) and components.is_edited(key):
                problem = f"this dog's ability ignores `{column}`. Clear that, or change the ability too."
                components.note_fault(problem, key)


def _check_parts(components: Components) -> None:
    """Check that each `part_of` names an ability's first row, and that no ability has too many rows."""
    abilities = in_play.ability_rows(components)
    for row in components.rows(rows.AbilityRow):
        if row.part_of and row.part_of not in abilities:
            problem = "name the ability's first row here, which is the one whose own `part_of` is blank."
            components.note_fault(problem, f"abilities.{row.id}.part_of")
    for name, parts in abilities.items():
        if len(parts) > limits.MAX_ROWS:
            problem = f'the ability "{name}" has {len(parts)} rows. Keep at most {limits.MAX_ROWS}.'
            components.note_fault(problem, f"abilities.{parts[-1].id}.part_of")


def _check_amounts(components: Components) -> None:
    """Refuse an amount that a sheet leaves blank. That reads as 0, which only `[set]` and a saved run can mean."""
    for name, cells in components.cells["abilities"].items():
        key, place = f"abilities.{name}.amount", components.from_sheets.places.get(("abilities", name))
        is_typed = place is not None and place.sheet.any_order  # a saved run's tables keep their order
        is_left_out = is_typed and not cells["amount"] and key not in components.changes
        if is_left_out and cells["gives"] not in UNNUMBERED:  # whose row is refused already
            components.note_fault("a blank is 0, which gives nothing. Write 1, or 0 to switch the ability off.", key)


def check_history(components: Components) -> None:
    """Check that the logs have room, even if every Walker stopped on every space with the most active dogs."""
    rules, spaces = components.rules(rows.RulesRow), components.rows(rows.SpaceRow)
    by_card = max(
        sum(row.amount for row in card if row.bonus == "swap") for card in in_play.location_cards(components).values()
    )
    by_spaces = sum(row.amount for row in spaces if row.reward == "swap")
    turns = len(spaces) + rules.auctions + limits.MAX_LEAD + OTHER_TURNS
    swaps_of = {row.id: _most_swaps(components, row) for row in components.rows(rows.AbilityRow)}
    swaps = _most_in_a_round(components, swaps_of, turns) + by_card + by_spaces + 1
    if rules.rounds * (in_play.walkers(components) * rules.auctions + components.players * swaps) > limits.MAX_HISTORY:
        problem = f"one game could see over {limits.MAX_HISTORY:,} Swaps. Give fewer Swaps, or play fewer rounds."
        components.note_fault(problem, *_keenest(swaps_of), "abilities", "spaces", "rules.rounds")
        return
    asked = {row.id: _most_decisions(components, row) for row in components.rows(rows.AbilityRow)}
    decisions = rules.rounds * components.players * _most_in_a_round(components, asked, rules.auctions + swaps)
    if decisions > limits.MAX_ABILITY_DECISIONS:
        problem = (
            f"abilities could ask for over {limits.MAX_ABILITY_DECISIONS:,} decisions in one game, one for each "
            '"any" resource gained or paid. Lower `amount` or `pay_count`, set a `cap`, or name a resource.'
        )
        components.note_fault(problem, *_keenest(asked), "abilities", "spaces", "rules.rounds")


def _keenest(by_ability: Mapping[str, int]) -> list[str]:
    return [f"abilities.{name}" for name in sorted(by_ability, key=by_ability.__getitem__)[-1:]]


def _most_given(components: Components, row: rows.AbilityRow) -> int:
    rules = components.rules(rows.RulesRow)
    if row.per == "walked":  # it gives no tokens itself, so it has those that it came with and one a round
        by_bonus = max((bonus.walked for bonus in in_play.leaving_bonuses(components)), default=0)
        by_forecast = [card.amount for card in in_play.forecasts(components) if card.effect == "swap_walked"]
        return min(row.amount * (by_bonus + max(by_forecast, default=0) + rules.rounds), row.most)
    is_small = row.per.endswith(("dogs", "breed", "breeds", "round", "_park", "_here"))
    small = max(rules.rounds * rules.auctions, limits.MAX_FIELD)
    return min(row.amount * (1 if not row.per else small if is_small else limits.MAX_AMOUNT), row.most)


def _most_on_a_space(components: Components, gain: str) -> int:
    """Return the most of a gain that any space could give with a Location Bonus."""
    bonuses = [row.amount for card in in_play.location_cards(components).values() for row in card if row.bonus == gain]
    return max([0, *bonuses]) + max([0, *(row.amount for row in components.rows(rows.SpaceRow) if row.reward == gain)])


def _most_swaps(components: Components, row: rows.AbilityRow) -> int:
    if row.gives in OTHER_SPACES:
        return _most_on_a_space(components, "swap")
    return _most_given(components, row) if row.gives == "swap" else 0


def _most_decisions(components: Components, row: rows.AbilityRow) -> int:
    """Return the most decisions in one use of an ability. A Scout takes two: making it, and placing its dogs."""
    asks = {"any": 1, "swap": 1, "scout": 2}
    by_gift = asks.get(row.gives, 0) * _most_given(components, row)
    if row.gives in OTHER_SPACES:
        by_gift = 1 + sum(each * _most_on_a_space(components, gain) for gain, each in asks.items())
    return by_gift + bool(row.pay) + (row.pay == "any") * row.pay_count


def _most_in_a_round(components: Components, per_use: Mapping[str, int], arrivals: int) -> int:
    """Return the most that abilities give of something in a round, to a player who gains so many dogs."""
    rules, movements = components.rules(rows.RulesRow), len(components.rows(rows.SpaceRow)) + 1
    most = dict.fromkeys(("arrival", "lead", "home"), 0)
    for parts in in_play.ability_rows(components).values():
        given = dict.fromkeys(most, 0)
        for row in parts:
            turns = sum(when not in (*IN_PARK, "acquired") for when in row.moments)
            turns += movements * any(when in IN_PARK for when in row.moments)
            given["arrival"] += per_use[row.id] * ("acquired" in row.moments)
            for place in ("lead", "home") if row.place == "anywhere" else (row.place,):
                given[place] += per_use[row.id] * turns
        most = {place: max(most[place], given[place]) for place in most}
    lead = max([rules.lead_size, *(row.amount for row in in_play.forecasts(components) if row.effect == "lead_size")])
    at_home = most["home"]
    return rules.rounds * rules.auctions * at_home + lead * max(0, most["lead"] - at_home) + arrivals * most["arrival"]
