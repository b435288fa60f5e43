"""The values that the solution passes through, which show how far other code has got."""

import ast
from typing import Any, NamedTuple

import numpy as np

from helpers.checker.run.calling import Case, Outcome, Stopped, attempt, is_data
from helpers.checker.run.source import Program, parsed
from helpers.checker.search.sandbox import MOST_LINES_NOTED, is_harmless, numbers_held

WEIGHT_INSIDE_A_FORMULA = 0.1  # a value that the solution stores in a variable weighs 1


class Value(NamedTuple):
    number: float
    weight: float  # the numbers of an array share its weight
    is_named: bool = False


class IntermediateValues:
    """What the solution works out on one case. Numbers are looked up by size, without sign."""

    def __init__(self, solution: Program, case: Case) -> None:
        points = next((len(item) or 1 for item in case if is_data(item)), 1)
        self.factors = np.outer([1, 2, 0.5], [1, points, 1 / points]).ravel()
        given = numbers_held([item for item in case if is_data(item) or isinstance(item, float)])
        # Any code has the arguments and their simple multiples, so these show nothing.
        self.given = set(_keys(np.outer([*given, 0, 1, np.inf, np.nan], self.factors)))
        self.exact: dict[int, Value] = {}
        self.scaled: dict[int, Value] = {}  # other code may leave a 2 or a count until later
        for numbers, weight in sorted(_working(solution, case), key=lambda value: value[1]):
            for number in numbers:
                keys = _keys(number * self.factors)
                if keys[0] not in self.given:
                    self.exact[keys[0]] = Value(number, weight / len(numbers), weight == 1)
                    self.scaled |= dict.fromkeys(set(keys) - self.given, self.exact[keys[0]])
            for key in _keys(np.outer(np.cumsum(numbers), self.factors)):  # a loop's totals
                self.scaled.setdefault(key, Value(0, 0))

    def progress(self, outcome: Outcome) -> float:
        """How many of the solution's values a run had, counting half for a simple multiple."""
        keys = set(_keys([number for _, numbers in outcome.values_set for number in numbers]))
        found = ({known[key] for key in keys & known.keys()} for known in (self.exact, self.scaled))
        return sum(value.weight for some in found for value in some) / 2

    def right_values(self, outcome: Outcome) -> set[float]:
        """The values of the solution's variables that a run had too, with their signs."""
        numbers = [number for _, numbers in outcome.values_set for number in numbers]
        for line in dict(outcome.values_set):  # a total hides the terms that went into it
            numbers += np.diff([own[0] for at, own in outcome.values_set if at == line]).tolist()
        pairs = zip(numbers, map(self.exact.get, _keys(numbers)), strict=True)
        return {it.number for number, it in pairs if it and it.is_named and it.number * number > 0}

    def lines_astray(self, outcome: Outcome) -> list[int]:
        """The lines that set a number which the solution lacks, in the order in which they did."""
        notes = ((line, set(_keys(numbers)) - self.given) for line, numbers in outcome.values_set)
        return list(dict.fromkeys(line for line, keys in notes if not keys <= self.scaled.keys()))

    def lines_on_track(self, outcome: Outcome) -> set[int]:
        """The lines that set the solution's own numbers, until the first stray one."""
        setters: dict[frozenset[int], set[int]] = {}
        for line, numbers in outcome.values_set:
            keys = frozenset(_keys(numbers)) - self.given
            if not keys <= self.scaled.keys():
                break
            if keys and keys <= self.exact.keys():
                setters.setdefault(keys, set()).add(line)
        # Two lines that set the same numbers may be one line and a careless copy of it.
        alone = {line for lines in setters.values() for line in lines if len(lines) == 1}
        return alone - set(self.lines_astray(outcome)[:1])


def _keys(numbers: Any) -> list[int]:
    """Whole numbers that are equal where the sizes of `numbers` agree to about eight digits."""
    return np.rint(np.log(np.abs(numbers)) * 1e8).astype(np.int64).ravel().tolist()


def _working(program: Program, case: Case) -> list[tuple[list[float], float]]:
    """The numbers of each formula of the solution, and of each part of one, with their weight."""
    values: list[tuple[list[float], float]] = []

    def note(value: Any, weight: float) -> Any:
        if len(values) > 5 * MOST_LINES_NOTED:
            raise Stopped
        for part in value if isinstance(value, tuple) else [value]:
            values.append((numbers_held([part]), weight))
        return value

    def call(*arguments: Any) -> None:
        module = ast.fix_missing_locations(_Noted().visit(ast.Module(parsed(program.lines), [])))
        exec(compile(module, "<solution>", "exec"), names := program.outside | {"_note": note})
        names[program.entry](*arguments)

    if is_harmless(program):
        attempt(call, case, 10_000)
    return values


class _Noted(ast.NodeTransformer):
    """Pass each formula's value through ``_note``."""

    def generic_visit(self, node: Any) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, ast.Assign | ast.Return) and node.value:
            node.value = _noted(node.value, 1)
        return (
            _noted(node, WEIGHT_INSIDE_A_FORMULA)
            if isinstance(node, ast.BinOp | ast.Call)
            else node
        )


def _noted(node: ast.expr, weight: float) -> ast.expr:
    return ast.Call(ast.Name("_note", ast.Load()), [node, ast.Constant(weight)], [])
