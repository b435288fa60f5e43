"""Describe a failing case: what went in, what came back, and what was due."""

import reprlib
from typing import Any

import numpy as np

from helpers.exercises.definitions import Case, Exercise
from helpers.exercises.running import Outcome, as_numbers

MOST_NUMBERS_SHOWN = 24


def show_case(exercise: Exercise, case: Case, outcome: Outcome, due: Any) -> str:
    pairs = zip(exercise.parameters, case, strict=True)
    lines = ["given:    " + ", ".join(f"{name} = {_shown(value)}" for name, value in pairs)]
    if outcome.error is None:
        lines += [f"returned: {_shown(outcome.value)}", f"due:      {_shown(due)}"]
    return "\n".join(lines)


def _shown(value: Any) -> str:
    numbers = as_numbers(value)
    if isinstance(value, bool | np.bool_):
        return str(value)
    if numbers is None:
        return str(getattr(value, "__name__", "")) or reprlib.repr(value)
    if numbers.size > MOST_NUMBERS_SHOWN:
        return f"an array of shape {numbers.shape}"
    if numbers.ndim == 0:
        return f"{numbers:.7g}"
    items = ", ".join(_shown(item) for item in numbers)
    return f"({items})" if isinstance(value, tuple) else f"[{items}]"
