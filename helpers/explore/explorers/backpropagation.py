"""Backpropagation, one move at a time."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.explore.engine import controls, svg_labels
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.picture import HEIGHT, WIDTH, Panel, Picture
from helpers.maths.computation_graphs import Graph, Move, Operation, moves
from helpers.maths.inputs import Array
from helpers.plots import diagrams
from helpers.plots.diagrams import Box, short_number
from helpers.plots.style import DATA, PATH

GRAPHS = {
    "one point": {
        "product": Operation("3 × m", ["m"], lambda m: (3 * m, 3)),
        "prediction": Operation("product + b", ["product", "b"], lambda p, b: (p + b, 1, 1)),
        "residual": Operation("12 − prediction", ["prediction"], lambda p: (12 - p, -1)),
        "cost": Operation("residual²", ["residual"], lambda r: (r**2, 2 * r)),
    },
    "two points": {
        "miss A": Operation("7 − 2 × m", ["m"], lambda m: (7 - 2 * m, -2)),
        "miss B": Operation("5 − 3 × m", ["m"], lambda m: (5 - 3 * m, -3)),
        "square A": Operation("(miss A)²", ["miss A"], lambda r: (r**2, 2 * r)),
        "square B": Operation("(miss B)²", ["miss B"], lambda r: (r**2, 2 * r)),
        "cost": Operation("their sum", ["square A", "square B"], lambda a, b: (a + b, 1, 1)),
    },
}
TOP, MIDDLE, BOTTOM = 208, 135, 62
CENTRES = {
    "one point": {
        "m": (58, TOP),
        "b": (236, BOTTOM),
        "product": (236, TOP),
        "prediction": (414, MIDDLE),
        "residual": (592, MIDDLE),
        "cost": (770, MIDDLE),
    },
    "two points": {
        "m": (58, MIDDLE),
        "miss A": (295, TOP),
        "miss B": (295, BOTTOM),
        "square A": (533, TOP),
        "square B": (533, BOTTOM),
        "cost": (770, MIDDLE),
    },
}
# In a narrow window, what lies to the right of this goes on a second row. It is beside a box.
WRAP_AT = {"one point": 472, "two points": 353}
BOX_SIZE, FONT_SIZE = (111, 100), 13.5
VALUE_ROW, SLOPE_ROW = 2, 3
START = {"m": 2.0, "b": 1.0}
NOTCHES = np.arange(51) / 10  # few enough digits for every sum on show to be exact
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
    operations = GRAPHS[graph]
    boxes = {name: _box(name, centre, operations) for name, centre in CENTRES[graph].items()}
    picture = Picture(lambda figure: _backdrop(figure, operations, boxes, WRAP_AT[graph]))
    start = {name: value for name, value in START.items() if name in boxes}
    last = len(list(moves(operations, start))) - 1

    def draw(move: int, **parameters: float) -> Frame:
        every_move = list(moves(operations, parameters))
        now = every_move[move]
        words = [_sentence(operations, every_move[max(move - 1, 0)], now)]
        if move == last:
            found = ", ".join(f"d{name} = {short_number(now.slopes[name])}" for name in parameters)
            words.append(f"Every arrow has been followed back: {found}.")
        return Frame(picture, _marks(picture.panels["graph"], boxes, now), words)

    def go(by: int) -> None:
        move.value = min(max(move.value + by, 0), last)

    move = controls.Slider("move", 0, range(last + 1), whole=True)
    buttons = controls.preset_buttons({"◀ Back": {"by": -1}, "Next ▶": {"by": 1}}, go)
    sliders = {name: controls.Slider(name, value, NOTCHES) for name, value in start.items()}
    rows = [*sliders.values(), controls.row(move, buttons)]
    return Explorer(draw, {"move": move, **sliders}, ALT, rows=rows)


def _box(name: str, centre: tuple[float, float], operations: Graph) -> Box:
    """Two rows are left empty, for the marks to fill with a value and a slope."""
    formula = operations[name].formula if name in operations else "a parameter"
    return Box(centre, BOX_SIZE, name, [formula, "", ""], name not in operations)


def _sentence(operations: Graph, before: Move, now: Move) -> str:
    if not now.box:
        return "So far, only the parameters have values."
    if not now.slopes:
        formula, value = operations[now.box].formula, short_number(now.values[now.box])
        return (
            f"Forward: {now.box} = {formula} = {value}. Each arrow into it notes its local slope."
        )
    if not now.arrows:
        return (
            "Turn round. A nudge to the cost moves the cost by that same nudge, so its slope is 1."
        )
    ((source, result),) = now.arrows
    slope, local_slope = now.slopes[result], now.local_slopes[source, result]
    words = (
        f"Backward, from {result} to {source}: slope {short_number(slope)} "
        f"× local slope {short_number(local_slope)} = {short_number(slope * local_slope)}."
    )
    if source in before.slopes:
        earlier, total = short_number(before.slopes[source]), short_number(now.slopes[source])
        words += f" Added to the {earlier} already there, that is {total}."
    return words


def _backdrop(
    figure: Figure, operations: Graph, boxes: Mapping[str, Box], wrap_at: float
) -> dict[str, Axes]:
    ax = diagrams.blank_axes(figure)
    for box in boxes.values():
        diagrams.draw_box(ax, box, FONT_SIZE)
    for name, operation in operations.items():
        for source in operation.sources:
            diagrams.draw_arrow(ax, boxes[source], boxes[name])

    # A picture wraps between its axes. So these axes shrink to the left part, their drawing
    # spills over the rest, and some empty axes stand for the right part.
    for artist in ax.get_children():
        artist.set(clip_on=False, in_layout=False)
    ax.set(position=(0, 0, wrap_at / WIDTH, 1), xlim=(0, wrap_at), ylim=(0, HEIGHT))
    right = (wrap_at + 1) / WIDTH
    figure.add_axes((right, 0, 1 - right, 1)).set_axis_off()
    return {"graph": ax}


def _marks(panel: Panel, boxes: Mapping[str, Box], now: Move) -> str:
    def write(text: str, place: Array, weight: str = "normal") -> str:
        x, y = panel.place(*place)[0]
        return svg_labels.words(text, x, y, FONT_SIZE, weight)

    def trace(corners: Array, colour: str, width: float) -> str:
        return panel.line(corners[:, 0], corners[:, 1], colour, width)

    colour = PATH if now.slopes else DATA
    marks = []
    for source, result in now.arrows:
        ends = diagrams.arrow_ends(boxes[source], boxes[result])
        tail, tip = ends[::-1] if now.slopes else ends
        marks.append(trace(ends, "white", 14))  # hides the backdrop's arrow
        marks.append(trace(diagrams.arrow_line(tail, tip), colour, 3.5))
    if now.box:
        marks.append(trace(diagrams.outline(boxes[now.box]), colour, 3.5))
    for name, box in boxes.items():
        value = short_number(now.values[name]) if name in now.values else "?"
        marks.append(write(f"value {value}", diagrams.row_centre(box, VALUE_ROW, FONT_SIZE)))
        if name in now.slopes:
            place = diagrams.row_centre(box, SLOPE_ROW, FONT_SIZE)
            marks.append(write(f"slope {short_number(now.slopes[name])}", place, "bold"))
    for (source, result), local_slope in now.local_slopes.items():
        label = f"× {short_number(local_slope)}"
        ends = diagrams.arrow_ends(boxes[source], boxes[result])
        marks.append(write(label, diagrams.label_centre(ends, label, FONT_SIZE)))
    return "".join(marks)
