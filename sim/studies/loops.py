"""The compiled loops of studies that need a game's result or a position, but no logs."""

from sim.core.compiler import compiled
from sim.core.engine import OVER
from sim.run.loop import Table, play_game


@compiled
def play_for_results(table: Table, first: int, count: int) -> None:
    """Fill only the ledger, which must have room."""
    table.ledger.game_count = 0
    while table.ledger.game_count < count and not table.engine.signal.stop:
        table.ledger.choice_count = 0
        play_game(table, first + table.ledger.game_count)
        table.ledger.game_count += 1


@compiled
def play_to_checkpoint(table: Table) -> bool:
    """Play on, with the first strategy in every seat. False if the game ends first."""
    engine, position, moves, strategy = table.engine, table.position, table.moves, table.line_up[0]
    passed = position.checkpoints
    while position.mover != OVER and position.checkpoints == passed:
        engine.list_moves(position, engine.parts, moves)
        move = moves.items[0]
        if moves.count > 1:
            move = strategy.choose(strategy.memory, engine, position, moves, table.streams[position.mover])
        engine.apply(position, engine.parts, move)
    return position.mover != OVER
