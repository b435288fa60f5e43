"""The checker in a real IPython kernel, where printing, plotting and exit all work differently."""

import nbformat
import pytest
from nbclient import NotebookClient

from tests.exercises.student import definition, lines

RIGHT = "return np.mean((y - m * x - b) ** 2)"
NOISE = "print(x); display(x); plt.plot(x, y); plt.show(); plt.figure(); plt.plot(x); x / 0"
BODIES = {
    "untried": "errors = ...\nreturn ...",
    "power": "errors = y - m * x - b\nreturn np.mean(errors ^ 2)",
    "noisy": lines(NOISE, RIGHT),
    "input": "return float(input())",
    "exit": "exit()",
    "right": RIGHT,
}


@pytest.fixture(scope="module")
def outputs():
    cells = {
        "imports": "import helpers, numpy as np, matplotlib.pyplot as plt",
        **{
            label: definition("mse", body) + 'helpers.check("mse", my_mse)'
            for label, body in BODIES.items()
        },
        "afterwards": "print('hello'); plt.plot([1, 2]); plt.show()",
    }
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells.values())))
    NotebookClient(notebook, timeout=120).execute()
    return {label: cell.outputs for label, cell in zip(cells, notebook.cells, strict=True)}


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("untried", "Not tried yet"),
        ("power", "It happened in my_mse, at: return np.mean(errors ^ 2)"),
        ("noisy", "✓ Right"),
        ("input", "no answer during a check"),
        ("exit", "ends the whole program"),
        ("right", "✓ Right"),
    ],
)
def test_the_verdict_is_the_only_output(outputs, label, words):
    (output,) = outputs[label]
    assert words in output.data["text/plain"]
    assert words in output.data["text/html"]


def test_later_cells_still_print_and_draw(outputs):
    printed, drawn = outputs["afterwards"]
    assert printed.text == "hello\n"
    assert "image/png" in drawn.data
