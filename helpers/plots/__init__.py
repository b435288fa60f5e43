"""Figures that the lessons draw again and again.

Each function draws on the current Matplotlib axes, or a diagram in a new figure.
Add a title, and end with `helpers.show`.
"""

from helpers.plots.contours import contour_map
from helpers.plots.curves import cost_curves
from helpers.plots.diagrams import chain_diagram
from helpers.plots.layers import layer_shapes
from helpers.plots.letters import letter_table
from helpers.plots.matrices import matrix_minus_row, matrix_times_vector
from helpers.plots.network import network_diagram
from helpers.plots.products import matrix_times_matrix
from helpers.plots.scatter import points_and_line
from helpers.plots.style import DATA, LINE, MINIMUM, PATH
from helpers.plots.surface import bowl
from helpers.plots.terrain import cost_map

__all__ = [
    "DATA",
    "LINE",
    "MINIMUM",
    "PATH",
    "bowl",
    "chain_diagram",
    "contour_map",
    "cost_curves",
    "cost_map",
    "layer_shapes",
    "letter_table",
    "matrix_minus_row",
    "matrix_times_matrix",
    "matrix_times_vector",
    "network_diagram",
    "points_and_line",
]
