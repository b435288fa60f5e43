"""The lessons as data, for tests that read or run them."""

import ast
import contextlib
import io
import linecache
import tempfile
from functools import cache
from itertools import pairwise

import nbformat

from helpers.explore.engine.explorer import Explorer
from helpers.locations import NOTEBOOKS
from tools.lesson_time import required_cells

NAMES = sorted(path.stem for path in NOTEBOOKS.glob("[0-9]*.ipynb"))


@cache
def read(name):
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)


def sources(name, kind):
    return [cell.source for cell in read(name).cells if cell.cell_type == kind]


def outputs(name):
    return [output for cell in read(name).cells for output in cell.get("outputs", [])]


def slide_types(name):
    """A new cell has no type, and stays on the slide of the cell above."""
    return [cell.metadata.get("slideshow", {}).get("slide_type", "") for cell in read(name).cells]


def slides(name):
    """The positions of the cells on each slide."""
    kinds = slide_types(name)
    starts = [i for i, kind in enumerate(kinds) if kind == "slide"]
    return [list(range(first, end)) for first, end in pairwise([*starts, len(kinds)])]


def count_explorers(name):
    return sum("helpers.explore." in source for source in sources(name, "code"))


WITH_EXPLORERS = [name for name in NAMES if count_explorers(name)]


def has_optional_code(name):
    required = [cell for cell in required_cells(read(name).cells) if cell.cell_type == "code"]
    return len(required) < len(sources(name, "code"))


def need_its_library(name, request):
    """Skip, or under CI fail, if the lesson's optional library is not installed."""
    for word, fixture in {
        "tensorflow": "tensorflow_installed",
        "pytorch": "torch_installed",
    }.items():
        if word in name:
            request.getfixturevalue(fixture)


def run(name):
    """Run a lesson here, alone in an empty folder. Return its variables and its explorers."""
    with tempfile.TemporaryDirectory() as folder:
        return run_cells(sources(name, "code"), folder)


def name_for(source):
    """A file name under which Python can find a cell's source again, as it can in IPython."""
    name = f"<cell {hash(source)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    return name


def run_cells(cells, folder):
    variables, explorers = {"__name__": "__main__"}, []
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
        for source in cells:
            tree, name = ast.parse(source), name_for(source)
            last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
            exec(compile(tree, name, "exec"), variables)
            value = last and eval(compile(ast.Expression(last.value), name, "eval"), variables)
            if isinstance(value, Explorer):
                explorers.append(value)
    return variables, explorers
