"""Reports where a user's code went wrong, without a traceback."""

import os
import signal
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, NoReturn

from sim.core.errors import PlayError
from strategies.plugins.loading import Origin

LONGEST_REASON = 500
PROJECT = Path(__file__).parents[2]


class PluginError(PlayError):
    """A fault in a user's plug-in or game, with the place in their code."""

    seat: int | None = None
    """Whose decision it was, if the fault came in a game."""

    def __init__(self, place: str, problem: str) -> None:
        super().__init__(f"{place}: {problem}")
        self.place, self.problem = place, problem

    def __reduce__(self) -> tuple[Any, ...]:
        return PluginError, (self.place, self.problem)


@contextmanager
def guard_user_code() -> Iterator[None]:
    """Keep a plug-in's prints out of the results, and make `os._exit` raise, so that its line can be named."""
    end_process, process = os._exit, os.getpid()

    def leave(status: int) -> NoReturn:
        if os.getpid() != process:
            end_process(status)
        raise SystemExit(status)

    os._exit = leave
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os._exit = end_process


def is_ctrl_c(error: BaseException) -> bool:
    """Say whether an error is a real Ctrl-C. In a worker's process, which ignores it, only user code can raise one."""
    return isinstance(error, KeyboardInterrupt) and signal.getsignal(signal.SIGINT) != signal.SIG_IGN


def fault_of(error: BaseException, origin: Origin, who: str, fallback: str) -> PluginError:
    """Return the error to report, placed at the innermost line of the user's own code, or else at the fallback."""
    steps = [
        (frame.f_code.co_filename, line, frame.f_globals) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    lines = [(file, line) for file, line, scope in steps if _is_users(file, scope.get("__name__"), origin)]
    reason = _reason(error)
    if isinstance(error, SyntaxError) and error.filename and not error.filename.startswith("<"):
        lines.append((error.filename, error.lineno or 1))
        reason = f"{type(error).__name__}: {error.msg}"
    place = "{}, line {}".format(*lines[-1]) if lines else fallback
    if callers := [(file, line) for file, line in lines if file == lines[0][0] != lines[-1][0]]:
        place += " (reached from {}, line {})".format(*callers[-1])
    if isinstance(error, SystemExit):
        return PluginError(place, f"{who} tried to end the program ({reason}). Take that call out.")
    return PluginError(place, f"{who} raised {reason.rstrip('.')}. Mend that line, and start again.")


def _reason(error: BaseException) -> str:
    try:
        text = " ".join(str(error).split())
    except Exception:
        text = ""
    reason = f"{type(error).__name__}: {text}" if text else type(error).__name__
    return reason if len(reason) <= LONGEST_REASON else f"{reason[:LONGEST_REASON]}..."


def _is_users(file: str, module: object, origin: Origin) -> bool:
    package = str(module).partition(".")[0]
    if file == origin.name or (origin.source is None and package == origin.name.partition(".")[0]):
        return True
    path = Path(file)
    libraries = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]
    libraries += [PROJECT / "sim", PROJECT / "strategies"]
    beside = origin.folder is not None and path.is_relative_to(origin.folder)
    return beside and not any(map(path.is_relative_to, libraries))
