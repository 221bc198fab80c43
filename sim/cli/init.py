"""`sim init`."""

from pathlib import Path

import click

from reports.text import printable


@click.command()
@click.argument("game")
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
def init(game: str, folder: Path) -> None:
    """Write a working folder for GAME, dogpark or parks: a config, the tables as sheets, and a strategy.

    DIR is made if need be. Nothing is overwritten.
    """
    from sim.run.starter import CONFIG, STRATEGY, Starter

    starter = Starter(game)
    starter.write(folder)
    contents = {
        CONFIG: "who plays, with which variants and sheets",
        "components/": "the printed tables: edit them in a spreadsheet",
        **{name: f"a row for each of your own {table}" for table, name in starter.blank_sheets.items()},
        STRATEGY: "a strategy in Python, to start your own from",
    }
    steps = {
        f"sim batch {CONFIG}": "play, and write a report (the first start takes longer)",
        f"sim cards {CONFIG} --only NAME": "what a new or edited card is worth",
        f"sim rules {CONFIG}": "check the sheets, and list every value",
    }
    lines = [f"Wrote a working folder for {starter.game.title} in {folder}:"]
    lines += [f"  {name:<20}{meaning}" for name, meaning in contents.items()]
    lines += ["", "Next:"]
    if folder.resolve() != Path.cwd().resolve():
        lines.append(f'  cd "{folder}"' if " " in str(folder) else f"  cd {folder}")
    lines += [f"  {command:<36}# {meaning}" for command, meaning in steps.items()]
    click.echo(printable("\n".join(lines)))
