"""`sim suggest`."""

from pathlib import Path

import click

from sim.cli.cards import card_changes, card_options
from sim.cli.options import PlayOptions, config_argument, play_options

MOST_TARGETS = 200


@click.command()
@config_argument
@click.option(
    "--top", type=click.IntRange(1, MOST_TARGETS), default=6, metavar="N", help="Cards to repair.  [default: 6]"
)
@card_options
@play_options(games="How many games to fork for each kind at each stage, in place of a precision.")
def suggest(
    config: Path,
    top: int,
    kinds: tuple[str, ...],
    only: tuple[str, ...],
    precision: float | None,
    strategy: str | None,
    options: PlayOptions,
) -> None:
    """Find small edits that make CONFIG's least fair cards fair.

    The cards are valued, edits are tried on the worst, and the smallest that work are checked on fresh deals.
    Those shown to fix a card are saved as suggested.toml in the run. None of your files is changed.
    """
    from reports.render.formatting import command
    from sim.commands.folders import finish, run_folder
    from sim.commands.playing import play_search
    from sim.run.storage.folder import BEFORE, SUGGESTED
    from sim.studies.cards.plan import plan_cards
    from sim.studies.suggest.proposal import write_configs
    from sim.studies.suggest.study import Search

    changes = card_changes(kinds, only, precision=precision, strategy=strategy)
    plan = plan_cards(options.plan(config, *changes, games_key="cards.games"))
    as_given = options.plan(config, games_key=None).config
    search = Search(plan, top, options.jobs)
    values = search.card_study()
    with run_folder("suggest", options, plan.plan, [values.study, search.study]) as folder:
        play_search(folder, values, search)
        folder.close()
        after, next_step = folder.path / SUGGESTED, ""
        if write_configs(search, as_given, folder.path):
            before = folder.path / BEFORE if options.overrides(games_key=None) else config
            next_step = f"Edits: {after}\nNext: {command('compare', before.as_posix(), after.as_posix())}"
        finish(folder, options, next_step)
