"""Explorers: pictures that follow their sliders. Make one the last line of a cell."""

from helpers.explore.batch_explorer import batches
from helpers.explore.curve_explorer import curve
from helpers.explore.descent_explorer import descent
from helpers.explore.file_explorer import own_data
from helpers.explore.line_explorer import line
from helpers.explore.scaling_explorer import scaling
from helpers.explore.slope_explorer import slope

__all__ = ["batches", "curve", "descent", "line", "own_data", "scaling", "slope"]
