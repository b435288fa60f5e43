import re

import ipywidgets as widgets
import numpy as np
import pytest

import helpers
from helpers.explore.engine.controls import MOST_TICKS, step_at
from helpers.maths.thinning import steps_to_draw
from tests.explore.looking import backdrop, control, frame, marks, parts, polylines, words
from tests.reference import FIVE, SCORES, plain_loop


@pytest.fixture(scope="module")
def explorer():
    return helpers.explore.descent(*FIVE, presets={"fast": (0.08, 20)})


def test_the_words_give_the_known_run_at_rate_008(explorer):
    explorer.set(rate=0.08, iterations=20)
    assert "After 20 steps at learning rate 0.08: m = 2.09, b = 1.612, cost = 1.264" in words(
        explorer
    )


def test_the_path_drawn_is_the_plain_loops(explorer):
    explorer.set(rate=0.07, iterations=30)
    (drawn,) = polylines(marks(explorer)[1])
    true = plain_loop(*FIVE, 0.07, 30)[:, :2]
    for axis in (0, 1):
        screen = np.polyfit(true[:, axis], drawn[:, axis], 1)
        assert np.polyval(screen, true[:, axis]) == pytest.approx(drawn[:, axis], abs=0.1)


@pytest.mark.parametrize(
    "rate, kind",
    [(0.001, "Crawling"), (0.04, "Smooth"), (0.05, "Zig-zag"), (0.0845, "Zig-zag"),
     (0.0846, "Diverging")],
)  # fmt: skip
def test_the_sentence_names_the_kind_of_run(explorer, rate, kind):
    explorer.set(rate=rate, iterations=100)
    assert words(explorer).splitlines()[1].startswith(kind)


def test_only_a_run_that_has_arrived_is_said_to_have(explorer):
    explorer.set(rate=0.08, iterations=100)
    assert "not yet reached" in words(explorer)
    explorer.set(iterations=10_000)
    assert "has reached" in words(explorer)


def test_a_diverging_path_is_cut_and_says_so(explorer):
    explorer.set(rate=0.09, iterations=10_000)
    assert len(polylines(marks(explorer)[1])[0]) < 15
    assert "left the map" in frame(explorer)
    assert "too large to compute" in words(explorer)


def test_a_preset_moves_both_sliders_in_one_frame(explorer):
    explorer.set(rate=0.001, iterations=500)
    frames = []
    explorer.children[-1].children[1].observe(frames.append, "value")
    control(explorer, "fast").click()
    assert len(frames) == 1
    assert "After 20 steps at learning rate 0.08" in words(explorer)


def test_a_move_sends_no_new_backdrop(explorer):
    before = backdrop(explorer)
    explorer.set(rate=0.0123, iterations=77)
    assert backdrop(explorer) is before


def test_play_starts_at_the_start_and_a_slider_ends_it(explorer):
    explorer.set(rate=0.08, iterations=30)
    (play,) = parts(explorer, widgets.Play)
    for tick in (1, 2, 17, 31):
        play.value = tick
        assert words(explorer).startswith(f"After {tick - 1} step")
    play.value, play.playing = 5, True
    control(explorer, "learning rate").value = 0.01
    assert words(explorer).startswith("After 30 steps")
    assert not play.playing


@pytest.mark.parametrize("iterations", [1, 30, 49, 50, 51, 1000, 10**6])
def test_play_always_moves_on_and_ends_at_the_last_step(iterations):
    ticks = range(1, min(iterations + 1, MOST_TICKS) + 1)
    steps = [step_at(tick, iterations) for tick in ticks]
    assert (steps[:2], steps[-1]) == ([0, 1], iterations)
    assert min(np.diff(steps)) >= 1


@pytest.mark.parametrize("last", [61, 1000, 415_533, 10**6])
def test_a_thinned_path_keeps_both_sides_of_a_zig_zag(last):
    steps = steps_to_draw(last)
    assert (steps[0], steps[-1]) == (0, last)
    assert len(steps) < 200
    assert np.all(np.diff(steps[:-1]) % 2 == 1)


def test_ranges_come_from_the_data_and_the_limit_is_marked():
    explorer = helpers.explore.descent(*SCORES)
    rate, steps = control(explorer, "learning rate"), control(explorer, "iterations")
    share = float(re.search(r"left: ([\d.]+)%", backdrop(explorer))[1]) / 100
    notch = int(share * rate.track.max)
    assert rate.notches[notch] < 0.000211196 < rate.notches[notch + 1]
    assert steps.high == 1_000_000
    explorer.set(rate=0.0002, iterations=415_533)
    assert "m = 1.018, b = 1.915, cost = 31.6" in words(explorer)


def test_a_goal_is_met_only_under_the_mark():
    explorer = helpers.explore.descent(*FIVE, learning_rate=0.08, iterations=250, goal=1e-6)
    assert "not met" in words(explorer)
    for iterations in (251, 252, 5000):
        explorer.set(iterations=iterations)
        assert "✓ met after 251 steps" in words(explorer)


@pytest.mark.parametrize(
    "x, options, message",
    [
        ([1, 1, 1], {}, "constant"),
        ([[1, 2], [2, 1], [3, 5]], {}, "one column"),
        ([1, 2, None], {}, "missing"),
        ([1, 2, 3], {"learning_rate": 0}, "greater than 0"),
        ([1, 2, 3], {"iterations": 10**8}, "limited to 10,000,000"),
        ([1, 2, 3], {"presets": {"a": 0.1}}, "pair"),
        ([1, 2, 3], {"goal": 1e-9}, "higher goal"),
        ([1, 2, 3], {"step": (1, 2)}, "function itself"),
    ],
)
def test_bad_input_is_refused_in_the_cell(x, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        helpers.explore.descent(x, [1, 5, 2], **options)


def test_in_a_narrow_valley_diverging_m_and_b_are_cut_too():
    explorer = helpers.explore.descent(*SCORES, learning_rate=0.0004, iterations=10**6)
    m, b = polylines(marks(explorer)[3])
    assert 2 <= len(m) < 15
    assert 2 <= len(b) < 15
