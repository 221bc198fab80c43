"""Events reach the listener of their own thread when the rules run as Python, and nobody when they are compiled."""

from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from threading import Barrier

import pytest

from sim.core.compiler import UNCOMPILED, compiled, native
from sim.core.datatypes.events import listening, report, report_end, report_start


class Event(IntEnum):
    TURN = 0
    ROLL = 1


class Recorder:
    def __init__(self):
        self.heard = []

    def on_start(self, event, *details):
        self.heard.append((event.name, *details))

    def on_end(self, event):
        self.heard.append(f"end of {event.name}")


@compiled
def double(pips: int) -> int:
    report_start(Event.TURN)
    report(Event.ROLL, pips, pips > 3)
    report_end(Event.TURN)
    return 2 * pips


def test_a_listener_hears_the_events_inside_its_block_in_order():
    recorder = Recorder()
    with listening(recorder):
        double(5)
    double(2)
    assert recorder.heard == [("TURN",), ("ROLL", 5, True), "end of ROLL", "end of TURN"]


@pytest.mark.skipif(UNCOMPILED, reason="nothing is compiled")
def test_compiled_rules_report_nothing():
    recorder = Recorder()
    with listening(recorder):
        assert native(double)(5) == 10
    assert recorder.heard == []


def test_two_threads_that_listen_at_once_each_hear_their_own_events():
    both = Barrier(2, timeout=30)

    def listen(pips):
        recorder = Recorder()
        with listening(recorder):
            both.wait()
            double(pips)
            both.wait()
        return recorder.heard[1:-2]

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(listen, (1, 6))) == [[("ROLL", 1, False)], [("ROLL", 6, True)]]
