"""Boxes and arrows: the one way in which the course draws a calculation.

Places and sizes are in points, measured from the bottom left corner of the figure.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.maths.inputs import Array
from helpers.plots.style import FAINT, INK

PARAMETER_FILL = "#e3f0f8"
GAP = 4  # between a box and the end of an arrow
ARROWHEAD = 9
LINE_SPACING = 1.45  # times the size of the letters


@dataclass(frozen=True)
class Box:
    """A box with its name in bold at the top, and some lines of text beneath the name."""

    centre: tuple[float, float]
    size: tuple[float, float]
    name: str
    lines: Sequence[str] = ()
    is_parameter: bool = False


def chain_diagram(names: Sequence[str], values: Array, local_slopes: Array) -> None:
    """Draw a row of boxes, each leading to the next, in a new figure.

    Give it a title with ``plt.suptitle``.

    Parameters
    ----------
    names, values
        A name and a value for each box. The first box is shaded, as a parameter.
    local_slopes : array
        One for each arrow, so one fewer than there are boxes.
    """
    size, spacing = (96, 56), 150
    boxes = [
        Box((spacing * (i + 0.5), 45), size, name, [f"value {short_number(value)}"], i == 0)
        for i, (name, value) in enumerate(zip(names, values, strict=True))
    ]
    ax = blank_axes(plt.figure(figsize=(spacing * len(boxes) / 72, 1.6)))
    for box in boxes:
        draw_box(ax, box, 13)
    for (source, result), local_slope in zip(pairwise(boxes), local_slopes, strict=True):
        draw_arrow(ax, source, result, f"× {short_number(local_slope)}", 13)


def blank_axes(figure: Figure) -> Axes:
    """Axes that fill the figure, show nothing of their own, and are measured in points."""
    width, height = figure.get_size_inches() * 72
    figure.set_layout_engine("none")
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
    ax.set_axis_off()
    return ax


def draw_box(ax: Axes, box: Box, font_size: float = 12) -> None:
    """Draw a box, shaded if it is a parameter. A line that gives a slope is in bold."""
    fill = PARAMETER_FILL if box.is_parameter else "white"
    ax.fill(*outline(box).T, facecolor=fill, edgecolor=FAINT, lw=1.2)
    for row, text in enumerate([box.name, *box.lines]):
        weight = "bold" if row == 0 or text.startswith("slope") else "normal"
        x, y = row_centre(box, row, font_size)
        ax.text(x, y, text, ha="center", va="center", color=INK, size=font_size, weight=weight)


def draw_arrow(ax: Axes, source: Box, result: Box, label: str = "", font_size: float = 12) -> None:
    """Draw an arrow from one box to another, with a label such as its local slope."""
    ends = arrow_ends(source, result)
    ax.plot(*arrow_line(*ends).T, color=FAINT, lw=1.2)
    x, y = label_centre(ends, label, font_size)
    ax.text(x, y, label, ha="center", va="center", color=INK, size=font_size)


def outline(box: Box) -> Array:
    """The corners of a box, a row each, ending where they began."""
    corners = np.array([[-1, -1], [-1, 1], [1, 1], [1, -1], [-1, -1]])
    return box.centre + corners * box.size / 2


def row_centre(box: Box, row: int, font_size: float) -> Array:
    """The middle of a row of text, where the name is row 0. The rows are centred in the box."""
    return box.centre + np.array([0, (len(box.lines) / 2 - row) * LINE_SPACING * font_size])


def arrow_ends(source: Box, result: Box) -> Array:
    """The tail and the tip: on facing sides, or on the top and bottom of boxes in one column."""
    apart = np.subtract(result.centre, source.centre)
    along = 0 if apart[0] else 1

    def to_edge(box: Box) -> Array:
        reach = np.array(box.size) / 2
        offset = np.clip(0.35 * apart, -0.6 * reach, 0.6 * reach)
        offset[along] = np.sign(apart[along]) * (reach[along] + GAP)
        return offset

    return np.array([source.centre + to_edge(source), result.centre - to_edge(result)])


def arrow_line(tail: Array, tip: Array) -> Array:
    """The corners of one line that draws an arrow and its head."""
    back = ARROWHEAD * (tail - tip) / np.linalg.norm(tail - tip)
    side = 0.55 * np.array([-back[1], back[0]])
    return np.array([tail, tip, tip + back + side, tip, tip + back - side])


def label_centre(ends: Array, label: str, font_size: float) -> Array:
    """A place clear of an arrow: to the right of an upright one, and above any other."""
    across, up = abs(ends[1] - ends[0])
    half_width = 0.3 * font_size * len(label)
    if not across:
        return ends.mean(axis=0) + [half_width + font_size, 0]
    rise = min(half_width * up / across, up / 2)
    return ends.mean(axis=0) + [0, rise + font_size]


def short_number(value: float) -> str:
    """A number to two places at most, which fits in a box, with a clear minus sign."""
    return f"{round(value, 2) + 0:g}".replace("-", "−")
