"""Run a student's function on an exercise's cases, and compare what comes back."""

from typing import Any

import numpy as np

from helpers.exercises.definitions import Case, Exercise, Function
from helpers.exercises.running import Outcome, as_numbers, attempt, fresh, is_data
from helpers.maths.inputs import Array


class Trial:
    """One function's outcomes on the cases of one exercise, up to its first error."""

    def __init__(self, exercise: Exercise, function: Function, seconds: float) -> None:
        self.exercise, self.function, self.seconds = exercise, function, seconds
        self.expected = [exercise.solution(*fresh(case)) for case in exercise.cases]
        self.outcomes: list[Outcome] = []
        for case in exercise.cases:
            self.outcomes.append(attempt(function, case, seconds))
            if self.outcomes[-1].error is not None:
                break

    def is_right(self) -> bool:
        if any(outcome.error is not None or outcome.changed_input for outcome in self.outcomes):
            return False
        return all(self.matches()) or any(map(self.behaves_like, self.exercise.also_right))

    def matches(self) -> list[bool]:
        """For each case, whether the result is the solution's."""
        pairs = zip(self.outcomes, self.expected, strict=True)
        return [self.same(outcome.numbers, expected) for outcome, expected in pairs]

    def behaves_like(self, model: Function) -> bool:
        with np.errstate(all="ignore"):
            return all(
                self.same(outcome.numbers, model(*fresh(case)))
                for case, outcome in zip(self.exercise.cases, self.outcomes, strict=True)
            )

    def same(self, numbers: Array | None, value: Any) -> bool:
        """Whether two results agree, to within a small share of the largest number in them."""
        other = as_numbers(value)
        if numbers is None or other is None or numbers.shape != other.shape:
            return False
        largest = np.abs(other[np.isfinite(other)]).max(initial=0.01)
        allowance = self.exercise.tolerance * largest
        with np.errstate(all="ignore"):
            return bool(np.allclose(numbers, other, rtol=0, atol=allowance, equal_nan=True))

    def ignores_data(self) -> bool:
        """Whether the result stays put when the arrays, or else all the arguments, change."""
        results = [outcome.numbers for outcome in self.outcomes]
        if any(numbers is None or not np.isfinite(numbers).all() for numbers in results):
            return False
        if not any(map(is_data, self.exercise.cases[0])):
            return all(self.same(results[0], numbers) for numbers in results)
        return all(
            self.same(attempt(self.function, _with_other_data(case), self.seconds).numbers, numbers)
            for case, numbers in zip(self.exercise.cases, results, strict=True)
        )

    def part_is_right(self, position: int) -> bool:
        """Whether one number of a pair is right in every case."""
        return all(
            outcome.numbers is not None
            and outcome.numbers.shape == (len(expected),)
            and self.same(outcome.numbers[position], expected[position])
            for outcome, expected in zip(self.outcomes, self.expected, strict=True)
        )

    def is_rounded(self, decimals: int) -> bool:
        """Whether every result is the right one, rounded."""
        return all(
            self.same(outcome.numbers, np.round(np.asarray(expected, dtype=float), decimals))
            for outcome, expected in zip(self.outcomes, self.expected, strict=True)
        )


def _with_other_data(case: Case) -> Case:
    """The same case, with unrelated numbers in arrays of the same shapes."""
    random = np.random.default_rng(0)
    return tuple(random.normal(0, 10, np.shape(item)) if is_data(item) else item for item in case)
