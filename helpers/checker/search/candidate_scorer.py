"""Measure how close an edited copy of a student's function comes to the solution."""

import math
import re
from collections.abc import Mapping
from functools import cached_property
from itertools import combinations, zip_longest
from typing import Any

import numpy as np

from helpers.checker.explain.observations import kind_of
from helpers.checker.run.calling import Case, Function, Outcome, OutOfTime
from helpers.checker.run.comparing import numbers_in, ratio, same, split
from helpers.checker.run.slips import Switch
from helpers.checker.run.source import Line, Program
from helpers.checker.run.trial import Trial, modelled
from helpers.checker.search.intermediate_values import Landmarks
from helpers.checker.search.sandbox import is_harmless, run, tamed

RIGHT = math.inf
USUAL_LINES, MOST_LINES = 100, 10_000


class Gauge:
    """Most edits are judged on one case, the probe. Few get as far as the others."""

    def __init__(self, trial: Trial, program: Program, slips: tuple[Switch, ...]) -> None:
        self.trial, self.exercise, self.program, self.slips = trial, trial.exercise, program, slips
        # With one result to match, and a loose tolerance, some edit would hit it by chance.
        self.tolerance = self.exercise.tolerance if self.exercise.parameters else 1e-9
        self.cases = list(map(tamed, self.exercise.cases))
        self.solution = solution = Program(self.exercise.solution)
        self.may_run_solution = is_harmless(solution)  # an instructor's may have effects
        needed = [USUAL_LINES] * len(self.cases)
        if self.may_run_solution:
            needed = [run(solution, solution.lines, it, MOST_LINES).lines_run for it in self.cases]
        # The student may loop where the solution has arrays, and may also never stop.
        share = 12 if _loops_in(program) > _loops_in(solution) else 3
        used = zip_longest(needed, (outcome.lines_run for outcome in trial.outcomes), fillvalue=0)
        self.fuel = [100 + share * need + 2 * min(own, 20 * share * need) for need, own in used]
        # The first case has round numbers, on which wrong code is too often nearly right.
        later = [i for i in trial.failures if i > 0 and needed[i] <= 2 * needed[trial.shown]]
        self.probe = next(iter(later), trial.shown)
        self.wanted = trial.expected[self.probe]
        self.landmarks = Landmarks(solution, self.cases[self.probe])

    @cached_property
    def milestones(self) -> dict[str, float]:
        """A score for the results of each known slip. Code that has only that one is close."""
        judged = range(len(self.cases)) if self.exercise.is_choice else [self.probe]
        known = [
            self.slips,
            *combinations(self.slips, 2),
            *combinations(self.trial.board.passed, 1),
        ]
        scores = {}
        for on in filter(None, known):
            results = [modelled(self.exercise, i, on, self.exercise.styles[0]) for i in judged]
            if any(numbers_in(result).any() for result in results):  # wrecked code ends at 0 too
                scores[_digest(*results)] = 3 - len(on) / 2
        if not self.slips:  # the student's result may be a slip's by chance
            scores.pop(_digest(*self.trial.values[self.probe : self.probe + 1]), None)
        return scores

    def suspects(self, solutions: Mapping[str, Function]) -> set[str]:
        """The functions to edit. An earlier exercise is tried with its solution in its place."""
        lines, cases = self.program.lines, range(len(self.trial.outcomes))
        own = [self._run(lines, index) for index in cases]
        if not all(map(self._agree, own, self.trial.outcomes)):
            return set()  # the source is not what ran
        suspects = {line.function for line in lines}
        earlier = suspects.intersection(solutions) - {self.program.entry}
        for name in sorted(name for name in earlier if is_harmless(Program(solutions[name]))):
            other = [self._run(lines, index, **{name: solutions[name]}) for index in cases]
            results = [outcome.value for outcome in other]
            if any(self.trial.gives(answers, results) for answers in self.exercise.answers):
                return suspects - {self.program.entry, *solutions} | {name}
            if all(map(self._agree, other, own)):
                suspects.remove(name)
        return suspects

    def closeness(self, lines: list[Line]) -> float:
        """`RIGHT`, or a score for right cases, right values on the way, and a near result."""
        outcome = self._run(lines, self.probe)
        progress = self.landmarks.progress(outcome)
        if outcome.error is not None or outcome.value is None:
            return progress / 100 - 1
        styles = [style for style in self.exercise.answers if self._is(outcome, style[self.probe])]
        if not styles and not self.exercise.is_choice:
            return progress + self._nearness(outcome.value)
        outcomes, count = [self._run(lines, i) for i in range(len(self.cases))], len(self.cases)
        right = max(sum(map(self._is, outcomes, one)) for one in styles or [self.trial.expected])
        if right == count and all(self._passes(lines, *one) for one in self.mixed):
            return RIGHT
        if not self.exercise.is_choice:
            return progress + 5 + right
        values = [outcome.value for outcome in outcomes]
        is_known = _digest(*values) in self.milestones and len(set(map(_digest, values))) > 1
        return count - 1 + right / count if is_known else right  # a few may be right by luck

    def innocence(self, lines: list[Line]) -> dict[int, float]:
        """How little each line is suspected, up to 1. The first to go astray comes first."""
        outcome = self._run(lines, self.probe)
        later = dict.fromkeys(self.landmarks.strays(outcome)[1:], 0.5)
        ranks = later | dict.fromkeys(self.landmarks.familiar(outcome), 1)
        is_misshapen = outcome.error is None and kind_of(outcome.value) != kind_of(self.wanted)
        ends = [line.number for line in lines if is_misshapen and " return " in line.code]
        return ranks | dict.fromkeys(ends, -0.5)

    def familiar(self) -> set[int]:
        """The student's lines that set the solution's own numbers. A return may pick wrongly."""
        returns = {line.number for line in self.program.matching("^ *return ")}
        return self.landmarks.familiar(self._run(self.program.lines, self.probe)) - returns

    def right_values(self, lines: list[Line]) -> set[float]:
        """The values of the solution's variables that these lines work out too."""
        return self.landmarks.named(self._run(lines, self.probe))

    @cached_property
    def mixed(self) -> list[tuple[Case, Any]]:
        """The exercise's mixed cases, with their results."""
        mixed = map(tamed, self.exercise.mixed if self.may_run_solution else [])
        outcomes = [(it, run(self.solution, self.solution.lines, it, MOST_LINES)) for it in mixed]
        return [(case, outcome.value) for case, outcome in outcomes if outcome.error is None]

    def _passes(self, lines: list[Line], case: Case, wanted: Any) -> bool:
        return self._is(run(self.program, lines, case, max(self.fuel)), wanted)

    def _run(self, lines: list[Line], index: int, **stand_ins: Function) -> Outcome:
        return run(self.program, lines, self.cases[index], self.fuel[index], **stand_ins)

    def _is(self, outcome: Outcome, wanted: Any) -> bool:
        return not outcome.changed_input and same(outcome.value, wanted, self.tolerance)

    def _agree(self, copy: Outcome, real: Outcome) -> bool:
        is_alike = type(copy.error) is type(real.error) and copy.changed_input == real.changed_input
        is_alike &= _digest(copy.value) == _digest(real.value)
        return is_alike or isinstance(copy.error, OutOfTime)

    def _nearness(self, value: Any) -> float:
        """A result is near if it has one known slip, the right shape, or right or scaled parts."""
        parts = split(value, self.wanted) if isinstance(self.wanted, tuple) else None
        pairs = list(zip(parts, self.wanted, strict=True)) if parts else [(value, self.wanted)]
        score = 0.0
        for got, wanted in pairs:
            factor = ratio(got, wanted)
            if factor and (abs(self.landmarks.factors - abs(factor)) < 1e-6).any():
                score += 1 + same(got, wanted, self.tolerance)
            score += 0.5 * (numbers_in(got).size == numbers_in(wanted).size)
        return self.milestones.get(_digest(value), 0) + score / len(pairs)


def _loops_in(program: Program) -> int:
    return sum(len(re.findall(r" (for|while) ", line.code)) for line in program.lines)


def _digest(*values: Any) -> str:
    numbers = np.concatenate([[], *map(numbers_in, values)])
    return f"{(numbers + 1) @ np.sqrt(np.arange(2, len(numbers) + 2)):.7g}" if numbers.size else ""
