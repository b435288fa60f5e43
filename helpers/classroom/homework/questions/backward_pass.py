"""Homework 3: a backward pass by hand, through lesson 16's network of two units."""

from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from helpers.classroom.homework.catalogue import define_question
from helpers.maths.inputs import Array

PARTS = ("dv", "db", "dm")
TOLERANCE = 0.02


@dataclass(frozen=True)
class Network:
    """Two points and two units. `hidden` has a row for each point, rounded as it is shown."""

    x: Array
    y: Array
    m: Array
    b: Array
    v: Array
    hidden: Array

    @property
    def d_prediction(self) -> Array:
        return -2 * (self.y - self.hidden @ self.v) / len(self.y)

    @property
    def bend(self) -> Array:
        """The local slope of unit 1's tanh, at each point."""
        return 1 - self.hidden[:, 0] ** 2

    def slopes(self, d_prediction: Array, to_line: Array | float) -> dict[str, float]:
        """Unit 1's. `to_line` multiplies the local slopes from its line to the prediction."""
        d_line = d_prediction * to_line
        return {"dv": d_prediction @ self.hidden[:, 0], "db": d_line.sum(), "dm": d_line @ self.x}


def solve(network: Network, times: Array | float = 1) -> dict[str, float]:
    """`times` multiplies each point's d_prediction, as several mistakes do."""
    return network.slopes(times * network.d_prediction, network.v[0] * network.bend)


MISTAKES = {
    "Every sign is wrong: d_prediction is minus 2 × residual / n.": lambda net: solve(net, -1),
    "Did not divide by the number of points.": lambda net: solve(net, 2),
    "Left out the 2 that comes from the square.": lambda net: solve(net, 0.5),
    "Followed the path from point A only.": lambda net: solve(net, np.array([1, 0])),
    "Followed the path from point B only.": lambda net: solve(net, np.array([0, 1])),
    "Left out the local slope of tanh.": lambda net: net.slopes(net.d_prediction, net.v[0]),
    "Did not multiply by v on the way to hidden.": lambda net: net.slopes(
        net.d_prediction, net.bend
    ),
}


def deal(random: RandomState) -> Network:
    """Draw until rounding cannot cost the mark, and no step can be skipped unnoticed."""
    while True:
        x = random.permutation([-2.0, 2.0, 3.0, -3.0])[:2]
        m, b = (random.randint(1, most, 2) * random.choice([-1, 1], 2) / 10 for most in (4, 7))
        v = random.choice([-2.5, -2, -1.5, 1.5, 2, 2.5], 2, replace=False)
        exact = np.tanh(x[:, None] * m + b)
        y = np.round(exact @ v + random.uniform(0.6, 2, 2) * random.choice([-1, 1], 2), 1) + 0.0
        network = Network(x, y, m, b, v, exact.round(3))
        shown, unrounded = (
            np.array(list(solve(one).values())) for one in (network, Network(x, y, m, b, v, exact))
        )
        is_bent = np.all(network.bend < 0.93)
        if (
            is_bent
            and np.all(np.abs(shown) > 0.5)
            and np.all(np.abs(unrounded / shown - 1) < 0.005)
        ):
            without_bend = network.slopes(network.d_prediction, v[0])["db"]
            if abs(without_bend / solve(network)["db"] - 1) > 3 * TOLERANCE:
                return network


def text(network: Network) -> str:
    def rows(names: tuple[str, str], *columns: Array) -> str:
        return "\n".join(
            f"| **{name}** | {' | '.join(map(number, values))} |"
            for name, *values in zip(names, *columns, strict=True)
        )

    units = rows(("Unit 1", "Unit 2"), network.m, network.b, network.v)
    points = rows(("Point A", "Point B"), network.x, network.y, *network.hidden.T)
    return (
        f"| | m | b | v |\n|:--|--:|--:|--:|\n{units}\n\n"
        f"| | x | y | hidden₁ | hidden₂ |\n|:--|--:|--:|--:|--:|\n{points}"
    )


def number(value: float) -> str:
    return f"{round(value, 3) + 0.0:g}".replace("-", "−")


def sum_of_products(first: Array, second: Array) -> str:
    products = " + ".join(f"{number(a)} × {number(b)}" for a, b in zip(first, second, strict=True))
    return f"{products} = {number(float(first @ second))}"


def method(network: Network) -> str:
    d_prediction, v = network.d_prediction, network.v
    d_line = d_prediction * v[0] * network.bend
    lines = []
    for i, point in enumerate("AB"):
        residual, size = network.y[i] - network.hidden[i] @ v, number(abs(network.hidden[i, 0]))
        lines.append(
            f"Point {point}. The prediction is {sum_of_products(v, network.hidden[i])}, so the "
            f"residual is {number(residual)}, and d_prediction = −2 × residual / 2 = "
            f"{number(d_prediction[i])}. Multiply by unit 1's v to get d_hidden = "
            f"{number(d_prediction[i] * v[0])}. The local slope of tanh is 1 − {size}² = "
            f"{number(network.bend[i])}. Multiply by that to get d_line = {number(d_line[i])}."
        )
    return "\n".join(
        [
            *lines,
            "Both points use the same parameters, so their two paths add. (The numbers here are "
            "rounded, so a last digit may differ from yours.)",
            "dv adds up d_prediction × hidden: "
            f"{sum_of_products(d_prediction, network.hidden[:, 0])}",
            f"db adds up d_line: {' + '.join(map(number, d_line))} = {number(d_line.sum())}",
            f"dm adds up d_line × x: {sum_of_products(d_line, network.x)}",
        ]
    )


define_question(
    3,
    "backward_pass",
    text,
    title="Go backward by hand",
    deal=deal,
    parts=PARTS,
    solve=solve,
    tolerance=TOLERANCE,
    mistakes=MISTAKES,
    method=method,
    taught_in="16 · A neural network: Both passes by hand",
)
