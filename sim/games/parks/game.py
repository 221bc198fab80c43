"""PARKS's side of the game contract."""

from pathlib import Path

from sim.core.components import PrintedTables
from sim.core.contract.game import Game
from sim.games.parks.experiments import edits, invariants, resample
from sim.games.parks.experiments.forks import FORKS
from sim.games.parks.logs import about, export, frames
from sim.games.parks.model import move_details, state
from sim.games.parks.rules import flow, scoring
from sim.games.parks.tables import build, rows
from sim.games.parks.tables.consistency import check_cards
from sim.games.parks.text import move_names
from sim.games.parks.text.catalog import ParksCatalog
from sim.games.parks.text.narrator import ParksNarrator
from sim.games.parks.view.moves import ParksMove
from sim.games.parks.view.position import ParksView

GAME = Game(
    name="parks",
    title="PARKS",
    rules_version=2,
    earlier_rules={1: {"same_type_exchange": "true", "years_before_trail": "false"}},
    player_counts=range(2, 6),
    unsupported_player_counts={1: "The solo game needs its event cards, and what they say is not known."},
    printed_tables=PrintedTables(Path(__file__).parent / "data", rows.ROW_TYPES, rows.RulesRow, check_cards),
    build_tables=build.pack_tables,
    state_type=state.State,
    log_type=export.Log,
    set_up=flow.set_up,
    list_moves=flow.list_moves,
    apply=flow.apply,
    score=scoring.score,
    resample=resample.resample,
    detail=move_details.detail,
    export=export.export,
    check=invariants.check,
    name_move=move_names.name_move,
    decision_name=state.decision_name,
    catalog=ParksCatalog.of_components,
    view_type=ParksView,
    move_type=ParksMove,
    narrator_type=ParksNarrator,
    flush_log=frames.flush_log,
    about=about.about,
    forks=FORKS,
    head_starts=edits.HEAD_STARTS,
)
"""The game, as the rest of Parkbench knows it."""
