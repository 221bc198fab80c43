import subprocess
import sys

from tests.support import PROJECT

DEAF = """
import signal, time
from sim.cli import interrupts

interrupts.GRACE_SECONDS = 0.1
interrupts.INTERRUPTS.install()
with interrupts.INTERRUPTS.watching():
    interrupts.INTERRUPTS.resume_hint = "Go on."
    try:
        signal.raise_signal(signal.SIGTERM)
    except KeyboardInterrupt:
        signal.raise_signal(signal.SIGTERM)
        time.sleep(3600)
"""


def test_a_command_that_swallows_the_interrupt_is_ended_all_the_same():
    ended = subprocess.run([sys.executable, "-c", DEAF], cwd=PROJECT, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (130, "Stopped. Go on.\n")
