"""Call a student's function and note what it did, even if it fails or never ends."""

import copy
import dis
import linecache
import os
import signal
import sys
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from itertools import takewhile
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from helpers.checker.run.comparing import as_array

Function = Callable[..., Any]
Case = tuple[Any, ...]

MOST_LINES = 3_000_000  # that one call may run. A count is the same on every machine
MOST_SECONDS = 12.0  # the last stop, for code whose lines are slow
_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    f"{Path(__file__).parents[2]}{os.sep}",
    "<frozen",
)
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class Stopped(BaseException):
    """Raised inside code that has gone past a limit."""


@dataclass
class Outcome:
    """What one call did."""

    arguments: Case  # as the function left them
    value: Any = None
    error: BaseException | None = None
    stub: str | None = None  # the name of a function that returned `...`
    changed_input: bool = False
    lines_run: int = 0
    values_set: list[float] = field(default_factory=list)  # noted only by the search


def attempt(
    function: Function, case: Case, most_lines: int = MOST_LINES, seconds: float = MOST_SECONDS
) -> Outcome:
    """Call `function` on fresh copies of a case. Only KeyboardInterrupt gets out.

    This leaves printing alone and works on any thread, so a slider's callback may use it.
    """
    watchdog = _Watchdog(Outcome(fresh(case)), most_lines, time.monotonic() + seconds)
    with watchdog.hearing_interrupts():
        outcome = traced(function, case, watchdog.outcome, watchdog.follow)
    if watchdog.stop is KeyboardInterrupt:
        raise KeyboardInterrupt
    if watchdog.stop and not isinstance(outcome.error, watchdog.stop):
        outcome.error = watchdog.stop()
    return outcome


def traced(function: Function, case: Case, outcome: Outcome, follow: Function) -> Outcome:
    """Fill in `outcome`, by a call that Python reports to `follow`, line by line."""
    tracer = sys.gettrace()
    try:
        with np.errstate(all="ignore"):
            sys.settrace(follow)
            outcome.value = function(*outcome.arguments)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        outcome.error = error
    finally:
        sys.settrace(tracer)
    if type(outcome.value) in (list, np.ndarray):  # a later call may go on to change it
        outcome.value = copy.copy(outcome.value)
    pairs = zip(outcome.arguments, case, strict=True)
    outcome.changed_input = any(is_data(old) and not _is_intact(new, old) for new, old in pairs)
    return outcome


def fresh(case: Case) -> Case:
    """The arguments for one call. A list of numbers becomes an array, and all are copies."""
    return tuple(
        copy.deepcopy(item) if not is_data(item) or as_array(item) is None else np.array(item)
        for item in case
    )


def is_data(argument: Any) -> bool:
    return isinstance(argument, list) or isinstance(argument, np.ndarray) and argument.ndim > 0


@cache
def is_students(filename: str) -> bool:
    return not filename.startswith(_LIBRARIES) and "site-packages" not in filename


@dataclass
class _Watchdog:
    """Counts a student's lines as they run. Once it has a reason to stop, it raises that at
    every line, and so also at the first line of any ``except`` that tries to catch it.
    """

    outcome: Outcome
    most_lines: int
    deadline: float
    depth: int = 0  # of the student's calls, one inside another
    stop: type[BaseException] | None = None

    def follow(self, frame: FrameType, event: str, returned: Any) -> Any:
        code = frame.f_code
        if event == "call":
            if code.co_name == "<module>" or not is_students(code.co_filename):
                return None  # an import that was cut short would only start again
            if _JUMP_TO_ITSELF in code.co_code:
                frame.f_trace_opcodes = True  # Python 3.11 reports no lines from `while True: pass`
            self.depth += 1
            if self.depth > sys.getrecursionlimit() // 2:  # while this method still has room to run
                self.stop = self.stop or RecursionError
        elif event == "return":
            self.depth -= 1
            parts = returned if isinstance(returned, tuple | list) else [returned]
            if any(part is ... for part in parts):
                self.outcome.stub = self.outcome.stub or code.co_name
        elif event != "exception":
            self.outcome.lines_run += 1
            if self.outcome.lines_run > self.most_lines or time.monotonic() > self.deadline:
                self.stop = self.stop or Stopped
        if self.stop and event not in ("return", "exception") and _can_stop_at(frame):
            frame.f_trace = _TraceRestarter(frame, self.follow)  # type: ignore[assignment]
            raise self.stop
        return self.follow

    @contextmanager
    def hearing_interrupts(self) -> Iterator[None]:
        """Remember an Interrupt, which a bare ``except`` would otherwise swallow."""

        def interrupt(number: int, frame: FrameType | None) -> None:
            is_first, self.stop = self.stop is None, KeyboardInterrupt
            # An exception in the middle of `follow` would switch the watchdog off.
            if frame is None or is_first and frame.f_code.co_filename != __file__:
                raise KeyboardInterrupt

        is_main = threading.current_thread() is threading.main_thread()
        if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
            yield
            return
        signal.signal(signal.SIGINT, interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)


@dataclass
class _TraceRestarter:
    """When a trace function raises, Python switches tracing off and drops ``frame.f_trace``.

    This object is put there just before. Being dropped makes it switch tracing on again.
    """

    frame: FrameType
    follow: Function

    def __del__(self) -> None:
        sys.settrace(self.follow)
        self.frame.f_trace = self.follow


def _can_stop_at(frame: FrameType) -> bool:
    """Not inside an import, which would stay half done, nor where a ``with`` block cleans up."""
    files = (caller.f_code.co_filename for caller, _ in traceback.walk_stack(frame))
    is_importing = any(
        "<frozen imp" in file for file in takewhile(lambda it: it != __file__, files)
    )
    line = linecache.getline(frame.f_code.co_filename, frame.f_lineno or 0)
    return not (is_importing or line.lstrip().startswith("with "))


def _is_intact(now: Any, before: Any) -> bool:
    if isinstance(now, np.ndarray):
        return now.shape == np.shape(before) and now.tobytes() == np.asarray(before).tobytes()
    return repr(now) == repr(before) or " at 0x" in repr(before)  # objects are the function's own
