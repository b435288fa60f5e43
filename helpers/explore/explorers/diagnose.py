"""Name what is wrong with a descent, from its costs alone."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator

from helpers.explore.engine import controls
from helpers.explore.engine.explorer import Explorer, Frame
from helpers.explore.engine.picture import Picture
from helpers.explore.engine.wording import number
from helpers.maths.faulty_runs import FAULTS, STEPS, Case, deal
from helpers.plots.style import MINIMUM, PATH

ALT = (
    "The cost at each step of a descent that has one fault, and beside it the same descent "
    "at a tenth of the learning rate. A dashed line marks the lowest possible cost."
)
# What each fault looks like, and then its cause and cure.
SIGNS = {
    "rate too high": "the cost rises, but falls at a tenth of the rate",
    "rate too low": "the cost falls slowly and evenly, with no quick drop at the start",
    "wrong sign": "the cost rises at both rates",
    "unscaled data": "the cost drops, and then stalls at the same high level at both rates",
    "batch noise": "the cost drops and then jitters, and it is smoother at a tenth of the rate",
}
CAUSES = {
    "rate too high": "The rate was {rate}, past the limit of {limit}. Lower it.",
    "rate too low": "The rate was {rate}, far below the limit of {limit}. Raise it.",
    "wrong sign": "Each step added the gradient. No rate can cure that: mend the code.",
    "unscaled data": "x was large and far from zero, which made a narrow valley. Standardise it.",
    "batch noise": "Each step used a single row. Use larger batches, or let the rate fall.",
}


def diagnose(faults: Sequence[str] = FAULTS, *, seed: int | None = None) -> Explorer:
    """Deal a descent with one fault, take your diagnosis, and then show the cause.

    Parameters
    ----------
    faults : list of str, optional
        Two or more of "rate too high", "rate too low", "wrong sign", "unscaled data" and
        "batch noise". All five by default.
    seed : int, optional
        The same seed deals the same cases. By default they are new each time.
    """
    faults = list(dict.fromkeys(faults))
    if len(faults) < 2 or not set(faults) <= set(FAULTS):
        raise ValueError(f"faults must be a list of two or more of these: {', '.join(FAULTS)}.")
    cases = _cases(faults, np.random.RandomState(seed))
    dealt = 0
    case = next(cases)
    picture = _picture(case)
    first_answers: dict[int, bool] = {}

    def draw(answer: str | None) -> Frame:
        marks = []
        for panel, costs in zip(picture.panels.values(), _curves(case), strict=True):
            marks.append(panel.clipped(panel.line(np.arange(len(costs)), costs, PATH, 2.5)))
        if answer is None:
            return Frame(picture, "".join(marks), ["One thing is wrong with this run. Which?"])
        first_answers.setdefault(dealt, answer == case.fault)
        marks.append(picture.panels["run"].note(case.fault))
        score = _score(list(first_answers.values()))
        return Frame(picture, "".join(marks), [*_explanation(case, answer), score])

    def deal_again(button: widgets.Button) -> None:
        nonlocal case, picture, dealt
        case, dealt = next(cases), dealt + 1
        picture = _picture(case)
        explorer.set(answer=None)

    choice = widgets.ToggleButtons(options=faults, value=None, style={"button_width": "auto"})
    again = widgets.Button(description="New case", button_style="primary")
    again.on_click(deal_again)
    explorer = Explorer(draw, {"answer": choice}, ALT, rows=[controls.row(choice, again)])
    return explorer


def _cases(faults: list[str], random: np.random.RandomState) -> Iterator[Case]:
    """Every fault comes up soon. With two of each in the pack, the last is seldom a giveaway."""
    while True:
        for fault in random.permutation(2 * faults):
            yield deal(str(fault), random)


def _curves(case: Case) -> tuple[np.ndarray, np.ndarray]:
    return case.costs, case.costs_at_a_tenth


def _explanation(case: Case, answer: str) -> list[str]:
    cause = CAUSES[case.fault].format(rate=number(case.rate), limit=number(case.limit))
    if answer == case.fault:
        return [f"✓ Yes: {SIGNS[case.fault]}.", cause]
    return [f"✗ No. With “{answer}”, {SIGNS[answer]}.", f"Here {SIGNS[case.fault]}. {cause}"]


def _score(were_right: list[bool]) -> str:
    streak = sum(takewhile(bool, reversed(were_right)))
    return f"Right first time: {sum(were_right)} of {len(were_right)}, and {streak} in a row."


def _picture(case: Case) -> Picture:
    def draw_backdrop(figure: Figure) -> dict[str, Axes]:
        axes = figure.subplot_mosaic([["run", "tenth"]])
        titles = ["The run", "The same, at a tenth of the rate"]
        for ax, costs, title in zip(axes.values(), _curves(case), titles, strict=True):
            reach = costs.max() / case.lowest
            bottom, top = case.lowest / reach**0.14, costs.max() * reach**0.1
            ax.axhline(case.lowest, color=MINIMUM, linestyle="--", lw=1.5)
            beneath = case.lowest / reach**0.03
            ax.text(STEPS, beneath, "lowest possible", ha="right", va="top", size=11)
            ax.set(title=title, xlabel="step", xlim=(-1, STEPS + 1), ylabel="cost (log scale)")
            ax.set(yscale="log", ylim=(bottom, top))
            ax.yaxis.set_major_locator(LogLocator(subs=[1, 3] if top < 1000 * bottom else [1]))
            ax.yaxis.set_major_formatter(lambda value, _: number(value))
            ax.yaxis.set_minor_locator(NullLocator())
            ax.grid(color="#e8e8e8")
        return axes

    return Picture(draw_backdrop)
