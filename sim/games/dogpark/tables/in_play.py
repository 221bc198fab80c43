"""Which rows of the tables are in play at this table. Compiled code knows a card by its place in these lists."""

from sim.core.components import Components
from sim.core.components.copies import each_copy, shared_copies
from sim.games.dogpark.tables import rows


def setup(components: Components) -> rows.SetupRow:
    """Return the setup for this number of players."""
    found = next((row for row in components.rows(rows.SetupRow) if row.id == str(components.players)), None)
    return found or components.refuse(f"no row has the id {components.players}, for so many players. Add it.", "setups")


def walkers(components: Components) -> int:
    """Return the number of players and Auto Walkers."""
    return components.players + setup(components).auto_walkers


def dogs(components: Components) -> list[rows.DogRow]:
    """Return the deck of dogs, with a row for each copy."""
    return each_copy(components.rows(rows.DogRow))


def ability_rows(components: Components) -> dict[str, list[rows.AbilityRow]]:
    """Return the rows of each ability, by its id: its own, and then those that are `part_of` it."""
    table = components.rows(rows.AbilityRow)
    abilities = {row.id: [row] for row in table if not row.part_of}
    for row in table:
        if row.part_of in abilities:
            abilities[row.part_of].append(row)
    return abilities


def forecasts(components: Components) -> list[rows.ForecastRow]:
    """Return the Forecast deck, with a row for each copy."""
    deck = components.rules(rows.RulesRow).forecast_deck
    table = components.rows(rows.ForecastRow)
    return each_copy(row for row in table if deck == "all" or (deck != "none" and row.predictable))


def objectives(components: Components) -> list[rows.ObjectiveRow]:
    """Return the Objectives for this number of players, with a row for each copy."""
    if components.players == 1:
        return []
    return each_copy(row for row in components.rows(rows.ObjectiveRow) if components.players >= row.min_players)


def solo_objectives(components: Components) -> list[rows.SoloObjectiveRow]:
    """Return the Solo Objectives that the deals take in turn."""
    if components.players > 1:
        return []
    return [row for row in components.rows(rows.SoloObjectiveRow) if components.solo_objective in ("all", row.id)]


def all_location_cards(components: Components) -> dict[str, list[rows.LocationBonusRow]]:
    """Return the rows of each Location Bonus card, whether it is in play or not."""
    cards: dict[str, list[rows.LocationBonusRow]] = {}
    for row in components.rows(rows.LocationBonusRow):
        cards.setdefault(row.card, []).append(row)
    return cards


def location_cards(components: Components) -> dict[str, list[rows.LocationBonusRow]]:
    """Return the rows of each Location Bonus card in play."""
    deck, cards = setup(components).location_deck, all_location_cards(components)
    return {card: bonuses for card, bonuses in cards.items() if bonuses[0].deck == deck and shared_copies(bonuses)}


def location_deck(components: Components) -> list[str]:
    """Return the id of each Location Bonus card in play, once for each of its copies."""
    return [card for card, bonuses in location_cards(components).items() for _ in range(shared_copies(bonuses))]


def leaving_bonuses(components: Components) -> list[rows.LeavingBonusRow]:
    """Return the Leaving Bonuses that are open for this number of players."""
    return [row for row in components.rows(rows.LeavingBonusRow) if components.players >= row.min_players]


def star_bands(components: Components) -> list[rows.StarBandRow]:
    """Return the bands of the solo rating, the lowest first."""
    return sorted(components.rows(rows.StarBandRow), key=lambda band: band.min_score)
