"""Put a result into words, and show a case with what went in and what came out."""

import reprlib
from typing import Any

import numpy as np
import pandas as pd

from helpers.checker.run.comparing import as_array, split
from helpers.checker.run.trial import Trial
from helpers.plurals import counted

MOST_NUMBERS_SHOWN = 24
MOST_CHARACTERS_SHOWN = 200


def right_parts(trial: Trial) -> list[int]:
    """The positions of the result's parts that are right in every case."""
    if not (count := len(trial.exercise.parts)):
        return []
    results = [split(value, trial.expected[0]) or [None] * count for value in trial.values]
    pairs = zip(zip(*trial.expected, strict=False), zip(*results, strict=False), strict=False)
    return [at for at, (right, own) in enumerate(pairs) if trial.gives(right, list(own))]


def listed(names: list[str], joint: str) -> str:
    *first, last = names
    return f"{', '.join(first)} {joint} {last}" if first else last


def what_is_expected(trial: Trial) -> str:
    returns, kind = trial.exercise.returns, kind_of(trial.expected[trial.shown])
    return f"It should return {returns or kind}."


def kind_of(value: Any) -> str:
    if isinstance(value, str) or callable(value):
        return "a function" if callable(value) else "text"
    if (numbers := as_array(value)) is None or type(value) is tuple and numbers.ndim > 1:
        parts = value[:4] if isinstance(value, tuple | list) else []
        kinds = [type(p).__name__ if as_array(p) is None else kind_of(p) for p in parts]
        kinds = ["text" if kind.startswith("str") else kind for kind in kinds]
        return f"{len(value)} parts ({', '.join(kinds)})" if parts else _type_of(value)
    if numbers.ndim == 0:
        return "True or False" if numbers.dtype == bool else "a single value"
    if numbers.ndim > 2:
        return f"numbers in the shape {numbers.shape}"
    row = counted(numbers.shape[-1], "value")
    return row if numbers.ndim == 1 else f"{counted(len(numbers), 'row')} of {row}"


def _type_of(value: Any) -> str:
    name = "array that does not hold numbers" if type(value) is np.ndarray else type(value).__name__
    return f"an {name}" if name[0] in "aeiouAEIO" else f"a {name}"


def unwrapped(value: Any, wanted: Any) -> tuple[Any, str]:
    """A result without a needless tuple, list or axis, and the words for what was taken off."""
    if isinstance(value, tuple | list) and len(value) == 1:
        box = "tuple. A comma at the end" if type(value) is tuple else "list. A pair of [ ]"
        if kind_of(value[0]) == kind_of(wanted):
            return value[0], f"Your result is inside a {box} makes one."
    found, numbers = as_array(value), as_array(wanted)
    if found is None or numbers is None or not found.ndim > numbers.ndim == 1:
        return value, ""
    if found.squeeze().shape == numbers.shape:
        shape = "column" if len(found) > 1 else "table"
        return found.squeeze(), f"Your result is a {shape} of shape {found.shape}, not flat."
    return value, ""


def show_case(trial: Trial) -> str:
    """What went in, what came back, and what was expected."""
    index = trial.shown
    names, outcome = trial.exercise.parameters, trial.outcomes[index]
    if not names:  # the expected result is the whole answer
        return ""
    given, left = (
        ", ".join(f"{name} = {_shown(value)}" for name, value in zip(names, case, strict=False))
        for case in (trial.exercise.cases[index], outcome.arguments)
    )
    lines = [f"given:    {given}"]
    if outcome.changed_input:
        lines.append(f"left as:  {left}")
    lines += [f"returned: {_shown(outcome.value)}", f"expected: {_shown(trial.expected[index])}"]
    return "\n".join(lines if outcome.error is None else lines[:1])


def _shown(value: Any, depth: int = 3) -> str:
    if isinstance(value, pd.DataFrame) and value.size <= MOST_NUMBERS_SHOWN:
        value = value.to_dict("list")
    if isinstance(value, dict) and depth and len(value) < 9:
        entries = (f"{reprlib.repr(key)}: {_shown(item, depth - 1)}" for key, item in value.items())
        return f"{{{', '.join(entries)}}}"
    is_tuple = type(value) is tuple and len(value) < 9
    numbers = None if is_tuple else as_array(value)
    if numbers is not None and numbers.size > MOST_NUMBERS_SHOWN:
        return f"numbers in the shape {numbers.shape}"
    if numbers is not None and numbers.ndim == 0:  # adding 0 turns -0 into 0
        return str(numbers) if numbers.dtype == bool else f"{numbers + 0.0:.7g}"
    if numbers is not None or is_tuple and depth:
        items = [_shown(item, depth - 1) for item in (value if is_tuple else np.asarray(value))]
        inside = ", ".join(items)
        if is_tuple:
            return f"({inside},)" if len(items) == 1 else f"({inside})"
        return f"[{inside}]"
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if callable(value) and hasattr(value, "__name__"):
        return f"the function {value.__name__}"
    try:
        return reprlib.repr(value)[:MOST_CHARACTERS_SHOWN]
    except ValueError:  # Python refuses to write out a whole number with thousands of digits
        return "something too long to show"
