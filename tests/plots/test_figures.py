import base64
import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from PIL import Image

import helpers
from helpers import plots
from helpers.plots import output
from tests.reference import FIVE, HOUSES, SCORES, plain_loop


@pytest.fixture(autouse=True)
def no_figures_left():
    yield
    plt.close("all")


@pytest.mark.parametrize("data", [FIVE, HOUSES, SCORES])
def test_contours_join_places_of_equal_cost_and_grow_by_equal_factors(data):
    plots.contour_map(*data)
    x, y = np.array(data, dtype=float)
    lowest = np.mean((y - np.polyval(np.polyfit(x, y, 1), x)) ** 2)
    heights = []
    for patch in plt.gca().patches[-5:]:
        on_curve = patch.get_path().vertices[:-1:3]
        costs = [np.mean((y - m * x - b) ** 2) - lowest for m, b in on_curve]
        assert costs == pytest.approx([costs[0]] * len(costs), rel=1e-5)
        heights.append(costs[0])
    factors = np.divide(heights[:-1], heights[1:])
    assert factors == pytest.approx([factors[0]] * 4, rel=1e-5)
    assert factors[0] > 1


def test_the_map_marks_the_start_and_the_minimum():
    plots.contour_map(*FIVE, helpers.descend(*FIVE, 0.01, 5, start=(4, 1)).history)
    assert {text.get_text(): text.xy for text in plt.gca().texts} == {
        "start": (4, 1),
        "minimum": pytest.approx((2, 3)),
    }


def test_the_path_on_the_bowl_is_at_the_height_of_its_cost():
    run = plain_loop(*FIVE, 0.08, 6)
    plots.bowl(*FIVE, run[:, :2])
    (path,) = (line for line in plt.gca().lines if line.get_color() == plots.PATH)
    assert np.transpose(path.get_data_3d()) == pytest.approx(run)


def test_a_sample_of_many_points_keeps_the_outlier():
    x = np.arange(100_000.0)
    plots.points_and_line(x, np.where(x == 777, 1e6, x))
    drawn = plt.gca().lines[0].get_ydata()
    assert len(drawn) < 600
    assert drawn.max() == 1e6


def test_show_gives_alt_text_and_leaves_names_as_text(monkeypatch):
    shown = []
    monkeypatch.setattr(output, "display", lambda forms, **options: shown.append(forms))
    plots.points_and_line(pd.Series(FIVE[0], name="$\\bad{$"), FIVE[1], 2, 3)
    plots.cost_curves({"$\\worse{$": [3, 2, 1]})
    helpers.show('a "<b>"')
    assert 'alt="a &quot;&lt;b&gt;&quot;"' in shown[0]["text/html"]
    assert Image.open(io.BytesIO(base64.b64decode(shown[0]["image/png"]))).width > 500
    assert not plt.get_fignums()


def test_show_with_no_figure_says_so():
    with pytest.raises(ValueError, match="no figure"):
        helpers.show("nothing")
