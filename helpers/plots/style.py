"""One colour and one marker for each role, the same in every lesson."""

from typing import Any

from matplotlib.axes import Axes

DATA = "#0072b2"
LINE = "#d55e00"
PATH = "#7b3294"
MINIMUM = "#009e73"
INK = "#222222"
FAINT = "#8c8c8c"

LANDMARK = "landmark"  # an explorer keeps its notes and paths off whatever has this id
START_MARKER: dict[str, Any] = {
    "gid": LANDMARK,
    "marker": "s",
    "markersize": 8,
    "color": INK,
    "linestyle": "",
}
MINIMUM_MARKER: dict[str, Any] = {
    "gid": LANDMARK,
    "marker": "*",
    "markersize": 20,
    "color": MINIMUM,
    "markeredgecolor": "white",
    "linestyle": "",
}
NAME_SIZE, NAME_OFFSET = 11, 15  # of a landmark's name, and its distance from the symbol, in points
LONGEST_LABEL = 28


def name_of(values: Any, default: str) -> str:
    """The name of a Series or of a one-column DataFrame, fit to label an axis."""
    name = values.columns[0] if hasattr(values, "columns") else getattr(values, "name", None)
    text = "".join(c if c.isprintable() else " " for c in str(default if name is None else name))
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"


def label_axes(ax: Axes, x_label: str, y_label: str) -> None:
    """Label the axes with plain text: a $ in a column's name does not start a formula."""
    ax.set_xlabel(x_label, parse_math=False)
    ax.set_ylabel(y_label, parse_math=False)
