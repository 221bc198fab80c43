"""A game's component tables: as printed, and as a designer's sheets and changes leave them."""

from sim.core.components.components import PRINTED, Components, ExtraCard
from sim.core.components.printed import RULES, Change, PrintedTables, Row, Sheet

__all__ = ["PRINTED", "RULES", "Change", "Components", "ExtraCard", "PrintedTables", "Row", "Sheet"]
