import pytest

import helpers
from helpers.explore.engine import controls
from helpers.explore.engine.number_box import NumberBox
from tests.explore.looking import words


def typed(control, text):
    control.box.value = text
    assert control.box.value == ""
    return control.value


@pytest.mark.parametrize(
    "text, value",
    [("0.08", 0.08), ("0,08", 0.08), ("0,080", 0.08), ("85,5", 85.5), (" 135.79 ", 135.79),
     ("1.250", 1.25), ("−3", -3), (".5", 0.5), ("2e-4", 0.0002), ("10_000", 10_000),
     ("180,616.44", 180_616.44), ("1,000,000", 1e6), ("12 500", 12_500), ("0.0845241", 0.0845241)],
)  # fmt: skip
def test_a_typed_number_is_the_value(text, value):
    box = NumberBox("x", 1.0)
    assert typed(box, text) == value
    assert float(box.box.placeholder) == value
    assert not box.refusal.value


@pytest.mark.parametrize("text", ["1,000", "1000", "1_000", "1e3", "1 000", "1000.0"])
def test_a_typed_count(text):
    slider = controls.iterations_slider(5, 10_000)
    assert typed(slider, text) == 1000
    assert slider.notches[slider.track.value] == 1000


@pytest.mark.parametrize(
    "text, reason",
    [("0.0.0802", "one number"), ("1 2", "one number"), ("nan", "one number"), ("5%", "one number"),
     ("1,2,3", "one number"), ("1,500", "1500 or 1.5"), ("1e999", "too large"),
     ("2.01", "from 0.001 to 2"), ("0", "from 0.001 to 2"), ("<b>", "“&lt;b&gt;” was not used")],
)  # fmt: skip
def test_anything_else_is_refused_in_words_until_the_next_move(text, reason):
    slider = controls.rate_slider(0.1, [0.001, 2])
    assert typed(slider, text) == 0.1
    assert reason in slider.refusal.value
    slider.track.value += 1
    assert not slider.refusal.value


def test_a_number_can_be_typed_as_the_explorer_prints_it():
    explorer = helpers.explore.line([2600, 3000, 4000], [550e3, 565e3, 725e3])
    assert typed(explorer.controls["b"], "180,000") == 180_000
    assert "b = 180,000:" in words(explorer)
    box = NumberBox("x", 1.0)
    assert typed(box, "1,250") == 1250
    assert "read as 1250. If you meant 1.25, type that." in box.refusal.value
    slider = controls.Slider("x", 0.5, [0.1 + 0.2, 1])
    assert typed(slider, "0.3") == slider.low


def test_the_printed_limit_is_not_said_to_be_above_itself():
    explorer = helpers.explore.descent([1, 2, 3, 4, 5], [5, 7, 9, 11, 13])
    typed(explorer.controls["rate"], "0.0845241")
    assert "above the limit of 0.08452405," in words(explorer)  # 2 / (12 + √136)


def test_every_rate_of_one_digit_is_a_notch():
    notches = controls.rate_slider(0.1, [1e-5, 10]).notches
    assert {float(f"{digit}e{power}") for digit in range(1, 10) for power in range(-5, 1)} <= {
        *notches
    }


@pytest.mark.parametrize("text, reason", [("2.5", "whole"), ("1.000", "1000 or 1:")])
def test_a_count_is_never_rounded(text, reason):
    slider = controls.iterations_slider(5, 10_000)
    assert typed(slider, text) == 5
    assert reason in slider.refusal.value


@pytest.mark.parametrize("way", [1, -1])
def test_a_notch_from_any_typed_value_is_a_small_move_in_the_right_direction(way):
    slider = controls.rate_slider(0.02, [1e-4, 0.169])
    for text in ["0.08", "0.0845241", "0.000123456", "0.01"]:
        before = typed(slider, text)
        slider.track.value += way
        assert 0 < way * (slider.value / before - 1) < 0.06


def test_a_tick_that_arrives_after_play_was_stopped_does_not_freeze_the_run():
    explorer = helpers.explore.descent([1, 2, 3], [2, 5, 5])
    play = explorer.controls["tick"]
    play.playing, play.value = True, 4
    explorer.set(iterations=500)
    play.value = 5
    assert words(explorer).startswith("After 500 steps")
    play.playing, play.value = True, 3
    play.playing = False  # a pause keeps its place
    assert words(explorer).startswith("After 2 steps")
