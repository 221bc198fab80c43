"""Dog Park's side of the game contract."""

from pathlib import Path

from sim.core.components import Box
from sim.core.game import Game
from sim.games.dogpark import about, build, export, flow, frames, invariants, narration, resample, rows, scoring, state
from sim.games.dogpark.consistency import check_cards
from sim.games.dogpark.forks import FORKS
from sim.games.dogpark.telling import DogParkTeller
from sim.games.dogpark.view import DogParkView

GAME = Game(
    name="dogpark",
    title="Dog Park",
    rules_version=2,
    player_counts=range(1, 5),
    box=Box(Path(__file__).parent / "data", rows.ROW_TYPES, rows.RulesRow, check_cards),
    lay_out=build.build_parts,
    state_type=state.State,
    log_type=export.Log,
    set_up=flow.set_up,
    list_moves=flow.list_moves,
    apply=flow.apply,
    score=scoring.score,
    resample=resample.resample,
    detail=narration.detail,
    export=export.export,
    check=invariants.check,
    name_move=narration.name_move,
    describe=narration.describe,
    view_type=DogParkView,
    teller_type=DogParkTeller,
    drain_log=frames.drain_log,
    about=about.about,
    forks=FORKS,
    named_alike=narration.without_slots,
    solo_objectives=lambda components: components.ids(rows.SoloObjectiveRow),
)
