"""Run edited copies of a student's code, so that none reaches outside, hangs or fills memory."""

import ast
import builtins
import copy
import math
import re
import sys
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from helpers.checker.run.calling import Case, Function, Outcome, Stopped, fresh, is_students, traced
from helpers.checker.run.comparing import as_array
from helpers.checker.run.source import Line, Program, names_set_by

MOST_VALUES = 2000  # in one variable. The next line may still square that
LARGEST_COUNT = 2500  # an edit may square a count, and make an array of that size
MOST_NUMBERS_NOTED = 500
FILE = "<edited>"
LIBRARIES = ("numpy", "numpy.linalg", "math", "helpers")
# All that a function may use if edits of it are to be run: nothing here reaches outside it.
# np.polyfit does: given nan, LAPACK writes complaints straight to the output.
_HARMLESS = """
    T ValueError all allclose amax amin any append arange argmax argmin argsort argwhere array
    array_equal array_split asarray astype at atleast_1d atleast_2d average bincount bool c_ ceil
    clip column_stack concatenate copy corrcoef count count_nonzero cov cross_entropy cumprod cumsum
    delete diag dict diff dot dtype e einsum empty empty_like enumerate errstate expand_dims extend
    eye filter flatnonzero flatten flip float float32 float64 fsum full full_like get gradient
    hstack index inf inner insert int isclose isinstance item items keys len least_squares linalg
    linspace list map max mean median min mse nan nan_to_num nanargmin nanmax nanmean nanmin nanstd
    nansum ndim newaxis next nonzero norm ones ones_like outer pi polyval pop pow prod ptp r_ range
    ravel remove repeat reshape reverse reversed round searchsorted set shape sigmoid size slice
    sort sorted split squeeze stack std str sum take tile tolist transpose tuple unique values var
    vdot vstack where zeros zeros_like zip
"""
HARMLESS = {*_HARMLESS.split(), *(key for key, it in vars(np).items() if type(it) is np.ufunc)}


def run(
    program: Program, lines: list[Line], case: Case, most_lines: int, **stand_ins: Function
) -> Outcome:
    """Call the function that `lines` define, and note the numbers that its lines store.

    No time limit can stop Python inside one operation. So a run also ends as soon as a
    variable is large, and that includes a list which holds itself.
    """
    outcome = Outcome(fresh(case))

    # The course's own functions are not edited, but their loops count as work too.
    given = [it for it in [*program.outside.values(), *stand_ins.values()] if callable(it)]
    counted = {it.__code__.co_filename for it in given if isinstance(it, FunctionType)}

    def count(*_: Any) -> Any:
        outcome.lines_run += 1
        if outcome.lines_run > most_lines:
            raise Stopped
        return count

    def follow(frame: FrameType, event: str, _: Any) -> Any:
        if frame.f_code.co_filename != FILE:
            return count if frame.f_code.co_filename in counted else None
        last = None

        def note(frame: FrameType, event: str, returned: Any) -> Any:
            nonlocal last
            count()
            if last and event != "exception":
                values = [*map(frame.f_locals.get, names_set_by(last.code))]
                numbers = numbers_held([*values, returned])
                if len(outcome.values_set) < MOST_NUMBERS_NOTED:
                    outcome.values_set += numbers
            last = lines[frame.f_lineno - 1] if event == "line" else None
            return note

        return note

    try:
        function = _defined(program, lines, stand_ins)
    except Exception as error:  # many edits are not Python at all
        outcome.error = error
        return outcome
    return traced(function, case, outcome, follow)


def numbers_held(values: list[Any]) -> list[float]:
    """The floats in some values, however nested. If they are too large, this stops the run.

    The list grows as the values are unpacked.
    """
    numbers: list[float] = []
    for value in values:
        if isinstance(value, float):
            numbers.append(value)
        elif isinstance(value, int | np.integer):
            if abs(int(value)) > LARGEST_COUNT:
                raise Stopped
        elif isinstance(value, list | tuple | set | dict):
            values += value.values() if isinstance(value, dict) else value
        elif hasattr(value, "__array__") and not isinstance(value, type):
            array = np.asarray(value)
            items = array.ravel()[: MOST_VALUES + 1].tolist()
            (numbers if array.dtype == float else values).extend(items)
        elif isinstance(value, str):
            values += [None] * len(value)
        if len(values) + len(numbers) > MOST_VALUES:
            raise Stopped
    return numbers


def limit_sizes(case: Case) -> Case:
    """A case in which no whole number, or row of them, could be the shape of a huge array."""

    def is_large(item: Any) -> bool:
        numbers = np.asarray(item if isinstance(item, int | np.integer | np.ndarray) else 0)
        return numbers.dtype.kind == "i" and np.prod(abs(numbers * 1.0).clip(1)) > LARGEST_COUNT

    return tuple(item * 1.0 if is_large(item) else item for item in fresh(case))


def is_small(values: Iterable[Any]) -> bool:
    try:
        numbers_held(list(values))
    except Stopped:
        return False
    return True


def is_harmless(program: Program, depth: int = 0) -> bool:
    """Whether the program, however it is edited, can only work things out."""
    nodes = [node for tree in program.trees for node in ast.walk(tree)]
    return (
        program.has_source
        and all(name in HARMLESS or not hasattr(builtins, name) for name in program.unknown)
        and all(map(_is_harmless_code, nodes))
        and all(_is_harmless_value(value, depth) for value in program.outside.values())
    )


def _defined(program: Program, lines: list[Line], stand_ins: dict[str, Function]) -> Function:
    """The program's function, with its own copies of the notebook's data."""
    own = {name: copy.deepcopy(program.outside[name]) for name in program.variables}
    names = {"np": np, "math": math, **program.outside, **own, **_SAFEGUARDS}
    first = 0
    for _, function in groupby(lines, key=lambda line: line.function):
        codes = [line.code for line in function]
        exec(_compiled("\n" * first + "\n".join(codes)), names)
        first += len(codes)
    names |= stand_ins
    return names[program.entry]


@lru_cache(maxsize=16)
def _compiled(code: str) -> CodeType:
    if re.search(r"\b[cr]_\b(?!\[)", code):
        raise ValueError("Without its square brackets, np.c_ is a sequence with no end.")
    code = re.sub(r"(?<![\w.])\d{4,}(?![\w.])", r"\g<0>.0", code)  # a float is no array's length
    return compile(code.replace(" ** ", " ** _guard ** "), FILE, "exec")


class _PowerGuard:
    """Stands in a power, as ``a ** _guard ** b``, to refuse a huge whole number."""

    __array_ufunc__ = None  # so that an array leaves the power to __rpow__

    def __init__(self, exponent: Any = 1) -> None:
        self.exponent = exponent

    def __pow__(self, exponent: Any) -> "_PowerGuard":
        return _PowerGuard(exponent)

    def __rpow__(self, base: Any) -> Any:
        is_whole = isinstance(base, int | np.integer) and type(self.exponent) is int
        if is_whole and abs(float(base)) ** float(self.exponent) > LARGEST_COUNT:
            return float(base) ** self.exponent
        return base**self.exponent


def _range(*ends: Any) -> range:
    """A range that takes the large numbers that were made floats, and is never very long."""
    whole = (int(end) if type(end) is float and end >= 1000 else end for end in ends)
    return range(*whole)[:LARGEST_COUNT]


_SAFEGUARDS = {"_guard": _PowerGuard(), "_np": np, "pow": np.float_power, "range": _range}


def _is_harmless_code(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(attr=name, ctx=context):
            return name in HARMLESS and isinstance(context, ast.Load)
        case ast.Import(names=names):
            return all(alias.name in LIBRARIES for alias in names)
        case ast.ImportFrom(module=module, names=names):
            return module in LIBRARIES and all(alias.name in HARMLESS for alias in names)
    return not isinstance(node, ast.Try | ast.ClassDef)


def _is_harmless_value(value: Any, depth: int) -> bool:
    name = getattr(value, "__name__", "")
    if isinstance(value, ModuleType):
        return name in LIBRARIES
    if callable(value):
        homes = [getattr(sys.modules[library], name, None) for library in LIBRARIES]
        if type(value) is np.ufunc or name in HARMLESS and any(value is it for it in homes):
            return True
        # A solution of the course's, which the student uses in the place of their own.
        is_ours = isinstance(value, FunctionType) and not is_students(value.__code__.co_filename)
        return is_ours and depth < 4 and is_harmless(Program(value), depth + 1)
    is_plain = isinstance(value, int | float | np.number | np.ndarray | list | tuple)
    return is_plain and is_small([value]) and as_array(value) is not None
