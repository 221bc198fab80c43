"""The `sim` command, and the one place where errors become messages and exit codes."""

import atexit
import gc
import io
import logging
import os
import sys
from typing import Any

import click

from reports.render.text import printable
from sim import __version__
from sim.cli.analyze import analyze, report
from sim.cli.interrupts import INTERRUPTED, INTERRUPTS
from sim.cli.narrate import play, replay
from sim.cli.prepare import check, init, rules, strategies
from sim.cli.simulate import batch, cards, compare, ladder, probe, suggest, sweep, train
from sim.core.errors import InputError, PlayError

BAD_INPUT = 2
LARGE_BLOCK = 30 << 20


class Commands(click.Group):
    """The group of subcommands, which turns their errors and Ctrl-C into messages and exit codes."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with INTERRUPTS.watching():
                return super().invoke(ctx)
        except InputError as error:
            click.echo(f"Error: {printable(str(error))}", err=True)
            ctx.exit(BAD_INPUT)
        except PlayError as error:
            raise click.ClickException(printable(str(error))) from None
        except KeyboardInterrupt:
            INTERRUPTS.report_stop()
            ctx.exit(INTERRUPTED)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="Parkbench")
def sim() -> None:
    """Parkbench plays a board game thousands of times and reports on its balance.

    Start with: sim init dogpark my-game
    """


PLAYING = (batch, ladder, cards, probe, compare, sweep, suggest, train, play)
for command in (init, check, *PLAYING, analyze, report, replay, rules, strategies):
    sim.add_command(command)


def main() -> None:
    """Set up the process for the `sim` program, and run the command on its command line."""
    # Importing and compiling make millions of lasting objects, which collections would only scan again and again.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Polars' allocator would keep a store of freed memory for each of its threads. It reads this when imported.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "narenas:2")
    # Until it has freed one large block, glibc's allocator gives freed memory back at once, and pays to get it again.
    bytes(LARGE_BLOCK)
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # without a home folder it gives advice, and then works
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old Windows console lacks some of the cards' letters
    INTERRUPTS.install()
    sim()
