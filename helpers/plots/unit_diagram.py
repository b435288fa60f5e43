"""Lesson 16's network of two units, as boxes and arrows."""

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.computation_graphs import Graph, Operation, moves
from helpers.plots.diagrams import Box, blank_axes, draw_arrow, draw_box, short_number

FIGURE_SIZE = (10, 4.5)  # inches
FONT_SIZE = 11.5
SMALL, LARGE = (88, 56), (104, 74)
PLACES = {
    "m₁": (50, 262),
    "b₁": (50, 198),
    "m₂": (50, 98),
    "b₂": (50, 34),
    "x": (196, 148),
    "line₁": (196, 245),
    "line₂": (196, 51),
    "hidden₁": (354, 245),
    "hidden₂": (354, 51),
    "v₁": (512, 262),
    "v₂": (512, 34),
    "prediction": (512, 148),
    "share": (666, 148),
}
PARAMETERS = ["m₁", "m₂", "b₁", "b₂", "v₁", "v₂"]  # in the order of the rows of w


def network_diagram(
    w: ArrayLike | None = None,
    x: ArrayLike = (0,),
    y: ArrayLike = (0,),
    *,
    point: int = 0,
    slopes: bool = False,
) -> None:
    """Draw a network of two tanh units as boxes and arrows, in a new figure.

    Give it a title with ``plt.suptitle``. With no arguments, the boxes hold only their formulas.

    Parameters
    ----------
    w : array, optional
        The rows m, b and v, with a column for each of the two units. With `w`, each box shows
        its value, and each arrow its local slope.
    x, y : arrays
        The points. The last box is one point's share of their mean squared error.
    point : int
        The position in `x` of the point that goes through the network.
    slopes : bool
        Whether each box also shows the slope that this point sends back to it.
    """
    numbers = np.zeros((3, 2)) if w is None else np.asarray(w, dtype=float)
    if numbers.shape != (3, 2):
        raise ValueError("The diagram has two units, so w must have 3 rows and 2 columns.")
    xs, ys = np.atleast_1d(x), np.atleast_1d(y)
    graph = _graph(ys[point], len(ys))
    inputs = dict(zip(PARAMETERS, numbers.ravel(), strict=True)) | {"x": xs[point]}
    *_, end = moves(graph, inputs)

    def box(name: str) -> Box:
        lines = [graph[name].formula] if name in graph else []
        if w is not None:
            lines.append(f"value {short_number(end.values[name])}")
        if w is not None and slopes and name != "x":
            lines.append(f"slope {short_number(end.slopes[name])}")
        size = LARGE if name in graph else SMALL
        return Box(PLACES[name], size, name, lines, name in PARAMETERS)

    ax = blank_axes(plt.figure(figsize=FIGURE_SIZE))
    boxes = {name: box(name) for name in PLACES}
    for one in boxes.values():
        draw_box(ax, one, FONT_SIZE)
    for (source, result), local_slope in end.local_slopes.items():
        is_labelled = w is not None and source != "x"  # x is data: nobody needs its slope
        label = f"× {short_number(local_slope)}" if is_labelled else ""
        draw_arrow(ax, boxes[source], boxes[result], label, FONT_SIZE)


def _graph(y: float, count: int) -> Graph:
    graph = {}
    for unit in "₁₂":
        m, b, line = f"m{unit}", f"b{unit}", f"line{unit}"
        graph[line] = Operation(f"{m} × x + {b}", [m, "x", b], lambda m, x, b: (m * x + b, x, m, 1))
        graph[f"hidden{unit}"] = Operation(
            f"tanh({line})", [line], lambda line: (np.tanh(line), 1 - np.tanh(line) ** 2)
        )
    graph["prediction"] = Operation(
        "weighted sum",
        ["v₁", "hidden₁", "v₂", "hidden₂"],
        lambda v1, h1, v2, h2: (v1 * h1 + v2 * h2, h1, v1, h2, v2),
    )
    graph["share"] = Operation(
        "residual² / n", ["prediction"], lambda p: ((y - p) ** 2 / count, -2 * (y - p) / count)
    )
    return graph
