"""What an exercise is, and what a known mistake is."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

Function = Callable[..., Any]
Case = tuple[Any, ...]
Number = float | np.floating


@dataclass(frozen=True)
class Mistake:
    """A known way to go wrong.

    `advice` points toward the fix without giving it away. In it, {n} stands for the number
    of points in the case shown, and {quantity} for what the exercise computes. `versions`
    are functions that make the mistake: a student who matches one on every case has made it.
    """

    name: str
    advice: str
    versions: tuple[Function, ...] = ()

    def made_by(self, *versions: Function) -> "Mistake":
        return replace(self, versions=versions)

    def saying(self, advice: str) -> "Mistake":
        """The same mistake, in words that suit another exercise."""
        return replace(self, advice=advice)


@dataclass(frozen=True)
class Exercise:
    """A function for the student to write.

    The solution, named ``my_<exercise>``, gives the exercise its name and its parameters.
    A list in a case reaches the student as a fresh float64 array. Where two mistakes give
    the same results, the earlier is named and the later is mentioned.
    """

    solution: Function
    returns: str  # completes "It should return ..."
    cases: Sequence[Case]
    hints: Sequence[str]
    mistakes: Sequence[Mistake]
    quantity: str = "result"
    parts: tuple[str, ...] = ()  # the names of the numbers in a pair
    also_right: Sequence[Function] = ()
    tolerance: float = 1e-6  # float32 arithmetic passes, and rounding to four decimals does not
    cause_of_none: str = "That is what print gives back, and so does a function with no return."

    @property
    def name(self) -> str:
        return self.solution.__name__.removeprefix("my_")

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)


def inside(build: Callable[[Function], Function], mistakes: Iterable[Mistake]) -> list[Mistake]:
    """Carry mistakes into a larger function, as a wrong gradient is carried into a step."""
    return [mistake.made_by(*map(build, mistake.versions)) for mistake in mistakes]
