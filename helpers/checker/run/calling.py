"""Call a student's function and note what it did, whatever that is."""

import copy
import dis
import os
import sys
import sysconfig
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from helpers.checker.run.comparing import as_array, parts_of

Function = Callable[..., Any]
Case = tuple[Any, ...]

_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    f"{Path(__file__).parents[1]}{os.sep}",
    "<frozen",
)
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
SECONDS_TO_WAIT = 2  # beyond the time allowed, for code that sleeps or waits for a busy machine


class OutOfTime(BaseException):
    """Raised inside a student's code. As with an interrupt, ``except Exception`` lets it pass."""


@dataclass
class Outcome:
    """What one call did."""

    arguments: Case  # as the function left them
    value: Any = None
    error: BaseException | None = None
    stub: str | None = None  # the name of a function that returned `...`
    changed_input: bool = False
    lines_run: int = 0
    notes: list[tuple[int, list[float]]] = field(default_factory=list)  # a line, and what it set


def attempt(function: Function, case: Case, seconds: float) -> Outcome:
    """Call `function` on fresh copies of a case. Only KeyboardInterrupt gets out.

    `seconds` are the processor's. This touches nothing outside its own thread, so a
    slider's callback may use it.
    """
    outcome = Outcome(fresh(case))
    deadline, work_deadline = time.monotonic() + seconds, time.thread_time() + seconds

    def follow(frame: FrameType, event: str, returned: Any) -> Any:
        is_import = frame.f_code.co_name == "<module>"  # one that is cut short would start again
        if event == "call" and (is_import or not is_students(frame.f_code.co_filename)):
            return None
        if event == "call" and _JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True  # Python 3.11 reports no lines from `while True: pass`
        if event == "return" and any(part is ... for part in parts_of(returned)):
            outcome.stub = outcome.stub or frame.f_code.co_name
        outcome.lines_run += 1
        late = time.monotonic() - deadline
        if late > 0 and (late > SECONDS_TO_WAIT or time.thread_time() > work_deadline):
            raise OutOfTime
        return follow

    return traced(function, case, outcome, follow)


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


def _is_intact(now: Any, before: Any) -> bool:
    if isinstance(now, np.ndarray):
        return now.shape == np.shape(before) and now.tobytes() == np.asarray(before).tobytes()
    return repr(now) == repr(before) or " at 0x" in repr(before)  # objects are the function's own
