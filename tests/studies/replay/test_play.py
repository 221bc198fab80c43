import shlex
import signal
import subprocess
import time

import pytest

from sim.cli.prompt import matching_moves
from sim.studies.replay.session import InteractiveSession
from tests.strategies.plugins.bots import save
from tests.studies.replay.runs import REMEMBERS, config_of, flat, sit, totals
from tests.support import plan_for, play, start_sim

ALWAYS_THE_FIRST = "1\n" * 1000


@pytest.mark.parametrize(
    ("game", "players", "seat"),
    [
        ("dogpark", ["heuristic"], 0),
        ("dogpark", ["mcts:rollouts=2", "heuristic", "casual"], 1),
        ("parks", ["random", "heuristic"], 1),
    ],
)
def test_following_every_hint_gives_the_game_that_the_heuristic_logs(game, players, seat):
    plan = plan_for(players, game)
    session = InteractiveSession(plan, seat, deal=3)
    list(session.play_on())
    while not session.is_over:
        session.make(session.hint())
        list(session.play_on())
    logs = play(plan, range(3 * plan.rotations, 3 * plan.rotations + 1))
    assert session.narrator.result().score[: len(players)] == logs["players"]["score"].to_list()


@pytest.mark.parametrize("game", ["dogpark", "parks"])
def test_a_piped_game_ends_with_the_scoring_fits_the_screen_and_can_be_repeated(game, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    config, short = config_of(game, ["casual"]), "rules.rounds=2" if game == "dogpark" else "rules.seasons=1"
    first = sit(config, ALWAYS_THE_FIRST, "--players", 3, "--seat", 2, "--set", short)
    assert first.exit_code == 0
    assert len(totals(first.stdout)) == 3
    assert max(len(line) for line in first.stdout.splitlines() if "sim play" not in line) < 80
    again = shlex.split(first.stdout.splitlines()[-1].partition("sim play ")[2])
    assert sit(again[0], ALWAYS_THE_FIRST, *again[1:]).stdout == first.stdout


def test_each_start_has_a_new_deal():
    config = config_of("dogpark", ["random"])
    assert len({sit(config, "").stdout.split()[-1] for _ in range(3)}) > 1


def test_undo_leaves_no_trace_even_in_a_plugin_that_remembers():
    config = config_of("dogpark", ["random", save(REMEMBERS), "casual"])
    straight = sit(config, ALWAYS_THE_FIRST, "--deal", 1).stdout
    detour = sit(config, "undo\n" + "1\n" * 3 + "2\n1\nhint\nundo\nundo\n" + ALWAYS_THE_FIRST, "--deal", 1).stdout
    assert "no move to take back" in detour
    assert straight.endswith(detour.rpartition("Your last move is taken back.")[2])


@pytest.mark.parametrize("last", [b"", b"quit\n1\n"])
def test_typos_ask_again_and_leaving_is_clean(last):
    typed = b"\n0\n99\nbanana\n\xff\x1b[2J\n" + b"9" * 5000 + b"\nHELP\ntable\nkeep\n" + last
    result = sit(config_of("dogpark", ["random"] * 2), typed, "--deal", 0)
    assert result.exit_code == 0
    assert flat(result.stdout).count("Type a number from 1 to 2") == 6
    assert '"keep" fits 2 moves' in result.stdout
    assert "You: keep" not in result.stdout
    assert "\x1b" not in result.stdout
    assert "left unfinished" in result.stdout


@pytest.mark.parametrize(
    ("typed", "places"),
    [
        ("2", [1]),
        ("pug", [0, 1]),
        ("2 pug", [1]),
        ("Offer 1 for PUG", [0]),
        ("lowch", [2]),
        ("t1", [3]),
        ("walk", [3, 4]),
        ("1 lowchen", []),
        ("...", []),
    ],
)
def test_a_move_is_picked_by_its_number_or_its_words(typed, places):
    assert (
        matching_moves(
            typed, ["offer 1 for Pug", "offer 2 for Pug", "offer 10 for Löwchen", "walk to t1", "walk to t10"]
        )
        == places
    )


def test_a_seat_that_is_not_at_the_table_is_refused():
    result = sit(config_of("parks", ["random"] * 2), "", "--seat", 3)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "from 1 to 2" in result.stderr


def test_a_plugin_that_fails_is_named_with_its_line():
    bot = save("class Bot:\n    def choose(self, view, moves):\n        return 1 / 0\n")
    result = sit(config_of("dogpark", ["random", bot]), ALWAYS_THE_FIRST)
    assert result.exit_code == 1
    assert "bot.py, line 3: as the 2nd player, Bot raised ZeroDivisionError" in result.stderr


def test_ctrl_c_at_the_prompt_ends_the_game_at_once():
    with start_sim("play", config_of("dogpark", ["random"] * 2), stdin=subprocess.PIPE) as process:
        next(line for line in process.stdout if "2. keep" in line)
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=10) == 130
        assert "Traceback" not in process.stderr.read()
