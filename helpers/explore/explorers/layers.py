"""A tiny network with a hidden layer, forward and then backward, one array at a time.

The backward moves show which numbers meet, and leave the code for the student to find.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.explore.engine import controls, svg_labels
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.picture import HEIGHT, WIDTH, Panel, Picture
from helpers.maths.inputs import Array
from helpers.plots import diagrams
from helpers.plots.diagrams import Box, short_number
from helpers.plots.layer_diagram import ARRAYS, draw_layers, layer_boxes
from helpers.plots.layer_diagram import WIDTH as MAP_WIDTH
from helpers.plots.matrix_product import sum_of_products
from helpers.plots.style import DATA, FAINT, PATH

NUMBERS_LEFT = 420  # where the right panel begins
NUMBERS_WIDTH = WIDTH - NUMBERS_LEFT
CELL = np.array([58, 28])
MOST_ENTRIES = 8
ALT = (
    "On the left, the arrays of a network as boxes with their shapes, from X down to the cost. "
    "On the right, the numbers of one array, and of the arrays that it is worked out from."
)


@dataclass(frozen=True)
class Move:
    """How one array is worked out. Both functions are about the entry at one row and column."""

    result: str
    box: str  # the box that the move arrives at
    comes_from: str  # on the way back, the box that it leaves. On the way forward, ""
    uses: Callable[[int, int], dict[str, Any]]  # for each array that it reads, an index
    working: Callable[..., str]  # given the numbers that those indexes pick
    words: str


MOVES = [
    Move(
        "line", "line", "",
        lambda row, column: {"X": np.s_[row, :], "M": np.s_[:, column]},
        sum_of_products,
        "An example's features meet a unit's weights.",
    ),
    Move(
        "hidden", "hidden", "",
        lambda row, column: {"line": np.s_[row, column]},
        lambda line: f"tanh({short_number(line)})",
        "Each number is bent on its own.",
    ),
    Move(
        "scores", "scores", "",
        lambda row, column: {"hidden": np.s_[row, :], "V": np.s_[:, column]},
        sum_of_products,
        "The units' outputs for an example meet an answer's weights.",
    ),
    Move(
        "p", "p", "",
        lambda row, column: {"scores": np.s_[row, :]},
        lambda scores: "its share of " + " + ".join(f"exp({short_number(s)})" for s in scores),
        "The softmax turns each row of scores into probabilities.",
    ),
    Move(
        "cost", "cost", "",
        lambda row, column: {"p": VALUES["Y"] == 1, "Y": VALUES["Y"] == 1},
        lambda p, _: "the mean of " + " and ".join(f"−log({short_number(one)})" for one in p),
        "Y marks each example's right answer.",
    ),
    Move(
        "d_scores", "scores", "cost",
        lambda row, column: {"p": np.s_[row, column], "Y": np.s_[row, column]},
        lambda p, y: f"({short_number(p)} − {short_number(y)}) ÷ 2",
        "One move goes back through the surprise and the softmax. There are 2 examples.",
    ),
    Move(
        "dV", "V", "scores",
        lambda row, column: {"hidden": np.s_[:, row], "d_scores": np.s_[:, column]},
        sum_of_products,
        "A weight is used by every example, so it has a path through each.",
    ),
    Move(
        "d_hidden", "hidden", "scores",
        lambda row, column: {"d_scores": np.s_[row, :], "V": np.s_[column, :]},
        sum_of_products,
        "A unit's output is used by every score of its example, so it has a path through each.",
    ),
    Move(
        "d_line", "line", "hidden",
        lambda row, column: {"d_hidden": np.s_[row, column], "hidden": np.s_[row, column]},
        lambda slope, output: f"{short_number(slope)} × (1 − {short_number(abs(output))}²)",
        "There is one path, through the bend.",
    ),
    Move(
        "dM", "M", "line",
        lambda row, column: {"X": np.s_[:, row], "d_line": np.s_[:, column]},
        sum_of_products,
        "Again a weight has a path through each example. That completes the gradient.",
    ),
]  # fmt: skip


def _both_passes() -> dict[str, Array]:
    """Lesson 18's tiny network, on the examples "an" then "n", and "nn" then "a"."""
    X, Y = np.array([[1.0, 0, 0, 1], [0, 1, 0, 1]]), np.array([[0.0, 0, 1], [0, 1, 0]])
    M = np.array([[0.5, -0.3], [-0.4, 1.2], [0.3, 0.1], [0.1, 0.7]])
    V = np.array([[1.0, 2, -1], [-1, 1, 2]])
    line = X @ M
    hidden = np.tanh(line)
    scores = hidden @ V
    p = np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)
    cost = -np.log(p[Y == 1]).mean().reshape(1, 1)
    d_scores = (p - Y) / len(Y)
    d_hidden = d_scores @ V.T
    d_line = d_hidden * (1 - hidden**2)
    given = {"X": X, "Y": Y, "M": M, "V": V}
    forward = {"line": line, "hidden": hidden, "scores": scores, "p": p, "cost": cost}
    backward = {"d_scores": d_scores, "d_hidden": d_hidden, "d_line": d_line}
    return given | forward | backward | {"dV": hidden.T @ d_scores, "dM": X.T @ d_line}


VALUES: dict[str, Array] = _both_passes()


def layers(start: str = "forward") -> Explorer:
    """Step through a tiny network: forward for its values, and then backward for its slopes.

    Parameters
    ----------
    start : "forward" or "backward"
        The pass at whose first move the explorer opens.
    """
    if not isinstance(start, str) or start not in ("forward", "backward"):
        raise ValueError(f'start must be "forward" or "backward", not {start!r}.')
    boxes = layer_boxes(examples=2, features=4, units=2, answers=3)
    picture = Picture(lambda figure: _backdrop(figure, boxes))

    def draw(move: int, entry: int) -> Frame:
        now = MOVES[move - 1]
        result = VALUES[now.result]
        row, column = divmod((entry - 1) % result.size, result.shape[1])
        used = now.uses(row, column)
        working = now.working(*(VALUES[name][index] for name, index in used.items()))
        place = f"{now.result}[{row}, {column}]" if result.size > 1 else now.result
        words = [
            f"{'Backward' if now.comes_from else 'Forward'} to {now.box}. {now.words}",
            f"{place} is {working}, or about {short_number(result[row, column])}.",
        ]
        marks = _map_marks(picture.panels["map"], boxes, now)
        marks += _number_marks(picture.panels["numbers"], now, used, (row, column))
        return Frame(picture, marks, words)

    def go(by: int) -> None:
        move.value = min(max(move.value + by, 1), len(MOVES))

    is_backward = [bool(each.comes_from) for each in MOVES]
    first = is_backward.index(start == "backward") + 1
    move = controls.Slider("move", first, range(1, len(MOVES) + 1), whole=True)
    entry = controls.Slider("entry", 1, range(1, MOST_ENTRIES + 1), whole=True)
    buttons = controls.preset_buttons({"◀ Back": {"by": -1}, "Next ▶": {"by": 1}}, go)
    rows = [controls.row(move, buttons), entry]
    return Explorer(draw, {"move": move, "entry": entry}, ALT, rows=rows)


def _backdrop(figure: Figure, boxes: dict[str, Box]) -> dict[str, Axes]:
    """Two panels, both measured in points, which a narrow window shows one above the other."""
    figure.set_layout_engine("none")
    axes = {}
    for name, left, width in [("map", 0, MAP_WIDTH), ("numbers", NUMBERS_LEFT, NUMBERS_WIDTH)]:
        place = (left / WIDTH, 0, width / WIDTH, 1)
        axes[name] = figure.add_axes(place, xlim=(0, width), ylim=(0, HEIGHT))
        axes[name].set_axis_off()
    draw_layers(axes["map"], boxes)
    return axes


def _trace(panel: Panel, corners: Array, colour: str, width: float) -> str:
    return panel.line(corners[:, 0], corners[:, 1], colour, width)


def _colour(move: Move) -> str:
    return PATH if move.comes_from else DATA


def _map_marks(panel: Panel, boxes: dict[str, Box], move: Move) -> str:
    """The box that the move arrives at, and the arrows that it follows."""
    if not move.comes_from:
        arrows = [(source, move.box) for source in ARRAYS[move.box][1]]
    elif move.comes_from == "cost":
        arrows = [("cost", "p"), ("p", "scores")]
    else:
        arrows = [(move.comes_from, move.box)]
    marks = []
    for tail, tip in arrows:
        ends = diagrams.arrow_ends(boxes[tail], boxes[tip])
        marks.append(_trace(panel, ends, "white", 14))  # hides the grey arrow
        marks.append(_trace(panel, diagrams.arrow_line(*ends), _colour(move), 3))
    return "".join(marks) + _trace(panel, diagrams.outline(boxes[move.box]), _colour(move), 3.5)


def _number_marks(panel: Panel, move: Move, used: dict[str, Any], entry: tuple[int, int]) -> str:
    """The arrays that are read, side by side, and beneath them the array that is made."""
    widths = [CELL[0] * VALUES[name].shape[1] for name in used]
    gap = (NUMBERS_WIDTH - sum(widths)) / (len(widths) + 1)
    marks, left, top = [], gap, HEIGHT - 28
    for (name, index), width in zip(used.items(), widths, strict=True):
        marks.append(_matrix(panel, name, index, (left, top), _colour(move)))
        left += width + gap
    top -= CELL[1] * max(len(VALUES[name]) for name in used) + 58
    left = (NUMBERS_WIDTH - CELL[0] * VALUES[move.result].shape[1]) / 2
    arrow = diagrams.arrow_line(*np.array([[NUMBERS_WIDTH / 2, top + up] for up in (50, 28)]))
    marks.append(_trace(panel, arrow, _colour(move), 3))
    return "".join(marks) + _matrix(panel, move.result, entry, (left, top), _colour(move))


def _matrix(panel: Panel, name: str, index: Any, corner: tuple[float, float], colour: str) -> str:
    """An array under its name, from its top left corner, with the entries at `index` marked."""

    def write(text: str, place: Array, weight: str) -> str:
        x, y = panel.place(*place)[0]
        return svg_labels.words(text, x, y, 15, weight)

    matrix = VALUES[name]
    marked = np.zeros(matrix.shape, dtype=bool)
    marked[index] = True
    plain = [write(name, corner + np.array([CELL[0] * matrix.shape[1] / 2, 14]), "bold")]
    on_top = []
    for (row, column), value in np.ndenumerate(matrix):
        centre = corner + CELL * [column + 0.5, -row - 0.5]
        edge = diagrams.outline(Box(tuple(centre), tuple(CELL), ""))
        if marked[row, column]:
            on_top += [write(short_number(value), centre, "bold"), _trace(panel, edge, colour, 3)]
        else:
            plain += [write(short_number(value), centre, "normal"), _trace(panel, edge, FAINT, 1)]
    return "".join(plain + on_top)
