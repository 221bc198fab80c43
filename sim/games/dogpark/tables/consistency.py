"""Checks across rows and tables: that names refer to something, and that a game can be played to its end."""

from collections import Counter

from sim.core.components import Components, Row
from sim.core.components.copies import check_shared_copies, shared_copies
from sim.core.components.printed import COPIES
from sim.core.components.seats import check_handicaps
from sim.core.errors import unknown
from sim.games.dogpark.model import limits
from sim.games.dogpark.model.vocabulary import OBJECTIVE_DECKS, RESOURCES
from sim.games.dogpark.tables import in_play, rows
from sim.games.dogpark.tables.ability_checks import check_dogs, check_history

MOST_SETUPS = 16
MOST_ROWS: dict[type[Row], int] = {
    rows.DogRow: limits.MAX_DOGS,
    rows.BreedRow: limits.MAX_BREEDS,
    rows.AwardRow: limits.MAX_BREEDS,
    rows.ForecastRow: limits.MAX_FORECASTS,
    rows.ObjectiveRow: limits.MAX_OBJECTIVES,
    rows.SoloObjectiveRow: limits.MAX_OBJECTIVES,
    rows.StarBandRow: limits.MAX_STAR_BANDS,
    rows.SpaceRow: limits.MAX_SPACES,
    rows.LeavingBonusRow: limits.MAX_LEAVING_BONUSES,
    rows.SetupRow: MOST_SETUPS,
    rows.DieRow: limits.MAX_DIE_FACES,
}
RESERVED_IDS = {"spaces": ("exit", "the way out of the Park"), "solo_objectives": ("all", "every Solo Objective")}
NUMBERED_BY = {"ratings": "stars", "setups": "players"}


def check_components(components: Components) -> None:
    """Refuse components with which a game could not be played."""
    with components.checking() as faults:
        check_cards(components)
        _check_sizes(components)
        _check_decks(components)
        _check_park(components)
        _check_rules(components)
        _check_table(components)
        if not faults:
            check_history(components)


def check_cards(components: Components) -> None:
    """Make the checks that still hold when faulty rows are missing, so that all faults are reported together."""
    check_dogs(components)
    for table, (word, meaning) in RESERVED_IDS.items():
        if word in components.cells[table]:
            components.note_fault(f'"{word}" stands for {meaning}. Choose another id.', f"{table}.{word}")
    for table, meaning in NUMBERED_BY.items():
        for name in components.cells[table]:
            if not (name.isascii() and name.isdigit()):
                components.note_fault(f"its id is a number of {meaning}. Write one in digits.", f"{table}.{name}")


def _check_sizes(components: Components) -> None:
    for kind, most in MOST_ROWS.items():
        if (size := sum(getattr(row, COPIES, 1) for row in components.rows(kind))) > most:
            what = f"{kind.table}, copies included" if COPIES in kind.model_fields else f"rows of {kind.table}"
            components.note_fault(f"that makes {size:,} {what}. Keep at most {most:,}.", kind.table)
    for table in ("spaces", "die", *(("solo_objectives", "star_bands") if components.players == 1 else ())):
        if not components.cells[table]:
            components.note_fault(f"this game needs a row of {table}, and has none. Add one.", table)


def _check_decks(components: Components) -> None:
    decks: dict[str, str] = {}
    for bonus in components.rows(rows.LocationBonusRow):
        if decks.setdefault(bonus.card, bonus.deck) != bonus.deck:
            problem = f'the card "{bonus.card}" is in two decks. Give all its rows the same `deck`.'
            components.note_fault(problem, f"location_bonuses.{bonus.key}", "location_bonuses")
    sizes, rows_of = Counter[str](), in_play.all_location_cards(components)
    check_shared_copies(components, rows_of)
    for card, deck in decks.items():
        sizes[deck] += shared_copies(rows_of[card])
    for deck, cards in sizes.items():
        if cards > limits.MAX_LOCATION_CARDS:
            problem = (
                f'the deck "{deck}" has {cards:,} cards, copies included. Keep at most {limits.MAX_LOCATION_CARDS}.'
            )
            components.note_fault(problem, "location_bonuses")
    for setup in components.rows(rows.SetupRow)[:MOST_SETUPS]:
        if setup.location_deck not in decks.values():
            problem = unknown("location deck", setup.location_deck, sorted(set(decks.values())))
            components.note_fault(problem, f"setups.{setup.id}.location_deck", "location_bonuses")


def _check_park(components: Components) -> None:
    ids = components.ids(rows.SpaceRow)
    for index, space in enumerate(components.rows(rows.SpaceRow)[: limits.MAX_SPACES]):
        ahead = [*ids[index + 1 :], "exit"]
        for name in space.next.split():
            if name not in ahead:
                problem = f"paths lead to a later row or the exit: {unknown('space ahead', name, ahead)}"
                components.note_fault(problem, f"spaces.{space.id}.next", "spaces")


def _check_rules(components: Components) -> None:
    rules = components.rules(rows.RulesRow)
    for low, high in (("min_offer", "max_offer"), ("min_steps", "max_steps"), ("min_lead", "lead_size")):
        if getattr(rules, low) > getattr(rules, high):
            problem = f"{low} ({getattr(rules, low)}) is above {high} ({getattr(rules, high)}). Change one of them."
            components.note_fault(problem, f"rules.{low}", f"rules.{high}")
    if (kennel := rules.rounds * rules.auctions) > limits.MAX_KENNEL:
        problem = f"that makes Kennels of {kennel} dogs. Keep rounds times auctions to at most {limits.MAX_KENNEL}."
        components.note_fault(problem, "rules.rounds", "rules.auctions")
    starts_with = {name: getattr(rules, f"start_{name}") for name in (*RESOURCES, "reputation")}
    check_handicaps(components, rows.SeatRow, starts_with)


def _check_table(components: Components) -> None:
    """Check that there is enough of everything for this many players."""
    rules, setup, walkers = components.rules(rows.RulesRow), in_play.setup(components), in_play.walkers(components)

    def need(what: str, have: int, least: int, *keys: str) -> None:
        if have < least:
            problem = f"this game needs at least {least} {what}, and has {have}. Raise that number, or undo the change."
            components.note_fault(problem, *keys, f"setups.{setup.id}")

    if walkers > limits.MAX_WALKERS:
        problem = f"that makes {walkers} Walkers. Use at most {limits.MAX_WALKERS}, players included."
        components.refuse(problem, f"setups.{setup.id}")
    need("dogs in the Field", setup.field, walkers)
    need("Leaving Bonuses", len(in_play.leaving_bonuses(components)), max(1, walkers - 1), "leaving_bonuses")
    if any(row.deck == setup.location_deck for row in components.rows(rows.LocationBonusRow)):
        need("Location Bonus cards", len(in_play.location_deck(components)), rules.rounds, "location_bonuses", "rules")
    dogs = walkers * rules.rounds * rules.auctions + setup.field + rules.scout_cards
    need("dogs", len(in_play.dogs(components)), dogs, "dogs", "rules")
    if forecasts := in_play.forecasts(components):
        need("Forecast that `opens` the game", sum(row.opens for row in forecasts), 1, "forecasts")
    breeds = len(components.rows(rows.BreedRow))
    need("awards", len(components.rows(rows.AwardRow)), breeds, "awards", "breeds")
    if components.players > 1:
        for deck in OBJECTIVE_DECKS:
            cards = sum(row.deck == deck for row in in_play.objectives(components))
            need(f"{deck} Objectives", cards, components.players, "objectives")
