"""A curve fitted to some points, and judged on others."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from helpers.explore.engine import controls
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.number_box import in_full
from helpers.explore.engine.picture import Picture
from helpers.explore.engine.wording import number
from helpers.explore.parts import panels
from helpers.maths.inputs import Array, as_count
from helpers.maths.polynomial import Polynomial
from helpers.maths.step_doubling import chosen_steps
from helpers.plots.scatter import draw_points, one_feature, padded, sweep_of
from helpers.plots.style import INK, LINE, MINIMUM, PATH, label_axes, name_of
from helpers.plurals import counted

MOST_DEGREE, MOST_STEPS, MOST_ROWS = 12, 1_000_000, 500
RATE = 0.05  # safe, since the curvature is at most 2 × (degree + penalty)
# Closer together than the steps that other explorers draw, so as not to miss the lowest cost.
STEPS = np.unique([0, *np.geomspace(1, MOST_STEPS, 200).round()]).astype(np.int64)
PENALTIES = [0, *(float(f"{each:.2g}") for each in np.geomspace(1e-6, 1, 121))]
CLEARLY = 1.25  # times the lowest held-out cost
ALT = (
    "On the left, a fitted curve among the training points and the held-out points. "
    "On the right, the cost on each set of points at every step."
)


def overfitting(
    x: ArrayLike,
    y: ArrayLike,
    held_x: ArrayLike,
    held_y: ArrayLike,
    *,
    degree: int = 1,
    iterations: int = MOST_STEPS,
) -> Explorer:
    """Fit powers of x by descent, and watch the cost on points that descent never sees.

    Parameters
    ----------
    x, y : list, array or Series
        The training points, with one feature: at most 500.
    held_x, held_y : list, array or Series
        The held-out points: at most 500.
    degree, iterations : int
        Where those sliders begin: at most 12, and a million.
    """
    training, held = one_feature(x, y), one_feature(held_x, held_y)
    if max(len(training.y), len(held.y)) > MOST_ROWS:
        raise ValueError(f"This explorer is limited to {MOST_ROWS} points in each set.")
    if np.ptp(training.x) == 0:
        raise ValueError("Every training x is the same, so no curve can be fitted.")
    if as_count(degree, "degree", least=1) > MOST_DEGREE:
        raise ValueError(f"degree is limited to {MOST_DEGREE}.")
    if as_count(iterations, "iterations", least=1) > MOST_STEPS:
        raise ValueError(f"iterations is limited to {MOST_STEPS:,}.")
    sweep = sweep_of(np.append(training.x, held.x), 0.02)

    def draw_backdrop(figure: Figure) -> dict[str, Axes]:
        axes = figure.subplot_mosaic([["curve", "cost"]], width_ratios=[1.15, 1])
        draw_points(axes["curve"], training.x[:, 0], training.y)
        axes["curve"].lines[-1].set_label("training")
        axes["curve"].plot(held.x, held.y, "x", color=INK, markeredgewidth=1.6, label="held out")
        heights = padded(np.append(training.y, held.y), 0.3)
        axes["curve"].set(xlim=sweep[[0, -1]], ylim=heights)
        _title_and_legend(axes["curve"], "The curve")
        axes["curve"].locator_params(nbins=5)
        label_axes(axes["curve"], name_of(x, "x"), name_of(y, "y"))
        scale = float(np.mean(training.y**2)) or 1.0
        floor = float(np.var(training.y)) or scale
        panels.cost_axis(axes["cost"], floor / 300, 10 * scale + 200 * floor, above_lowest=False)
        panels.step_axis(axes["cost"], MOST_STEPS)
        axes["cost"].plot([], [], color=PATH, label="training")
        axes["cost"].plot([], [], "--", color=INK, label="held out")
        axes["cost"].plot([], [], "o", color=MINIMUM, label="its lowest")
        _title_and_legend(axes["cost"], "The cost")
        return axes

    picture = Picture(draw_backdrop)
    chart, cost = picture.panels.values()

    def after(steps: np.ndarray, degree: int, penalty: float) -> tuple[Array, Array]:
        """At each of the steps, the curve's heights and the two costs, without the penalty."""
        model = Polynomial(training.x[:, 0], training.y, degree)
        w = chosen_steps(model.bowl(penalty), np.zeros(degree + 1), RATE, steps)
        misses = ((model.table(part.x[:, 0]) @ w).T - part.y for part in (training, held))
        return model.table(sweep) @ w[:, -1], np.array([np.mean(m**2, axis=1) for m in misses])

    @lru_cache(maxsize=1)
    def whole_run(degree: int, penalty: float) -> Array:
        return after(STEPS, degree, penalty)[1]

    def draw(degree: int, penalty: float, iterations: int) -> Frame:
        heights, last = after(np.array([iterations]), degree, penalty)
        earlier = iterations > STEPS
        steps = np.append(STEPS[earlier], iterations)
        on_training, on_held = np.hstack([whole_run(degree, penalty)[:, earlier], last])
        best = int(np.argmin(on_held))
        marks = chart.clipped(chart.line(sweep, heights, LINE, 2.5)) + cost.clipped(
            panels.cost_marks(cost, steps, on_training),
            panels.cost_marks(cost, steps, on_held, INK, "6 3"),
            cost.marker(steps[best], on_held[best], MINIMUM) if _overfits(on_held) else "",
        )
        costs = (
            f"Degree {degree}, penalty {in_full(penalty)}, after {counted(iterations, 'step')}: "
            f"training cost {number(on_training[-1], 3)}, held-out cost {number(on_held[-1], 3)}."
        )
        return Frame(picture, marks, [costs, _verdict(steps, on_training, on_held)])

    sliders = {
        "degree": controls.Slider("degree", degree, range(1, MOST_DEGREE + 1), whole=True),
        "iterations": controls.iterations_slider(int(iterations), MOST_STEPS),
        "penalty": controls.Slider("penalty", 0, PENALTIES),
    }
    return Explorer(draw, sliders, ALT)


def _title_and_legend(ax: Axes, title: str) -> None:
    """Both go above the axes, since a wild curve may pass through any part of them."""
    ax.set_title("")
    ax.set_title(title, loc="left")
    ax.legend(
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=3,
        frameon=False,
        borderaxespad=0.2,
        columnspacing=1,
        handletextpad=0.4,
        **panels.SMALL_LEGEND,
    )


def _overfits(on_held: Array) -> bool:
    return bool(on_held[-1] > CLEARLY * on_held.min() + 1e-12 * on_held[0])


def _verdict(steps: np.ndarray, on_training: Array, on_held: Array) -> str:
    if not _overfits(on_held):
        return "Stopping this run sooner would gain little or nothing on the held-out points."
    best = np.argmin(on_held)
    step = float(f"{steps[best]:.2g}")
    low = f"held-out cost was down to {number(on_held[best], 2)} near step {step:,.0f}"
    if on_training[-1] < on_training[best]:
        return f"Overfitting: the {low}. It is higher now, though the training cost is lower."
    return f"The {low}. The penalty has since raised both costs."
