"""Lesson 18's network as boxes and arrows, with the shape of every array."""

from dataclasses import replace

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

from helpers.plots.diagrams import Box, blank_axes, draw_arrow, draw_box
from helpers.plots.style import INK

# For each array: its formula, the arrays that it is made from, and what its rows and columns count.
ARRAYS = {
    "X": ("X", (), ("example", "feature")),
    "M": ("M", (), ("feature", "unit")),
    "line": ("line = X @ M", ("X", "M"), ("example", "unit")),
    "hidden": ("hidden = tanh(line)", ("line",), ("example", "unit")),
    "V": ("V", (), ("unit", "answer")),
    "scores": ("scores = hidden @ V", ("hidden", "V"), ("example", "answer")),
    "p": ("p = softmax(scores)", ("scores",), ("example", "answer")),
    "Y": ("Y", (), ("example", "answer")),
    "cost": ("cost = mean surprise", ("p", "Y"), ()),
}
CHAIN = ["X", "line", "hidden", "scores", "p", "cost"]  # from the top down
BESIDE = {"M": "line", "V": "scores", "Y": "cost"}
FONT_SIZE = 13
WIDTH = 392  # of the boxes together, in points


def layer_boxes(examples: int, features: int, units: int, answers: int) -> dict[str, Box]:
    """A box for each array, in a space that is WIDTH points wide and 270 high."""
    sizes = {"example": examples, "feature": features, "unit": units, "answer": answers}
    boxes = {}
    for name, (formula, _, counts) in ARRAYS.items():
        shape = str(tuple(sizes[count] for count in counts)) if counts else ""
        x, width = (57, 106) if name in BESIDE else (262, 252)
        y = 254 - 47.5 * CHAIN.index(BESIDE.get(name, name))
        boxes[name] = Box((x, y), (width, 23), formula, [shape], is_parameter=name in ("M", "V"))
    return boxes


def draw_layers(ax: Axes, boxes: dict[str, Box]) -> None:
    """A box is too low for two lines, so its formula is on the left and its shape on the right."""
    for name, (_, sources, _) in ARRAYS.items():
        box = boxes[name]
        (x, y), reach = box.centre, box.size[0] / 2 - 8
        draw_box(ax, replace(box, name="", lines=()))
        ax.text(x - reach, y, box.name, va="center", size=FONT_SIZE, weight="bold")
        ax.text(x + reach, y, box.lines[0], ha="right", va="center", size=FONT_SIZE)
        for source in sources:
            draw_arrow(ax, boxes[source], boxes[name])


def layer_shapes(examples: int, features: int, units: int, answers: int) -> None:
    """Draw the arrays of a network with one hidden layer, each with its shape, in a new figure.

    Parameters
    ----------
    examples, features, units, answers : int
        How many there are of each.
    """
    ax = blank_axes(plt.figure(figsize=(8.4, 4.2)))
    boxes = layer_boxes(examples, features, units, answers)
    draw_layers(ax, boxes)
    for name, (_, _, counts) in ARRAYS.items():
        meaning = f"({counts[0]}s, {counts[1]}s)" if counts else "one number"
        x, y = boxes[name].centre
        if name in BESIDE:
            ax.text(x + 6, y + 22, meaning, ha="center", va="center", color=INK, size=11)
        else:
            ax.text(WIDTH + 8, y, meaning, va="center", color=INK, size=FONT_SIZE)
