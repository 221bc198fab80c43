"""`sim suggest` and `sim.suggest`."""

from pathlib import Path

from analysis.format.layout import BEFORE_CONFIG, SUGGESTED_CONFIG
from analysis.shell import command
from sim.commands.cards import card_changes
from sim.commands.results import Results
from sim.commands.shared.arguments import Assignments, File, Names, as_count, checks_keywords
from sim.commands.shared.folders import finish, run_folder
from sim.commands.shared.limits import DEFAULT_TOP, MAX_TOP
from sim.commands.shared.options import play_options
from sim.commands.shared.playing import play_search
from sim.studies.cards.plan import plan_cards
from sim.studies.suggest.proposal import write_configs
from sim.studies.suggest.study import EditSearch


@checks_keywords
def suggest(
    config: File,
    *,
    top: int = DEFAULT_TOP,
    kind: Names | None = None,
    only: Names | None = None,
    precision: float | None = None,
    strategy: str | None = None,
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
    """Find small edits that make the least fair cards fair, and return the saved run.

    The edits are in the table "suggestions", and in suggested.toml in the run's folder.

    Args:
        config: The path of the config file.
        top: How many cards to repair.
        games: How many games to fork for each kind at each stage, in place of a precision.

    `kind`, `only`, `precision` and `strategy` are as in `sim.cards`. The other options are those of `sim.batch`.
    """
    with play_options(games, seed, players, set, jobs, cluster, out, resume, no_report) as options:
        changes = card_changes(kind, only, precision, strategy)
        plan = plan_cards(options.plan(config, *changes, games_key="cards.games"))
        as_given = options.plan(config, games_key=None).config
        search = EditSearch(plan, as_count("--top", top, MAX_TOP) or DEFAULT_TOP, options.jobs)
        values = search.card_study()
        with run_folder("suggest", options, plan.plan, [values.study, search.study]) as folder:
            play_search(folder, values, search)
            folder.close()
            after, next_step = folder.path / SUGGESTED_CONFIG, ""
            if write_configs(search, as_given, folder.path):
                before = folder.path / BEFORE_CONFIG if options.overrides(games_key=None) else Path(config)
                next_step = f"Edits: {after}\nNext: {command('compare', before.as_posix(), after.as_posix())}"
            return finish(folder, options, next_step)
