"""Interrupts a game's code that does not return.

A signal comes a few times a second, and its handler looks at the main thread's stack. So a move
costs nothing. `Stuck` is raised into a call that stays there too long, and its table catches that.
"""

import _thread
import faulthandler
import inspect
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import NamedTuple

from tavola.bots import Bot
from tavola.catalog.advice import is_authors
from tavola.rules import Game, Match
from tavola.table.effects import Stuck

_TICKS_IN_LIMIT = 20
_REPEAT_SHARE = 0.1  # of the limit, so that many tables with the same bug stall the server less
_LIMITS_BEFORE_EXIT = 10

if sys.platform == "win32":
    _TICK = signal.SIGABRT

    def _send_tick() -> None:
        _thread.interrupt_main(_TICK)

    def _preemptions() -> float:
        return time.perf_counter()  # Windows does not count them, so any tick may have had one.

    def _exit_after(processor_s: float) -> None:
        pass
else:
    import resource

    _TICK = signal.SIGALRM

    def _send_tick() -> None:
        """A real signal, which also ends a sleep or a blocking read."""
        signal.pthread_kill(threading.main_thread().ident or 0, _TICK)

    def _preemptions() -> float:
        """How often the machine has taken the processor away, or had to fetch a page from disk."""
        usage = resource.getrusage(getattr(resource, "RUSAGE_THREAD", resource.RUSAGE_SELF))
        return usage.ru_nivcsw + usage.ru_majflt

    def _exit_after(processor_s: float) -> None:
        """No Python handler runs during a loop inside C. This prints the stack, and then exits."""
        faulthandler.register(signal.SIGPROF, file=2, chain=True)
        signal.setitimer(signal.ITIMER_PROF, processor_s)


@contextmanager
def watching(limit_s: float) -> Iterator[None]:
    """For the main thread of a process that is the server's own. A limit of 0 turns it off."""
    if not limit_s:
        yield
        return
    watchdog, done = Watchdog(limit_s), threading.Event()

    def keep_ticking() -> None:
        while not done.wait(watchdog.tick_s):
            _send_tick()

    def on_tick(_: int, frame: FrameType | None) -> None:
        _exit_after(0 if done.is_set() else _LIMITS_BEFORE_EXIT * limit_s)
        watchdog.tick(frame, Reading(time.monotonic(), time.thread_time(), _preemptions()))

    signal.signal(_TICK, on_tick)
    threading.Thread(target=keep_ticking, name="watchdog", daemon=True).start()
    try:
        yield
    finally:
        done.set()
        _exit_after(0)


class Reading(NamedTuple):
    wall_s: float = 0
    processor_s: float = 0
    preemptions: float = 0


class Watchdog:
    def __init__(self, limit_s: float) -> None:
        self.tick_s = limit_s / _TICKS_IN_LIMIT
        self._limit_s = limit_s
        self._last = Reading()
        # A game's own file may be the program that started the server.
        self._callers = set(_game_calls(inspect.currentframe()))
        self._spent_s: dict[FrameType, float] = {}  # by each call at the last tick
        self._interrupted: FrameType | None = None
        self._stuck_before: set[CodeType] = set()

    def tick(self, frame: FrameType | None, now: Reading) -> None:
        passed_s, before = self._time_that_counts(now), self._spent_s
        calls = [call for call in _game_calls(frame) if call not in self._callers]
        spent_s = {call: before[call] + passed_s if call in before else 0 for call in calls}
        self._spent_s = spent_s
        if any(spent_s[call] >= self._limit_for(call) for call in spent_s):
            longest_s = max(spent_s.values())
            self._interrupt(next(call for call in spent_s if spent_s[call] >= longest_s / 2))

    def _time_that_counts(self, now: Reading) -> float:
        """A busy or frozen machine is not the game's fault: then only processor time counts."""
        last, self._last = self._last, now
        wall_s = now.wall_s - last.wall_s
        if now.preemptions == last.preemptions and wall_s < 1.5 * self.tick_s:
            return wall_s
        return now.processor_s - last.processor_s

    def _limit_for(self, call: FrameType) -> float:
        return self._limit_s * (_REPEAT_SHARE if call.f_code in self._stuck_before else 1)

    def _interrupt(self, call: FrameType) -> None:
        code = call.f_code
        stuck = Stuck(
            f"{code.co_filename}:{call.f_lineno}: {code.co_qualname} has not returned after "
            f"{self._spent_s[call]:.1f} s (the setting `watchdog_s`)"
        )
        if is_authors(code.co_filename):
            self._stuck_before.add(code)
        if call is self._interrupted:
            _raise_in_handler(call, stuck)
        self._interrupted = call
        raise stuck


def _raise_in_handler(call: FrameType, stuck: Stuck) -> None:
    """For a loop around a bare `except:`. Raising there ends the loop, and the tracing too."""

    def trace(frame: FrameType, event: str, _: object) -> None:
        if frame is call and event != "exception":
            raise stuck

    call.f_trace = trace
    sys.settrace(trace)


def _game_calls(frame: FrameType | None) -> Iterator[FrameType]:
    """The frames in modules that define a game or a bot, innermost first."""
    modules = {Match.__module__, *_modules_of(Game), *_modules_of(Bot)}
    for call, _ in traceback.walk_stack(frame) if frame else ():
        # A coroutine, such as a dialect's, lasts without holding anything up.
        is_coroutine = call.f_code.co_flags & inspect.CO_COROUTINE
        if call.f_globals.get("__name__") in modules and not is_coroutine:
            yield call


def _modules_of(base: type) -> Iterator[str]:
    yield from (each.__module__ for each in (base, *base.__bases__))
    subclass: type
    for subclass in base.__subclasses__():
        yield from _modules_of(subclass)
