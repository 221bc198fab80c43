"""Which rows of the tables are in play at this table. Compiled code knows a card by its place in these lists."""

from sim.core.components import Components
from sim.games.dogpark import rows


def setup(components: Components) -> rows.SetupRow:
    found = next((row for row in components.rows(rows.SetupRow) if row.id == str(components.players)), None)
    return found or components.refuse(f"no row has the id {components.players}, for so many players. Add it.", "setups")


def walkers(components: Components) -> int:
    return components.players + setup(components).auto_walkers


def forecasts(components: Components) -> list[rows.ForecastRow]:
    deck = components.rules(rows.RulesRow).forecast_deck
    return [row for row in components.rows(rows.ForecastRow) if deck == "all" or (deck != "none" and row.predictable)]


def objectives(components: Components) -> list[rows.ObjectiveRow]:
    if components.players == 1:
        return []
    return [row for row in components.rows(rows.ObjectiveRow) if components.players >= row.min_players]


def solo_objectives(components: Components) -> list[rows.SoloObjectiveRow]:
    if components.players > 1:
        return []
    return [row for row in components.rows(rows.SoloObjectiveRow) if components.solo_objective in ("all", row.id)]


def location_cards(components: Components) -> dict[str, list[rows.LocationBonusRow]]:
    cards: dict[str, list[rows.LocationBonusRow]] = {}
    deck = setup(components).location_deck
    for row in components.rows(rows.LocationBonusRow):
        if row.deck == deck:
            cards.setdefault(row.card, []).append(row)
    return cards


def leaving_bonuses(components: Components) -> list[rows.LeavingBonusRow]:
    return [row for row in components.rows(rows.LeavingBonusRow) if components.players >= row.min_players]


def star_bands(components: Components) -> list[rows.StarBandRow]:
    return sorted(components.rows(rows.StarBandRow), key=lambda band: band.min_score)
