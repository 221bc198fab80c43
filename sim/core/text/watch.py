"""Watching uncompiled rules start and end, through Python's profiling hook."""

import sys
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from inspect import signature
from types import FrameType
from typing import Any

Rule = Callable[..., Any]
Watcher = Callable[..., AbstractContextManager[None]]
"""Is entered as its rule starts and left as it ends. It is given those of the rule's arguments that it names."""
Watchers = Mapping[Rule | tuple[Rule, Rule], Watcher]
"""By a rule or, which wins, by a rule and the one that calls it."""


class Watch:
    def __init__(self, watchers: Watchers) -> None:
        self.is_paused = False
        self._watchers = {
            tuple(rule.__code__ for rule in (key if isinstance(key, tuple) else (key,))): watcher
            for key, watcher in watchers.items()
        }
        self._rules = {key[0] for key in self._watchers}
        self._running: dict[FrameType, AbstractContextManager[None]] = {}

    def run(self, rule: Rule, *arguments: object) -> None:
        profiler = sys.getprofile()
        sys.setprofile(self._on_event)
        try:
            rule(*arguments)
        finally:
            sys.setprofile(profiler if callable(profiler) else None)

    def _on_event(self, frame: FrameType, event: str, _value: object) -> None:
        if event == "call" and frame.f_code in self._rules and frame.f_back and not self.is_paused:
            watchers = self._watchers
            if watcher := watchers.get((frame.f_code, frame.f_back.f_code)) or watchers.get((frame.f_code,)):
                self._running[frame] = watcher(**{name: frame.f_locals[name] for name in signature(watcher).parameters})
                self._running[frame].__enter__()
        elif event == "return" and frame in self._running:
            self._running.pop(frame).__exit__(None, None, None)
