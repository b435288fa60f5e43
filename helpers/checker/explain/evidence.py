"""All that is known about a wrong function, and the form in which a finder reports on it."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from helpers.checker.explain.result_wording import unwrapped
from helpers.checker.explain.slip_matching import Slips, single_slips
from helpers.checker.run.calling import Function
from helpers.checker.run.source import Line, Program
from helpers.checker.run.trial import Trial
from helpers.checker.search import repair
from helpers.checker.search.candidate_scorer import CandidateScorer
from helpers.checker.search.sandbox import is_harmless, is_small, limit_sizes


class Support(IntEnum):
    """How well a finding is supported, from the best."""

    OBSERVED = 0  # what the function was seen to do. It explains nothing, so it has no rivals
    CONFIRMED = 1  # a named fault that is in the code, on a line whose repair mends every case
    LIKELY = 2  # a slip with the same results, or a named fault that no repair has tested
    POSSIBLE = 3  # something true of the code, which may or may not be the fault


class Finding(NamedTuple):
    support: Support
    words: str
    mistake: str | None = None
    lines: Sequence[Line] = ()


class Evidence:
    """Each piece is worked out when a finder first asks for it."""

    def __init__(self, trial: Trial, solutions: Mapping[str, Function]) -> None:
        self.trial, self.exercise = trial, trial.exercise
        self.program, self.solution = Program(trial.function), Program(trial.exercise.solution)
        self.solutions = solutions  # of the exercises that the function may call
        self.closest: frozenset[int] = frozenset()  # lines whose edits did most, once searched
        self.has_results = trial.error is None and trial.lacking_a_result is None
        # A needless tuple or axis is one fault, and the numbers inside it may show another.
        values, notes = zip(*map(unwrapped, trial.values, trial.expected), strict=True)
        self.values, self.wrapping = list(values), notes[trial.shown]
        if not all(notes):
            self.values, self.wrapping = trial.values, ""
        are_right = any(trial.gives(answers, self.values) for answers in self.exercise.answers)
        self.has_wrong_numbers = self.has_results and not are_right

    @cached_property
    def slips(self) -> list[Slips]:
        """Each slip that gives the function's results all by itself."""
        return single_slips(self.trial, self.values) if self.has_wrong_numbers else []

    @cached_property
    def repairs(self) -> list[repair.Repair]:
        """The cheapest ways to make every case right, if edits of the function can be run."""
        are_small = all(is_small(limit_sizes(case)) for case in self.exercise.cases)
        if not (repair.MOST_WORK and are_small and is_harmless(self.program)):
            return []
        scorer = CandidateScorer(self.trial, self.program, self.solution)
        search = repair.Search(scorer, scorer.suspects(self.solutions))
        found = search.cheapest(is_slip_known=bool(self.slips))
        self.closest = search.closest.blamed
        # With a cause to give, no line is better than a correct line.
        has_a_cause = self.slips or self.program.variables
        return [one for one in found if not (one.is_doubtful and has_a_cause)]

    @cached_property
    def blamed(self) -> set[int]:
        return {number for one in self.repairs for number in one.blamed}

    def clears(self, line: Line) -> bool:
        """Whether every case can be made right without touching this line."""
        return bool(self.repairs) and line.number not in self.blamed
