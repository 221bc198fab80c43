"""`sim compare` and `sim sweep`, which play the same deals in several versions of a game, and their Python API."""

from collections.abc import Iterable
from pathlib import Path

from sim.commands.results import Results
from sim.commands.shared.arguments import Assignments, File, as_assignments, as_comma_list, checks_keywords
from sim.commands.shared.options import play_options
from sim.commands.shared.playing import play_comparison
from sim.core.errors import InputError
from sim.studies.compare.plan import plan_compare, plan_sweep
from sim.studies.compare.study import Comparison


@checks_keywords
def compare(
    config: File,
    other: File | None = None,
    *,
    change: Assignments | None = None,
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
    """Play the same deals before and after a change, and return the saved run.

    With neither `other` nor `change`, this compares the printed game with the config.

    Args:
        config: The path of the config before the change.
        other: The path of the config after the change. The default is `config` again.
        change: Changes for the second side alone, as in {"rules.start_reputation": 6}.
        games: How many games `config` plays. The other side plays the same deals.

    The other options are those of `sim.batch`, and apply to both sides.
    """
    with play_options(games, seed, players, set, jobs, cluster, out, resume, no_report) as options:
        other = None if other is None else Path(other)
        if other and "=" in str(other) and not other.exists():
            raise InputError(f'"{other}" is not a config. If it is a change, put --change before it.')
        plan = plan_compare(Path(config), other, options.overrides(), as_assignments(change))
        return play_comparison(Comparison(plan, options.jobs), options)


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
