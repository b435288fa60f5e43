"""Estimate how long a beginner needs for each lesson, with and without its optional sections.

uv run --all-extras python tools/lesson_time.py [NOTEBOOK ...]

The rates below are assumptions. No student has been timed.
"""

import re
import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode

import helpers
from helpers.exercises.catalogue import find
from helpers.locations import NOTEBOOKS

WORDS_A_MINUTE = 150
CODE_LINES_A_MINUTE = 6
MINUTES_FOR_A_FIGURE = 0.5
MINUTES_FOR_A_PREDICTION = 1
MINUTES_FOR_AN_EXPLORER = 2.5
MINUTES_TO_START_AN_EXERCISE = 2
MINUTES_FOR_A_LINE_TO_WRITE = 1
MINUTES_TO_FIND_A_FAULT = 3

_HEADING = re.compile(r"^(#+) (.*)", re.MULTILINE)
_CHECK = re.compile(r'helpers\.check\("(\w+)"')


def required_cells(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells outside every section whose heading ends with "(optional)"."""
    kept, optional_level = [], None
    for cell in cells:
        if cell.cell_type == "markdown" and (heading := _HEADING.match(cell.source)):
            level = len(heading[1])
            if optional_level is None or level <= optional_level:
                optional_level = level if heading[2].endswith("(optional)") else None
        if optional_level is None:
            kept.append(cell)
    return kept


def minutes(cells: list[NotebookNode]) -> float:
    return sum(map(_minutes_for, cells))


def _minutes_for(cell: NotebookNode) -> float:
    source = cell.source
    if cell.cell_type == "markdown":
        reading = len(re.sub("<[^>]*>", " ", source).split()) / WORDS_A_MINUTE
        return reading + MINUTES_FOR_A_PREDICTION * source.count("**Predict")
    if "helpers.show(" in source:  # the figure is to be looked at, and its code is not to be read
        return MINUTES_FOR_A_FIGURE
    lines = [line for line in _lines(source) if not re.match(r"import |from |plt\.style", line)]
    return (
        len(lines) / CODE_LINES_A_MINUTE
        + MINUTES_FOR_AN_EXPLORER * source.count("helpers.explore.")
        + sum(_minutes_for_exercise(name, source) for name in _CHECK.findall(source))
    )


def _minutes_for_exercise(name: str, stub: str) -> float:
    if find(name).broken:
        return MINUTES_TO_START_AN_EXERCISE + MINUTES_TO_FIND_A_FAULT
    to_write = set(_lines(helpers.solution(name).code)[1:]) - set(_lines(stub))
    return MINUTES_TO_START_AN_EXERCISE + MINUTES_FOR_A_LINE_TO_WRITE * len(to_write)


def _lines(code: str) -> list[str]:
    lines = (line.partition("#")[0].strip() for line in code.splitlines())
    return [line for line in lines if line]


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        every_cell = nbformat.read(path, as_version=4).cells
        required = minutes(required_cells(every_cell))
        print(f"{path.stem:28} {required:3.0f}, and {minutes(every_cell) - required:3.0f} optional")
