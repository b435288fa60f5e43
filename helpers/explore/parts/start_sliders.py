"""Two sliders that move a run's start about a map."""

import ipywidgets as widgets

from helpers.explore.engine import controls
from helpers.explore.engine.explorer import MovableStart
from helpers.explore.engine.picture import Panel
from helpers.maths.inputs import Array

MOVABLE = MovableStart("map", ("start_across", "start_up"))


class StartSliders(widgets.Box):
    """A row for an explorer whose panel "map" has a start. `draw` gets the start as two values."""

    def __init__(self, chart: Panel, start: Array, names: tuple[str, str] = ("m", "b")) -> None:
        sliders = [
            controls.Slider(f"start {name}", value, controls.round_notches(*limits))
            for name, value, limits in zip(names, start, chart.window, strict=True)
        ]
        for slider in sliders:
            slider.layout.flex = "1 1 22em"
        self.by_name = dict(zip(MOVABLE.sliders, sliders, strict=True))
        super().__init__(sliders, layout={"flex_flow": "row wrap"})

    def move_to_map(self, chart: Panel, start: Array) -> None:
        for slider, value, limits in zip(self.children, start, chart.window, strict=True):
            slider.set_notches(value, controls.round_notches(*limits))
