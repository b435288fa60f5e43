"""Call a student's function and note what it did, whatever that is."""

import copy
import dis
import os
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from helpers.exercises.definitions import Case, Function
from helpers.maths.inputs import Array

_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    f"{Path(__file__).parents[1]}{os.sep}",
    "<frozen",
)
MOST_RETURNED_ITEMS = 1000
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class OutOfTime(BaseException):
    """Raised inside a student's code. As with an interrupt, ``except Exception`` lets it pass."""


@dataclass
class Outcome:
    """What one call did."""

    value: Any = None
    numbers: Array | None = None  # the value as an array, if it is made of numbers
    error: BaseException | None = None
    stub: str | None = None  # the name of a function that returned `...`
    changed_input: bool = False
    arguments: Case = ()  # as the function left them


def attempt(function: Function, case: Case, seconds: float) -> Outcome:
    """Call `function` on fresh copies of a case. Only KeyboardInterrupt gets out.

    This touches nothing outside its own thread, so a slider's callback may use it.
    """
    arguments, outcome = fresh(case), Outcome()
    try:
        with np.errstate(all="ignore"), _watched(outcome, time.monotonic() + seconds):
            outcome.value = function(*arguments)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        outcome.error = error
    if type(outcome.value) in (list, np.ndarray):  # a later call may go on to change it
        outcome.value = copy.copy(outcome.value)
    outcome.numbers = as_numbers(outcome.value)
    outcome.arguments = tuple(arguments)
    outcome.changed_input = any(
        isinstance(after, np.ndarray) and not np.array_equal(before, after, equal_nan=True)
        for before, after in zip(case, arguments, strict=True)
    )
    return outcome


def fresh(case: Case) -> list[Any]:
    """The arguments for one call: each list or array becomes a new float64 array."""
    return [np.array(item, dtype=float) if is_data(item) else item for item in case]


def is_data(argument: Any) -> bool:
    return isinstance(argument, list | np.ndarray)


def as_numbers(value: Any) -> Array | None:
    """Read a result as an array, or None. A tuple, a list and an array all count alike."""
    try:
        if isinstance(value, tuple | list):
            if len(value) > MOST_RETURNED_ITEMS:
                return None
            value = [as_numbers(item) for item in value]
        array = np.asarray(value)
    except Exception:  # parts of unequal length, or an object that refuses to convert
        return None
    return array.astype(float).squeeze() if array.dtype.kind in "biuf" else None


def parts_of(value: Any) -> list[Any]:
    """The items of a tuple or list. Any other result is its own only part."""
    return list(value) if isinstance(value, tuple | list) else [value]


def is_students(filename: str) -> bool:
    return not filename.startswith(_LIBRARIES) and "site-packages" not in filename


def _has_dots(value: Any) -> bool:
    """Whether this is what ``return ...`` or ``return ..., ...`` gives."""
    if isinstance(value, tuple | list):
        return any(part is ... for part in value[:MOST_RETURNED_ITEMS])
    return value is ...


@contextmanager
def _watched(outcome: Outcome, deadline: float) -> Iterator[None]:
    """Follow the student's lines, to end an endless loop and to notice a stub being called."""

    def follow(frame: FrameType, event: str, returned: Any) -> Any:
        if event == "call" and not is_students(frame.f_code.co_filename):
            return None
        if event == "call" and _JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True  # Python 3.11 reports no lines from `while True: pass`
        if event == "return" and _has_dots(returned):
            outcome.stub = outcome.stub or frame.f_code.co_name
        if time.monotonic() > deadline:
            raise OutOfTime
        return follow

    previous = sys.gettrace()
    sys.settrace(follow)
    try:
        yield
    finally:
        sys.settrace(previous)
