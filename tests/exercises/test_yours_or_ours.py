"""Later cells run on the student's function once it is right, and on the course's until then."""

import numpy as np
import pytest

import helpers
from tests.exercises.student import written

X = np.array([1, 2, 4])


def test_a_right_function_is_handed_back_itself(capsys):
    mine = written("predict", "print('working'); return b + x * m")
    assert helpers.yours_or_ours("predict", mine) is mine
    assert capsys.readouterr().out == "Using your predict.\n"


@pytest.mark.parametrize(
    "body",
    [
        "return ...",
        "return m * x",
        "return 1 / 0",
        "x *= m; return x + b",
        "out = np.zeros_like(x); out[:] = m * x + b; return out",
    ],
)
def test_any_other_gets_the_courses_and_one_line_that_hides_its_code(body, capsys):
    predict = helpers.yours_or_ours("predict", written("predict", body))
    assert predict(X, 0.5, 1).tolist() == [1.5, 2, 3]
    (said,) = capsys.readouterr().out.splitlines()
    assert said.startswith("Using the course's predict.")
    assert "m * x" not in said
    assert ("says why" in said) == ("..." not in body)


def test_lists_become_arrays_where_later_cells_need_them():
    predict = helpers.yours_or_ours("predict", written("predict", "return list(m * x + b)"))
    assert (2 * predict(X, m=0.5, b=1)).tolist() == [3, 4, 6]
    assert predict.__name__ == "my_predict"
    body = "keep = ~np.isnan(x + y); return list(x[keep]), y[keep]"
    complete_rows = helpers.yours_or_ours("complete_rows", written("complete_rows", body))
    assert [type(part) for part in complete_rows(X, X)] == [np.ndarray, np.ndarray]


def test_a_result_in_place_of_the_function_is_explained():
    with pytest.raises(TypeError, match="no brackets after its name: my_mse"):
        helpers.yours_or_ours("mse", 5.58)
