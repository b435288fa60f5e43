"""Small arrays drawn as grids of numbers, to show what `@` and broadcasting do."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from helpers.maths.inputs import Array, as_floats
from helpers.plots.style import DATA, FAINT, INK, LINE

GAP = 1.0  # between two grids, in cells
CHARACTERS_IN_A_CELL = 4.6


def matrix_times_vector(matrix: ArrayLike, vector: ArrayLike, names: tuple[str, str]) -> None:
    """Draw ``matrix @ vector``, with the working for each row and the first row shaded.

    Parameters
    ----------
    matrix, vector : list or array
        A few small numbers. The vector has one for each column of the matrix.
    names : two strings
        What to call the matrix and the vector.
    """
    table, column = _table_and_row(matrix, vector)
    rows, columns = table.shape
    workings = [
        " + ".join(f"{_written(a)}×{_written(b)}" for a, b in zip(row, column, strict=True))
        for row in table
    ]
    vector_left = columns + GAP
    working_left = vector_left + 1 + GAP
    result_left = working_left + max(map(len, workings)) / CHARACTERS_IN_A_CELL + GAP
    ax = blank_axes(result_left + 1.5, max(rows, columns))
    draw_grid(ax, table, 0, names[0], DATA, shaded_rows=1)
    draw_grid(ax, column[:, np.newaxis], vector_left, names[1], LINE, shaded_rows=columns)
    draw_grid(
        ax, (table @ column)[:, np.newaxis], result_left, " @ ".join(names), DATA, shaded_rows=1
    )
    for sign, left in [("@", vector_left), ("=", working_left), ("=", result_left)]:
        write_centred(ax, left - GAP / 2, 0, sign)
    for row, working in enumerate(workings):
        write_centred(ax, (working_left + result_left - GAP) / 2, row + 0.5 - rows / 2, working)


def matrix_minus_row(matrix: ArrayLike, row: ArrayLike, names: tuple[str, str]) -> None:
    """Draw ``matrix - row``, with the copies of the row that broadcasting stands for in grey.

    Parameters
    ----------
    matrix, row : list or array
        A few small numbers. The row has one for each column of the matrix.
    names : two strings
        What to call the matrix and the row.
    """
    table, taken = _table_and_row(matrix, row)
    rows, columns = table.shape
    stride = columns + 2 * GAP
    ax = blank_axes(2 * stride + columns, rows)
    draw_grid(ax, table, 0, names[0], DATA, shaded_rows=0)
    draw_grid(ax, np.tile(taken, (rows, 1)), stride, names[1], LINE, shaded_rows=1, copies=True)
    draw_grid(ax, table - taken, 2 * stride, " - ".join(names), DATA, shaded_rows=0)
    write_centred(ax, stride - GAP, 0, "−")
    write_centred(ax, 2 * stride - GAP, 0, "=")


def _table_and_row(matrix: ArrayLike, vector: ArrayLike) -> tuple[Array, Array]:
    table, row = as_floats(matrix, "matrix"), as_floats(vector, "vector")
    if table.ndim != 2 or row.shape != table.shape[1:]:
        raise ValueError(
            "The vector needs one number for each column of the matrix, "
            f"but their shapes are {row.shape} and {table.shape}."
        )
    return table, row


def blank_axes(width: float, height: float) -> Axes:
    """Axes in which a cell is 1 by 1, rows count downward, and every grid is centred on 0."""
    ax = plt.gca()
    ax.set(xlim=(-0.5, width + 0.5), ylim=(height / 2 + 0.2, -height / 2 - 1), aspect="equal")
    ax.set_axis_off()
    return ax


def draw_grid(
    ax: Axes,
    values: Array,
    left: float,
    name: str,
    colour: str,
    *,
    shaded_rows: int,
    copies: bool = False,
) -> None:
    """With `copies`, the rows that are not shaded are drawn in grey, with dashed edges."""
    top = -len(values) / 2
    write_centred(ax, left + values.shape[1] / 2, top - 0.45, name)
    for (row, column), value in np.ndenumerate(values):
        is_shaded = row < shaded_rows
        ink, edge = (FAINT, "--") if copies and not is_shaded else (INK, "-")
        fill = to_rgba(colour, 0.25) if is_shaded else "none"
        ax.add_patch(Rectangle((left + column, top + row), 1, 1, fc=fill, ec=ink, ls=edge))
        write_centred(ax, left + column + 0.5, top + row + 0.5, _written(value), ink)


def write_centred(ax: Axes, x: float, y: float, text: str, colour: str = INK) -> None:
    ax.text(x, y, text, color=colour, ha="center", va="center", parse_math=False)


def _written(value: float) -> str:
    return f"{value:g}".replace("-", "−")
