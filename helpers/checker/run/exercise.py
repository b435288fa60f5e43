"""What an exercise is."""

import inspect
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from helpers.checker.run.calling import Case, Function, fresh, is_data
from helpers.checker.run.comparing import numbers_in
from helpers.checker.run.slips import run_model

MIXED_CASES = 30


@dataclass(frozen=True, eq=False)
class Exercise:
    """A function for the student to write. It decorates its model: the solution with switches."""

    solution: Function  # plain code. Its name, my_<exercise>, names the exercise
    cases: Sequence[Case]
    returns: str = ""  # completes "It should return ...". Names in brackets name a tuple's parts
    hints: Sequence[str] = ()
    styles: Sequence[Any] = (None,)  # ways to be right, which the model reads with style()
    tolerance: float = 1e-6  # a share of each number: rounding to four decimals does not pass
    title: str = ""  # its name, if it borrows the solution of another
    broken: Function | None = None  # the function as it is given, if the task is to mend it
    clues: Mapping[str, str] = field(default_factory=dict)  # a pattern in a line that gives None
    error_causes: Mapping[str, str] = field(default_factory=dict)  # a pattern in an error
    path: Function | None = None  # for a loop: given a case, each result on its endless way
    may_mix: bool = True  # whether its slips are still themselves on the `mixed` cases
    model: Function | None = None

    def __call__(self, model: Function) -> Function:
        vars(model)["exercise"] = replace(self, model=model)
        return model

    @property
    def name(self) -> str:
        return self.title or self.solution.__name__.removeprefix("my_")

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def parts(self) -> list[str]:
        named = re.search(r"\((.+, .+)\)", self.returns)
        return named[1].split(", ") if named else []

    @cached_property
    def answers(self) -> list[list[Any]]:
        """For each style, the right result of each case. The solution's come first."""
        others = [
            [run_model(self.model, case, (), style) for case in self.cases]
            for style in self.styles[1:]
        ]
        return [[self.solution(*fresh(case)) for case in self.cases], *others]

    @cached_property
    def is_choice(self) -> bool:
        """Whether each result is a position, a yes or a no, or a number that was given."""
        given = (numbers_in(list(filter(is_data, case))) for case in self.cases)
        return all(
            type(result) in (int, bool) or isinstance(result, float) and result in numbers
            for result, numbers in zip(self.answers[0], given, strict=True)
        )

    @cached_property
    def mixed(self) -> list[Case]:
        """More cases for a choice, since among a few results nonsense can be right.

        Each has one case's data, shuffled, and another's other arguments.
        """
        if not (self.is_choice and any(map(is_data, self.cases[0]))):
            return []
        random = np.random.default_rng(0)

        def mix(own: Any, other: Any) -> Any:
            if is_data(own):
                return random.permutation(own)
            return other * 1.003 if type(other) is float else other  # on a tie, right code differs

        pairs = random.integers(len(self.cases), size=(MIXED_CASES, 2))
        return [tuple(map(mix, fresh(self.cases[a]), self.cases[b])) for a, b in pairs]
