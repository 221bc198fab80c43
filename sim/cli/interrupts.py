"""Answers Ctrl-C and SIGTERM in time, whatever the command is doing.

The first signal raises KeyboardInterrupt, so that finished games are saved. But the compiler or an analysis may not
notice it for many seconds, or may swallow it. So another thread ends the process after a short while, which is safe for
a run folder at any moment.
"""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sim.commands.shared.resume_hint import resume_hint_receiver

INTERRUPTED = 130
GRACE_SECONDS = 1.4
SIGNALS = (signal.SIGINT, signal.SIGTERM)
SHOW_CURSOR = "\n\x1b[?25h"
"""This shows the cursor again, since a progress bar hides it."""


class InterruptHandler:
    """Turns the first signal into KeyboardInterrupt, and ends the process if the command does not stop in time."""

    def __init__(self) -> None:
        self.resume_hint = ""
        """This says how to go on, once there is a run to resume."""
        self._is_interrupted = self._is_watching = self._has_reported = False

    def install(self) -> None:
        """Take over the signals, except any that is ignored. Only the `sim` program does so, never a notebook."""
        # Python's own handler can write to this pair at any time.
        self._signal_reader, self._signal_writer = socket.socketpair()
        self._signal_writer.setblocking(False)
        signal.set_wakeup_fd(self._signal_writer.fileno(), warn_on_full_buffer=False)
        for number in SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._interrupt)
        report = sys.unraisablehook
        sys.unraisablehook = lambda failure: None if self._is_interrupted else report(failure)
        threading.Thread(target=self._exit_after_grace_period, daemon=True).start()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Interrupt this block on a signal, even if a library turns KeyboardInterrupt into an error of its own."""
        self.resume_hint, self._has_reported, self._is_watching = "", False, True
        token = resume_hint_receiver.set(self._keep_hint)
        try:
            if self._is_interrupted:
                raise KeyboardInterrupt
            yield
        except Exception:
            if self._is_interrupted:
                raise KeyboardInterrupt from None
            raise
        finally:
            self._is_watching = False
            resume_hint_receiver.reset(token)
            if self._is_interrupted:  # as Python ends, it takes our handlers away
                for number in SIGNALS:
                    signal.signal(number, signal.SIG_IGN)

    def report_stop(self) -> None:
        """Tell the user, once, that the command has stopped and how to go on."""
        if not self._has_reported:
            self._has_reported = True
            print(f"Stopped. {self.resume_hint}".rstrip(), file=sys.stderr, flush=True)

    def _keep_hint(self, hint: str) -> None:
        self.resume_hint = hint

    def _interrupt(self, _number: int, _frame: Any) -> None:
        """Raise KeyboardInterrupt for the first signal alone, since a second would only cut the saving short."""
        was_interrupted, self._is_interrupted = self._is_interrupted, True
        if self._is_watching and not was_interrupted:
            raise KeyboardInterrupt

    def _exit_after_grace_period(self) -> None:
        with suppress(OSError):
            while (received := self._signal_reader.recv(1)) and received[0] not in SIGNALS:
                pass
            if not received:
                return
            time.sleep(GRACE_SECONDS)
            sys.stderr = sys.__stderr__ or sys.stderr  # a progress bar stands in for it
            try:
                sys.stderr.write(SHOW_CURSOR if sys.stderr.isatty() else "")
                self.report_stop()
            finally:
                _end_process(INTERRUPTED)


_end_process = os._exit
"""The real `os._exit` is kept here, because it is replaced by one that raises while a plug-in's code runs."""
INTERRUPTS = InterruptHandler()
