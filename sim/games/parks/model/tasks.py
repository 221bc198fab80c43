"""The stack of what a turn has still to do. One action can open another, so the task added last is done first."""

from sim.core.compiler import compiled
from sim.games.parks.model.packed_tables import Action
from sim.games.parks.model.state import State, TaskKind
from sim.games.parks.model.vocabulary import Effect


@compiled
def add_task(state: State, kind: int, action: Action, card: int) -> None:
    """Push a task on the stack."""
    task = state.tasks[state.task_count]
    task.kind, task.action, task.card = kind, action, card
    state.task_count += 1


@compiled
def queue_action(state: State, action: Action) -> None:
    """Push an action, to be started next."""
    add_task(state, TaskKind.START, action, 0)


@compiled
def queue_instant(state: State, instant: Action) -> None:
    """Push a card's instant, if it has one."""
    if instant.effect != Effect.NOTHING:
        queue_action(state, instant)


@compiled
def queue_effect(state: State, effect: int, optional: bool) -> None:
    """Push an action that has neither a price nor amounts."""
    action = Action()
    action.effect, action.optional = effect, optional
    queue_action(state, action)


@compiled
def queue_repeat(state: State, action: Action) -> None:
    """Push the next use of an action that may be repeated. Every use after the first is optional."""
    if action.repeat > 1:
        queue_action(state, action)
        again = state.tasks[state.task_count - 1].action
        again.repeat -= 1
        again.optional = True
