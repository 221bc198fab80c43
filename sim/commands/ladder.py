"""`sim ladder` and `sim.ladder`."""

from sim.commands.results import Results
from sim.commands.shared.arguments import Assignments, File, as_text, checks_keywords
from sim.commands.shared.folders import finish, run_folder
from sim.commands.shared.options import play_options
from sim.commands.shared.playing import play_ladder
from sim.core.components import Change
from sim.run.config.loading import ARGUMENTS
from sim.studies.ladder.plan import plan_ladder
from sim.studies.ladder.study import Ladder


@checks_keywords
def ladder(
    config: File,
    *strategies: str,
    games: int | None = None,
    seed: int | None = None,
    players: int | None = None,
    set: Assignments | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    out: File | None = None,
    resume: bool = False,
    no_report: bool = False,
) -> Results:
    """Rate strategies against each other in the game of a config, and return the saved run.

    Args:
        config: The path of the config file.
        strategies: From 2 to 20 strategies, the weakest first. The default is the config's [ladder], or its line-up.
        games: How many games each rung plays. The default depends on the rung's cost.

    The other options are those of `sim.batch`.
    """
    with play_options(games, seed, players, set, jobs, cluster, out, resume, no_report) as options:
        names = list(map(as_text, strategies))
        named = names[0] if len(names) == 1 else names  # One text may list them all, with commas.
        changes = [Change("ladder.strategies", named, ARGUMENTS)] if strategies else []
        plan = options.plan(config, *changes, games_key="ladder.games")
        rungs = Ladder(plan_ladder(plan), options.jobs)
        with run_folder("ladder", options, plan, [rungs.study]) as folder:
            play_ladder(folder, rungs)
            return finish(folder, options)
