"""Notice whether a notebook's own functions do more than return a value.

A frame that is drawn ahead calls them for a setting that nobody chose. That would be wrong for a
function that counts its calls, adds to a list, prints or uses up random numbers.
"""

import dis
import pickle
import random
import types
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

WRITES_OUTSIDE_PYTHON = {"print", "display", "open", "input"}
CHANGING_METHODS = {
    "append",
    "extend",
    "insert",
    "add",
    "update",
    "pop",
    "remove",
    "clear",
    "write",
}


class Watch:
    """Compares the data that `functions` name, before and after they are called.

    It reads their code too, for the plainest effects, which may lie behind an `if`.
    """

    def __init__(self, functions: Sequence[Callable[..., Any]]) -> None:
        self._functions = functions
        self.saw_an_effect = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        if not self._functions:
            yield
            return
        before = self._snapshot()
        try:
            yield
        finally:
            self.saw_an_effect |= self._snapshot() != before

    def _snapshot(self) -> list[Any]:
        numpys = np.random.get_state()  # noqa: NPY002
        snapshot: list[Any] = [random.getstate(), _as_bytes(numpys)]
        waiting, seen = list(self._functions), set()
        notebooks = [getattr(function, "__globals__", None) for function in self._functions]
        while waiting:
            value = waiting.pop()
            if id(value) in seen or isinstance(value, types.ModuleType | type):
                continue
            seen.add(id(value))
            if not isinstance(value, types.FunctionType):
                snapshot.append(_as_bytes(value))
            elif any(value.__globals__ is notebook for notebook in notebooks):
                self.saw_an_effect |= _has_a_plain_effect(value)
                waiting += _reached_by(value)
        return snapshot


def _has_a_plain_effect(function: types.FunctionType) -> bool:
    reads, assigns_a_global, changed = _read(function.__code__)
    notebook = function.__globals__
    return (
        assigns_a_global
        or any(name not in notebook for name in reads & WRITES_OUTSIDE_PYTHON)
        or any(not isinstance(notebook.get(name), types.ModuleType) for name in changed)
    )


@lru_cache(maxsize=256)
def _read(code: types.CodeType) -> tuple[set[str], bool, set[str]]:
    """The globals that code reads, whether it assigns one, and those whose contents it changes."""
    steps = list(dis.get_instructions(code))
    reads = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    assigns = any(step.opname == "STORE_GLOBAL" for step in steps)
    changed = {
        step.argval
        for step, following in pairwise(steps)
        if step.opname == "LOAD_GLOBAL"
        and following.opname in ("LOAD_ATTR", "LOAD_METHOD")
        and following.argval in CHANGING_METHODS
    }
    for inner in (_read(each) for each in code.co_consts if isinstance(each, types.CodeType)):
        reads, assigns, changed = reads | inner[0], assigns or inner[1], changed | inner[2]
    return reads, assigns, changed


def _reached_by(function: types.FunctionType) -> list[Any]:
    names = sorted(_read(function.__code__)[0] & function.__globals__.keys())
    values = [function.__globals__[name] for name in names]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # the variable has no value yet
            values.append(cell.cell_contents)
    return [*values, function.__defaults__, function.__kwdefaults__, vars(function)]


def _as_bytes(value: Any) -> bytes:
    try:
        return pickle.dumps(value)
    except Exception:  # such as a list that holds a lambda
        return repr(value).encode()
