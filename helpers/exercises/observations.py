"""What can be seen of a mistake that the checker does not know, with no guess at its cause."""

from typing import Any

import numpy as np

from helpers.exercises.running import MOST_RETURNED_ITEMS, as_numbers, parts_of
from helpers.exercises.trial import Trial


def observe(trial: Trial, index: int) -> str:
    """Describe the wrong result in the case at `index`."""
    outcome = trial.outcomes[index]
    if outcome.numbers is None or outcome.numbers.shape != np.shape(trial.expected[index]):
        return (
            f"Your function returned {_kind_of(outcome.value)}. "
            f"It should return {trial.exercise.returns}."
        )
    if not np.isfinite(outcome.numbers).all():
        return (
            "Your result holds inf (infinity) or nan (not a number). "
            "Print the values along the way to see where it first appears."
        )
    if any(map(trial.is_rounded, range(7))):
        return "Your result is the right one, but rounded. Keep every digit, and round to print."
    for position, part in enumerate(trial.exercise.parts):
        if trial.part_is_right(position):
            return f"Your {part} is right in every case, so look at the other value."
    return (
        "Your result differs from the expected one, and the checker cannot tell why. "
        "Follow your code line by line on the case below."
    )


def _kind_of(value: Any) -> str:
    numbers = as_numbers(value)
    if numbers is None:
        if any(isinstance(part, str) for part in parts_of(value)):
            return "text"
        if len(parts_of(value)) > MOST_RETURNED_ITEMS:
            return f"{len(value)} values"
        if all(as_numbers(part) is not None for part in parts_of(value)):
            return "parts that differ in length"
        return "something that the checker cannot read as numbers"
    if numbers.ndim == 2:
        return f"{numbers.shape[0]} rows of {numbers.shape[1]} values"
    return "a single value" if numbers.ndim == 0 else f"{numbers.size} values"
