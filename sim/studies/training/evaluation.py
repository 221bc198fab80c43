"""The search's evaluation is fitted by least squares, from checkpoints of the heuristic's games to their results."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sim.core.compiler import native
from sim.core.contract.engine import StopFlag, copy_position, win_share
from sim.core.datatypes.records import fill
from sim.run.execution.game_worker import new_context
from sim.run.loops.results import play_to_checkpoint
from sim.run.plan import Plan
from strategies.heuristic import make_heuristic
from strategies.search.reward import SOLO_WIN_POINTS
from strategies.weights import Fitted, Values

RIDGE = 30.0
"""The ridge penalty holds a coefficient near its old value when the games say little about it."""


def fit_evaluation(plans: Sequence[Plan], weights: Values, deals: range) -> Values:
    """Return the weights with the evaluation's coefficients fitted to these deals of each plan."""
    names = [name for name, sort in plans[0].heuristics.tuned().weights_type.hints.items() if sort is Fitted]
    rows = np.concatenate([_observe(plan, weights, names, deals) for plan in plans])
    terms, errors = rows[:, :-1], rows[:, -1]
    changes = np.linalg.solve(terms.T @ terms + RIDGE * np.eye(len(names)), terms.T @ errors)
    return {**weights, **{name: weights[name] + float(change) for name, change in zip(names, changes, strict=True)}}


def _observe(plan: Plan, weights: Values, names: list[str], deals: range) -> NDArray[np.float64]:
    """Return a row for each seat at each checkpoint: the term of each coefficient, then the evaluation's error.

    A search compares seats at one table, or a lone seat at one checkpoint, so what those share is taken out.
    """
    heuristics, tables, seats = plan.heuristics, plan.tables, len(plan.line_up)
    context = new_context(plan, StopFlag())
    variants = [heuristics.lookups(tables, {**weights, name: weights[name] + 1}) for name in names]
    variants.append(heuristics.lookups(tables, weights))
    fill(context.line_up, [make_heuristic(heuristics, variants[-1])])
    position, copy, result = context.position, plan.game.state_type(), context.result
    set_up, score = native(plan.game.set_up), native(plan.game.score)
    play_on, evaluate = native(play_to_checkpoint), native(heuristics.tuned().evaluate)
    groups: dict[int, list[NDArray[np.float64]]] = {}
    for deal in deals:
        set_up(position, tables, context.seed, deal)
        evaluations = []
        while play_on(context):
            copy_position(copy, position)
            by_seat = [[evaluate(copy, tables, lookups, seat) for lookups in variants] for seat in range(seats)]
            evaluations.append(by_seat)
        score(position, tables, result)
        finals = np.array(list(result.score)[:seats]) + (SOLO_WIN_POINTS * win_share(result, 1, 0) if seats == 1 else 0)
        for checkpoint, values in enumerate(map(np.array, evaluations)):
            rows = np.column_stack([values[:, :-1] - values[:, -1:], finals - values[:, -1]])
            groups.setdefault(checkpoint, []).append(rows - rows.mean(axis=0) if seats > 1 else rows)
    centred = [rows - rows.mean(axis=0) for rows in map(np.concatenate, groups.values())]
    return np.concatenate([np.empty((0, len(variants))), *centred])
