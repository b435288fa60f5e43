"""What a panel's moving marks must not hide: the start, the minimum, their names, the legend."""

from html import escape
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.markers import MarkerStyle
from matplotlib.transforms import Affine2D, Bbox

from helpers.plots.style import INK, LANDMARK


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
            symbols.append(
                f'<polygon points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in corners)}" '
                f'fill="{to_hex(line.get_color())}" stroke="white" stroke-width="4" '
                'paint-order="stroke"/>'
            )
    for text in (text for text in ax.texts if text.get_gid() == LANDMARK):
        box = text.get_window_extent().transformed(downward)
        boxes.append(box)
        x, y = box.get_points().mean(axis=0)
        names.append(words(text.get_text(), x, y, float(text.get_fontsize())))
    if legend := ax.get_legend():
        boxes.append(legend.get_window_extent().transformed(downward))
    return "".join(symbols), "".join(names), boxes


def words(text: str, x: float, y: float, size: float, weight: str = "normal") -> str:
    """Text centred on a place, with a white edge that keeps it legible over anything."""
    return (
        f'<text x="{x:.1f}" y="{y + 0.27 * size:.1f}" text-anchor="middle" fill="{INK}" '
        f'stroke="white" stroke-width="5" paint-order="stroke" font-size="{size:g}" '
        f'font-weight="{weight}">{escape(text)}</text>'
    )
