"""`sim train`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import polars as pl

from analysis.format.files import csv_bytes
from analysis.format.written import WrittenFiles
from analysis.shell import command
from reports.render.svg import draw_chart
from reports.render.text import printable
from reports.training import learning_curve
from sim import __version__
from sim.commands.shared.arguments import Assignments, File, option_words, set_words
from sim.commands.shared.folders import locked_folder
from sim.commands.shared.limits import DEFAULT_EXPERT_GAMES, DEFAULT_TRAINING_GAMES, DEFAULT_VARIED
from sim.commands.shared.options import PlayOptions, play_options
from sim.commands.shared.progress import announce_compiling, note, progress_bar
from sim.core.errors import InputError
from sim.run.config.settings import MAX_GAMES
from sim.run.plan import Plan
from sim.run.storage.folder_lock import TRAIN, RunRequest
from sim.studies.training.expert.study import ExpertTraining
from sim.studies.training.study import Training
from strategies.built_in import ExpertSpec
from strategies.learning.network_file import NetworkFile
from strategies.parameters import find_file
from strategies.weights import WeightsFile

FILE_NAME, NETWORK_NAME = "weights.toml", "network.npz"
CURVE = "learning_curve"
FROM_NOTHING = "none"


@dataclass(frozen=True)
class TrainedWeights:
    """The file that training wrote, and the table of its gain on fresh deals if that was measured."""

    path: Path
    strategy: str
    """The text that names the trained player in a config."""
    gain: pl.DataFrame | None
    chart: Path | None = None


def train(
    *configs: File,
    expert: bool = False,
    weights: str | None = None,
    varied: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    players: int | None = None,
    set: Assignments | None = None,
    jobs: int | None = None,
    out: File | None = None,
    resume: bool = False,
    no_report: bool = False,
) -> TrainedWeights:
    """Fit the heuristic's weights, or the expert's network, to the configs. It starts from `weights`, or as shipped."""
    if varied is not None and not (expert and 0 <= varied <= 1):
        raise InputError("--varied: give a share from 0 to 1, together with --expert.")
    with play_options(games, seed, players, set, jobs, None, out, resume, no_report) as options:
        games = (DEFAULT_EXPERT_GAMES if expert else DEFAULT_TRAINING_GAMES) if options.games is None else options.games
        if not 1 <= games <= MAX_GAMES:
            raise InputError(f"--games: {games:,} is not allowed. Give a number from 1 to {MAX_GAMES:,}.")
        plans = [options.plan(config, games_key=None) for config in configs]
        for plan in plans:
            plan.heuristics.tuned("training")
        varied = DEFAULT_VARIED if expert and varied is None else varied
        given = {"--weights": weights, "--varied": varied, "--games": games, "--seed": plans[0].config.settings.seed}
        words = [*["--expert"] * expert, *option_words(given | {"--players": options.players})]
        again = printable(command(TRAIN, *map(Path, configs), *words, *set_words(options.assignments)))
        if varied is None:
            return _train_heuristic(plans, weights, games, options, again.replace("\n", " "))
        return _train_expert(ExpertTraining(plans, _first_network(plans[0], weights), games, varied), options, again)


def _first_network(plan: Plan, written: str | None) -> NetworkFile | None:
    if written is None:
        return ExpertSpec().network_in_force(plan.heuristics, plan.tables)
    return None if written.lower() == FROM_NOTHING else NetworkFile.read(find_file(written, [Path()]))


def _train_expert(training: ExpertTraining, options: PlayOptions, again: str) -> TrainedWeights:
    request = RunRequest(TRAIN, training.first.config.name, lambda folder: training.checkpoint.read(folder, dict))
    with locked_folder(request, options) as folder:
        path = folder / NETWORK_NAME
        training.open(folder)
        with announce_compiling(training.first.game.title):
            training.compile(options.jobs)
        note(f"Training on {training.total_games:,} games.")
        try:
            with progress_bar("Training", training.total_games) as show_progress:
                training.learn(show_progress)
        except KeyboardInterrupt:
            training.save(path, f"{again} (stopped before its end)")
            note(printable(f"The network so far is saved, untested, in {path}."))
            raise
        training.save(path, again)
        chart = draw_chart(partial(learning_curve, training.curve))
        WrittenFiles(folder).save({f"tables/{CURVE}.csv": csv_bytes(training.curve), f"charts/{CURVE}.svg": chart})
        gain = None if options.no_report else _measure_gain(partial(training.gain, path), folder)
        return TrainedWeights(path, f"expert:net={path.as_posix()}", gain, folder / f"charts/{CURVE}.svg")


def _train_heuristic(
    plans: list[Plan], weights: str | None, games: int, options: PlayOptions, again: str
) -> TrainedWeights:
    training = Training(plans, WeightsFile.read(find_file(weights, [Path()])) if weights else None, games)
    with locked_folder(RunRequest(TRAIN, plans[0].config.name, training.read), options) as folder:
        path = folder / FILE_NAME
        training.open(folder)
        with announce_compiling(plans[0].game.title):
            training.compile(options.jobs)
        _evolve(training, path, again)
        gain = None if options.no_report else _measure_gain(training.gain, folder)
        return TrainedWeights(path, f"heuristic:weights={path.as_posix()}", gain)


def _evolve(training: Training, path: Path, given_command: str) -> None:
    """Train and save the weights. After Ctrl-C, the weights so far are saved."""
    heading = [f"Weights for {training.first.game.title}, from Parkbench {__version__}:", given_command]
    try:
        if not training.is_finished:
            note(f"Training on {training.total_games:,} games.")
            with progress_bar("Training", training.total_games) as show_progress:
                training.evolve(show_progress)
            note("Choosing how much of the change to keep.")
        training.finish()
    except KeyboardInterrupt:
        training.save(path, [*heading, "That command was stopped before its end."])
        note(printable(f"The weights so far are saved, untested, in {path}."))
        raise
    training.save(path, heading)


def _measure_gain(measure: Callable[[], pl.DataFrame], folder: Path) -> pl.DataFrame:
    note("Measuring the gain on fresh deals.")
    gain = measure()
    WrittenFiles(folder).save({"tables/gain.csv": csv_bytes(gain)})
    return gain
