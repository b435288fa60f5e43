"""The start's sliders, on the maps of descent, race and classifier."""

import numpy as np
import pytest

import helpers
from tests.explore import looking
from tests.reference import FIVE


def start_square(explorer):
    """The middle of the start's symbol, which is the only polygon with four corners."""
    polygons = looking.marks(explorer).findall(".//{*}polygon")
    (corners,) = (c for c in (p.get("points").split() for p in polygons) if len(c) == 4)
    return np.array([corner.split(",") for corner in corners], dtype=float).mean(axis=0)


@pytest.mark.parametrize(
    "make",
    [
        lambda: helpers.explore.descent(*FIVE),
        lambda: helpers.explore.race("banana"),
        lambda: helpers.explore.classifier([1, 2, 3, 4, 5], [0, 1, 0, 1, 1]),
    ],
)
def test_the_symbol_and_the_path_begin_where_the_sliders_say(make):
    explorer = make()
    explorer.set(start_across=0.5, start_up=-0.25)
    (place,) = explorer.picture.panels["map"].place([0.5], [-0.25])
    (chart,) = (panel for panel in looking.marks(explorer) if "start" in panel.itertext())
    assert start_square(explorer) == pytest.approx(place, abs=0.1)
    assert looking.polylines(chart)[0][0] == pytest.approx(place, abs=0.1)


def test_a_moved_start_gives_the_run_from_there_for_the_students_step_too():
    def step(x, y, m, b, rate):
        return m + 1, b

    explorer = helpers.explore.descent(*FIVE, learning_rate=0.01, iterations=2, step=step)
    explorer.set(start_across=1, start_up=2)
    run = helpers.descend(*FIVE, 0.01, 2, start=(1, 2))
    assert f"m = {run.m:.4g}, b = {run.b:.4g}," in looking.words(explorer)
    assert "is at m = 3, b = 2." in looking.words(explorer)


def test_a_challenge_keeps_its_start():
    explorer = helpers.explore.descent(*FIVE, goal=0.1)
    assert explorer.start is None and "start_across" not in explorer.controls


def test_a_new_surface_brings_its_own_start_and_its_own_range():
    explorer, saddle = helpers.explore.race("round bowl"), helpers.explore.race("saddle")
    explorer.set(start_across=100)
    assert "from a start of your own" in looking.words(explorer)
    explorer.controls["name"].value = "saddle"
    assert looking.words(explorer) == looking.words(saddle)
    for name in ("start_across", "start_up"):
        ours, fresh = explorer.controls[name], saddle.controls[name]
        assert (ours.notches, ours.track.value) == (fresh.notches, fresh.track.value)
