"""What the questions with six lettered cases share."""

from collections.abc import Sequence

from numpy.random import RandomState

LETTERS = tuple("ABCDEF")


class SixCases:
    """Each case is one of a few things, and each thing occurs at least once."""

    def __init__(self, random: RandomState, choices: Sequence[str]) -> None:
        extra = random.choice(choices, len(LETTERS) - len(choices))
        dealt = random.permutation([*choices, *extra]).tolist()
        self.truth: dict[str, str] = dict(zip(LETTERS, dealt, strict=True))
        self._seeds = dict(zip(LETTERS, random.randint(2**31 - 1, size=len(LETTERS)), strict=True))
        self._random = random

    def random_for(self, letter: str) -> RandomState:
        """A case has a seed of its own, so that marking need not make the cases."""
        self._random.seed(self._seeds[letter])  # ten times as quick as a new RandomState
        return self._random


def truth_of(cases: SixCases) -> dict[str, str]:
    return cases.truth
