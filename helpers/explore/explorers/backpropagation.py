"""Backpropagation, one move at a time."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.explore.engine import controls, svg_labels
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.picture import Panel, Picture
from helpers.explore.parts.graphs import GRAPHS, Arrow, Box, Move, moves, shown
from helpers.maths.inputs import Array
from helpers.plots.style import DATA, FAINT, INK, PATH

START = {"m": 2.0, "b": 1.0}
NOTCHES = np.arange(51) / 10  # few enough digits for every sum on show to be exact
WINDOW = (828, 270)
HALF_BOX = np.array([53, 50])
ALT = (
    "Boxes joined by arrows lead from the parameters to the cost. Values fill the boxes from "
    "left to right, and then slopes fill them from right to left."
)


def backpropagation(graph: str = "one point") -> Explorer:
    """Go forward through a small cost for its values, and then backward for its slopes.

    Parameters
    ----------
    graph : "one point" or "two points"
        With two points, there are two paths from m to the cost.
    """
    if not isinstance(graph, str) or graph not in GRAPHS:
        raise ValueError(f'graph must be "one point" or "two points", not {graph!r}.')
    boxes = GRAPHS[graph]
    picture = Picture(lambda figure: _backdrop(figure, boxes))
    start = {name: value for name, value in START.items() if name in boxes}
    last = len(list(moves(boxes, start))) - 1

    def draw(move: int, **parameters: float) -> Frame:
        now = list(moves(boxes, parameters))[move]
        words = [now.words]
        if move == last:
            found = ", ".join(f"d{name} = {shown(now.slopes[name])}" for name in parameters)
            words.append(f"Every arrow has been followed back: {found}.")
        return Frame(picture, _marks(picture.panels["graph"], boxes, now), words)

    def go(by: int) -> None:
        move.value = min(max(move.value + by, 0), last)

    move = controls.Slider("move", 0, range(last + 1), whole=True)
    buttons = controls.preset_buttons({"◀ Back": {"by": -1}, "Next ▶": {"by": 1}}, go)
    sliders = {name: controls.Slider(name, value, NOTCHES) for name, value in start.items()}
    rows = [*sliders.values(), controls.row(move, buttons)]
    return Explorer(draw, {"move": move, **sliders}, ALT, rows=rows)


def _backdrop(figure: Figure, boxes: Mapping[str, Box]) -> dict[str, Axes]:
    figure.set_layout_engine("none")
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, WINDOW[0]), ylim=(0, WINDOW[1]))
    ax.set_axis_off()
    for name, box in boxes.items():
        x, y = _centre(box)
        ax.plot(*_outline(box).T, color=FAINT, lw=1.2)
        ax.text(x, y + 31, name, ha="center", color=INK, size=14, weight="bold")
        ax.text(x, y + 13, box.formula, ha="center", color=INK, size=12)
        for source in box.sources:
            ax.plot(*_arrow(*_ends(boxes, (source, name))).T, color=FAINT, lw=1.2)
    return {"graph": ax}


def _marks(panel: Panel, boxes: Mapping[str, Box], now: Move) -> str:
    def write(text: str, place: Array, size: float, weight: str = "normal") -> str:
        x, y = panel.place(*place)[0]
        return svg_labels.words(text, x, y, size, weight)

    def trace(corners: Array, colour: str, width: float) -> str:
        return panel.line(corners[:, 0], corners[:, 1], colour, width)

    colour = PATH if now.slopes else DATA
    marks = [trace(_outline(boxes[now.box]), colour, 3.5)] if now.box else []
    for arrow in now.arrows:
        tail, tip = _ends(boxes, arrow)[:: -1 if now.slopes else 1]
        marks.append(trace(_ends(boxes, arrow), "white", 16))
        marks.append(trace(_arrow(tail, tip), colour, 3.5))
    for name, box in boxes.items():
        value = shown(now.values[name]) if name in now.values else "?"
        marks.append(write(f"value {value}", _centre(box) - [0, 10], 14))
        if name in now.slopes:
            marks.append(
                write(f"slope {shown(now.slopes[name])}", _centre(box) - [0, 34], 14, "bold")
            )
    for arrow, local_slope in now.local_slopes.items():
        middle = _ends(boxes, arrow).mean(axis=0)
        marks.append(write(f"× {shown(local_slope)}", middle + [0, 18], 14))
    return "".join(marks)


def _centre(box: Box) -> Array:
    return np.array([58, 62]) + np.array([178, 146]) * box.place


def _outline(box: Box) -> Array:
    return _centre(box) + HALF_BOX * np.array([[-1, -1], [-1, 1], [1, 1], [1, -1], [-1, -1]])


def _ends(boxes: Mapping[str, Box], arrow: Arrow) -> Array:
    """From the right side of the source to the left side of the result."""
    source, result = (_centre(boxes[name]) for name in arrow)
    inward = np.array([HALF_BOX[0] + 5, 0.35 * (result[1] - source[1])])
    return np.array([source + inward, result - inward])


def _arrow(tail: Array, tip: Array) -> Array:
    back = 10 * (tail - tip) / np.linalg.norm(tail - tip)
    side = 0.55 * np.array([-back[1], back[0]])
    return np.array([tail, tip, tip + back + side, tip, tip + back - side])
