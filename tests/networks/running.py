"""Run a lesson's own cells, as they are or from a nudged start, and keep what they say."""

import tempfile
from types import SimpleNamespace

from tests import lessons
from tests.exercises.student import definition
from tests.explore import looking

KEEP_PRINTS = """
import math  # some of the answers use it
printed = []
def print(*parts):
    printed.append(" ".join(map(str, parts)))
"""


def run(name, nudge="", answers=None, replace=None):
    """The lesson's variables. `nudge` is the code of a start, to which 1e-15 is added.

    `answers` has a student's function body for some exercises, by name. `replace` maps pieces
    of the lesson's code to others, such as a number of steps to a smaller one.
    """
    cells = lessons.sources(name, "code")
    for exercise, body in (answers or {}).items():
        (stub,) = [i for i, cell in enumerate(cells) if f"def my_{exercise}(" in cell]
        cells[stub] = definition(exercise, body)
    edits = ({nudge: f"({nudge} + 1e-15)"} if nudge else {}) | (replace or {})
    for old, new in edits.items():
        assert old in "".join(cells)
        cells = [cell.replace(old, new) for cell in cells]
    with tempfile.TemporaryDirectory() as folder:
        variables, explorers = lessons.run_cells([KEEP_PRINTS, *cells], folder)
    said = [*variables["printed"], *map(looking.words, explorers)]
    return SimpleNamespace(**variables, explorers=explorers, said=said)


def by_tape(tf, cost, *parameters):
    """TensorFlow's slopes of `cost` along each parameter, in float64."""
    variables = [tf.Variable(parameter, dtype=tf.float64) for parameter in parameters]
    with tf.GradientTape() as tape:
        value = cost(*variables)
    return [slope.numpy() for slope in tape.gradient(value, variables)]
