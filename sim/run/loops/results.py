"""The compiled loops of studies that need a game's result or a position, but no logs."""

from sim.core.compiler import compiled
from sim.core.contract.engine import OVER
from sim.run.loops.games import PlayContext, play_game


@compiled
def play_for_results(context: PlayContext, first: int, count: int) -> None:
    """Play games from this number on, and fill only the common log, which must have room for them."""
    context.common_log.game_count = 0
    while context.common_log.game_count < count and not context.engine.signal.stop:
        context.common_log.choice_count = 0
        play_game(context, first + context.common_log.game_count)
        context.common_log.game_count += 1


@compiled
def play_to_checkpoint(context: PlayContext) -> bool:
    """Play to the next checkpoint with the first strategy in every seat. Return False if the game ends first."""
    engine, position, moves, strategy = context.engine, context.position, context.moves, context.line_up[0]
    passed = position.checkpoints
    while position.mover != OVER and position.checkpoints == passed:
        engine.list_moves(position, engine.tables, moves)
        move = moves.items[0]
        if moves.count > 1:
            move = strategy.choose(strategy.memory, engine, position, moves, context.streams[position.mover])
        engine.apply(position, engine.tables, move)
    return position.mover != OVER
