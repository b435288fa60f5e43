"""Judge a student's function by what it does, and name the mistake if it is a known one."""

import inspect
from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers.exercises.catalogue import find
from helpers.exercises.definitions import Exercise, Function
from helpers.exercises.errors import describe_error
from helpers.exercises.evidence import show_case
from helpers.exercises.feedback import Feedback
from helpers.exercises.running import (
    Outcome,
    OutOfTime,
    as_numbers,
    attempt,
    fresh,
    is_data,
    silenced,
)
from helpers.maths.inputs import Array

SECONDS_PER_CASE = 10.0


def check(name: str, function: Function) -> Feedback:
    """Try your function on a few small cases, and say what is right or wrong with it.

    Parameters
    ----------
    name : str
        The exercise, such as "gradient".
    function : function
        Your function itself, with no brackets after its name.

    Returns
    -------
    Feedback
        With `passed`, `mistake` and `message`. As the last line of a cell, it shows itself.
    """
    exercise = find(name)
    with silenced():
        return judge(exercise, function, SECONDS_PER_CASE)


def judge(exercise: Exercise, function: Function, seconds: float) -> Feedback:
    """The verdict of `check`, allowing `seconds` for each case."""
    if not callable(function):
        raise TypeError(
            f"Pass the function itself, with no brackets after its name: my_{exercise.name}."
        )
    trial = _Trial(exercise, function, seconds)
    if trial.is_right():
        count = len(exercise.cases)
        return Feedback(True, None, f"Your function gave the right answer in all {count} cases.")
    return next(trial.diagnoses())


class _Trial:
    """One function's outcomes on the cases of one exercise."""

    def __init__(self, exercise: Exercise, function: Function, seconds: float) -> None:
        self.exercise, self.function, self.seconds = exercise, function, seconds
        self.due = [exercise.solution(*fresh(case)) for case in exercise.cases]
        self.outcomes: list[Outcome] = []
        for case in exercise.cases:
            self.outcomes.append(attempt(function, case, seconds))
            if self.outcomes[-1].error is not None:
                break

    def is_right(self) -> bool:
        if any(outcome.error is not None or outcome.changed_input for outcome in self.outcomes):
            return False
        return any(map(self.behaves_like, [self.exercise.solution, *self.exercise.also_right]))

    def behaves_like(self, model: Function) -> bool:
        with np.errstate(all="ignore"):
            return all(
                self.same(outcome.numbers, model(*fresh(case)))
                for case, outcome in zip(self.exercise.cases, self.outcomes, strict=True)
            )

    def same(self, numbers: Array | None, value: Any) -> bool:
        other, tolerance = as_numbers(value), self.exercise.tolerance
        if numbers is None or other is None or numbers.shape != other.shape:
            return False
        return bool(np.allclose(numbers, other, tolerance, tolerance / 100, equal_nan=True))

    def diagnoses(self) -> Iterator[Feedback]:
        """Everything that can be said of a wrong function, the most basic first."""
        for outcome in self.outcomes:
            if advice := self.unfinished_part(outcome):
                yield Feedback(False, "not_attempted", advice)

        last = len(self.outcomes) - 1
        error = self.outcomes[last].error
        if isinstance(error, OutOfTime):
            advice = (
                f"Your function was still running after {self.seconds:g} s on a tiny case, "
                "so it was stopped. Does it have a loop that never ends, or a pause?"
            )
            yield self.failure(None, advice, last)
        elif error is not None:
            yield self.failure("raised", self.wrong_parameters() or describe_error(error), last)

        for index, outcome in enumerate(self.outcomes):
            if any(part is None for part in _parts(outcome.value)):
                advice = (
                    f"Your function gave back None, and it should return {self.exercise.returns}. "
                    "Printing a value only shows it: is there a return, and is it always reached?"
                )
                yield self.failure("no_return", advice, index)
        for index, outcome in enumerate(self.outcomes):
            if outcome.changed_input:
                advice = (
                    "Your function changed an array that it was given, which would spoil the "
                    "caller's data. Operators such as -= and *= do that: make a new array instead."
                )
                yield self.failure("changes_input", advice, index)

        yield self.wrong_result()

    def wrong_result(self) -> Feedback:
        pairs = zip(self.outcomes, self.due, strict=True)
        index = [self.same(outcome.numbers, due) for outcome, due in pairs].index(False)
        found = [m for m in self.exercise.mistakes if any(map(self.behaves_like, m.versions))]
        if found:
            count = next((len(item) for item in self.exercise.cases[index] if is_data(item)), 0)
            advice = "\nAnother slip gives the same numbers. ".join(m.advice for m in found[:2])
            advice = advice.format(n=count, quantity=self.exercise.quantity)
            return self.failure(found[0].name, advice, index)
        if self.ignores_data():
            advice = (
                "Your result stays the same when the data changes. Does the function use its own "
                "arguments, or a fixed number, or variables from elsewhere in the notebook?"
            )
            return self.failure("ignores_arguments", advice, index)
        return self.failure(None, self.observation(index), index)

    def unfinished_part(self, outcome: Outcome) -> str | None:
        own_name = getattr(self.function, "__name__", None)
        if outcome.stub and own_name not in (outcome.stub, None):
            return f"Your function calls {outcome.stub}, which still returns ... Finish that first."
        in_error = isinstance(outcome.error, TypeError) and "ellipsis" in str(outcome.error)
        if outcome.stub or in_error or any(part is ... for part in _parts(outcome.value)):
            return (
                "Replace each ... with your own code and run the cell again. "
                f'For a nudge, run helpers.hint("{self.exercise.name}") in a new cell.'
            )
        return None

    def wrong_parameters(self) -> str | None:
        names = self.exercise.parameters
        try:
            inspect.signature(self.function).bind(*names)
        except TypeError:
            return f"Your def line must take {len(names)} parameter(s): {', '.join(names)}."
        except ValueError:  # a built-in function may have no signature
            pass
        return None

    def ignores_data(self) -> bool:
        """Whether the result stays put when the arrays, or else all the arguments, change."""
        first, *others = self.exercise.cases
        numbers = self.outcomes[0].numbers
        if not any(map(is_data, first)):
            return all(self.same(numbers, outcome.numbers) for outcome in self.outcomes)
        mixed = (
            tuple(new if is_data(new) else old for old, new in zip(first, other, strict=True))
            for other in others
        )
        return all(
            self.same(numbers, attempt(self.function, case, self.seconds).numbers) for case in mixed
        )

    def observation(self, index: int) -> str:
        """What can be seen of an unknown mistake, with no guess at its cause."""
        numbers, due = self.outcomes[index].numbers, np.squeeze(self.due[index])
        wanted = f"It should return {self.exercise.returns}."
        if numbers is None:
            is_text = any(isinstance(part, str) for part in _parts(self.outcomes[index].value))
            return f"Your function returned {'text' if is_text else 'something else'}. {wanted}"
        if numbers.shape != due.shape:
            got = "one number" if numbers.ndim == 0 else f"numbers in the shape {numbers.shape}"
            return f"Your function returned {got}. {wanted}"
        if not np.isfinite(numbers).all():
            return "Your result is infinite or NaN. Look for a division by 0, or a runaway number."
        for position, part in enumerate(self.exercise.parts):
            if self.part_is_right(position):
                return f"Your {part} is right in every case, so look at the other value."
        return "This is not a mistake that the checker knows. Try working this case by hand."

    def part_is_right(self, position: int) -> bool:
        return all(
            outcome.numbers is not None
            and outcome.numbers.shape == (len(due),)
            and self.same(outcome.numbers[position], due[position])
            for outcome, due in zip(self.outcomes, self.due, strict=True)
        )

    def failure(self, mistake: str | None, advice: str, index: int) -> Feedback:
        case = self.exercise.cases[index]
        evidence = show_case(self.exercise, case, self.outcomes[index], self.due[index])
        return Feedback(False, mistake, advice, evidence)


def _parts(value: Any) -> list[Any]:
    return list(value) if isinstance(value, tuple | list) else [value]
