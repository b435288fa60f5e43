"""The notebook cells that set an instructor's own questions."""

import hashlib
import json
import re
from os import PathLike
from pathlib import Path
from typing import Any

from helpers.classroom.homework.catalogue import ASSIGNMENTS, start_name
from helpers.classroom.homework.question import PROJECT, AssignmentKey, Question
from helpers.files import write_whole
from helpers.locations import NOTEBOOKS

Cell = dict[str, Any]
Notebook = dict[str, Any]

_START = re.compile(r"^(\w+) = helpers\.(?:homework\(\s*(\d+)|project\()", re.MULTILINE)
_ANSWER = re.compile(r"""\.answer\(\s*["'](\w+)["']""")
HAND_IN_HEADING = "## Hand it in"
OPENING = """# Homework {number}

An answer's cell tells you that your answer is **recorded**, and not whether it is right. To \
change an answer, edit it and **run its cell again**. Add cells for your working wherever you like.

## Who you are

Type your student ID and your class's code between the quotes, and run the cell. Capitals and \
spaces make no difference."""
FIRST_CODE = """import matplotlib.pyplot as plt
import numpy as np

import helpers

plt.style.use("helpers.course")

homework = helpers.homework({number}, student_id="", class_code="")"""
HAND_IN = f"""{HAND_IN_HEADING}

1. Choose **Kernel ▸ Restart Kernel and Run All Cells**. (On Colab: **Runtime ▸ Restart session \
and run all**.)
2. Check that the cell below says that all your answers are recorded.
3. Save the notebook, and hand in this `.ipynb` file with its outputs. On Binder or Colab, \
download it from the **File** menu.

If you edit anything afterwards, repeat these steps."""


def with_own_questions(notebook: Notebook) -> Notebook:
    """Give a homework or the project cells for each of its questions that it does not yet set.

    They go just before the hand-in. Any other notebook is returned as it is.
    """
    cells = notebook["cells"]
    code = "\n".join(_source(cell) for cell in cells if cell["cell_type"] == "code")
    if not (start := _START.search(code)):
        return notebook
    variable, key = start[1], int(start[2]) if start[2] else PROJECT
    already_set = set(_ANSWER.findall(code))
    added = [
        cell
        for number, question in enumerate(ASSIGNMENTS.get(key, {}).values(), 1)
        if question.name not in already_set
        for cell in _cells_for(question, number, variable)
    ]
    endings = [
        index
        for index, cell in enumerate(cells)
        if _source(cell).startswith((HAND_IN_HEADING, f"{variable}.summary("))
    ]
    place = min(endings, default=len(cells))
    return notebook | {"cells": [*cells[:place], *added, *cells[place:]]}


def write_homework(number: int, folder: str | PathLike[str] = NOTEBOOKS) -> Path:
    """Write the notebook for a new homework of your own, and return its path.

    It never replaces a notebook. Questions that you define later are added to students' copies.

    Parameters
    ----------
    number : int
        The homework's number, as you gave it to `define_question`.
    folder : str, optional
        By default, the course's own notebooks.
    """
    if type(number) is not int or number not in ASSIGNMENTS:
        raise ValueError(f"Homework {number!r} has no questions. Define one in helpers/own/ first.")
    path = Path(folder) / f"{start_name(number)}.ipynb"
    if path.exists():
        raise FileExistsError(f"{path} is there already. New questions reach it without this step.")
    empty = {
        "cells": [
            _cell("markdown", "opening", OPENING.format(number=number)),
            _cell("code", "who", FIRST_CODE.format(number=number)),
            _cell("markdown", "hand-in", HAND_IN),
            _cell("code", "summary", "homework.summary()"),
        ],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    text = json.dumps(with_own_questions(empty), indent=1, ensure_ascii=False)
    write_whole(path, f"{text}\n".encode())
    return path


def answer_code(question: Question, variable: str) -> str:
    """A cell for the student to fill in."""
    call = f'{variable}.answer("{question.name}",'
    if question.kind == "written":
        return f'text = r"""\n\n"""\n{call} text)'
    if question.kind == "picture":
        return f'# Draw your figure here, and write its caption between the quotes.\n\n{call} "")'
    quoted = [json.dumps(choice, ensure_ascii=False) for choice in question.choices]
    comment = f"# Choose from: {', '.join(quoted)}\n" if quoted else ""
    if not question.parts:
        return f"{comment}{call} ...)"
    rows = "".join(f"    {json.dumps(part, ensure_ascii=False)}: ...,\n" for part in question.parts)
    return f"{comment}answers = {{\n{rows}}}\n{call} answers)"


def variable_for(key: AssignmentKey) -> str:
    """What the course's notebooks call the student's `Homework`."""
    return PROJECT if key == PROJECT else "homework"


def _cells_for(question: Question, number: int, variable: str) -> list[Cell]:
    name = question.name
    stem = hashlib.sha256(name.encode()).hexdigest()[:8]  # a cell's ID is short, and ASCII
    numbered = question.title if question.homework == PROJECT else f"{number}. {question.title}"
    heading = f"## {numbered}"
    if isinstance(question.text, str) and not question.show:
        setting = [_cell("markdown", stem, f"{heading}\n\n{question.text}".strip())]
    else:
        setting = [
            _cell("markdown", stem, heading),
            _cell("code", f"{stem}-show", f'{variable}.show("{name}")'),
        ]
    return [*setting, _cell("code", f"{stem}-answer", answer_code(question, variable))]


def _cell(kind: str, cell_id: str, source: str) -> Cell:
    cell = {"cell_type": kind, "id": cell_id, "metadata": {}, "source": source.splitlines(True)}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def _source(cell: Cell) -> str:
    return "".join(cell["source"])
