"""The cross-entropy of the S-curve ``sigmoid(m * x + b)``, for answers that are 0 or 1."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.inputs import Array, as_floats

NEARLY_0, NEARLY_1 = np.nextafter(0, 1), np.nextafter(1, 0)


def sigmoid(z: ArrayLike) -> Any:
    """Turn each score into a probability, 1 / (1 + e^-z), with no overflow at any size.

    Examples
    --------
    >>> sigmoid([-1000, 0, 1000])
    array([0. , 0.5, 1. ])
    """
    return np.exp(-np.logaddexp(0, -as_floats(z, "z")))


def cross_entropy(y: ArrayLike, p: ArrayLike) -> float:
    """Return the mean surprise: minus the logarithm of the probability given to what happened.

    A probability of exactly 0 or 1 for the wrong answer counts as the nearest float that is not,
    so the result is always finite.

    Parameters
    ----------
    y : list, array or Series
        The answers: 1 for yes and 0 for no.
    p : list, array or Series
        The probability of yes for each, paired with `y` by position.
    """
    answers, chances = as_floats(y, "y"), as_floats(p, "p")
    if answers.shape != chances.shape or answers.size == 0:
        raise ValueError(
            f"p needs one probability for each answer in y, but y has the shape {answers.shape} "
            f"and p has {chances.shape}."
        )
    if not np.all((answers == 0) | (answers == 1)):
        raise ValueError("y must be 1 for yes and 0 for no. The answers come first, then p.")
    if not np.all((chances >= 0) & (chances <= 1)):
        raise ValueError("p must hold probabilities, from 0 to 1. For scores, use sigmoid first.")
    log_of_yes = np.log(np.maximum(chances, NEARLY_0))
    log_of_no = np.log1p(-np.minimum(chances, NEARLY_1))  # 1 - p would round a tiny p away
    return float(np.mean(0 - np.where(answers == 1, log_of_yes, log_of_no)))


@dataclass(frozen=True)
class Logistic:
    """One feature, and a yes or no for each of its values."""

    x: Array
    y: Array

    def cost(self, w: Array) -> Array:
        """The cost of each column (m, b). It never forms a probability, which might round to 0."""
        wrongness = w.T @ (self._columns * self._signs)
        surprise = np.maximum(wrongness, 0) + np.log1p(np.exp(-np.abs(wrongness)))
        return surprise.mean(axis=-1)

    def gradient(self, m: float, b: float) -> list[float]:
        # The sigmoid is (1 + tanh(z / 2)) / 2, which is the quickest way to it.
        misses = np.tanh(m / 2 * self.x + b / 2) + self._signs
        dm, db = self._columns.dot(misses).tolist()
        return [dm / (2 * len(misses)), db / (2 * len(misses))]

    def curvature(self, w: Array) -> Array:
        """Unlike a bowl's, it changes from place to place."""
        p = sigmoid(w @ self._columns)
        return (self._columns * p * (1 - p)) @ self._columns.T / len(self.y)

    @cached_property
    def minimum(self) -> Array | None:
        """By Newton's method. There is none if one boundary can split the two answers."""
        no, yes = self.x[self.y == 0], self.x[self.y == 1]
        if no.max() <= yes.min() or yes.max() <= no.min():
            return None
        w = np.zeros(2)
        for _ in range(100):
            step = np.linalg.lstsq(self.curvature(w), self.gradient(*w))[0]
            while self.cost(w - step) > self.cost(w) + 1e-12:
                step = step / 2
            w = w - step
        return w

    @cached_property
    def _columns(self) -> Array:
        return np.array([self.x, np.ones(len(self.x))])

    @cached_property
    def _signs(self) -> Array:
        """1 for no and -1 for yes: the side on which a score is wrong."""
        return 1 - 2 * self.y
