"""What the questions with six lettered cases share."""

from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from numpy.random import RandomState

from helpers.maths.inputs import Array
from helpers.plots.output import show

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


def show_six_costs(draw: Callable[[str, Axes], str], x_label: str, alt: str) -> None:
    """`draw` plots one letter's costs, and returns them in words, to follow `alt`."""
    figure, panels = plt.subplots(2, 3, figsize=(9.5, 5.5), layout="constrained")
    told = [alt]
    for letter, ax in zip(LETTERS, panels.flat, strict=True):
        ax.set(title=letter, yscale="log")
        ax.tick_params(which="minor", labelleft=False, labelbottom=False)
        told.append(draw(letter, ax))
    figure.supxlabel(x_label, size="medium")
    figure.supylabel("cost (log scale)", size="medium")
    figure.legend(*ax.get_legend_handles_labels(), loc="outside upper center", ncols=3)
    show(" ".join(told))


def listed(costs: Array) -> str:
    return ", ".join(f"{cost:.3g}" for cost in costs)
