"""Score an edited copy of a student's function, by how close it comes to the solution."""

import math
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from helpers.checker.run.calling import Case, Function, Outcome, Stopped, is_data
from helpers.checker.run.comparing import numbers_in, ratio, same, split
from helpers.checker.run.exercise import modelled
from helpers.checker.run.source import Line, Program
from helpers.checker.run.trial import Trial
from helpers.checker.search.sandbox import is_harmless, limit_sizes, run

RIGHT = math.inf
USUAL_LINES, MOST_LINES = 100, 10_000  # that one call runs
# Work is counted in lines run. Starting a run, and compiling an edit, take as long as these many.
WORK_PER_RUN, WORK_PER_EDIT = 6, 26
SCORE_FOR_A_KNOWN_SLIP = 2.5
PROGRESS = 3
SCORE_FOR_THE_PROBE = 5


class CandidateScorer:
    """Most edits are tried on one failing case, the probe. Few get as far as the others."""

    def __init__(self, trial: Trial, program: Program, solution: Program) -> None:
        self.trial, self.exercise = trial, trial.exercise
        self.program, self.solution = program, solution
        self.work = 0
        # With one result to match, and a loose tolerance, some edit would hit it by chance.
        self.tolerance = self.exercise.tolerance if self.exercise.parameters else 1e-9
        self.cases = list(map(limit_sizes, self.exercise.cases))
        self.may_run_solution = is_harmless(solution)  # an instructor's may have effects
        worked = [Outcome(case, lines_run=USUAL_LINES) for case in self.cases]
        if self.may_run_solution:
            worked = [run(solution, solution.lines, case, MOST_LINES) for case in self.cases]
        needed = [outcome.lines_run for outcome in worked]
        # The student may loop where the solution has arrays, and may also never stop.
        share = 12 if _loops_in(program) > _loops_in(solution) else 3
        self.most_lines = [100 + share * need for need in needed]
        for index, need in enumerate(needed[: len(trial.outcomes)]):
            own = run(program, program.lines, self.cases[index], 100 + 20 * share * need)
            self.most_lines[index] += 0 if isinstance(own.error, Stopped) else 2 * own.lines_run
        # The first case has round numbers, on which wrong code is too often nearly right.
        later = [i for i in trial.failures if i > 0 and needed[i] <= 2 * needed[trial.shown]]
        self.probe = next(iter(later), trial.shown)
        self.wanted = trial.expected[self.probe]
        case = self.cases[self.probe]
        points = next((len(item) or 1 for item in case if is_data(item)), 1)
        self.usual_factors = np.outer([1, 2, 0.5], [1, points, 1 / points]).ravel()
        self.wanted_values = _stored(worked[self.probe]) - {0, 1}

    def suspects(self, solutions: Mapping[str, Function]) -> set[str]:
        """The functions to edit. An earlier exercise is tried with its solution in its place."""
        program, cases = self.program, range(len(self.trial.outcomes))
        own = [self._run(program.lines, index) for index in cases]
        if not all(map(_agree, own, self.trial.outcomes)):
            return set()  # the source is not what ran
        suspects = set(program.defined_as)
        names = program.defined_as.items()
        earlier = {name: solutions[defined] for name, defined in names if defined in solutions}
        for name, solution in earlier.items():
            if name == program.entry or not is_harmless(Program(solution)):
                continue
            other = [self._run(program.lines, index, **{name: solution}) for index in cases]
            results = [outcome.value for outcome in other]
            if all(map(_agree, other, own)):
                suspects.remove(name)
            elif any(self.trial.gives(answers, results) for answers in self.exercise.answers):
                return suspects - {program.entry, *earlier} | {name}
        return suspects

    def closeness(self, lines: list[Line]) -> float:
        """`RIGHT`, or a score for right cases, right values on the way, and a near result."""
        self.work += WORK_PER_EDIT
        outcome = self.on_probe(lines)
        progress = PROGRESS * len(self.right_values(outcome)) / (len(self.wanted_values) or 1)
        if outcome.error is not None or outcome.value is None:
            return progress / 100 - 1
        styles = [style for style in self.exercise.answers if self._is(outcome, style[self.probe])]
        if not styles and not self.exercise.is_choice:
            return progress + self._nearness(outcome.value)
        outcomes, count = [self._run(lines, i) for i in range(len(self.cases))], len(self.cases)
        right = max(sum(map(self._is, outcomes, one)) for one in styles or [self.trial.expected])
        if right == count and all(self._passes(lines, *one) for one in self._mixed):
            return RIGHT
        if not self.exercise.is_choice:
            return progress + SCORE_FOR_THE_PROBE + right
        is_known = _digest([outcome.value for outcome in outcomes]) in self._slip_results
        return count - 1 + right / count if is_known else right  # a few may be right by luck

    def on_probe(self, lines: list[Line]) -> Outcome:
        return self._run(lines, self.probe)

    def right_values(self, outcome: Outcome) -> set[float]:
        """The numbers that the solution stores in its variables, and that this run stored too."""
        return self.wanted_values & _stored(outcome)

    @cached_property
    def _slip_results(self) -> set[str]:
        """What each known slip gives. Code with only that fault left is close."""
        exercise, style = self.exercise, self.exercise.styles[0]
        cases = range(len(self.cases)) if exercise.is_choice else [self.probe]
        each = (
            [modelled(exercise, i, (on,), style) for i in cases] for on in exercise.switches.passed
        )
        rows = (np.concatenate(list(map(numbers_in, results))) for results in each)
        return {_digest(row) for row in rows if row.any()}  # wrecked code ends at 0 too

    @cached_property
    def _mixed(self) -> list[tuple[Case, Any]]:
        """The exercise's mixed cases, with their results."""
        mixed = map(limit_sizes, self.exercise.mixed if self.may_run_solution else [])
        outcomes = [(it, run(self.solution, self.solution.lines, it, MOST_LINES)) for it in mixed]
        return [(case, outcome.value) for case, outcome in outcomes if outcome.error is None]

    def _passes(self, lines: list[Line], case: Case, wanted: Any) -> bool:
        return self._is(self._counted(lines, case, max(self.most_lines)), wanted)

    def _run(self, lines: list[Line], index: int, **stand_ins: Function) -> Outcome:
        return self._counted(lines, self.cases[index], self.most_lines[index], **stand_ins)

    def _counted(self, lines: list[Line], case: Case, most: int, **stand_ins: Function) -> Outcome:
        outcome = run(self.program, lines, case, most, **stand_ins)
        self.work += WORK_PER_RUN + outcome.lines_run
        return outcome

    def _is(self, outcome: Outcome, wanted: Any) -> bool:
        return not outcome.changed_input and same(outcome.value, wanted, self.tolerance)

    def _nearness(self, value: Any) -> float:
        """A result is near if it has one known slip, the right size, or right or scaled parts."""
        parts = split(value, self.wanted) if isinstance(self.wanted, tuple) else None
        pairs = list(zip(parts, self.wanted, strict=True)) if parts else [(value, self.wanted)]
        score = 0.0
        for got, wanted in pairs:
            factor = ratio(got, wanted)
            if factor and (abs(self.usual_factors - abs(factor)) < 1e-6).any():
                score += 1 + same(got, wanted, self.tolerance)
            score += 0.5 * (numbers_in(got).size == numbers_in(wanted).size)
        return score / len(pairs) + SCORE_FOR_A_KNOWN_SLIP * (_digest(value) in self._slip_results)


def _stored(outcome: Outcome) -> set[float]:
    """The numbers that a run stored, to about seven digits."""
    return set(np.array(outcome.values_set, dtype=np.float32).tolist())


def _agree(copy: Outcome, real: Outcome) -> bool:
    is_alike = type(copy.error) is type(real.error) and copy.changed_input == real.changed_input
    return is_alike and _digest(copy.value) == _digest(real.value) or type(copy.error) is Stopped


def _loops_in(program: Program) -> int:
    return sum(len(re.findall(r" (for|while) ", line.code)) for line in program.lines)


def _digest(value: Any) -> str:
    """A short text that is the same for results which agree to about seven digits."""
    numbers = numbers_in(value)
    return f"{(numbers + 1) @ np.sqrt(np.arange(2, len(numbers) + 2)):.7g}" if numbers.size else ""
