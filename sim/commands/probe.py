"""`sim probe` and `sim.probe`."""

from sim.commands.results import Results
from sim.commands.shared.arguments import Assignments, File, checks_keywords
from sim.commands.shared.folders import finish, run_folder
from sim.commands.shared.options import play_options
from sim.commands.shared.playing import play_probe
from sim.studies.probe.plan import plan_probe
from sim.studies.probe.study import Probe


@checks_keywords
def probe(
    config: File,
    *,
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
    """Look for dominant styles, mechanics that do not matter, and how much is luck. Return the saved run.

    Args:
        config: The path of the config file.
        games: How many games each match plays. The default is 2000.
        players: Play at this number of players alone. The default is the config's [probe], or every number.

    The other options are those of `sim.batch`.
    """
    with play_options(games, seed, players, set, jobs, cluster, out, resume, no_report) as options:
        plan = options.plan(config, games_key="probe.games")
        matches = Probe(plan_probe(plan, every_count=True), options.jobs)
        with run_folder("probe", options, plan, [matches.study]) as folder:
            play_probe(folder, matches)
            return finish(folder, options)
