"""What the explorer is measured against. The browser benchmark runs these in a notebook."""

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np

import helpers
from helpers.explore.engine.picture import HEIGHT, WIDTH
from helpers.explore.parts import panels
from helpers.maths.bowl import Bowl
from helpers.maths.inputs import as_points
from helpers.plots.contours import descent_window, draw_map

X, Y = [1, 2, 3, 4, 5], [5, 7, 9, 11, 13]


def with_interact() -> widgets.VBox:
    """The usual way: a new figure of the same three panels at each move."""
    points, start = as_points(X, Y), np.zeros(2)
    bowl = Bowl.of(points)

    def draw(rate: float) -> None:
        run = helpers.descend(X, Y, rate, 100)
        _, (line, chart, cost) = plt.subplots(1, 3, figsize=(WIDTH / 72, HEIGHT / 72), dpi=87)
        panels.line_backdrop(line, points, ("x", "y"), bowl.minimum, start)
        line.axline((0, run.b), slope=run.m)
        draw_map(chart, bowl, descent_window(bowl, start), start)
        chart.plot(run.history["m"], run.history["b"], ".-")
        panels.cost_backdrop(cost, bowl, start)
        panels.step_axis(cost, 10_000)
        cost.plot(run.history["cost"])
        plt.show()

    return widgets.interactive(draw, rate=widgets.FloatLogSlider(0.02, min=-4, max=-0.8, step=0.01))


def five_points() -> widgets.VBox:
    return helpers.explore.descent(X, Y, learning_rate=0.02, iterations=100)


def million_iterations() -> widgets.VBox:
    scores = helpers.load("test_scores")
    return helpers.explore.descent(scores["math"], scores["cs"], iterations=1_000_000)


def million_rows() -> widgets.VBox:
    random = np.random.default_rng(0)
    x = random.normal(3, 1.4, 1_000_000)
    return helpers.explore.descent(x, 2 * x + random.normal(3, 1, len(x)), iterations=100)
