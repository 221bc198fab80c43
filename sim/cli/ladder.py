"""`sim ladder`."""

from pathlib import Path

import click

from sim.cli.options import PlayOptions, config_argument, play_options


@click.command()
@config_argument
@click.argument("strategies", nargs=-1, metavar="[STRATEGY]...")
@play_options(games="How many games each rung plays.  [default: by its cost]")
def ladder(config: Path, strategies: tuple[str, ...], options: PlayOptions) -> None:
    """Rate strategies against each other, in the game of CONFIG.

    Name 2 to 20 of them, the weakest first. With none, this takes those of the config's [ladder], or else of its
    line-up; a line-up of one strategy is rated among random, heuristic and mcts.
    """
    from sim.commands.folders import finish, run_folder
    from sim.commands.playing import play_ladder
    from sim.core.components import Change
    from sim.run.config.loading import ARGUMENTS
    from sim.studies.ladder.plan import plan_ladder
    from sim.studies.ladder.study import Ladder

    named = strategies[0] if len(strategies) == 1 else list(strategies)  # one word may list them with commas
    changes = [Change("ladder.strategies", named, ARGUMENTS)] if strategies else []
    plan = options.plan(config, *changes, games_key="ladder.games")
    rungs = Ladder(plan_ladder(plan), options.jobs)
    with run_folder("ladder", options, plan, [rungs.study]) as folder:
        play_ladder(folder, rungs)
        finish(folder, options)
