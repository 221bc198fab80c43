import json
import re
import sys
from pathlib import Path

import pytest

from sim.core.errors import PlayError
from sim.studies.cards.fork_worker import TrialPool
from tests.strategies.plugins.bots import FIRST, Sink, batch, save
from tests.studies.cards.forks import trial_for
from tests.support import logged, plan_for, play

DEEP = """\
class Bot:
    def __init__(self, depth=1):
        assert depth > 0, "too shallow"

    def choose(self, view, moves):
        return moves[0]
"""

# Two seats in turn, so game 5 is the second of the third deal, and has this in seat 1.
LATE = """\
import os, signal, sys

class Bot:
    games = 0

    def choose(self, view, moves):
        if view.decision == "objective":
            Bot.games += 1
            self.stale = moves[0]
        if Bot.games == 6 and view.round == 2:
            {fault}
        return moves[0]
"""


@pytest.mark.parametrize(
    ("code", "name", "expected"),
    [
        (FIRST, "bots.py:Bot", 'there is no file "bots.py"'),
        (FIRST, "bot.py", 'as in "bot.py:Bot"'),
        (FIRST, "bot.py:depth=2", 'as in "bot.py:Bot"'),
        (FIRST, "bot.py:bot", 'bot.py: unknown class "bot". Did you mean "Bot"?'),
        (FIRST, "no_such.bots:Bot", 'there is no module "no_such"'),
        (FIRST, "bot.py:Bot:depth=2", 'bot.py, line 1: unknown parameter of Bot "depth"'),
        (DEEP, "bot.py:Bot:dept=2", 'bot.py, line 2: unknown parameter of Bot "dept". Did you mean "depth"?'),
        (DEEP, "bot.py:Bot:2", '"2" is neither a class nor a parameter'),
        (DEEP, "bot.py:Bot:depth=0", "bot.py, line 3: making a Bot raised AssertionError: too shallow"),
        (DEEP.replace("=1", ""), "bot.py:Bot", "bot.py, line 2: Bot is missing a required argument: 'depth'"),
        (FIRST.replace("moves):", "moves)"), "bot.py:Bot", "bot.py, line 2: importing it raised SyntaxError"),
        ("\0", "bot.py:Bot", "null bytes"),
        (f"\nimport no_such\n{FIRST}", "bot.py:Bot", "bot.py, line 2: importing it raised ModuleNotFoundError"),
        (f"{FIRST}import sys\nsys.exit(0)", "bot.py:Bot", "bot.py, line 5: importing it tried to end the program"),
        (f"{FIRST}import os\nos._exit(0)", "bot.py:Bot", "bot.py, line 5: importing it tried to end the program"),
        (f"\n{FIRST.replace('choose', 'chose')}", "bot.py:Bot", "bot.py, line 2: Bot has no method `choose`"),
        (FIRST.replace("self, ", ""), "bot.py:Bot", "bot.py, line 2: `choose` must take the view and the moves"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_found_before_play_is_bad_input(code, name, expected):
    save(code)
    result = batch([name, "random"])
    assert (result.exit_code, result.stderr.count("\n"), Path("run").exists()) == (2, 1, False)
    assert expected in result.stderr


@pytest.mark.parametrize(
    ("fault", "line", "expected"),
    [
        ("1 / 0", 11, "Bot raised ZeroDivisionError: division by zero"),
        ("import json; json.loads('')", 11, "Bot raised JSONDecodeError"),
        ("view.after(self.stale)", 11, "after() takes one of the view's own moves"),
        ("view.field[0].colour", 11, 'has no column "colour". It has: id, name, breed'),
        ("raise KeyboardInterrupt", 11, "Bot raised KeyboardInterrupt"),
        ("sys.exit()", 11, "Bot tried to end the program"),
        ("os._exit(0)", 11, "Bot tried to end the program"),
        ("return None", 6, "Bot.choose returned None. It must return one of `moves`"),
        ("return str(moves[0])", 6, "Bot.choose returned 'offer 1 for"),
        ("return self.stale", 6, "a move of another decision"),
        (
            "os.kill(os.getpid(), 9)",
            6,
            f"Bot {'ended with code' if sys.platform == 'win32' else 'was killed by signal'} 9",
        ),
    ],
)
def test_a_fault_in_play_names_its_line_game_and_seat_and_keeps_the_whole_deals(fault, line, expected):
    name = save(LATE.format(fault=fault))
    result = batch([name, "random"], "--set", "log=moves", games=20)
    assert (result.exit_code, result.stderr.splitlines()[-1][:7], "Traceback" in result.stderr) == (1, "Error: ", False)
    assert f"bot.py, line {line}: in game 5, seat 1, " in result.stderr
    assert expected in result.stderr

    assert json.loads(Path("run/run.json").read_text())["progress"] == {"planned": 20, "played": 4}
    sound = play(plan_for([save(FIRST), "random"], games=4, log="moves"))
    assert all(logged("run", table).equals(rows) for table, rows in sound.items())


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        ("os._exit(0)", "line 4: in game 7, or a fork of it, seat 0, Bot tried to end the program"),
        ("os.kill(os.getpid(), 9)", "line 3: in game 7, or a fork of it, the process of Bot"),
    ],
)
def test_a_fault_in_a_card_trial_names_its_line_and_game(fault, expected):
    name = save(f"import os\n{FIRST.replace('return moves[0]', fault)}")
    with pytest.raises(PlayError, match=expected):
        TrialPool(trial_for("dog", players=2, strategy=name, only=["pug"]), range(7, 9), 1).play(Sink())


def test_a_fault_in_a_helper_names_both_files():
    save("def pick(moves):\n    return moves[999]", "picking.py")
    name = save(f"import picking\n{FIRST.replace('moves[0]', 'picking.pick(moves)')}")
    message = batch([name, "random"]).stderr
    assert re.search(r"picking.py, line 2 \(reached from .*bot.py, line 4\): in game 0, seat 0, Bot raised", message)


def test_a_fault_stops_a_worker_that_would_think_for_ever():
    code = """\
        import time
        from pathlib import Path

        class Bot:
            def choose(self, view, moves):
                Path("thinking").mkdir()
                time.sleep(3600)
    """
    result = batch([save(code), "random"], jobs=2)
    assert (result.exit_code, "FileExistsError" in result.stderr) == (1, True)
