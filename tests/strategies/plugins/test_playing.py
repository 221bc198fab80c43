import json
import os
import signal
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from sim.run.execution.batch import Batch
from sim.run.execution.game_worker import GameWorker
from sim.studies.cards.fork_worker import TrialPool
from tests.strategies.plugins.bots import FIRST, Sink, batch, save, start_batch
from tests.studies.cards.forks import forks_of, trial_for
from tests.support import logged, plan_for, play, sim

TABLES = ("games", "players", "cards", "moves")
MOODY = """\
import random

pick = lambda moves, number: moves[number % len(moves)]

class Bot:
    def __init__(self, step=1):
        self.step, self.count = step, 0

    def choose(self, view, moves):
        self.count += self.step + view.rng.randrange(3) + random.randrange(3)
        self.count += int(set(view.table("setups").values()).pop().id)  # the order of a set of cards
        view.rng.shuffle(moves)
        return pick(moves, self.count)
"""
SIGNING = """\
import os
from pathlib import Path

class Bot:
    def choose(self, view, moves):
        Path(f"{os.getpid()}.pid").touch()
        return moves[0]
"""


def test_a_file_with_spaces_in_its_path_and_a_lambda_gives_the_same_rows_with_any_jobs():
    players = [save(MOODY, "my bots/moody one.py"), "heuristic", "random"]
    for jobs in (1, 2):
        assert batch(players, "--set", "log=moves", games=12, jobs=jobs, out=jobs).exit_code == 0
    in_this_process = play(plan_for(players, games=12, log="moves"))
    for table in TABLES:
        assert logged("1", table).equals(logged("2", table))
        assert logged("1", table).equals(in_this_process[table])


@pytest.mark.parametrize("game", ["dogpark", "parks"])
def test_a_game_played_alone_equals_that_game_in_a_batch(game):
    plan = plan_for([save(MOODY)] * 2 + ["random"], game, games=6, log="moves")
    whole, alone = play(plan), play(plan, range(4, 5))
    assert all(whole[table].filter(game=4).equals(alone[table]) for table in TABLES)


def test_the_class_is_made_once_for_each_seat_of_each_game_and_hears_all_its_decisions():
    code = """\
        class Bot:
            made = []

            def __init__(self):
                self.heard = []
                Bot.made.append(self)

            def choose(self, view, moves):
                self.heard.append((moves[0].kind, str(moves[0])))
                return moves[0]
    """
    plan = plan_for([save(code), "bot.py:Bot", "random"], games=3, log="moves")
    made = plan.specs["bot.py:Bot"].load().create().made
    made.clear()
    logs = play(plan)
    seats = logs["players"].filter(strategy="bot.py:Bot").select("game", "seat").rows()
    expected = [logs["moves"].filter(game=game, seat=seat).select("kind", "move").rows() for game, seat in seats]
    assert [bot.heard for bot in made] == expected


def test_a_parameter_changes_the_games():
    scores = [play(plan_for([f"{save(MOODY)}:step={step}"], games=3))["players"]["score"] for step in (1, 2)]
    assert not scores[0].equals(scores[1])


def test_batches_share_their_processes_and_report_progress():
    plan = plan_for([save(SIGNING), "random"], games=8)
    for line_up in (plan.line_up, plan.line_up[::-1]):
        sink, progress = Sink(), []
        Batch(replace(plan, line_up=line_up), 2).play(sink, progress.append)
        assert (sorted(sink.games), sink.played, progress[-1]) == (list(range(8)), 8, 8)
    processes = {int(path.stem) for path in Path().glob("*.pid")}
    assert (len(processes), os.getpid() in processes) == (2, False)


def test_a_card_trial_has_a_process_for_each_job_and_the_rows_of_one_thread():
    code = f"import os\n{MOODY}".replace(
        "view.rng.shuffle", "open(f'{os.getpid()}.pid', 'w').close(); view.rng.shuffle"
    )
    trial, sink = trial_for("dog", players=2, strategy=save(code), only=["pug"]), Sink()
    TrialPool(trial, range(2), 2).play(sink)
    assert len({int(path.stem) for path in Path().glob("*.pid")} - {os.getpid()}) == 2
    assert sink.rows["forks"].equals(forks_of(trial, 2))


def test_progress_moves_within_a_chunk():
    slow = "import time\n" + FIRST.replace("return", "time.sleep(0.1 * (view.decision == 'objective'))\n        return")
    progress = []
    Batch(plan_for([save(slow), "random"], games=8), 1).play(Sink(), progress.append)
    assert set(progress) - {0, 8}


def test_compiled_seats_need_no_process_even_if_the_plan_knows_a_plugin():
    plan = replace(plan_for([save(FIRST), "random"]), line_up=["random", "random"])
    assert {type(worker) for worker in Batch(plan, 2).workers} == {GameWorker}


def test_reading_a_run_executes_nothing():
    batch([save(f"open('ran', 'w').close()\n{FIRST}"), "random"])
    Path("ran").unlink()
    save(f"open('ran', 'w').close()\n{FIRST}# edited, so that it is not taken for loaded")
    assert (sim("analyze", "run", "scores").exit_code, Path("ran").exists()) == (0, False)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_endless_thought_and_keeps_the_finished_deals_and_prints_stay_out_of_the_results():
    code = """\
        from pathlib import Path
        print("imported")

        class Bot:
            games = 0

            def choose(self, view, moves):
                if view.decision == "objective":
                    Bot.games += 1
                    print("new game \\N{DOG}")
                while Bot.games == 6:
                    Path("stuck").touch()
                return moves[0]
    """
    process = start_batch(
        [save(code), "random"],
        games=100,
        jobs=1,
        start_new_session=True,
    )
    while not Path("stuck").exists():
        assert process.poll() is None
        time.sleep(0.1)
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does
    results, errors = process.communicate(timeout=60)
    assert (process.returncode, results, errors.count("new game")) == (130, "", 6)
    assert "4 finished games are saved in run.\nStopped. To go on" in errors
    assert json.loads(Path("run/run.json").read_text())["progress"]["played"] == logged("run", "games").height == 4
