"""What an exercise is: a solution, its cases, and the further cases that are made from them."""

import inspect
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from helpers.checker.run.calling import Case, Function, attempt, fresh, is_data
from helpers.checker.run.comparing import as_array, numbers_in, same
from helpers.checker.run.slips import SwitchState, run_model, survey

MIXED_CASES = 30
CASES_MADE_WHOLE = 3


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
    whole_numbers: bool = True  # whether an answer must also work on the `whole_number_twins`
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
    def switches(self) -> SwitchState:
        """The model's switches and their advice."""
        return survey(self.model, self.cases, self.styles[0]) if self.model else SwitchState()

    @cached_property
    def whole_number_twins(self) -> list[tuple["Exercise", "Exercise"]]:
        """Pairs of one-case exercises with the same numbers, held as integers and as floats.

        A student who types ``np.array([2, 1, 0])`` gets integers, and some code then drops every
        fraction. Each case is rounded twice: first its arrays, then its other numbers too.
        """
        twins = []
        cases = self.cases[:CASES_MADE_WHOLE] if self.whole_numbers else []
        for case, kinds in product(cases, [(np.ndarray,), (np.ndarray, float)]):
            pair = [_rounded(case, kinds, float, to) for to in (int, float)]
            whole, decimal = (attempt(self.solution, one) for one in pair)
            is_sound = not (whole.error or decimal.error) and same(whole.value, decimal.value, 1e-9)
            if is_sound and np.isfinite(numbers_in(whole.value)).all():
                twins.append((replace(self, cases=pair[:1]), replace(self, cases=pair[1:])))
        return twins

    @cached_property
    def in_floats(self) -> "Exercise | None":
        """The exercise with floats in its arrays of integers, if it has any that can be floats."""
        cases = [_rounded(case, (np.ndarray,), int, float) for case in self.cases]
        differs = self.whole_numbers and repr(cases) != repr(list(map(fresh, self.cases)))
        is_sound = differs and not any(attempt(self.solution, case).error for case in cases)
        return replace(self, cases=cases) if is_sound else None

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
        """More cases for a choice, which has so few results that wrong code can match by luck.

        Each has one case's data, shuffled, and another's other arguments.
        """
        if not (self.is_choice and any(map(is_data, self.cases[0]))):
            return []
        random = np.random.default_rng(0)

        def mix(own: Any, other: Any) -> Any:
            if is_data(own):
                return random.permutation(own)
            return other * 1.003 if type(other) is float else other  # to keep clear of ties

        pairs = random.integers(len(self.cases), size=(MIXED_CASES, 2))
        return [tuple(map(mix, fresh(self.cases[a]), self.cases[b])) for a, b in pairs]


def _rounded(case: Case, kinds: tuple[type, ...], old: type, new: type) -> Case:
    """A case whose arguments of these kinds are rounded, and held in the `new` type of number."""

    def rounded(item: Any) -> Any:
        numbers = as_array(item) if isinstance(item, kinds) else None
        if numbers is None or numbers.dtype != old or not (abs(numbers) < 1e9).all():
            return item
        if (numbers % 1).any() and abs(numbers).max() <= 1:  # probabilities and rates
            return item
        return numbers.round().astype(new) if numbers.ndim else new(numbers.round())

    return tuple(map(rounded, fresh(case)))
