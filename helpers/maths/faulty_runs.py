"""Descents with one thing wrong, on new data each time, to be diagnosed from their costs.

One curve is not always enough: on a round bowl, a wrong sign and a rate past the limit give
the very same costs. So each case has a second run, at a tenth of the rate.
"""

from dataclasses import dataclass

import numpy as np

from helpers.maths.bowl import Bowl
from helpers.maths.inputs import Array, as_points

FAULTS = ("rate too high", "rate too low", "wrong sign", "unscaled data", "batch noise")
STEPS, ROWS = 60, 40
SHARE_OF_LIMIT = {
    "rate too high": (1.015, 1.03),
    "rate too low": (0.001, 0.003),
    "wrong sign": (0.015, 0.03),
    "unscaled data": (0.3, 0.45),
    "batch noise": (0.15, 0.22),
}


@dataclass(frozen=True)
class Case:
    fault: str
    rate: float
    limit: float
    lowest: float  # the cost of the best line
    costs: Array  # at the start, and after each step
    costs_at_a_tenth: Array  # of the rate, with nothing else changed


def deal(fault: str, random: np.random.RandomState) -> Case:
    """A run with that fault. The same state of `random` gives the same case everywhere."""
    z = random.uniform(size=ROWS)
    z = (z - z.mean()) / z.std()
    y = random.uniform(3, 5) - random.uniform(2, 3) * z + random.normal(0, 0.8, ROWS)
    y *= 10 ** random.uniform(-0.5, 1.5)
    x = random.uniform(8, 30) * (z + random.uniform(3, 6)) if fault == "unscaled data" else z
    bowl = Bowl.of(as_points(x, y))
    rate = random.uniform(*SHARE_OF_LIMIT[fault]) * bowl.rate_limit
    sign = -1 if fault == "wrong sign" else 1
    # A batch's gradient needs only its means of x, y, x * x and x * y.
    products = np.array([x, y, x * x, x * y]).T
    if fault == "batch noise":
        batch_means = products[random.randint(ROWS, size=STEPS)].tolist()  # one row a batch
    else:
        batch_means = [products.mean(axis=0).tolist()] * STEPS

    def costs_at(rate: float) -> Array:
        m, b = 0.0, 0.0
        path = [(m, b)]
        for mean_x, mean_y, mean_xx, mean_xy in batch_means:
            dm = -2 * (mean_xy - m * mean_xx - b * mean_x)
            db = -2 * (mean_y - m * mean_x - b)
            m, b = m - sign * rate * dm, b - sign * rate * db
            path.append((m, b))
        return bowl.cost(np.array(path).T)

    lowest = float(bowl.cost(bowl.minimum))
    return Case(fault, rate, bowl.rate_limit, lowest, costs_at(rate), costs_at(rate / 10))
