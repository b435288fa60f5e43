"""define_exercise, and the comparison of results of every shape."""

import importlib
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import helpers
from helpers.exercises import catalogue
from tests.exercises.student import run_cell

DOCS = Path(__file__).parents[2] / "docs" / "exercises.md"


@pytest.fixture(autouse=True)
def forgotten_afterwards(monkeypatch):
    monkeypatch.setattr(catalogue, "_defined", {})


@pytest.fixture
def example():
    return re.findall(r"```python\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL)[0]


def worst_miss(body):
    namespace = run_cell(f"def my_worst_miss(x, y, m, b):\n    {body}", {"np": np})
    return helpers.check("worst_miss", namespace["my_worst_miss"])


@pytest.mark.parametrize("place", ["notebook", "module"])
def test_the_example_in_the_docs_works(place, example, tmp_path, monkeypatch):
    if place == "notebook":
        run_cell(example, {})
    else:
        (tmp_path / "our_exercises.py").write_text(example)
        monkeypatch.syspath_prepend(tmp_path)
        importlib.import_module("our_exercises")
    assert worst_miss("return max(abs(m * x + b - y))").passed
    assert worst_miss("return max(y - m * x - b)").mistakes == ("sign_kept",)
    assert worst_miss("return min(abs(y - m * x - b))").lines == ("return min(abs(y - m * x - b))",)
    assert "Start from the residuals." in repr(helpers.hint("worst_miss"))
    assert helpers.solution("worst_miss").code in example


def test_defining_it_again_replaces_it(example):
    run_cell(example, {})
    run_cell(example.replace("np.max(np.abs", "np.min(np.abs"), {})
    assert worst_miss("return min(abs(m * x + b - y))").passed


def defined(result, **options):
    def my_result():
        return result

    helpers.define_exercise(my_result, cases=[()], **options)


NAMED = pd.DataFrame({"a": [1, 2], "name": ["x", "y"]})
MATRIX = np.array([[1.0, 2], [3, 4]])


@pytest.mark.parametrize(
    ("result", "right", "wrong"),
    [
        ((MATRIX, 0.5), [[MATRIX.tolist(), 0.5]], [(MATRIX.T, 0.5), (MATRIX.ravel(), 0.5), MATRIX]),
        ((1000, 1e-4), [np.array([1000, 1e-4])], [(1000, 0), (1000,), (1000, 1e-4, 0)]),
        ([1000, 1e-4], [(1000, 1e-4)], [[1000, 0]]),
        (["ann", "bo"], [("ann", "bo"), np.array(["ann", "bo"])], [["bo", "ann"], "annbo"]),
        (["1", "2"], [("1", "2")], [[1, 2], "12"]),
        ([2, 0, 1], [np.array([2, 0, 1])], [[[2], [0], [1]], ["2", "0", "1"], [2, 0, 1.1]]),
        (10**9, [1e9, np.int64(10**9)], [10**9 + 1, "1000000000"]),
        ({"m": 2.0, "name": "a"}, [{"name": "a", "m": 2}], [{"m": 2.0}, {"m": 2.1, "name": "a"}]),
        (False, [np.False_], [[False], (False,), 0.0, "False", []]),
        (
            2.5,
            [Fraction(5, 2), np.array([2.5]), np.array([[2.5]])],
            [(2.5,), [2.5], np.array([2.5, 2.5])],
        ),
        (NAMED, [NAMED.copy()], [NAMED[::-1], NAMED.assign(a=[1, 3]), NAMED["a"]]),
        ({1, 2}, [{2, 1}], [{1}, [1, 2]]),
    ],
)
def test_results_are_compared_part_by_part(result, right, wrong, no_search):
    defined(result)
    passed = [helpers.check("result", lambda v=value: v).passed for value in [*right, *wrong]]
    assert passed == [True] * len(right) + [False] * len(wrong)


def own(solution, answer, cases, **notebook):
    """The feedback on an exercise of one argument and one line."""
    solution, answer = (
        run_cell(f"def my_own(x):\n    {line}", {"np": np, **notebook})["my_own"]
        for line in (solution, answer)
    )
    helpers.define_exercise(solution, [(x,) for x in cases])
    return helpers.check("own", answer)


@pytest.mark.parametrize(
    ("cases", "has_a_repair"),
    [
        ([[1200, 3400, 5000], [300, 9000]], True),
        ([np.arange(3000.0), np.ones((50, 60))], False),
        ([np.array(3.0), [1.0, 5]], True),
    ],
)
def test_cases_of_any_size_get_a_verdict(cases, has_a_repair):
    feedback = own("return np.mean(x)", "return np.sum(x)", cases)
    assert not feedback.passed
    assert ("would make every case right" in feedback.message) == has_a_repair


def test_a_large_count_is_never_squared_into_an_array(monkeypatch):
    sizes, ones = [], np.ones
    monkeypatch.setattr(np, "ones", lambda n: sizes.append(np.prod(n)) or ones(min(n, 20_000)))
    own("return float(np.arange(x).sum())", "return float(np.ones(x).sum())", [12_000, 15_000])
    assert max(size for size in sizes if isinstance(size, np.integer)) == 15_000


def test_the_search_does_not_run_a_solution_that_has_effects(tmp_path):
    path = tmp_path / "calls"
    solution = f"open({str(path)!r}, 'a').write('.'); return int(np.argmax(x))"
    assert own(solution, "return int(np.argmax(x))", [[1.0, 5, 2], [7.0, 3]]).passed
    calls = path.read_text()
    assert helpers.check("own", lambda x: int(np.argmin(x))).lines
    assert path.read_text() == calls


def test_a_test_that_nearly_follows_the_data_is_not_called_fixed():
    assert own("return x > 0", "return x >= 0", [[1.0, -2, 0]]).mistakes == ()


def test_a_table_is_shown_with_the_names_of_its_columns(no_search):
    feedback = own("return x.a.sum()", "return x.b.sum()", [pd.DataFrame({"a": [1], "b": [2.5]})])
    assert "x = {'a': [1], 'b': [2.5]}" in feedback.evidence


def test_advice_is_shown_as_it_was_written():
    advice = "Is {x} a <set>?"
    defined(1.0, mistakes={advice: lambda: 2.0})
    feedback = helpers.check("result", lambda: 2.0)
    assert advice in feedback.advice
    assert "&lt;set&gt;" in feedback._repr_html_()


def my_half(x):
    return x / 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"cases": []}, "a tuple of arguments"),
        ({"cases": [1.0, 2.0]}, "a tuple of arguments"),
        ({"cases": [(1.0, 2.0)]}, "The solution fails on"),
        ({"hints": "Halve it."}, "a list of sentences"),
        ({"mistakes": [my_half]}, "is a dict"),
        ({"mistakes": {"Halve it.": lambda x: x * 0.5}}, "right in every case"),
        ({"mistakes": {"Halve it.": lambda: 1}}, "raises TypeError"),
    ],
)
def test_a_bad_definition_is_explained_and_not_kept(options, words):
    with pytest.raises((TypeError, ValueError), match=words):
        helpers.define_exercise(my_half, **{"cases": [(3.0,)], **options})
    with pytest.raises(ValueError, match="no exercise called 'half'"):
        helpers.hint("half")


def test_a_definition_inside_the_package_is_not_run_until_it_is_used():
    source = "def my_half(x):\n    calls.append(x)\n    return x / 0"
    module = run_cell(source, {"__name__": "helpers.own.ours", "calls": []})
    helpers.define_exercise(module["my_half"], [(3.0,)])
    assert module["calls"] == []
    for _ in range(2):
        with pytest.raises(ValueError, match="The solution fails on"):
            helpers.check("half", my_half)
