"""Hints, one stage at a time, and solutions."""

import ast
import inspect
from collections import Counter

from helpers.exercises.catalogue import find
from helpers.exercises.feedback import Note

_hints_asked: Counter[str] = Counter()


def hint(name: str) -> Note:
    """Show a hint for an exercise. Each call adds a stronger one.

    Parameters
    ----------
    name : str
        The name given to `check`, such as "gradient".
    """
    hints = find(name).hints
    _hints_asked[name] += 1
    shown = hints[: _hints_asked[name]]
    if len(shown) < len(hints):
        onward = "Run this cell again for a stronger hint."
    else:
        onward = f'That was the last hint. helpers.solution("{name}") shows an answer.'
    numbered = [f"{stage}. {text}" for stage, text in enumerate(shown, start=1)]
    return Note(f"Hint {len(shown)} of {len(hints)}.", "\n".join(["", *numbered, onward]))


def solution(name: str) -> Note:
    """Show one right answer to an exercise, ready to paste into a cell.

    Parameters
    ----------
    name : str
        The name given to `check`, such as "gradient".
    """
    exercise = find(name)
    source = inspect.getsource(exercise.solution)
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    # The lessons use no type annotations, so the def line is shown without them.
    header = f"def {definition.name}({', '.join(exercise.parameters)}):"
    body = source.splitlines()[definition.body[0].lineno - 1 :]
    return Note("One solution.", "Yours may differ and still be right.", "\n".join([header, *body]))
