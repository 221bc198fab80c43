"""The compiled loops of studies that need a game's result or a position, but no logs."""

from sim.core.compiler import compiled
from sim.core.contract.engine import OVER
from sim.run.loops.games import PlayContext, play_game


@compiled
def play_for_results(table: PlayContext, first: int, count: int) -> None:
    """Fill only the ledger, which must have room."""
    table.common_log.game_count = 0
    while table.common_log.game_count < count and not table.engine.signal.stop:
        table.common_log.choice_count = 0
        play_game(table, first + table.common_log.game_count)
        table.common_log.game_count += 1


@compiled
def play_to_checkpoint(table: PlayContext) -> bool:
    """Play on, with the first strategy in every seat. False if the game ends first."""
    engine, position, moves, strategy = table.engine, table.position, table.moves, table.line_up[0]
    passed = position.checkpoints
    while position.mover != OVER and position.checkpoints == passed:
        engine.list_moves(position, engine.tables, moves)
        move = moves.items[0]
        if moves.count > 1:
            move = strategy.choose(strategy.memory, engine, position, moves, table.streams[position.mover])
        engine.apply(position, engine.tables, move)
    return position.mover != OVER
