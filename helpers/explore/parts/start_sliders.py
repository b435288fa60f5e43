"""Two sliders that move a run's start about a map."""

import ipywidgets as widgets

from helpers.explore.engine import controls
from helpers.explore.engine.explorer import MovableStart
from helpers.explore.engine.picture import Panel
from helpers.maths.inputs import Array

MOVABLE = MovableStart("map", ("start_across", "start_up"))


class StartSliders:
    """For an explorer whose panel "map" has a start. `draw` gets the start as two values."""

    def __init__(self, chart: Panel, start: Array, names: tuple[str, str] = ("m", "b")) -> None:
        self.sliders = [
            controls.Slider(f"start {name}", value, controls.round_notches(*limits))
            for name, value, limits in zip(names, start, chart.window, strict=True)
        ]
        self.by_name = dict(zip(MOVABLE.sliders, self.sliders, strict=True))

    def side_by_side(self) -> widgets.Box:
        return controls.columns(*([slider] for slider in self.sliders))

    def move_to_map(self, chart: Panel, start: Array) -> None:
        for slider, value, limits in zip(self.sliders, start, chart.window, strict=True):
            slider.set_notches(value, controls.round_notches(*limits))
