import threading
import time
from itertools import count

import pytest

from sim.core.contract.engine import StopFlag
from sim.run.execution import threads
from sim.run.execution.threads import map_on_threads, run_stoppable


def press_ctrl_c():
    raise KeyboardInterrupt


def test_results_come_in_order_and_no_worker_serves_two_threads():
    def square(lock, number):
        assert lock.acquire(blocking=False)
        time.sleep(0.002 * (number % 3))
        lock.release()
        return number**2

    locks = [threading.Lock() for _ in range(3)]
    assert map_on_threads(square, locks, range(8), StopFlag()) == [0, 1, 4, 9, 16, 25, 36, 49]


def test_a_failure_stops_endless_items_and_is_raised_after_the_running_tasks_end():
    flag, started, ended = StopFlag(), threading.Event(), []

    def task(_worker, number):
        if number == 0:
            started.wait()
            raise OSError("No space left on device")
        started.set()
        while not flag.stop:
            time.sleep(0.01)
        time.sleep(0.05)
        ended.append(number)

    with pytest.raises(OSError, match="No space"):
        map_on_threads(task, "ab", count(), flag)
    assert 1 in ended


@pytest.mark.parametrize("must_end", [False, True])
def test_ctrl_c_sets_the_flag_and_abandons_slow_work_unless_it_must_end(monkeypatch, must_end):
    monkeypatch.setattr(threads, "STOP_SECONDS", 0)
    flag, started, may_end, ended = StopFlag(), threading.Event(), threading.Event(), threading.Event()

    def work():
        started.set()
        may_end.wait(0.4 if must_end else 60)
        ended.set()

    with pytest.raises(KeyboardInterrupt):
        run_stoppable(work, flag, lambda: started.is_set() and press_ctrl_c(), must_end)
    assert (flag.stop, ended.is_set()) == (True, must_end)
    may_end.set()
