"""`sim init`."""

from pathlib import Path

import click

from analysis.shell import command, quoted
from reports.render.text import printable


@click.command()
@click.argument("game")
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
def init(game: str, folder: Path) -> None:
    """Write a working folder for GAME, dogpark or parks: a config, the tables as sheets, and a strategy.

    DIR is made if need be. Nothing is overwritten.
    """
    from sim.run.config.starter import CONFIG, STRATEGY, StarterFiles

    starter = StarterFiles(game)
    starter.write(folder)
    contents = {
        CONFIG: "who plays, with which variants and sheets",
        "components/": "the printed tables: edit them in a spreadsheet",
        **{name: f"a row for each of your own {table}" for table, name in starter.blank_sheets.items()},
        STRATEGY: "a strategy in Python, to start your own from",
    }
    config, steps = Path(CONFIG), {}
    if set(folder.as_posix()) & set("[]`"):  # PowerShell's cd reads these as a pattern, even in quotes
        config = folder / CONFIG
    elif folder.resolve() != Path.cwd().resolve():
        steps["Go to the folder"] = f"cd {quoted(folder)}"
    steps |= {
        "Play, and write a report (the first start takes longer)": command("batch", config),
        "Find what a new or edited card is worth": command("cards", config, "--only", "NAME"),
        "Check the sheets, and list every value": command("rules", config),
    }
    lines = [f"Wrote a working folder for {starter.game.title} in {folder}:"]
    lines += [f"  {name:<20}{meaning}" for name, meaning in contents.items()]
    lines += [f"\n{meaning}:\n  {step}" for meaning, step in steps.items()]
    click.echo(printable("\n".join(lines)))
