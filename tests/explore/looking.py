"""Read an explorer as a browser would: from the HTML that its widgets hold."""

import html
import re
from xml.etree import ElementTree

import ipywidgets as widgets
import numpy as np

from helpers.explore.engine.number_box import NumberBox


def parts(widget, kind=widgets.Widget):
    found = [widget] if isinstance(widget, kind) else []
    return found + [p for child in getattr(widget, "children", ()) for p in parts(child, kind)]


def control(explorer, description):
    boxes = [box for box in parts(explorer, NumberBox) if box.name == description]
    (found,) = boxes or (p for p in parts(explorer) if getattr(p, "description", "") == description)
    return found


def backdrop(explorer):
    return explorer.children[-1].children[0].value


def frame(explorer):
    return explorer.children[-1].children[1].value


def words(explorer):
    text = frame(explorer).rpartition("</svg>")[2].replace("<br>", "\n")
    return html.unescape(re.sub("<[^>]*>", "", text))


def marks(explorer):
    """The moving layer, parsed. It fails if that is not well-formed SVG."""
    return ElementTree.fromstring(frame(explorer).rpartition("</svg>")[0] + "</svg>")[0]


def polylines(panel):
    lines = panel.findall(".//{*}polyline")
    return [np.array([p.split(",") for p in e.get("points").split()], dtype=float) for e in lines]


def ends(widget):
    if isinstance(widget, widgets.Text):
        return ["", "w" * 10]
    if hasattr(widget, "options"):
        values = [value for _, value in widget._options_full]
        return values if len(values) <= 3 else [values[0], values[-1]]
    if isinstance(widget, widgets.Play):
        return [0, 1, 10**6]  # it holds itself to its maximum
    return [max(widget.low, -1e308), min(widget.high, 1e308)]
