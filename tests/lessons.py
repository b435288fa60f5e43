"""The lessons as data, for tests that read or run them."""

import ast
import contextlib
import io
from functools import cache

import nbformat

from helpers.explore.explorer import Explorer
from helpers.locations import NOTEBOOKS

NAMES = sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))


@cache
def read(name):
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)


def sources(name, kind):
    return [cell.source for cell in read(name).cells if cell.cell_type == kind]


def outputs(name):
    return [output for cell in read(name).cells for output in cell.get("outputs", [])]


def count_explorers(name):
    return sum("helpers.explore." in source for source in sources(name, "code"))


WITH_EXPLORERS = [name for name in NAMES if count_explorers(name)]


def run(name):
    """Run a lesson in this process. Return its variables and its explorers."""
    variables, explorers = {"__name__": "__main__"}, []
    with contextlib.chdir(NOTEBOOKS), contextlib.redirect_stdout(io.StringIO()):
        for source in sources(name, "code"):
            tree = ast.parse(source)
            last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
            exec(compile(tree, name, "exec"), variables)
            value = last and eval(compile(ast.Expression(last.value), name, "eval"), variables)
            if isinstance(value, Explorer):
                explorers.append(value)
    return variables, explorers
