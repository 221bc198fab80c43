"""PARKS's side of the game contract."""

from pathlib import Path

from sim.core.components import Box
from sim.core.game import Game
from sim.games.parks import about, build, export, flow, frames, invariants, narration, resample, rows, scoring, state
from sim.games.parks.consistency import check_cards
from sim.games.parks.description import describe
from sim.games.parks.forks import FORKS
from sim.games.parks.telling import ParksTeller
from sim.games.parks.view import ParksView

GAME = Game(
    name="parks",
    title="PARKS",
    rules_version=2,
    earlier_rules={1: {"same_type_exchange": "true", "years_before_trail": "false"}},
    player_counts=range(2, 6),
    why_not={1: "The solo game needs its event cards, and what they say is not known."},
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
    describe=describe,
    view_type=ParksView,
    teller_type=ParksTeller,
    drain_log=frames.drain_log,
    about=about.about,
    forks=FORKS,
)
