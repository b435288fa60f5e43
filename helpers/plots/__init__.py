"""Figures that the lessons draw again and again.

Each function draws on the current Matplotlib axes, or a diagram in a new figure.
Add a title, and end with `helpers.show`.
"""

from helpers.plots.any_cost_map import cost_map
from helpers.plots.bowl_3d import bowl
from helpers.plots.contours import contour_map
from helpers.plots.curves import cost_curves
from helpers.plots.diagrams import chain_diagram
from helpers.plots.layer_diagram import layer_shapes
from helpers.plots.letters import letter_table
from helpers.plots.matrices import matrix_minus_row, matrix_times_vector
from helpers.plots.matrix_product import matrix_times_matrix
from helpers.plots.scatter import points_and_line
from helpers.plots.style import DATA, LINE, MINIMUM, PATH
from helpers.plots.unit_diagram import network_diagram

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
