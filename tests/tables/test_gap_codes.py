"""Codes for missing values are asked about, and honest extremes are not."""

import numpy as np
import pytest

from helpers.tables.gap_codes import gap_codes
from tests.tables.reading import answers, read


def file_of(values):
    return "x,y\n" + "".join(f"{n},{value}\n" for n, value in enumerate(values, start=1))


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([2.6, 2.0, 2.2, -200, 1.2, 0.9, -200, 1.1], [-200]),
        ([1360, 1292, -200, 1402, 650, -200, 2040], [-200]),
        ([315.7, -99.99, 317.5], [-99.99]),
        ([3, 5, 9999, 4, 8], [9999]),
        ([31, -999, 35, -9999, 28, -999], [-9999, -999]),
        ([2, 5, 99, 1, -9, 4, -9, 3], [-9, 99]),
        ([34, -1, 58, 41, -1, 23], [-1]),
        ([2.5, 1e20, 3.5, -32768, 1.5], [-32768, 1e20]),
    ],
)
def test_one_question_names_all_the_codes(values, codes):
    named = " and ".join(f"{code:g}" for code in codes).replace("+", r"\+")
    without, kept = answers(file_of(values), f"code for a missing value.* {named} in column 'y'")
    assert without["y"] == [value for value in values if value not in codes]
    assert kept["y"] == values


@pytest.mark.parametrize(
    "values",
    [
        [0.02, 3.3, 62, 0.4, 6654, 521, 10],
        [0.02, 3.3, 62, 0.4, 5000, 1, 10],
        [-80, -99, -60],
        [55, 99, 72, 40],
        [499, 999, 799, 650],
        [300, -200, 500, 400],
        [1, -1, 0, -1, 1, 2],
    ],
)
def test_an_honest_extreme_is_data(values):
    assert read(file_of(values)) == ({"x": list(range(1, len(values) + 1)), "y": values}, "")


def test_heavy_tails_are_seldom_taken_for_codes():
    rng = np.random.RandomState(0)
    draws = [lambda n: rng.lognormal(3, 2, n), lambda n: 10 * rng.standard_cauchy(n)]
    columns = [draw(n).round() for draw in draws for n in (8, 30, 300) for _ in range(200)]
    assert sum(bool(gap_codes(column)) for column in columns) <= len(columns) / 100


def test_codes_can_become_gaps_without_costing_the_rest_of_their_rows():
    text = "a,b,c\n1,-999,72\n2,5.5,99\n4,6.5,85\n7,2.5,9999\n"
    gaps, without, kept = answers(text, "-999 in column 'b'; 9999 in column 'c'")
    assert gaps == {"a": [1, 2, 4, 7], "b": [None, 5.5, 6.5, 2.5], "c": [72, 99, 85, None]}
    assert (without["a"], kept["a"]) == ([2, 4], [1, 2, 4, 7])
    assert "Read as gaps: -999" in read(text, codes="gaps", rows="2-")[1]
