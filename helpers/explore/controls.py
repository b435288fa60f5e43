"""The sliders and buttons that explorers share."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import ipywidgets as widgets
import numpy as np

from helpers.plots.style import LINE

LOOK = {
    "style": {"description_width": "7.5em"},
    "layout": {"width": "680px", "max_width": "98%"},
}
MOST_TICKS = 50  # in one playing of a run


def read(control: widgets.Widget) -> Any:
    """A control's value, as its label shows it. A drag gives sixteen digits, typing a few."""
    if not isinstance(control, widgets.FloatLogSlider):
        return control.value
    if control.readout_format == "d":
        return round(control.value)
    typed = float(f"{control.value:.9g}")
    was_typed = math.isclose(typed, control.value, rel_tol=1e-14)
    return typed if was_typed else float(f"{control.value:.4g}")


def rate_slider(value: float, reach: Iterable[float]) -> widgets.FloatLogSlider:
    """A logarithmic slider, long enough for `value` and everything in `reach`."""
    return _log_slider("learning rate", value, [value, *reach], ".4")


def iterations_slider(value: int, most: int) -> widgets.FloatLogSlider:
    # No thousands separator: the browser would read 415,533 back as 415.
    return _log_slider("iterations", value, [1, value, most], "d")


def _log_slider(name: str, value: float, reach: list[float], form: str) -> widgets.FloatLogSlider:
    # With a step, the browser would snap a typed 0.08 to 0.0794.
    low, high = math.log10(min(reach)), math.log10(max(reach))
    return widgets.FloatLogSlider(
        value, min=low, max=high, step=None, description=name, readout_format=form, **LOOK
    )


def linear_slider(name: str, value: float, low: float, high: float) -> widgets.FloatSlider:
    """A slider with some hundreds of round positions."""
    power = math.floor(math.log10((high - low) / 100))
    step = 10.0**power
    return widgets.FloatSlider(
        value,
        min=math.floor(min(low, value) / step) * step,
        max=math.ceil(max(high, value) / step) * step,
        step=step,
        description=name,
        readout_format=f".{min(max(0, -power), 20)}f",
        **LOOK,
    )


def mark_limit(slider: widgets.FloatLogSlider, limit: float) -> str:
    """Return the style that stripes a slider's track past the limit, and labels that place."""
    share = 100 * (math.log10(limit) - slider.min) / (slider.max - slider.min)
    name = f"limit-at-{round(100 * share)}"
    slider.add_class(name)
    slider.layout.margin = "14px 2px 2px"
    return f"""<style>
    .{name} .slider-container {{overflow: visible}}
    .{name} .noUi-target::before, .{name} .noUi-target::after {{
        position: absolute; left: {share:.2f}%; pointer-events: none; content: ""}}
    .{name} .noUi-target::before {{right: 0; top: -3px; bottom: -3px; border-left: 2px solid;
        background: repeating-linear-gradient(135deg, {LINE} 0 3px, transparent 3px 6px)}}
    .{name} .noUi-target::after {{content: "limit"; top: -23px; line-height: 14px;
        transform: translateX(-50%)}}
    </style>"""


def play_button(iterations: widgets.Widget, *others: widgets.Widget) -> widgets.Play:
    """Play steps through the run. Moving any of the given controls shows a whole run again."""
    play = widgets.Play(0, min=0, interval=200, show_repeat=False, layout={"flex": "none"})

    def rewind(change: Any = None) -> None:
        with play.hold_sync():
            play.playing, play.value = False, 0
            play.max = min(read(iterations) + 1, MOST_TICKS)

    rewind()
    for control in (iterations, *others):
        control.observe(rewind, "value")
    return play


def step_at(tick: int, iterations: int) -> int:
    """The step that Play shows: the whole run at rest, then the start, then each tick further.

    A long run goes step by step at first, and then faster and faster.
    """
    ticks = min(iterations + 1, MOST_TICKS)
    if not 0 < tick < ticks:
        return iterations
    share = (tick - 1) / (ticks - 1)
    return tick - 1 + round(np.expm1(share**2 * np.log1p(iterations + 1 - ticks)))


def preset_buttons(
    presets: Mapping[str, Mapping[str, Any]], apply: Callable[..., None]
) -> widgets.Box:
    """A row of buttons. Each calls `apply` with its own settings."""
    buttons = []
    for label, settings in presets.items():
        button = widgets.Button(description=str(label), layout={"width": "auto"})
        button.on_click(lambda _, settings=settings: apply(**settings))
        buttons.append(button)
    return row(*buttons)


def row(*parts: widgets.Widget) -> widgets.Box:
    """Side by side, or one below the other in a narrow window."""
    return widgets.Box(parts, layout={"flex_flow": "row wrap", "align_items": "flex-end"})
