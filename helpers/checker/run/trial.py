"""Run a student's function on an exercise's cases, and find the slips that explain it."""

import sys
from collections.abc import Iterable
from functools import cached_property, lru_cache
from time import thread_time
from typing import Any

import numpy as np

from helpers.checker.run.calling import Case, Function, Outcome, OutOfTime, attempt, is_data
from helpers.checker.run.comparing import as_array, numbers_in, parts_of, same
from helpers.checker.run.exercise import Exercise
from helpers.checker.run.slips import Board, Switch, groups_of, run_model, survey

SECONDS_TO_EXPLAIN = 0.5  # of the processor's time, so that a busy machine says the same
MOST_LINES_TO_RERUN = 50_000
FAR_FETCHED = 8  # a set of slips that weighs more matches by chance too often


class Trial:
    """One function's outcomes on the cases of one exercise, up to its first error."""

    def __init__(self, exercise: Exercise, function: Function, seconds: float) -> None:
        self.exercise, self.function, self.seconds = exercise, function, seconds
        self.outcomes: list[Outcome] = []
        for case in exercise.cases:
            modules, outcome = len(sys.modules), attempt(function, case, seconds)
            if isinstance(outcome.error, OutOfTime) and len(sys.modules) > modules:
                outcome = attempt(function, case, seconds)  # the time went on an import
            self.outcomes.append(outcome)
            if outcome.error is not None:
                break
        self.values = [outcome.value for outcome in self.outcomes]
        self.error = self.outcomes[-1].error
        self.is_slow = sum(outcome.lines_run for outcome in self.outcomes) > MOST_LINES_TO_RERUN

    def gives(self, results: Iterable[Any], values: list[Any] | None = None) -> bool:
        """Whether the function's values, or these in their place, are `results`."""
        pairs = zip(values or self.values, results, strict=False)
        return all(same(value, result, self.exercise.tolerance) for value, result in pairs)

    def is_right(self) -> bool:
        is_tidy = self.error is None and not any(outcome.changed_input for outcome in self.outcomes)
        return is_tidy and any(map(self.gives, self.exercise.answers))

    def behaves_like(self, other: "Trial") -> bool:
        faults = [[(type(o.error), o.changed_input) for o in t.outcomes] for t in (self, other)]
        return faults[0] == faults[1] and self.gives(other.values)

    @cached_property
    def expected(self) -> list[Any]:
        """The right results, in the style that the function comes closest to."""
        return max(self.exercise.answers, key=lambda answers: sum(self._matches(answers)))

    @cached_property
    def failures(self) -> list[int]:
        """The cases that show the most basic fault."""
        faults = [outcome.error is not None or outcome.changed_input for outcome in self.outcomes]
        faults = faults if any(faults) else [not match for match in self._matches(self.expected)]
        return [index for index, is_fault in enumerate(faults) if is_fault]

    @cached_property
    def shown(self) -> int:
        """The case that the student sees."""
        return self.failures[0]

    @cached_property
    def board(self) -> Board:
        model = self.exercise.model
        return survey(model, self.exercise.cases, self.exercise.styles[0]) if model else Board()

    def explanations(self, values: list[Any], several: bool) -> list[tuple[Switch, ...]]:
        """The plainest sets of switches with which the model gives `values` in every case."""

        def explains(on: tuple[Switch, ...]) -> bool:
            cases, styles = range(len(values)), self.exercise.styles
            runs = ((modelled(self.exercise, i, on, style) for i in cases) for style in styles)
            return any(self.gives(results, values) for results in runs) and self._bears_out(on)

        switches = sorted(self.board.passed, key=lambda switch: bool(switch.part))
        if _says_nothing(values):
            switches = [switch for switch in switches if switch.mistake == "ignores_arguments"]
        found: list[tuple[Switch, ...]] = [(one,) for one in switches if explains((one,))]
        size, style = numbers_in(values[0]).size, self.exercise.styles[0]
        is_usual = size == numbers_in(self.expected[0]).size  # or else a slip must account for it
        sizes = {s: numbers_in(modelled(self.exercise, 0, (s,), style)).size for s in switches}
        shaping = {switch for switch in switches if is_usual or sizes[switch] == size}
        deadline, heaviest = thread_time() + SECONDS_TO_EXPLAIN, FAR_FETCHED
        for weight, on in groups_of(*switches) if several and not found else ():
            if weight > heaviest or thread_time() > deadline:
                break
            if shaping.intersection(on) and explains(on):
                # It may match by chance, so its rivals still get a hearing.
                found, heaviest = [*found, on], min(heaviest, weight + 2)
        return found

    def is_repeatable(self) -> bool:
        if self.is_slow:
            return True
        again = (attempt(self.function, case, self.seconds).value for case in self.exercise.cases)
        return self.gives(map(numbers_in, again), list(map(numbers_in, self.values)))

    @cached_property
    def ignores_data(self) -> bool:
        """Whether the result stays put when the arrays, or else all the arguments, change."""
        cases = self.exercise.cases
        if not all(row.size and np.isfinite(row).all() for row in map(numbers_in, self.values)):
            return False
        if self.is_slow or not any(map(_is_measured, cases[0])):
            return len(cases) > 1 and self.gives([self.values[0]] * len(cases))
        changed = ([_with_other_data(case, sign) for case in cases] for sign in (1, -1))
        runs = ((attempt(self.function, it, self.seconds).value for it in some) for some in changed)
        return all(map(self.gives, runs))

    def _bears_out(self, on: tuple[Switch, ...]) -> bool:
        """Whether the function goes on choosing as the model does, in cases beyond the usual."""
        exercise, outcomes = self.exercise, self._mixed_outcomes
        results = (run_model(exercise.model, case, on, exercise.styles[0]) for case, _ in outcomes)
        return self.gives(results, [value for _, value in outcomes]) if outcomes else True

    @cached_property
    def _mixed_outcomes(self) -> list[tuple[Case, Any]]:
        found = []
        for case in self.exercise.mixed if self.exercise.may_mix and not self.is_slow else []:
            outcome = attempt(self.function, case, SECONDS_TO_EXPLAIN)
            if isinstance(outcome.error, OutOfTime):
                break
            found += [(case, outcome.value)] * (outcome.value is not None)
        return found

    def _matches(self, results: list[Any]) -> list[bool]:
        pairs = zip(self.values, results, strict=False)
        return [same(value, result, self.exercise.tolerance) for value, result in pairs]


@lru_cache(maxsize=20_000)
def modelled(exercise: Exercise, index: int, on: tuple[Switch, ...], style: Any) -> Any:
    return run_model(exercise.model, exercise.cases[index], on, style)


def _says_nothing(values: list[Any]) -> bool:
    """Whether the results are all 0, or a part is always nan. Almost any fault can end there."""
    parts = zip(*(map(numbers_in, parts_of(value)) for value in values), strict=False)
    is_nan = any(all(row.size and np.isnan(row).all() for row in part) for part in parts)
    return is_nan or all(row.size and not row.any() for row in map(numbers_in, values))


def _is_measured(item: Any) -> bool:
    return is_data(item) and getattr(as_array(item), "dtype", None) == np.float64


def _with_other_data(case: Case, sign: int) -> Case:
    """The same case, with unrelated numbers in arrays of the same shapes."""
    random = np.random.default_rng(0)
    others = (random.normal(0, 10, np.shape(it)) * sign if _is_measured(it) else it for it in case)
    return tuple(others)
