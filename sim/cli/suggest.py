"""`sim suggest`."""

from pathlib import Path

import click

from sim.cli.cards import card_changes, card_options
from sim.cli.options import config_argument, plan_from, play_options
from sim.cli.report import finish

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
    games: int | None,
    seed: int | None,
    players: int | None,
    assignments: tuple[str, ...],
    jobs: int | None,
    out: Path | None,
    no_report: bool,
) -> None:
    """Find small edits that make CONFIG's least fair cards fair.

    The cards are valued, edits are tried on the worst, and the smallest that work are confirmed on fresh deals. They
    are saved as suggested.toml in the run. None of your files is changed.
    """
    from reports.figures import command
    from sim.cli.playing import play_search
    from sim.run.folder import RunFolder
    from sim.studies.cards.plan import plan_cards
    from sim.studies.suggest.proposal import BEFORE, SUGGESTED, write_configs
    from sim.studies.suggest.study import Search

    changes = card_changes(kinds, only, precision=precision, games=games, strategy=strategy)
    plan = plan_cards(plan_from(config, assignments, *changes, seed=seed, players=players))
    as_given = plan_from(config, assignments, seed=seed, players=players).config
    search = Search(plan, top, jobs)
    values = search.card_study()
    folder = RunFolder(plan.plan, out, [values.study, search.study], line_up=False)
    play_search(folder, values, search)
    after, next_step = folder.path / SUGGESTED, ""
    if write_configs(search, as_given, folder.path):
        before = folder.path / BEFORE if assignments or players or seed is not None else config
        next_step = f"Edits: {after}\nNext: {command('compare', before.as_posix(), after.as_posix())}"
    finish(folder.path, no_report, next_step)
