"""`sim cards`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sim.cli.options import PlayOptions, config_argument, play_options

if TYPE_CHECKING:
    from sim.core.components import Change

OPTIONS = (
    click.option(
        "--kind", "kinds", multiple=True, metavar="KIND", help="Value one kind of card, such as dog. Repeatable."
    ),
    click.option("--only", multiple=True, metavar="ID,...", help="Value just these cards, by id or name."),
    click.option(
        "--precision", type=float, metavar="POINTS", help="How far an interval may reach.  [default: by kind]"
    ),
    click.option("--strategy", metavar="STRATEGY", help="Who plays the forks.  [default: heuristic]"),
)


def card_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(OPTIONS):
        command = option(command)
    return command


def card_changes(kinds: Sequence[str], only: Sequence[str], **others: object) -> list["Change"]:
    """The keys of [cards] that options gave."""
    from sim.core.components import Change

    given = {"kinds": ",".join(kinds), "only": ",".join(only)} | others
    return [
        Change(f"cards.{key}", value, "--kind" if key == "kinds" else f"--{key}")
        for key, value in given.items()
        if value not in (None, "")
    ]


@click.command()
@config_argument
@card_options
@click.option("--recheck", metavar="STRATEGY", help="Who measures the extremes again, or none.  [default: untrained]")
@play_options(games="How many games to fork for each kind, in place of a precision.")
def cards(
    config: Path,
    kinds: tuple[str, ...],
    only: tuple[str, ...],
    precision: float | None,
    strategy: str | None,
    recheck: str | None,
    options: PlayOptions,
) -> None:
    """Measure what each card of CONFIG's game is worth.

    Games are forked, and every card is put in at the same moment. Its value is what it adds to the player's final lead.
    """
    from sim.commands.folders import finish, run_folder
    from sim.commands.playing import play_cards
    from sim.studies.cards.plan import plan_cards
    from sim.studies.cards.study import CardStudy

    changes = card_changes(kinds, only, precision=precision, strategy=strategy, recheck=recheck)
    study = CardStudy(plan_cards(options.plan(config, *changes, games_key="cards.games")), options.jobs)
    with run_folder("cards", options, study.plan.plan, [study.study]) as folder:
        play_cards(folder, study)
        finish(folder, options)
