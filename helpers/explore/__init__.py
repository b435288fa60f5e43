"""Explorers: pictures that follow their sliders. Make one the last line of a cell."""

from helpers.explore.explorers.backpropagation import backpropagation
from helpers.explore.explorers.batches import batches
from helpers.explore.explorers.classifier import classifier
from helpers.explore.explorers.curve import curve
from helpers.explore.explorers.descent import descent
from helpers.explore.explorers.diagnose import diagnose
from helpers.explore.explorers.language import language
from helpers.explore.explorers.layers import layers
from helpers.explore.explorers.line import line
from helpers.explore.explorers.network import network
from helpers.explore.explorers.overfitting import overfitting
from helpers.explore.explorers.race import race
from helpers.explore.explorers.scaling import scaling
from helpers.explore.explorers.slope import slope
from helpers.explore.own_data_form.file_explorer import own_data

__all__ = [
    "backpropagation",
    "batches",
    "classifier",
    "curve",
    "descent",
    "diagnose",
    "language",
    "layers",
    "line",
    "network",
    "overfitting",
    "own_data",
    "race",
    "scaling",
    "slope",
]
