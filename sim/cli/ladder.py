"""`sim ladder`."""

from pathlib import Path

import click

from sim.cli.options import config_argument, plan_from, play_options
from sim.cli.report import finish


@click.command()
@config_argument
@click.argument("strategies", nargs=-1, metavar="[STRATEGY]...")
@play_options(games="How many games each rung plays.  [default: by its cost]")
def ladder(
    config: Path,
    strategies: tuple[str, ...],
    games: int | None,
    seed: int | None,
    players: int | None,
    assignments: tuple[str, ...],
    jobs: int | None,
    out: Path | None,
    no_report: bool,
) -> None:
    """Rate strategies against each other, in the game of CONFIG.

    Name 2 to 20 of them, the weakest first. With none, this takes those of the config's [ladder], or else of its
    line-up; a line-up of one strategy is rated among random, heuristic and mcts.
    """
    from sim.cli.playing import play_ladder
    from sim.core.components import Change
    from sim.run.config import ARGUMENTS
    from sim.run.folder import RunFolder
    from sim.studies.ladder import Ladder
    from sim.studies.ladder_plan import plan_ladder

    changes = [Change("ladder.strategies", list(strategies), ARGUMENTS)] if strategies else []
    changes += [Change("ladder.games", games, "--games")] if games is not None else []
    plan = plan_from(config, assignments, *changes, seed=seed, players=players)
    rungs = Ladder(plan_ladder(plan), jobs)
    folder = RunFolder(plan, out, [rungs.study], line_up=False)
    play_ladder(folder, rungs)
    finish(folder.path, no_report)
