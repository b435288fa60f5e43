"""Score an edited copy of a student's function, by how close it comes to the solution."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from helpers.checker.run.calling import Case, Function, Outcome, Stopped
from helpers.checker.run.comparing import numbers_in, same, split
from helpers.checker.run.slips import run_model
from helpers.checker.run.source import Line, Program
from helpers.checker.run.trial import Trial
from helpers.checker.search.sandbox import is_harmless, limit_sizes, run

RIGHT = math.inf
USUAL_LINES, MOST_LINES = 100, 10_000  # that one call runs
# Work is counted in lines run. Starting a run, and compiling an edit, take as long as these many.
WORK_PER_RUN, WORK_PER_EDIT = 10, 90
SCORE_FOR_A_KNOWN_SLIP, SCORE_FOR_THE_PROBE = 2.5, 5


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
        """`RIGHT`, or a score for the right cases, or else for a near result."""
        self.work += WORK_PER_EDIT
        outcome = self._run(lines, self.probe)
        if outcome.error is not None or outcome.value is None:
            return -1
        styles = [style for style in self.exercise.answers if self._is(outcome, style[self.probe])]
        if not styles and not self.exercise.is_choice:
            return self._nearness(outcome.value) + self._score_for_a_slip([outcome])
        outcomes, count = [self._run(lines, i) for i in range(len(self.cases))], len(self.cases)
        right = max(sum(map(self._is, outcomes, one)) for one in styles or [self.trial.expected])
        if right == count and all(self._passes(lines, *one) for one in self._mixed):
            return RIGHT
        return SCORE_FOR_THE_PROBE + right + 2 * self._score_for_a_slip(outcomes)

    def right_values(self, lines: list[Line]) -> set[float]:
        """The numbers that the solution stores in its variables, and that these lines store too."""
        return self.wanted_values & _stored(self._run(lines, self.probe))

    def _score_for_a_slip(self, outcomes: list[Outcome]) -> float:
        """Code that gives the results of a known slip has only that fault left."""
        return SCORE_FOR_A_KNOWN_SLIP if _digest(o.value for o in outcomes) in self._slips else 0

    @cached_property
    def _slips(self) -> set[str]:
        model, style = self.exercise.model, self.exercise.styles[0]
        cases = self.cases if self.exercise.is_choice else [self.cases[self.probe]]
        slips = self.exercise.switches.passed
        return {_digest(run_model(model, it, [on], style) for it in cases) for on in slips} - {""}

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
        """A result is near if it has parts that are right, or at least of the right size."""
        parts = split(value, self.wanted) if isinstance(self.wanted, tuple) else None
        pairs = list(zip(parts, self.wanted, strict=True)) if parts else [(value, self.wanted)]
        right = sum(same(got, wanted, self.tolerance) for got, wanted in pairs)
        sized = sum(numbers_in(got).size == numbers_in(wanted).size for got, wanted in pairs)
        return (2 * right + sized / 2) / len(pairs)


def _stored(outcome: Outcome) -> set[float]:
    """The numbers that a run stored, to about seven digits."""
    return set(np.array(outcome.values_set, dtype=np.float32).tolist())


def _agree(copy: Outcome, real: Outcome) -> bool:
    is_alike = type(copy.error) is type(real.error) and copy.changed_input == real.changed_input
    is_alike &= same(numbers_in(copy.value), numbers_in(real.value), 1e-7)
    return is_alike or type(copy.error) is Stopped


def _digest(results: Iterable[Any]) -> str:
    """The results to about six digits. Wrecked code often ends at 0, so zeros give no text."""
    numbers = np.concatenate(list(map(numbers_in, results)))
    return " ".join(f"{number:.6g}" for number in numbers) if numbers.any() else ""


def _loops_in(program: Program) -> int:
    return sum(len(re.findall(r" (for|while) ", line.code)) for line in program.lines)
