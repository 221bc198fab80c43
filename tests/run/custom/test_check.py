import re
from pathlib import Path

import pytest

from tests.run.custom.helpers import done, edit, refused

pytestmark = pytest.mark.usefixtures("example")
CHECK = ("check", "config.toml", "--players", 2)
LISTING = "        coins, moves = self.coins[self.mover], []"
SETUP = "        rng.shuffle(self.deck)"


@pytest.fixture(autouse=True)
def _fewer_games(monkeypatch):
    monkeypatch.setattr("sim.run.custom.check.EXAMINED_GAMES", 2)
    monkeypatch.setattr("sim.commands.check.FULL_GAMES", 30)


def test_the_example_has_no_mistake_and_is_short():
    assert done(*CHECK).startswith("No mistake showed in Harvest Fair, in 30 random games at 2 players.")
    assert len(Path("my_game.py").read_text(encoding="utf-8").splitlines()) <= 150


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (LISTING, f"{LISTING}\n        self.deck.pop()", "`moves` changes the game"),
        (SETUP, "        __import__('random').shuffle(self.deck)", "luck from outside `rng`"),
        ("self.coins[seat] += SALE", "self.coins[seat] += SALE + 0 // (self.coins[seat] - 6)", "ZeroDivisionError"),
        ("self.coins[seat] += SALE", "card['points'] += 1", "a row cannot be changed"),
        ("self.coins[seat] += SALE", "card['pionts']", 'Did you mean "points"?'),
        ('self.deck = tables["cards"]', 'self.deck = tables["card"]', 'Did you mean "cards"?'),
    ],
)
def test_a_mistake_is_placed_at_its_own_line(old, new, words):
    line = edit(old, new)
    message = refused(*CHECK)
    assert words in message
    assert f"my_game.py, line {line}:" in message


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("        return moves\n", "        return moves if coins < 6 else []\n", "has no legal move"),
        ("        return moves\n", "        return list(map(list, moves))\n", "cannot be hashed"),
        ("        return moves\n", "        return moves * 500\n", "1,024 is the most"),
        ("self.mover = 0 ", "self.mover = players ", "`mover` is 2"),
        (SETUP, "        self.deck.sort(key=lambda _: __import__('os').urandom(4))", "gave another game"),
        (SETUP, "        self.dice = [type(rng)(rng.random())]", "a random generator of its own"),
        ("if other != seat]", "]", "`resample` changes the moves of seat"),
        ("return worth(card) / 10", "return self.deck[0]['points']", "the heuristic would cheat"),
        ("return [sum(points) for", "return [sum(points) + 0.5 for", "a whole number for each of the 2 seats"),
        ("return [sum(points) for", "return [1 + sum(points) for", "the parts add up to [0, 0], but the scores are"),
        ("self.hands[seat][0] = card", "self.hands[seat][0] = 7", "in which `put_card` gave"),
        ('if move[2]["price"] < coins else -9', 'if move[2]["price"] < coins else None', "gave None for \"('trade'"),
        ('return "\\n".join(lines)', "print(lines)", "It must return text, and not print it"),
        ("def resample(", "def other(", "so a search could cheat"),
        ("def scores(", "def score(", "has no method `scores`"),
        ("def apply(self, move)", "def apply(self, seat, move)", "write this method as `def apply(self, move)`"),
        ("players = [2, 3, 4]", "", "must list the table sizes"),
    ],
)
def test_other_mistakes_are_named(old, new, words):
    edit(old, new)
    message = refused(*CHECK)
    assert words in message
    assert re.search(r"my_game\.py, line \d+:", message)


def test_a_game_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr("sim.run.custom.position.LONGEST_GAME", 1100)
    edit("self.hands[seat].remove(card)", "return")
    message = refused(*CHECK)
    assert "after move 1,100, the game has not ended" in message
    assert len(message.splitlines()) < 40


def test_a_copy_that_shares_state_is_found_with_a_short_game():
    edit(
        "    def tiebreaks(", "    def copy(self):\n        return __import__('copy').copy(self)\n\n    def tiebreaks("
    )
    message = refused(*CHECK)
    assert "playing on a copy changes the game that it was copied from" in message
    assert "before any move" in message


def test_the_shortest_faulty_game_is_shown_and_a_batch_checks_first():
    edit("        return moves\n", "        return moves if coins < 6 else []\n")
    assert re.search(r"after these moves:\n  1\. seat 0: \('sell', \w[^\n]*\n  2\. seat 1: [^\n]*\n$", refused(*CHECK))
    assert "has no legal move" in refused("batch", "config.toml", "--out", "run")


def test_a_resample_that_does_nothing_is_pointed_out():
    edit("        rivals = [hand", "        return\n        rivals = [hand")
    assert "`resample` never changed anything" in done(*CHECK)
