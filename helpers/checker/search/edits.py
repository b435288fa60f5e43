"""An edit of a student's code, and the making of edits from changes to the pieces of a line."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from helpers.checker.explain.feedback import Cause
from helpers.checker.run.source import Line, parsed
from helpers.checker.search.sandbox import LIBRARIES
from helpers.checker.search.solution_formulas import Formulas

# What an edit costs. The likelier the fault, and the fewer the variants to try, the less.
INDENT, DROP, CHANGE, MOVE, RENAME, INSERT, SCALE = 0.9, 0.95, 1, 1.1, 1.2, 1.38, 1.4
STORE = 1.5  # storing a value under another name can hide a wrong name below
GRAFT, ADD, ADD_NAME = 1.9, 2, 2.5

# The faults that have a name, whatever the exercise.
CAUSES = {
    "copied_number": "A fixed {} stands where the value should follow from the arguments.",
    "rounded": "Your function rounds a value, and loses digits. Round only what you print.",
    "position_for_value": "A position stands where the value at that position is needed.",
    "comparison_brackets": "Python compares last of all, so a * b > 0 means (a * b) > 0.",
}
QUOTED = re.compile("“(.*?)”")  # the student's own code, in words about it


class Edit(NamedTuple):
    cost: float
    words: str  # true of the student's code if this edit mends it. There may be none
    make: Callable[[], list[Line]]  # the whole program, edited. Most edits are never made
    blamed: frozenset[int]  # the numbers of the lines that it touches
    is_own: bool = True  # False if its words are about what an earlier edit made

    @property
    def cause(self) -> Cause:
        return Cause(_mistake_in(self.words), self.words)


class Scope(NamedTuple):
    names: list[str]  # the function's parameters and variables
    unused: set[str]  # the parameters that it never mentions
    functions: set[str]  # the parameters that it calls
    data: str  # the first of the others
    formulas: Formulas

    @property
    def size(self) -> str:
        return f"len({self.data})"


Change = tuple[float, str, str]  # a cost, the words, and new code for a node
Changes = Callable[[Any, Any, Scope], Iterator[Change]]


def edits_of(
    lines: list[Line], functions: Container[str], formulas: Formulas, changes: Changes
) -> Iterator[Edit]:
    """Each change to these functions. One that fits in several like places is also made in all."""
    alike: dict[Any, list[tuple[Any, str, str]]] = defaultdict(list)
    for tree in [tree for tree in _with_texts(lines) if tree.name in functions]:
        scope_of = _scopes(list(ast.walk(tree)), formulas)
        for node, parent in _pieces(tree):
            place = (tree, type(parent), type(getattr(parent, "op", 0)), _shape(node))
            turns = Counter[Any]()  # like changes to like places come in the same order
            for cost, words, new in changes(node, parent, scope_of(node.lineno)):
                kind = (cost, QUOTED.sub("", words), new * new.isidentifier())
                turns[kind] += 1
                alike[*kind, turns[kind], place].append((node, new, words))
                if isinstance(node, ast.Constant) and _mistake_in(words):
                    alike[cost, words, new, tree].append((node, new, words))
    for (cost, *_), found in alike.items():
        for chosen in [found] * (len(found) > 1) + [[one] for one in found]:
            blamed = frozenset(lines[node.lineno - 1].number for node, *_ in chosen)
            yield Edit(cost, chosen[0][2], partial(_replaced, lines, chosen), blamed)


def grafts(lines: list[Line], functions: Container[str], formulas: Formulas) -> Iterator[Edit]:
    """Each formula of these functions, replaced by one of the solution's."""
    for tree in [tree for tree in parsed(lines) if tree.name in functions]:
        for old, new in formulas.grafts(tree):
            make = partial(_replaced, lines, [(old, f"({new})", "")])
            yield Edit(GRAFT, "", make, frozenset([lines[old.lineno - 1].number]))


def text_of(node: ast.AST) -> str:
    return vars(node).get("text", "")


def code_of(node: ast.AST) -> str:
    """A node's text, fit to stand in any formula."""
    return f"({text_of(node)})"


def _with_texts(lines: list[Line]) -> list[Any]:
    """The syntax trees, in which each node has its text. ast.unparse would be far slower."""
    trees = parsed(lines)
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.expr | ast.stmt | ast.keyword):
            code = lines[node.lineno - 1].code.encode()  # a column counts bytes
            vars(node)["text"] = code[node.col_offset : node.end_col_offset].decode(errors="ignore")
    return trees


def _pieces(tree: ast.AST) -> Iterator[tuple[Any, ast.AST]]:
    """Each statement and expression that may be changed, with the node that holds it."""
    for parent in ast.walk(tree):
        for node in () if isinstance(parent, ast.JoinedStr) else ast.iter_child_nodes(parent):
            if isinstance(node, ast.expr | ast.stmt) and text_of(node) not in LIBRARIES:
                yield node, parent


def _scopes(nodes: list[Any], formulas: Formulas) -> Callable[[int], Scope]:
    """What each line of a function may use."""
    mentions = [node for node in nodes if isinstance(node, ast.Name)]
    parameters = [(node.lineno, node.arg) for node in nodes if isinstance(node, ast.arg)]
    stores = sorted((n.lineno, n.id) for n in mentions if isinstance(n.ctx, ast.Store))
    names = [name for _, name in parameters]
    unused = set(names) - {node.id for node in mentions}
    called = {text_of(node.func) for node in nodes if isinstance(node, ast.Call)} & set(names)
    data = next((name for name in names if name not in called), "")

    @cache
    def scope(line: int) -> Scope:
        known = dict.fromkeys(name for first, name in [*parameters, *stores] if first <= line)
        return Scope(list(known), unused, called, data, formulas)

    return scope


def _replaced(lines: list[Line], changes: list[tuple[Any, str, str]]) -> list[Line]:
    edited = list(lines)
    for node, code, _ in sorted(changes, key=lambda change: -change[0].col_offset):
        old = edited[node.lineno - 1].code.encode()
        new = old[: node.col_offset] + code.encode() + old[node.end_col_offset :]
        edited[node.lineno - 1] = lines[node.lineno - 1]._replace(code=new.decode(errors="ignore"))
    return edited


def _shape(node: Any) -> Any:
    if isinstance(node, ast.Name | ast.Constant | ast.Attribute):
        return code_of(node), type(getattr(node, "ctx", None))
    return type(node), type(getattr(node, "op", 0)), *map(type, ast.iter_child_nodes(node))


def _mistake_in(words: str) -> str | None:
    return next((name for name, it in CAUSES.items() if words.startswith(it.split("{")[0])), None)
