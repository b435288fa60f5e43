"""A matrix times a matrix, with the working for one entry."""

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from helpers.maths.inputs import as_floats
from helpers.plots.diagrams import short_number
from helpers.plots.matrices import GAP, blank_axes, draw_grid, write_centred
from helpers.plots.style import DATA, LINE, PATH


def matrix_times_matrix(
    left: ArrayLike, right: ArrayLike, names: tuple[str, str], entry: tuple[int, int]
) -> None:
    """Draw ``left @ right``, and shade the row and the column that make one entry of the result.

    Parameters
    ----------
    left, right : list or array
        Matrices of a few small numbers.
    names : two strings
        What to call them.
    entry : (row, column)
        The entry whose working is written beneath, counting from 0, or back from -1.
    """
    left, right = as_floats(left, "left"), as_floats(right, "right")
    if left.ndim != 2 or right.ndim != 2 or left.shape[1] != len(right):
        raise ValueError(
            "The left matrix needs one column for each row of the right one, "
            f"but their shapes are {left.shape} and {right.shape}."
        )
    result, (rows, inner), columns = left @ right, left.shape, right.shape[1]
    row, column = range(rows)[entry[0]], range(columns)[entry[1]]
    right_edge, result_edge = inner + GAP, inner + columns + 2 * GAP
    height = max(rows, inner)
    ax = blank_axes(result_edge + columns, height + 1)
    for matrix, edge, name, colour, corner, size in [
        (left, 0, names[0], DATA, (0, row), (inner, 1)),
        (right, right_edge, names[1], LINE, (column, 0), (1, inner)),
        (result, result_edge, " @ ".join(names), PATH, (column, row), (1, 1)),
    ]:
        place = (edge + corner[0], corner[1] - len(matrix) / 2)
        ax.add_patch(Rectangle(place, *size, fc=to_rgba(colour, 0.25)))
        draw_grid(ax, matrix, edge, name, colour, shaded_rows=0)
    write_centred(ax, right_edge - GAP / 2, 0, "@")
    write_centred(ax, result_edge - GAP / 2, 0, "=")
    working = f"{sum_of_products(left[row], right[:, column])} = {short_number(result[entry])}"
    write_centred(
        ax, (result_edge + columns) / 2, height / 2 + 0.55, f"the shaded entry:  {working}"
    )


def sum_of_products(first: ArrayLike, second: ArrayLike) -> str:
    """Such as "1 × 4 + 2 × −3"."""
    pairs = np.column_stack([first, second])
    return " + ".join(f"{short_number(a)} × {short_number(b)}" for a, b in pairs)
