"""Asks the person who plays `sim play` for moves, and shows what happens."""

import re
import signal
import unicodedata
from collections.abc import Callable, Sequence

import click

from reports.render.formatting import seat_name
from reports.render.text import printable
from sim.cli import screen
from sim.core.text.ending import ending
from sim.core.text.narrator import Line, Style
from sim.studies.replay.session import InteractiveSession

HELP = (
    "Type a move's number, or enough of its words to tell it from the others. Or:",
    "  table   all that you may see, with every card's text, and the moves again",
    "  hint    what a computer player would do",
    "  undo    take back your last move",
    "  quit    leave the game",
)
ABBREVIATIONS = {"?": "help", "h": "help", "t": "table", "u": "undo", "q": "quit", "exit": "quit"}


class MovePrompt:
    """Runs an interactive game in the terminal."""

    def __init__(self, session: InteractiveSession, again: str) -> None:
        """`again` is the command that gives the same deal."""
        self.session, self.again = session, printable(again)
        self._input = click.open_file("-", errors="replace")

    def run(self) -> None:
        """Play until the game ends or the person leaves."""
        session, plan = self.session, self.session.plan
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))  # under polars' handler, a read outlasts Ctrl-C
        rivals = [session.narrator.seated(seat) for seat in range(len(plan.line_up)) if seat != session.seat]
        place = f"You are the {seat_name(session.seat)}, against {', '.join(rivals)}" if rivals else "You play solo"
        screen.write(f"{plan.game.title}. {place}.", bold=True)
        click.echo(f"This deal again: {self.again}")
        screen.write('Type a move\'s number or some of its words; or "help", "table", "hint", "undo" or "quit".')
        screen.show(session.opening)
        screen.show(session.play_on())
        is_first = True
        while not session.is_over:
            self._show_choice(whole=is_first)
            if not self._take_turn():
                click.echo(f"The game is left unfinished. This deal again: {self.again}")
                return
            screen.show(session.play_on())
            is_first = False
        screen.show(ending(session.narrator))
        click.echo(f"\nThis deal again: {self.again}")

    def _show_choice(self, whole: bool) -> None:
        narrator = self.session.narrator
        screen.show([Line(Style.FACT, ""), *narrator.table(whole), Line(Style.FACT, "")])
        screen.write(narrator.question(), bold=True)
        self._list(range(len(narrator.legal())))

    def _list(self, places: Sequence[int]) -> None:
        narrator, legal = self.session.narrator, self.session.narrator.legal()
        screen.show_choices([(place + 1, narrator.name(legal[place]), narrator.note(legal[place])) for place in places])

    def _take_turn(self) -> bool:
        """Ask until a move is made or taken back. Return False if the person leaves."""
        session, legal = self.session, self.session.narrator.legal()
        names = [session.narrator.name(move) for move in legal]
        while (typed := self._read()) is not None:
            places = matching_moves(typed, names)
            match ABBREVIATIONS.get(typed.lower(), typed.lower()):
                case "quit":
                    break
                case "help":
                    click.echo("\n".join(HELP))
                case "table":
                    self._show_choice(whole=True)
                case "hint":
                    place = legal.index(session.hint())
                    screen.write(f"{session.adviser} would choose {place + 1}: {names[place]}.")
                case "undo":
                    if session.undo():
                        click.echo("Your last move is taken back.")
                        return True
                    click.echo("You have made no move to take back.")
                case _ if len({names[place] for place in places}) == 1:
                    click.echo()
                    screen.show(session.make(legal[places[0]]))
                    return True
                case _ if places:
                    screen.write(f'"{typed}" fits {len(places)} moves. Type the number of one:')
                    self._list(places)
                case _:
                    problem = f'No move fits "{typed}". ' if typed else ""
                    screen.write(f'{problem}Type a number from 1 to {len(legal)}, or "help".')
        return False

    def _read(self) -> str | None:
        """Return the next line that is typed, or None at the end of the input."""
        click.echo("> ", nl=False)
        try:
            line = self._input.readline()
        except KeyboardInterrupt:
            click.echo()
            raise
        if not line or not self._input.isatty():  # a terminal has shown what was typed
            click.echo(printable(line.strip()))
        return line.strip().lstrip("\ufeff") if line else None


def matching_moves(typed: str, names: Sequence[str]) -> list[int]:
    """Return the indexes of the moves that fit best: by number, whole text, whole words, or else parts of words."""
    if number := re.fullmatch(r"([0-9]+)\.?", typed):
        return [place for place in range(len(names)) if str(place + 1) == number[1].lstrip("0")]
    words = _words(typed)
    fits: list[Callable[[list[str]], bool]] = [
        lambda own: own == words,
        lambda own: f" {' '.join(words)} " in f" {' '.join(own)} ",
        lambda own: set(words) <= set(own),
        lambda own: all(word in own if word.isdigit() else any(word in each for each in own) for word in words),
    ]
    found = ([place for place, name in enumerate(names) if fit(_words(name))] for fit in fits)
    return next(filter(None, found), []) if words else []


def _words(text: str) -> list[str]:
    """Return the words of a text without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"\w+", "".join(letter for letter in letters if not unicodedata.combining(letter)))
