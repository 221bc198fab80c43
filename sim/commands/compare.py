"""`sim compare` and `sim sweep`, which play the same deals in several versions of a game, and their Python API."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from analysis.format.layout import COMPARE
from sim.commands.report import as_input_error
from sim.commands.results import Results
from sim.commands.shared.arguments import Assignments, File, as_assignments, as_comma_list, checks_keywords, is_given
from sim.commands.shared.folders import write_folder
from sim.commands.shared.options import PlayOptions, play_options
from sim.commands.shared.playing import play_comparison
from sim.commands.shared.precision import deals_by_pilot, read_precision
from sim.core.components import Change
from sim.core.errors import InputError
from sim.run.storage.folder_lock import DEFAULT_PARENT, RunRequest
from sim.studies.compare.plan import ComparePlan, plan_compare, plan_sweep
from sim.studies.compare.study import Comparison
from sim.studies.pilot import Pilot


@checks_keywords
def compare(
    config: File,
    other: File | None = None,
    *,
    change: Assignments | None = None,
    precision: float | None = None,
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

    With neither `other` nor `change`, this compares the printed game with the config. Given two saved runs, it plays
    nothing, pairs their deals if they have one seed, and takes no option but `out` and `no_report`.

    Args:
        config: The path of the config before the change, or of a saved run.
        other: The path of the config or the run after the change. The default is `config` again.
        change: Changes for the second side alone, as in {"rules.start_reputation": 6}.
        precision: How many percentage points the interval of a win rate, or of its change, may reach on each side.
            A pilot then sets the games.
        games: How many games `config` plays. The other side plays the same deals.

    The other options are those of `sim.batch`, and apply to both sides.
    """
    paths = [Path(path) for path in (config, other) if path is not None]
    if any(path.is_dir() for path in paths):
        unused: dict[str, object] = {"change": change or None, "games": games, "seed": seed, "players": players}
        unused |= {"set": set or None, "precision": precision, "cluster": cluster, "resume": resume}
        return _compare_runs(paths, unused, jobs, out, no_report)
    with play_options(games, seed, players, set, jobs, cluster, out, resume, no_report) as options:
        other = None if other is None else Path(other)
        if other and "=" in str(other) and not other.exists():
            raise InputError(f'"{other}" is not a config. If it is a change, put --change before it.')
        changes = as_assignments(change)
        return _play(lambda overrides: plan_compare(Path(config), other, overrides, changes), precision, options)


def _play(plan_with: Callable[[list[Change]], ComparePlan], precision: float | None, options: PlayOptions) -> Results:
    """Play the plan that goes with the options' overrides. With a precision, a pilot first gives it its games."""
    reach, plan = read_precision(precision, options), plan_with(options.overrides())
    comparison = Comparison(plan, options.jobs)
    if reach:
        pilot = Pilot([side.plan for side in plan.sides], reach, plan.reference.plan)
        games = plan.rotations * deals_by_pilot(pilot, options.jobs, "a side needs", plan.rotations)
        comparison = Comparison(plan_with(replace(options, games=games).overrides()), options.jobs)
    return play_comparison(comparison, options)


def _compare_runs(
    paths: list[Path], unused: Mapping[str, object], jobs: int | None, out: File | None, no_report: bool
) -> Results:
    """Compare two saved runs. `unused` holds the options that only say how to play."""
    from sim.studies.compare.saved import SavedComparison

    folder = next(path for path in paths if path.is_dir())
    if len(paths) == 1 or any(path.is_file() for path in paths):
        raise InputError(
            f"{folder}: this is a folder. Name two saved runs to compare, or else one or two config files."
        )
    if given := [f"--{name}" for name, value in unused.items() if is_given(value)]:
        raise InputError(f"{given[0]}: saved runs are compared as they were played. Leave it out, or name configs.")
    with play_options(None, None, None, None, jobs, None, out, False, no_report) as options:
        with as_input_error(folder):
            comparison = SavedComparison(*paths)
        comparison.check_outside(options.out or DEFAULT_PARENT)
        request = RunRequest(COMPARE, COMPARE, lambda _path: None)
        return write_folder(request, options.out, options.no_report, comparison.write)


@checks_keywords
def sweep(
    config: File,
    key: str,
    values: Iterable[object],
    *,
    precision: float | None = None,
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
        precision: As in `sim.compare`, for every value.
        games: How many games the config's own line-up would play. Every value plays those deals.

    The other options are those of `sim.batch`, and apply to every value.
    """
    with play_options(games, seed, players, set, jobs, cluster, out, resume, no_report) as options:
        steps = as_comma_list(values)
        if steps.endswith(","):  # One comma at the end is ignored, so a blank last value needs a second.
            steps += ","
        return _play(lambda overrides: plan_sweep(Path(config), overrides, [f"{key}={steps}"]), precision, options)
