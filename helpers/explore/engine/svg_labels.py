"""What a panel's moving marks must not hide: the start, the minimum, their names, the legend."""

from html import escape
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.markers import MarkerStyle
from matplotlib.transforms import Affine2D, Bbox

from helpers.plots.style import INK, LANDMARK, NAME_OFFSET, NAME_SIZE, START_MARKER


def read(ax: Axes, height: float) -> tuple[str, str, list[Bbox]]:
    """The symbols and the names as SVG, and the boxes that they and the legend take up."""
    downward = Affine2D().scale(1, -1).translate(0, height)  # SVG measures from the top
    symbols, names, boxes = [], [], []
    for line in (line for line in ax.lines if line.get_gid() == LANDMARK):
        marker = MarkerStyle(line.get_marker())
        shape: Any = marker.get_path().transformed(marker.get_transform()).vertices
        for centre in ax.transData.transform(line.get_xydata()):
            corners = downward.transform(centre + line.get_markersize() * shape)
            boxes.append(Bbox(np.array([corners.min(axis=0), corners.max(axis=0)])))
            symbols.append(_symbol(corners, to_hex(line.get_color())))
    for text in (text for text in ax.texts if text.get_gid() == LANDMARK):
        box = text.get_window_extent().transformed(downward)
        boxes.append(box)
        x, y = box.get_points().mean(axis=0)
        names.append(words(text.get_text(), x, y, float(text.get_fontsize())))
    if legend := ax.get_legend():
        boxes.append(legend.get_window_extent().transformed(downward))
    return "".join(symbols), "".join(names), boxes


def start_at(x: float, y: float, panel: Bbox, taken: list[Bbox]) -> tuple[str, str, list[Bbox]]:
    """The start's symbol, its name, and their boxes. The name keeps clear of what is `taken`."""
    half, reach, rise = START_MARKER["markersize"] / 2, 1.4 * NAME_SIZE, NAME_SIZE / 2
    left, top, right, bottom = x - half, y - half, x + half, y + half
    x = min(max(x, panel.xmin + reach), panel.xmax - reach)
    names = {
        middle: Bbox([[x - reach, middle - rise], [x + reach, middle + rise]])
        for middle in (y + NAME_OFFSET, y - NAME_OFFSET)
        if panel.ymin + rise <= middle <= panel.ymax - rise
    }
    middle = min(names, key=lambda middle: names[middle].count_overlaps(taken))
    return (
        _symbol([(left, top), (right, top), (right, bottom), (left, bottom)], INK),
        words("start", x, middle, NAME_SIZE),
        [Bbox([[left, top], [right, bottom]]), names[middle]],
    )


def _symbol(corners: Any, colour: str) -> str:
    return (
        f'<polygon points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in corners)}" '
        f'fill="{colour}" stroke="white" stroke-width="4" paint-order="stroke"/>'
    )


def words(text: str, x: float, y: float, size: float, weight: str = "normal") -> str:
    """Text centred on a place, with a white edge that keeps it legible over anything."""
    return (
        f'<text x="{x:.1f}" y="{y + 0.27 * size:.1f}" text-anchor="middle" fill="{INK}" '
        f'stroke="white" stroke-width="5" paint-order="stroke" font-size="{size:g}" '
        f'font-weight="{weight}">{escape(text)}</text>'
    )
