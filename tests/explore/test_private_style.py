"""A picture neither uses nor disturbs the Matplotlib settings of the notebook."""

from concurrent.futures import ThreadPoolExecutor

import matplotlib

from helpers.explore.engine.picture import Picture


def backdrop(meanwhile=lambda: None):
    def draw(figure):
        meanwhile()
        axes = figure.subplot_mosaic([["only"]])
        axes["only"].plot([1, 2], [3, 5])
        return axes

    return Picture(draw).backdrop


def test_a_cell_that_runs_during_a_drawing_keeps_its_own_settings():
    usual, seen = backdrop(), []

    def cell():
        seen.append(matplotlib.rcParams["font.size"])
        matplotlib.rcParams["lines.linewidth"] = 9

    with matplotlib.rc_context({"font.size": 31}), ThreadPoolExecutor() as other_thread:
        assert backdrop(lambda: other_thread.submit(cell).result()) == usual
        assert seen == [31]
        assert matplotlib.rcParams["lines.linewidth"] == 9
