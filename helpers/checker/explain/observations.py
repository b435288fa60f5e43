"""What can be seen of a wrong result, with no guess at its cause, and the case that shows it."""

import inspect
import reprlib
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from helpers.checker.run.calling import fresh, is_data
from helpers.checker.run.comparing import as_array, numbers_in, ratio, same, split
from helpers.checker.run.trial import Trial

MOST_NUMBERS_SHOWN = 24
MOST_CHARACTERS_SHOWN = 200
MOST_STEPS = 1000


def observe(trial: Trial) -> str:
    """The most telling thing that is true of the results, if there is one."""
    exercise, value, wanted = trial.exercise, trial.values[trial.shown], trial.expected[trial.shown]
    if inspect.isgenerator(value):
        return f"yield, or a for in round brackets, makes a generator, not a list. {due(trial)}"
    if kind_of(value) != kind_of(wanted) and not _has_the_parts(value, wanted):
        return f"Your function returned {kind_of(value)}. {due(trial)}"
    known = np.append(numbers_in(wanted), numbers_in(exercise.cases[trial.shown]))
    if np.isfinite(known).all() and not np.isfinite(numbers_in(value)).all():
        return "Your result holds inf (infinity) or nan (not a number). Where does it first appear?"
    if not exercise.parameters:  # any comparison would give the answer away
        return ""
    if right := right_parts(trial):
        name = exercise.parts[right[0]]
        return f"Your {name} {'are' if name[-1] == 's' else 'is'} right in every case."
    counts = [next((len(item) for item in case if is_data(item)), 0) for case in exercise.cases]
    factors = [ratio(*pair) or 0.0 for pair in zip(trial.values, trial.expected, strict=True)]
    for size, power in [("large", 1), ("small", -1)]:
        if (points := counts[trial.shown]) > 2 and np.allclose(np.power(factors, power), counts):
            return f"This case has {points} points, and your result is {points} times too {size}."
    return ""


def _has_the_parts(value: Any, wanted: Any) -> bool:
    """Whether a result has the parts that are due, though their lengths may be wrong."""
    if not isinstance(wanted, tuple) or (parts := split(value, wanted)) is None:
        return False
    found, due = ([getattr(as_array(it), "ndim", None) for it in some] for some in (parts, wanted))
    return found == due and None not in found


def right_parts(trial: Trial) -> list[int]:
    """The positions of the result's parts that are right in every case."""
    if not (count := len(trial.exercise.parts)):
        return []
    results = [split(value, trial.expected[0]) or [None] * count for value in trial.values]
    return [
        at
        for at in range(count)
        if trial.gives([answer[at] for answer in trial.expected], [parts[at] for parts in results])
    ]


def nearness(trial: Trial) -> str:
    """The words for results that are nearly right, unless they would give the answer away."""
    ours, theirs = ([numbers_in(v) for v in values] for values in (trial.values, trial.expected))
    has_fractions = any((row % 1).any() for row in theirs)
    is_telling = has_fractions and any(map(np.any, ours)) and trial.exercise.parameters
    if not is_telling or trial.gives(theirs, ours):
        return ""
    if any(trial.gives([row.round(digits) for row in theirs], ours) for digits in range(7)):
        return "Your result is the right one, but rounded. Keep every digit, and round to print."
    is_close = same(tuple(ours), tuple(theirs), 0.002)
    return "Your result is close, but not exact. Is it estimated, or cut short?" * is_close


def wrong_stop(trial: Trial) -> str:
    """The words for a loop whose results all lie on the right path, but not at its end."""
    if (path := trial.exercise.path) is None or trial.ignores_data:
        return ""
    for case, value in zip(trial.exercise.cases, trial.values, strict=True):
        if not any(same(value, place, 1e-9) for place in islice(path(*fresh(case)), MOST_STEPS)):
            return ""
    return "Each of your steps is right, but you stop after the wrong number of them."


def due(trial: Trial) -> str:
    returns, kind = trial.exercise.returns, kind_of(trial.expected[trial.shown])
    return f"It should return {returns or kind}."


def kind_of(value: Any) -> str:
    if isinstance(value, str) or callable(value):
        return "a function" if callable(value) else "text"
    if (numbers := as_array(value)) is None:
        parts = value[:4] if isinstance(value, tuple | list) else []
        kinds = [type(p).__name__ if as_array(p) is None else kind_of(p) for p in parts]
        kinds = ["text" if kind.startswith("str") else kind for kind in kinds]
        return f"{len(value)} parts ({', '.join(kinds)})" if parts else _type_of(value)
    if numbers.ndim == 0:
        return "True or False" if numbers.dtype == bool else "a single value"
    if numbers.ndim > 2:
        return f"an array of shape {numbers.shape}"
    counts = [f"{n} {w}{'s' * (n != 1)}" for n, w in zip(numbers.shape[::-1], ("value", "row"))]  # noqa: B905
    return " of ".join(counts[::-1])


def _type_of(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return "an array that does not hold numbers"
    return f"a{'n' * (type(value).__name__[0] in 'aeiouAEIO')} {type(value).__name__}"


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
    lines = [f"given:    {given}", *[f"left as:  {left}"] * outcome.changed_input]
    lines += [f"returned: {_shown(outcome.value)}", f"expected: {_shown(trial.expected[index])}"]
    return "\n".join(lines if outcome.error is None else lines[:1])


def _shown(value: Any, depth: int = 3) -> str:
    if isinstance(value, pd.DataFrame) and value.size <= MOST_NUMBERS_SHOWN:
        value = value.to_dict("list")
    if isinstance(value, dict) and depth and len(value) < 9:
        entries = (f"{reprlib.repr(key)}: {_shown(item, depth - 1)}" for key, item in value.items())
        return f"{{{', '.join(entries)}}}"
    numbers, is_tuple = as_array(value), type(value) is tuple
    if numbers is not None and numbers.size > MOST_NUMBERS_SHOWN:
        return f"an array of shape {numbers.shape}"
    if numbers is not None and numbers.ndim == 0:  # adding 0 turns -0 into 0
        return str(numbers) if numbers.dtype == bool else f"{numbers + 0.0:.7g}"
    if numbers is not None or is_tuple and depth and len(value) < 9:
        items = [_shown(item, depth - 1) for item in (value if is_tuple else np.asarray(value))]
        inside = ", ".join(items)
        return f"({inside}{',' * (len(items) == 1)})" if is_tuple else f"[{inside}]"
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if callable(value) and hasattr(value, "__name__"):
        return f"the function {value.__name__}"
    try:
        return reprlib.repr(value)[:MOST_CHARACTERS_SHOWN]
    except ValueError:  # Python refuses to write out a whole number with thousands of digits
        return "something too long to show"
