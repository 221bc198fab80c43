"""Dog Park's side of the game contract."""

from pathlib import Path

from sim.core.components import PrintedTables
from sim.core.contract.game import Game
from sim.games.dogpark.experiments import edits, invariants, resample
from sim.games.dogpark.experiments.forks import FORKS
from sim.games.dogpark.logs import about, export, frames
from sim.games.dogpark.model import move_details, state
from sim.games.dogpark.rules import flow, scoring
from sim.games.dogpark.tables import build, rows
from sim.games.dogpark.tables.consistency import check_cards
from sim.games.dogpark.text import move_names
from sim.games.dogpark.text.catalog import DogParkCatalog
from sim.games.dogpark.text.narrator import DogParkNarrator
from sim.games.dogpark.view.moves import DogParkMove
from sim.games.dogpark.view.position import DogParkView

GAME = Game(
    name="dogpark",
    title="Dog Park",
    rules_version=2,
    player_counts=range(1, 5),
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
    catalog=DogParkCatalog.of_components,
    view_type=DogParkView,
    move_type=DogParkMove,
    narrator_type=DogParkNarrator,
    flush_log=frames.flush_log,
    about=about.about,
    forks=FORKS,
    head_starts=edits.HEAD_STARTS,
    canonical_moves=move_details.without_slots,
    solo_objectives=lambda components: components.ids(rows.SoloObjectiveRow),
)
"""The game, as the rest of Parkbench knows it."""
