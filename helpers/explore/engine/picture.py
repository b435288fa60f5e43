"""A picture in two layers. Matplotlib draws the backdrop once, and small SVG marks move on it.

A new Matplotlib figure takes a good part of a second. A few marks take a millisecond.
"""

import copy
import io
import warnings
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike

from helpers.explore.engine import svg_labels
from helpers.explore.engine.private_style import course_style
from helpers.maths.inputs import Array
from helpers.plots.contours import is_inside
from helpers.plots.output import data_address

WIDTH, HEIGHT = 828, 270  # in points, the unit of both layers
FAR = 20_000  # how far outside the picture a mark may reach
NOTE_SIZE = 13
MISSING_LETTERS = "Glyph|Matplotlib currently does not support"
PEN = 'font-family="DejaVu Sans,Verdana,sans-serif" stroke-linejoin="round"'


class Panel:
    """One set of axes. Its methods take data coordinates and return SVG."""

    def __init__(self, ax: Axes) -> None:
        self._to_figure: Any = ax.transData.frozen()
        self.left, bottom, self.width, self.height = ax.bbox.bounds
        self.top = HEIGHT - bottom - self.height
        self.window = np.array([ax.get_xlim(), ax.get_ylim()])
        self.x_limits, self.y_limits = self.window
        # Lay `landmarks`, the symbols of the start and the minimum, over a path that may bury them.
        self.landmarks, self._names, self._taken = svg_labels.read(ax, HEIGHT)

    def place(self, x: ArrayLike, y: ArrayLike) -> Array:
        """Where points fall in the picture, a row each. Those that overflow are left out."""
        places = self._to_figure.transform(np.column_stack([x, y])) * [1, -1] + [0, HEIGHT]
        if np.abs(places).max(initial=0) <= FAR:
            return places
        places = places[np.isfinite(places).all(axis=1)]
        # Pulling a far point straight in keeps the direction of a line that leads to it.
        return places / np.maximum(1, np.abs(places).max(axis=1, keepdims=True) / FAR)

    def places_along(self, axis: int, values: ArrayLike) -> Array:
        """How far across the picture (axis 0) or down it (axis 1) each value of that axis falls."""
        points = np.tile(self.window[:, 0], (np.size(values), 1))
        points[:, axis] = values
        return self.place(*points.T)[:, axis]

    def with_start(self, start: Array) -> "Panel":
        """This panel with one more landmark: a start that can move, unlike the backdrop's."""
        if not is_inside(start, self.window):
            return self
        bounds = Bbox.from_bounds(self.left, self.top, self.width, self.height)
        x, y = self.place(*start)[0]
        symbol, name, boxes = svg_labels.start_at(x, y, bounds, self._taken)
        panel = copy.copy(self)
        panel.landmarks, panel._names = self.landmarks + symbol, self._names + name
        panel._taken = [*self._taken, *boxes]
        return panel

    def line(
        self, x: ArrayLike, y: ArrayLike, colour: str, width: float = 2, dashes: str = "none"
    ) -> str:
        return (
            f'<polyline points="{_each("%.1f,%.1f ", self.place(x, y))}" fill="none" '
            f'stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"/>'
        )

    def dots(self, x: ArrayLike, y: ArrayLike, colour: str, size: float = 4) -> str:
        return _dots(self.place(x, y), colour, size)

    def marker(self, x: float, y: float, colour: str) -> str:
        """A large dot that says 'here'."""
        place = self.place([x], [y])
        return _dots(place, "white", 12) + _dots(place, colour, 9)

    def crosses(self, x: ArrayLike, y: ArrayLike, colour: str) -> str:
        path = _each("M%.1f %.1fm-3-3l6 6m0-6l-6 6", self.place(x, y))
        return f'<path d="{path}" stroke="{colour}" stroke-width="1.4"/>'

    def squares(self, x: ArrayLike, y: ArrayLike, other_y: ArrayLike, colour: str) -> str:
        """Squares on the screen, each with one side from (x, y) to (x, other_y)."""
        squares = []
        for (left, one), (_, other) in zip(self.place(x, y), self.place(x, other_y), strict=True):
            side = abs(one - other)
            squares.append(
                f'<rect x="{left:.1f}" y="{min(one, other):.1f}" '
                f'width="{side:.1f}" height="{side:.1f}"/>'
            )
        return f'<g fill="{colour}" fill-opacity="0.2" stroke="{colour}">{"".join(squares)}</g>'

    def note(self, text: str) -> str:
        """A few words across the panel, as low as is clear of the landmarks and the legend."""
        x, reach = self.left + self.width / 2, 0.35 * NOTE_SIZE * len(text)

        def clashes(y: float) -> int:
            box = Bbox.from_extents(x - reach, y - NOTE_SIZE, x + reach, y + NOTE_SIZE)
            return box.count_overlaps(self._taken)

        heights = self.top + self.height * np.linspace(0.86, 0.08, 20)
        return svg_labels.words(text, x, min(heights, key=clashes), NOTE_SIZE, "bold")

    def clipped(self, *marks: str) -> str:
        """The marks, cut off at the panel's edges, and beneath the landmarks' names."""
        x, y, width, height = (f"{n:.1f}" for n in (self.left, self.top, self.width, self.height))
        return (
            f'<svg x="{x}" y="{y}" width="{width}" height="{height}" '
            f'viewBox="{x} {y} {width} {height}">{"".join(marks)}{self._names}</svg>'
        )


class Picture:
    """A backdrop, and a `Panel` for each of its axes.

    `draw` gets an empty figure, and returns the axes that it drew on, by name.
    """

    def __init__(self, draw: Callable[[Figure], dict[str, Axes]]) -> None:
        svg = io.BytesIO()
        # The browser draws the letters, and it has those that Matplotlib's font lacks. The filter
        # stays, because putting the old filters back could undo those of a running cell.
        warnings.filterwarnings("ignore", MISSING_LETTERS, module=r"helpers\.explore\.")
        with course_style():
            figure = Figure(figsize=(WIDTH / 72, HEIGHT / 72), dpi=72)
            axes = draw(figure)
            figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
            self.panels = {name: Panel(ax) for name, ax in axes.items()}
            self.columns = _columns(figure)
        address = data_address(svg.getvalue(), "image/svg+xml")
        self.backdrop = f'<image width="{WIDTH}" height="{HEIGHT}" href="{address}"/>'


def _columns(figure: Figure) -> list[tuple[float, float]]:
    """The left and right edges of the strips into which the picture can be cut without harm."""
    boxes = filter(None, (ax.get_tightbbox() for ax in figure.axes))
    cuts, reach = [0.0], None
    for left, right in sorted(tuple(box.intervalx) for box in boxes):
        if reach is not None and left > reach:
            cuts.append((left + reach) / 2)
        reach = max(right, reach or 0)
    return list(pairwise([*cuts, WIDTH]))


def stacked(picture: Picture, *layer_ids: str) -> str:
    """The layers again, a column at a time, so that the columns can wrap in a narrow window."""
    layers = "".join(f'<use href="#{name}"/>' for name in layer_ids)
    return "".join(
        f'<svg viewBox="{left:.1f} 0 {right - left:.1f} {HEIGHT}" {PEN} '
        f'style="--width:{right - left:.0f}px">{layers}</svg>'
        for left, right in picture.columns
    )


def layer(content: str, attributes: str = "") -> str:
    """Every layer has the same viewBox, so they stay aligned at any size."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f"{PEN} {attributes}>{content}</svg>"
    )


def _dots(places: Array, colour: str, size: float) -> str:
    path = _each("M%.1f %.1fh0", places)
    return f'<path d="{path}" stroke="{colour}" stroke-width="{size}" stroke-linecap="round"/>'


def _each(template: str, places: Array) -> str:
    return (template * len(places)) % tuple(places.ravel().tolist())
