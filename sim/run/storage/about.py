"""Building about.json, which holds all that the analysis and the report know about the game."""

from dataclasses import asdict
from typing import Any

from analysis.format.about import MARK, About
from sim.core.components import Components
from sim.core.components.fault_sources import cell_key
from sim.run.card_edits import first_steps
from sim.run.card_marks import card_marks
from sim.run.plan import Plan


def about_of(plan: Plan, values_cards: bool) -> About:
    """Return the content of about.json. Only a run that values cards records the edits that its report may advise."""
    game, components = plan.game, plan.components
    kinds = game.forks.kinds if game.forks else ()
    common: dict[str, Any] = {
        "title": game.title,
        "variants": {name: game.printed_tables.variants[name].summary for name in plan.variants},
        "printed": {key: components.cell(key, as_printed=True) for key in set_keys(components)},
        "sheet_changes": _sheet_changes(components),
        "not_read": {each.place: each.parts for sheet in components.sheets if (each := sheet.not_read).parts},
        "rulings": game.printed_tables.rulings,
        "valued_kinds": {kind.name: kind.against for kind in kinds if kind.rows(components)},
        "head_starts": [asdict(head_start) for head_start in game.head_starts],
        "card_edits": {
            kind.name: {row.key: first_steps(kind, components, row) for row in kind.rows(components)}
            for kind in (kinds if values_cards else ())
        },
    }
    if plan.config.report:
        common["report"] = plan.config.report.model_dump()
    own = game.about(components)
    return About.model_validate(common | own | {"card_kinds": _with_marks(own["card_kinds"], plan)})


def _with_marks(card_kinds: list[dict[str, Any]], plan: Plan) -> list[dict[str, Any]]:
    """Return the game's descriptions of its cards, with the mark of each that the config adds or changes."""
    marks = card_marks(plan.game, plan.components, plan.variants)
    return [
        kind | {"cards": {key: card | {MARK: marks.get((kind["kind"], key))} for key, card in kind["cards"].items()}}
        for kind in card_kinds
    ]


def set_keys(components: Components) -> list[str]:
    """Return the keys that the config or the command line sets. Those that variants set are left out."""
    return [key for key, change in components.changes.items() if not change.by_variant]


def _sheet_changes(components: Components) -> dict[str, Any]:
    """Return how sheets make each table differ from the printed one, apart from cells that a change then sets."""
    found = {}
    for table, differences in components.from_sheets.differences.items():
        keys = {cell_key(table, *cell): printed for cell, printed in differences.cells.items()}
        cells = {
            key: {"value": components.cell(key), "printed": keys[key]} for key in keys if key not in components.changes
        }
        if cells or differences.added or differences.removed or differences.reordered:
            found[table] = asdict(differences) | {"cells": cells}
            copies = {row: components.cells[table][row].get("copies") or "1" for row in differences.added}
            found[table]["copies"] = {row: int(number) for row, number in copies.items() if number != "1"}
    return found
