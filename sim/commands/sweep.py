"""`sim sweep` and `sim.sweep`."""

from collections.abc import Iterable
from pathlib import Path

from sim.commands.results import Results
from sim.commands.shared.arguments import Assignments, File, as_comma_list, checks_keywords
from sim.commands.shared.options import play_options
from sim.commands.shared.playing import play_comparison
from sim.studies.compare.plan import plan_sweep
from sim.studies.compare.study import Comparison


@checks_keywords
def sweep(
    config: File,
    key: str,
    values: Iterable[object],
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
    """Play the same deals with each of several values of one key, and return the saved run.

    Args:
        config: The path of the config file.
        key: Any key that `set` takes, such as "players" or "dogs.beagle.treat".
        values: From 2 to 30 values, as in [2, 3, 4]. None is a blank cell.
        games: How many games the config's own line-up would play. Every value plays those deals.

    The other options are those of `sim.batch`, and apply to every value.
    """
    with play_options(games, seed, players, set, jobs, cluster, out, resume, no_report) as options:
        steps = as_comma_list(values)
        if steps.endswith(","):  # One comma at the end is ignored, so a blank last value needs a second.
            steps += ","
        plan = plan_sweep(Path(config), options.overrides(), [f"{key}={steps}"])
        return play_comparison(Comparison(plan, options.jobs), options)
