"""Run a student's function on an exercise's cases, and hold the outcomes."""

import sys
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from helpers.checker.run.calling import MOST_LINES, Case, Function, Outcome, Stopped, attempt
from helpers.checker.run.comparing import same
from helpers.checker.run.exercise import Exercise

MOST_LINES_TO_RERUN = 50_000


class Trial:
    """One function's outcomes on the cases of one exercise, up to its first error."""

    def __init__(
        self, exercise: Exercise, function: Function, most_lines: int = MOST_LINES
    ) -> None:
        self.exercise, self.function = exercise, function
        self.outcomes: list[Outcome] = []
        for case in exercise.cases:
            modules, outcome = len(sys.modules), attempt(function, case, most_lines)
            is_late = isinstance(outcome.error, Stopped) and outcome.lines_run <= most_lines
            if is_late and len(sys.modules) > modules:  # the time went on an import
                outcome = attempt(function, case, most_lines)
            self.outcomes.append(outcome)
            if outcome.error is not None:
                break
        self.values = [outcome.value for outcome in self.outcomes]
        self.error = self.outcomes[-1].error
        self.changed_input = any(outcome.changed_input for outcome in self.outcomes)
        self.lines_run = sum(outcome.lines_run for outcome in self.outcomes)
        self.is_slow = self.lines_run > MOST_LINES_TO_RERUN

    def gives(self, results: Iterable[Any], values: list[Any] | None = None) -> bool:
        """Whether the function's values, or these in their place, are `results`."""
        pairs = zip(values or self.values, results, strict=False)
        return all(same(value, result, self.exercise.tolerance) for value, result in pairs)

    def is_right(self) -> bool:
        is_tidy = self.error is None and not self.changed_input
        return is_tidy and any(map(self.gives, self.exercise.answers))

    def on_whole_numbers(self) -> "Trial | None":
        """A trial that fails only because its numbers are whole, if there is one."""
        if isinstance(self.error, Stopped):
            return None
        most_lines = 10 * self.lines_run + MOST_LINES_TO_RERUN
        if not self.is_right():  # one of the exercise's own cases may hold whole numbers
            twin = self.exercise.in_floats
            return self if twin and Trial(twin, self.function, most_lines).is_right() else None
        for whole, decimal in self.exercise.whole_number_twins:
            trial = Trial(whole, self.function, most_lines)
            # Rounding can make a tie or a 0, on which right answers differ. The twin shows that.
            if not trial.is_right() and Trial(decimal, self.function, most_lines).is_right():
                return trial
        return None

    def rerun(self, case: Case) -> Outcome:
        return attempt(self.function, case, MOST_LINES_TO_RERUN)

    @cached_property
    def expected(self) -> list[Any]:
        """The right results, in the style that the function comes closest to."""
        return max(self.exercise.answers, key=lambda answers: sum(self._matches(answers)))

    @cached_property
    def failures(self) -> list[int]:
        """The cases with an error or a changed argument, or else those with a wrong result."""
        faults = [outcome.error is not None or outcome.changed_input for outcome in self.outcomes]
        faults = faults if any(faults) else [not match for match in self._matches(self.expected)]
        return [index for index, is_fault in enumerate(faults) if is_fault]

    @cached_property
    def lacking_a_result(self) -> int | None:
        """The first case that gave None, or a part that is None, where a value is needed."""

        def has_none(value: Any) -> bool:
            return value is None or type(value) in (tuple, list) and any(v is None for v in value)

        pairs = enumerate(zip(self.values, self.expected, strict=True) if not self.error else ())
        return next((i for i, (got, due) in pairs if has_none(got) and not has_none(due)), None)

    @property
    def shown(self) -> int:
        """The case that the student sees."""
        return self.failures[0] if self.lacking_a_result is None else self.lacking_a_result

    def _matches(self, results: list[Any]) -> list[bool]:
        pairs = zip(self.values, results, strict=False)
        return [same(value, result, self.exercise.tolerance) for value, result in pairs]
