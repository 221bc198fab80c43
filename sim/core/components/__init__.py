"""A game's component tables: as printed, and as a designer's sheets and changes leave them."""

from sim.core.components.components import PRINTED, Components, Spare
from sim.core.components.printed import RULES, Change, PrintedTables, Row, Sheet

__all__ = ["PRINTED", "RULES", "Change", "Components", "PrintedTables", "Row", "Sheet", "Spare"]
