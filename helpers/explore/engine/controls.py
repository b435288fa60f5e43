"""The sliders and buttons that explorers share."""

import math
from collections.abc import Callable, Iterable, Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from itertools import repeat
from typing import Any

import ipywidgets as widgets
import numpy as np

from helpers.explore.engine import number_box
from helpers.explore.engine.number_box import NumberBox
from helpers.explore.engine.widget_versions import PLAYING, TRACK
from helpers.plots.style import LINE

MOST_TICKS = 50  # in one playing of a run
MOST_ROUND_NOTCHES = 150
STYLE = (
    number_box.STYLE
    + """
.number-slider .widget-slider .noUi-handle {border: 2px solid var(--jp-ui-font-color2, #555)}
.number-slider > .widget-text > label {position: absolute; clip-path: inset(50%)}
.explorer .widget-toggle-button.mod-active {
  background: var(--jp-brand-color1, #1976d2); color: var(--jp-ui-inverse-font-color0, white)}
"""
)


class Slider(NumberBox):
    """A handle that moves among `notches`, and a box that takes any value between their ends.

    The handle holds only a notch's position, so the browser has no value to round.
    """

    def __init__(
        self, name: str, value: float, notches: Iterable[float], *, whole: bool = False
    ) -> None:
        self.notches = _in_order(value, notches, whole)
        self.is_moved_by_hand = False  # true while observers hear of a move of the handle
        self.track = widgets.IntSlider(
            max=len(self.notches) - 1,
            description=name,
            readout=False,
            style={"description_width": "7.5em"},
            layout={"flex": "1 1 0", "min_width": "0"},
        )
        super().__init__(name, value, self.notches[0], self.notches[-1], whole=whole)
        self.add_class("number-slider")
        self.children = (self.track, self.box, self.refusal)
        self.layout.width, self.layout.max_width = "680px", "98%"
        self.layout.align_items, self.box.layout.width = "flex-end", "8em"
        self.track.observe(self._on_drag, "value")

    def position_of(self, value: float) -> float:
        return float(np.interp(value, self.notches, range(len(self.notches))))

    def nearest(self, value: float) -> int:
        """The position of the handle at `value`."""
        return round(self.position_of(value))

    def place_of(self, value: float) -> int | str:
        """How the page knows a value: by its notch's position, or else as exact text."""
        position = self.nearest(value)
        return position if self.notches[position] == value else repr(float(value))

    def value_at(self, place: int | str) -> float:
        if isinstance(place, int):
            return self.notches[place]
        return round(float(place)) if self.whole else float(place)

    def move_to(self, position: int) -> None:
        self.value = self.notches[min(position, self.track.max)]

    def set_notches(self, value: float, notches: Iterable[float]) -> None:
        self.notches = _in_order(value, notches, self.whole)
        self.low, self.high = self.notches[0], self.notches[-1]
        self.track.max = len(self.notches) - 1
        self.value = value
        self._show_value(None)

    def _on_drag(self, change: Any) -> None:
        if change.new != self.nearest(self.value):
            self.is_moved_by_hand = True
            try:
                self.move_to(change.new)
            finally:
                self.is_moved_by_hand = False

    def _show_value(self, change: Any) -> None:
        super()._show_value(change)
        self.track.value = self.nearest(self.value)


class Play(widgets.Play):
    """A Play button, which the page can treat as a slider whose notches are its ticks."""

    is_moved_by_hand = True
    rewinders: tuple[widgets.Widget, ...] = ()  # moving one of these shows a whole run again

    @property
    def track(self) -> "Play":
        return self

    def nearest(self, tick: Any) -> int:
        return int(tick)

    place_of = value_at = nearest


def _in_order(value: float, notches: Iterable[float], whole: bool) -> list[Any]:
    return sorted({*map(int if whole else float, [value, *notches])})


def rate_slider(value: float, reach: Iterable[float], name: str = "learning rate") -> Slider:
    """A logarithmic slider, long enough for `value` and everything in `reach`."""
    values = [value, *reach]
    steps = np.geomspace(min(values), max(values), 300)[1:-1]
    ends = _between_round_numbers(min(values), max(values))
    return Slider(name, value, [*ends, *map(_roundest_near, steps, repeat(steps[1] / steps[0]))])


def iterations_slider(value: int, most: int, name: str = "iterations") -> Slider:
    """Every small count, and then counts that are a few per cent apart."""
    counts = [round(float(f"{count:.2g}")) for count in np.geomspace(1, most, 250)]
    notches = [most, *(count for count in counts if count < most)]
    return Slider(name, int(value), notches, whole=True)


def linear_slider(name: str, value: float, low: float, high: float) -> Slider:
    """A slider with some hundreds of round positions."""
    power = math.floor(math.log10((high - low) / 100))
    first, last = math.floor(round(low / 10**power, 6)), math.ceil(round(high / 10**power, 6))
    return Slider(name, value, [float(f"{count}e{power}") for count in range(first, last + 1)])


def round_notches(low: float, high: float) -> list[float]:
    """About a hundred values from `low` to `high`, apart by 1, 2 or 5 times a power of ten."""
    least = (high - low) / MOST_ROUND_NOTCHES
    power = math.floor(math.log10(least))
    step = next(step for step in (1, 2, 5, 10) if step * 10.0**power >= least)
    first, last = math.ceil(low / (step * 10.0**power)), math.floor(high / (step * 10.0**power))
    return [float(f"{count * step}e{power}") for count in range(first, last + 1)]


def _roundest_near(value: float, spacing: float) -> float:
    """The number with the fewest digits that is nearer to this notch than to its neighbours.

    So the rates that people think of, such as 0.5 and 0.003, are all notches.
    """
    for digits in (1, 2):
        rounded = float(f"{value:.{digits}g}")
        if max(rounded / value, value / rounded) ** 2 <= spacing:
            return rounded
    return float(f"{value:.3g}")


def _between_round_numbers(low: float, high: float) -> tuple[float, float]:
    """The nearest numbers of two digits that have `low` and `high` between them."""
    down, up = (Context(prec=2, rounding=way) for way in (ROUND_FLOOR, ROUND_CEILING))
    return float(down.create_decimal(f"{low:.12g}")), float(up.create_decimal(f"{high:.12g}"))


def mark_limit(slider: Slider, limit: float) -> str:
    """Return the style that stripes a slider's track past the limit, and labels that place."""
    share = 100 * slider.position_of(limit) / slider.track.max
    name = f"limit-at-{round(100 * share)}"
    slider.add_class(name)
    slider.track.layout.margin = "14px 2px 2px"
    return f"""<style>
    .{name} .slider-container {{overflow: visible}}
    .{name} {TRACK}::before, .{name} {TRACK}::after {{
        position: absolute; left: {share:.2f}%; pointer-events: none; content: ""}}
    .{name} {TRACK}::before {{right: 0; top: -3px; bottom: -3px; border-left: 2px solid;
        background: repeating-linear-gradient(135deg, {LINE} 0 3px, transparent 3px 6px)}}
    .{name} {TRACK}::after {{content: "limit"; top: -23px; line-height: 14px;
        transform: translateX(-50%)}}
    </style>"""


def play_button(iterations: widgets.Widget, *others: widgets.Widget) -> Play:
    """Play steps through the run. Moving any of the given controls shows a whole run again."""
    play = Play(0, min=0, interval=200, show_repeat=False, layout={"flex": "none"})
    play.rewinders = (iterations, *others)
    was_cut_short = False

    def rewind(change: Any = None) -> None:
        nonlocal was_cut_short
        was_cut_short |= getattr(play, PLAYING)
        with play.hold_sync():
            play.set_trait(PLAYING, False)
            play.value = 0
            play.max = min(iterations.value + 1, MOST_TICKS)

    def drop_late_tick(change: Any) -> None:
        """The browser may have sent one more before it heard that Play had been stopped."""
        nonlocal was_cut_short
        was_cut_short &= not getattr(play, PLAYING)
        if was_cut_short:
            play.value = 0

    play.observe(drop_late_tick, ["value", PLAYING])
    rewind()
    for control in play.rewinders:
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
    return widgets.Box(parts, layout={"flex_flow": "row wrap", "align_items": "flex-start"})


def columns(*stacks: Iterable[widgets.Widget]) -> widgets.Box:
    """Stacks of controls that share the width equally, to save height."""
    layout = {"flex": "1 1 22em", "min_width": "0"}
    return row(*(widgets.VBox(list(stack), layout=layout) for stack in stacks))
