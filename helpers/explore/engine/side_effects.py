"""Notice whether a notebook's own functions do more than return a value.

A frame that is drawn ahead calls them for a setting that nobody chose. That would be wrong for a
function that counts its calls, adds to a list, prints or uses up random numbers.
"""

import pickle
import random
import types
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

WRITES_OUTSIDE_PYTHON = {"print", "display", "open", "input"}


class Watch:
    """Compares the data that `functions` name, before and after they are called."""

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
                names = _names_in(value.__code__)
                if (names & WRITES_OUTSIDE_PYTHON) - value.__globals__.keys():
                    self.saw_an_effect = True
                waiting += _reached_by(value, names)
        return snapshot


def _names_in(code: types.CodeType) -> set[str]:
    inner = (each for each in code.co_consts if isinstance(each, types.CodeType))
    return set(code.co_names).union(*map(_names_in, inner))


def _reached_by(function: types.FunctionType, names: set[str]) -> list[Any]:
    values = [function.__globals__[name] for name in sorted(names) if name in function.__globals__]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # the variable has no value yet
            values.append(cell.cell_contents)
    return [*values, function.__defaults__, function.__kwdefaults__, vars(function)]


def _as_bytes(value: Any) -> bytes:
    try:
        return pickle.dumps(value)
    except Exception:  # such as a list that holds a lambda
        return repr(value).encode()
