"""The solution's numbers and formulas, which the search may put in the place of the student's."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from helpers.checker.run.source import Program
from helpers.checker.search.sandbox import is_harmless


class Formulas:
    """What the solution assigns and returns."""

    def __init__(self, solution: Program) -> None:
        self.plain: list[str] = []
        self.written_out: list[str] = []  # in terms of the parameters alone
        self.variables: dict[str, str] = {}
        nodes = [node for tree in solution.trees * is_harmless(solution) for node in ast.walk(tree)]
        constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
        self.numbers = sorted({value for value in constants if type(value) is float})
        for node in nodes:
            for formula in map(ast.unparse, _formulas_of(node)):
                self.plain.append(formula)
                self.written_out.append(_renamed(formula, self.variables))
                if isinstance(node, ast.Assign):
                    self.variables[ast.unparse(node.targets[0])] = f"({self.written_out[-1]})"

    def replacements(self, function: Any) -> Iterator[tuple[ast.expr, str]]:
        """Each formula of a function, with each that might take its place.

        The new formula must use the variables that the old one uses. One that did without them
        would also mend a fault in a line above, and the wrong line would be blamed.
        """
        nodes = list(ast.walk(function))
        stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        fixed = re.findall(r"(?m)^ *(\w+) = (?:[\d.e-]+|len\(\w+\))$", ast.unparse(function))
        computed = {name for name in stored if stored.count(name) > fixed.count(name)}
        for node in nodes:
            start = type(node) is ast.Assign and re.fullmatch(r"(\w+) = [\w.]+", ast.unparse(node))
            if start and stored.count(start[1]) > 1:
                continue  # the answer as a starting value would get round the loop below it
            for old in _formulas_of(node):
                used = {part.id for part in ast.walk(old) if isinstance(part, ast.Name)} & computed
                yield from ((old, new) for new in self._building_on(used))

    def _building_on(self, used: set[str]) -> Iterator[str]:
        yield from () if used else self.written_out
        for formula in self.plain:
            own = set(re.findall(r"\w+", formula))
            if used <= own:
                yield formula
            for name in sorted(own & self.variables.keys()) if len(used) == 1 else ():
                if re.search("[a-df-z]", self.variables[name]):  # a fixed number needs no stand-in
                    yield _renamed(formula, {name: min(used)})


def _formulas_of(statement: ast.AST) -> list[ast.expr]:
    """What a statement assigns, returns or loops over."""
    if not isinstance(statement, ast.Assign | ast.Return) or statement.value is None:
        return [statement.iter] if isinstance(statement, ast.For) else []
    return statement.value.elts if isinstance(statement.value, ast.Tuple) else [statement.value]


def _renamed(code: str, names: dict[str, str]) -> str:
    return re.sub(r"(?<![\w.])\w+", lambda word: names.get(word[0], word[0]), code)
