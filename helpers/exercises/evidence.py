"""Describe a failing case: what went in, what came back, and what was expected."""

import reprlib
from typing import Any

import numpy as np

from helpers.exercises.definitions import Case, Exercise
from helpers.exercises.running import Outcome, as_numbers

MOST_NUMBERS_SHOWN = 24
MOST_CHARACTERS_SHOWN = 200


def show_case(exercise: Exercise, case: Case, outcome: Outcome, expected: Any) -> str:
    lines = [f"given:    {_arguments(exercise, case)}"]
    if outcome.error is not None:
        return lines[0]
    if outcome.changed_input:
        lines.append(f"left as:  {_arguments(exercise, outcome.arguments)}")
    lines += [f"returned: {_shown(outcome.value)}", f"expected: {_shown(expected)}"]
    return "\n".join(lines)


def _arguments(exercise: Exercise, case: Case) -> str:
    pairs = zip(exercise.parameters, case, strict=True)
    return ", ".join(f"{name} = {_shown(value)}" for name, value in pairs)


def _shown(value: Any) -> str:
    numbers = as_numbers(value)
    if isinstance(value, bool | np.bool_):
        return str(value)
    if numbers is None:
        return _in_brief(value)
    if numbers.size > MOST_NUMBERS_SHOWN:
        return f"an array of shape {numbers.shape}"
    if numbers.ndim == 0:
        return f"{numbers + 0.0:.7g}"  # adding 0 turns -0 into 0
    items = ", ".join(_shown(item) for item in numbers)
    return f"({items})" if isinstance(value, tuple) else f"[{items}]"


def _in_brief(value: Any) -> str:
    if callable(value) and hasattr(value, "__name__"):
        return f"the function {value.__name__}"
    try:
        return reprlib.repr(value)[:MOST_CHARACTERS_SHOWN]
    except ValueError:  # Python refuses to write out a whole number with thousands of digits
        return "something too long to show"
