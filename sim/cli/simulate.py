"""The commands that simulate games. Each option has the name of a keyword of the command's function."""

from pathlib import Path
from typing import Any

import click

import sim
from analysis.shell import quoted
from reports.render.text import printable
from sim.cli.analyze import print_results
from sim.cli.options import card_options, config_argument, play_options, win_precision_option
from sim.commands.shared.limits import (
    DEFAULT_EXPERT_GAMES,
    DEFAULT_TOP,
    DEFAULT_TRAINING_GAMES,
    DEFAULT_VARIED,
    MAX_TOP,
)


@click.command()
@config_argument
@click.option("--no-studies", is_flag=True, help="Play the line-up alone, whatever else the config asks for.")
@win_precision_option
@play_options(games="How many games the line-up plays, in place of the config's number.")
def batch(**options: Any) -> None:
    """Play the games of CONFIG, print a summary and write a report.

    The line-up plays first, and then any [skill], [ladder], [probe] and [cards].
    """
    print_results(sim.batch(**options))


@click.command()
@config_argument
@click.argument("strategies", nargs=-1, metavar="[STRATEGY]...")
@play_options(games="How many games each rung plays.  [default: by its cost]")
def ladder(config: Path, strategies: tuple[str, ...], **options: Any) -> None:
    """Rate strategies against each other, in the game of CONFIG.

    Name 2 to 20 of them, the weakest first. With none, this takes those of the config's [ladder], or else of its
    line-up; a line-up of one strategy is rated among random, heuristic and mcts.
    """
    print_results(sim.ladder(config, *strategies, **options))


@click.command()
@config_argument
@card_options
@click.option("--pairs", is_flag=True, help="Also value the named cards or pools, or else the pools, two at a time.")
@click.option(
    "--recheck",
    metavar="STRATEGY",
    help="Who measures the pools and the extremes again, or none.  [default: expert, or heuristic after expert]",
)
@play_options(games="How many games to fork for each kind, in place of a precision.")
def cards(**options: Any) -> None:
    """Measure what each card of CONFIG's game is worth.

    Games are forked, and every card is put in at the same moment. Its value is what it adds to the player's final lead.
    """
    print_results(sim.cards(**options))


@click.command()
@config_argument
@play_options(games="How many games each match plays.  [default: 2000]")
def probe(**options: Any) -> None:
    """Look for dominant styles, mechanics that do not matter, and how much is luck.

    The styles meet at every number of players, unless --players or the config's [probe] says which.
    """
    print_results(sim.probe(**options))


@click.command()
@config_argument
@click.argument("other", required=False, type=click.Path(path_type=Path), metavar="[OTHER_CONFIG]")
@click.option(
    "--change",
    multiple=True,
    metavar="KEY=VALUE",
    help="Like --set, but for the second side alone, as in dogs.beagle.treat=1. Repeatable.",
)
@win_precision_option
@play_options(games="How many games CONFIG plays. The other side plays the same deals.")
def compare(**options: Any) -> None:
    """Show what a change does, by playing the same deals before and after it.

    Before is CONFIG. After is OTHER_CONFIG, or CONFIG again, with any --change. With neither, this compares the
    printed game with CONFIG. Every other option applies to both sides.

    Name two run folders in place of the configs to compare their saved games. Their deals are paired if they have the
    same seed. Neither run is changed.
    """
    print_results(sim.compare(**options))


@click.command()
@config_argument
@click.argument("steps", nargs=-1, required=True, metavar="KEY=V1,V2,...")
@win_precision_option
@play_options(games="How many games CONFIG's own line-up would play. Every value plays those deals.")
def sweep(config: Path, steps: tuple[str, ...], **options: Any) -> None:
    """Try several values of one key, all on the same deals.

    The key is any that --set takes, with 2 to 30 values: dogs.beagle.treat=0,1,2 or rules.start_reputation=3..7 or
    players=2,3,4 or variants=none,gentle-walk.
    """
    from sim.studies.compare.steps import read_steps

    print_results(sim.sweep(config, *read_steps(steps), **options))


@click.command()
@config_argument
@click.option(
    "--top",
    type=click.IntRange(1, MAX_TOP),
    default=DEFAULT_TOP,
    metavar="N",
    help=f"Cards to repair.  [default: {DEFAULT_TOP}]",
)
@card_options
@play_options(games="How many games each trial of cards or seats has, in place of a precision.")
def suggest(**options: Any) -> None:
    """Find small changes that make CONFIG's cards and seats fair.

    Edits are tried on the least fair cards, and head starts on unfair seats. The smallest that work are checked on
    fresh deals, and saved as suggested.toml in the run. None of your files is changed.

    The expert chooses and checks them, unless --strategy names a player for everything.

    For the seats alone, give --only seats. To leave them out, name cards with --only or --kind.
    """
    print_results(sim.suggest(**options))


@click.command()
@click.argument("configs", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="CONFIG...")
@click.option("--expert", is_flag=True, help="Train the expert's network, and not the heuristic's weights.")
@click.option(
    "--weights",
    metavar="FILE",
    help="Start from these. With --expert, none starts from nothing.  [default: as shipped]",
)
@click.option(
    "--varied",
    type=float,
    metavar="SHARE",
    help=f"With --expert, the share of games with random edits, table sizes and variants.  [default: {DEFAULT_VARIED}]",
)
@play_options(
    games=f"How many to learn from.  [default: {DEFAULT_TRAINING_GAMES}, or {DEFAULT_EXPERT_GAMES} with --expert]",
    no_report="Do not measure the gain.",
    cluster=False,
)
def train(configs: tuple[Path, ...], **options: Any) -> None:
    """Fit the heuristic or the expert to the game of CONFIG, and measure the gain on fresh deals.

    Do this after changing rules. Several configs of one game give one set of weights for them all.
    """
    from reports.terminal import new_console, plain, print_tables
    from reports.training import gain_tables, gain_verdict
    from sim.commands.train import train

    trained = train(*configs, **options)
    if (gain := trained.gain) is not None:
        console = new_console()
        print_tables(console, gain_tables(gain))
        console.print(plain(gain_verdict(gain)))
    if trained.chart:
        click.echo(printable(f"Learning curve: {trained.chart}"))
    click.echo(printable(f"Weights: {trained.path}\nPlay them as: {quoted(trained.strategy)}"))
