"""Follow a student's own step function, safely enough to do so while a slider moves."""

import timeit
import types
from functools import partial
from typing import Any

import numpy as np

from helpers.checker.explain.exception_wording import describe_error
from helpers.checker.explain.feedback import Feedback
from helpers.checker.run.calling import Function, Stopped, attempt
from helpers.checker.run.comparing import as_array
from helpers.checker.run.silencing import silenced
from helpers.checker.verdict import judge
from helpers.exercises.catalogue import all_exercises, find
from helpers.explore.engine.wording import number
from helpers.maths.inputs import Array, Points
from helpers.plurals import counted

LINES_TO_JUDGE = 100_000  # for each of the checker's cases
# Interrupt cannot reach a slider's callback. A count of lines gives the same frame every time.
LINES_PER_FRAME = 150_000
SECONDS_PER_FRAME = 2.0  # the last stop
SECONDS_PER_CALL = 0.1  # a slower function is not followed at all
MOST_STEPS = 2000
RUN_AGAIN = (
    "This explorer keeps your step as it was when this cell ran. After you change your step or "
    "your gradient, run that function's cell, and then run this cell again."
)


class OwnStep:
    """The checker judges the function once, when the cell runs. Each frame then calls it."""

    def __init__(self, function: Function, points: Points, start: Array) -> None:
        if not callable(function):
            raise TypeError("Pass the function itself, with no brackets: step=my_step.")
        self.function, self._start = _quiet_copy(function), start
        self._data = (points.x[:, 0], points.y)
        with silenced() as noise:
            feedback = judge(find("step"), function, all_exercises().values(), LINES_TO_JUDGE)
            call = partial(attempt, function, find("step").cases[0], LINES_TO_JUDGE)
            # A busy machine may hold up one call, but hardly the quickest of three.
            is_slow = min(timeit.repeat(call, number=1, repeat=3)) > SECONDS_PER_CALL
        gives_no_line = feedback.mistake in ("not_attempted", "raised", "no_return")
        self._usable = not (gives_no_line or noise.drew or is_slow)
        self.verdict = _verdict(feedback)
        if noise.drew:
            self.verdict += " It draws a figure at each call, so remove that to see its path here."
        elif is_slow:
            self.verdict += " It is too slow to draw while the sliders move."
        if not (feedback.passed and self._usable):
            self.verdict += f" {RUN_AGAIN}"

    def follow(
        self, rate: float, steps: int, start: Array | None = None
    ) -> tuple[Array | None, str]:
        """The student's path with a row for each step, and a sentence on where it ends."""
        if not self._usable:
            return None, ""
        path = [self._start if start is None else np.asarray(start, dtype=float)]

        def walk(x: Array, y: Array) -> str:
            while len(path) <= min(steps, MOST_STEPS):
                line = as_array(self.function(x, y, *path[-1].tolist(), rate))
                if line is None or line.shape != (2,):
                    return "it did not return two numbers."
                if not np.isfinite(line).all():
                    return "m or b was no longer a finite number."
                path.append(line)
            return "the explorer follows no more than that." if steps > MOST_STEPS else ""

        outcome = attempt(walk, self._data, LINES_PER_FRAME, SECONDS_PER_FRAME)
        if isinstance(outcome.error, Stopped):
            reason = "more would slow the sliders down."
        else:
            reason = describe_error(outcome.error, {}) if outcome.error else outcome.value
        m, b = map(number, path[-1])
        words = f"Your path, with the crosses, is at m = {m}, b = {b}."
        if reason:
            words = f"Your path ends after {counted(len(path) - 1, 'step')}: {reason}"
        return np.array(path), words


def _verdict(feedback: Feedback) -> str:
    """What is true of the function on any data. The checker's own cases are not on show here."""
    if feedback.passed:
        return "✓ Your step is right."
    if feedback.mistake == "not_attempted":
        return "○ Your step is not written yet."
    words = ["✗ Your step is not right yet.", *(cause.words for cause in feedback.causes)]
    if feedback.mistake == "raised":
        words.insert(1, "The checker tried it on data of its own.")
    elif feedback.lines:
        words.append(f"Look at: {'; '.join(feedback.lines)}")
    return " ".join(words)


def _quiet_copy(function: Any) -> Any:
    """The function as it is now, in a copy of its notebook where print does nothing.

    A callback cannot redirect stdout, because a cell may be printing at the same moment.
    """
    if not isinstance(function, types.FunctionType):
        return function
    notebook = function.__globals__
    quiet = notebook | dict.fromkeys(["print", "display"], lambda *values, **options: None)

    def moved(old: types.FunctionType) -> types.FunctionType:
        new = types.FunctionType(old.__code__, quiet, None, old.__defaults__, old.__closure__)
        new.__kwdefaults__ = old.__kwdefaults__
        return new

    for name, value in list(quiet.items()):
        if isinstance(value, types.FunctionType) and value.__globals__ is notebook:
            quiet[name] = moved(value)
    return moved(function)
