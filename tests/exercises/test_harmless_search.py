"""The search for the faulty line leaves no trace, whatever its edits would do."""

import numpy as np
import pytest

import helpers
from helpers.checker.run.calling import Stopped
from helpers.checker.run.source import Program
from helpers.checker.search import repair
from helpers.checker.search.sandbox import run
from tests.exercises.student import checked, run_cell, written


def test_the_search_changes_nothing_in_the_notebook(capsys, monkeypatch):
    source = """
        calls, seen, weights = 0, [], np.ones(3)
        def my_update(W, slope_here, learning_rate):
            global calls
            calls += 1
            seen.append(W)
            weights[0] += 1
            print(W)
            return W - learning_rate + slope_here
    """
    searched, plain = (run_cell(source, {"np": np}) for _ in range(2))
    assert helpers.check("update", searched["my_update"]).lines
    with monkeypatch.context() as patch:
        patch.setattr(repair, "MOST_WORK", 0)
        helpers.check("update", plain["my_update"])
    assert (searched["calls"], searched["seen"]) == (plain["calls"], plain["seen"])
    assert searched["weights"].tolist() == plain["weights"].tolist()
    assert searched.keys() == plain.keys()
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("line", ["open(path, 'a').close()", "np.save(path, x)", "x.tofile(path)"])
def test_a_function_that_reaches_outside_is_not_edited(line, tmp_path):
    path = str(tmp_path / "notes")
    feedback = checked("mse", f"path = {path!r}\n{line}\nreturn np.mean(y - (m * x + b) ** 2)")
    assert "would make every case right" not in feedback.message
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(
    "body",
    [
        "rows = []\nrows.append(rows)\nrows.append(rows)\nreturn np.array(rows)",
        "rows = [[], []]\nfor row in rows:\n    row += [rows, rows]\nreturn np.array(rows)",
        "rows = [1]\nfor _ in range(60):\n    rows = [rows, rows]\nreturn np.array(rows)",
        "rows = [1]\n[rows.append(row) for row in rows]",
        "rows = [1]\nfor _ in range(60):\n    rows = rows + rows",
        "for _ in range(60):\n    values = np.outer(values, values)",
        "n = 3\nfor _ in range(60):\n    n = n * n",
        "text = 'a'\nfor _ in range(60):\n    text += text",
        "while True: pass",
    ],
)
def test_an_edit_that_would_run_away_is_stopped(body):
    program = Program(written("mean_square", body))
    outcome = run(program, program.lines, ([1.0, 2.0],), 5000)
    assert type(outcome.error) is Stopped


@pytest.mark.parametrize(
    "line", ["np.ones(100_000 * 100_000)", "[0] * 9**9**9", "list(range(999**999))", "list(np.c_)"]
)
def test_an_edit_cannot_ask_for_a_huge_array(line):
    program = Program(written("mean_square", f"return {line}"))
    error = run(program, program.lines, ([1.0],), 100).error
    assert type(error) in (TypeError, OverflowError, ValueError)


def test_edits_that_make_a_list_hold_itself_do_not_hold_up_the_check():
    body = """
        table = []
        for row in features:
            table.append(list(row).append(1))
        return np.array(table)
    """
    assert checked("add_ones", body).lines == ("table.append(list(row).append(1))",)


def test_without_source_there_is_a_cause_and_no_line():
    feedback = helpers.check("mse", eval("lambda x, y, m, b: ((y - m * x - b) ** 2).sum()"))
    assert (feedback.mistakes, feedback.lines) == (("sum_not_mean",), ())
