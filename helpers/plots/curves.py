"""The cost against the step, for one run or several."""

from collections.abc import Mapping
from itertools import cycle

import matplotlib.pyplot as plt
from numpy.typing import ArrayLike

from helpers.maths.inputs import as_floats
from helpers.plots.style import FAINT, INK, PATH

# These are all paths, so they keep clear of the colours of the data, the line and the minimum.
LOOKS = [(PATH, "-"), (INK, "--"), (FAINT, "-."), ("#cc79a7", ":")]


def cost_curves(costs: Mapping[str, ArrayLike]) -> None:
    """Draw each run's cost against the step, with the cost on a logarithmic scale.

    Parameters
    ----------
    costs : dict
        For each run, its label and its costs, such as ``run.history["cost"]``.
    """
    ax, curves = plt.gca(), []
    for values, (colour, dashes) in zip(costs.values(), cycle(LOOKS)):
        curves += ax.plot(as_floats(values, "costs"), color=colour, linestyle=dashes)
    ax.set(yscale="log", xlabel="step", ylabel="cost (log scale)")
    legend = ax.legend(curves, list(map(str, costs)), loc="center left", bbox_to_anchor=(1, 0.5))
    for text in legend.get_texts():
        text.set_parse_math(False)
