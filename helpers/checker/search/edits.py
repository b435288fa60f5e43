"""What an edit is, and how a change to one piece of a line becomes an edit of the program."""

import ast
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator
from enum import Enum, auto
from functools import cache, partial
from typing import Any, NamedTuple

from helpers.checker.run.source import Line, parsed
from helpers.checker.search.sandbox import LIBRARIES
from helpers.checker.search.solution_formulas import Formulas


class Kind(Enum):
    """What an edit does. The search gives each kind a cost."""

    INDENT = auto()  # move a line into or out of the block that it touches
    REMOVE = auto()  # leave out a piece or a line
    USE_ARGUMENT = auto()  # put in an argument that the function never uses
    CHANGE = auto()  # another operator, number, function, order or bracket
    MOVE = auto()
    OTHER_VALUE = auto()  # use another variable
    EXCHANGE_NAMES = auto()  # of two that one line sets
    INSERT = auto()  # add a line
    SCALE = auto()  # multiply or divide a sum by 2, or by the number of points
    OTHER_TARGET = auto()  # store a value under another name
    OTHER_BLOCK = auto()  # move a line out of one block and into another
    FORMULA = auto()  # replace a whole formula by one of the solution's
    WRAP = auto()  # put a function or a constant round a value
    ADD_VARIABLE = auto()  # as a term or a factor


class Remark(NamedTuple):
    """A sentence about the code as it stands, which is true whether or not the edit helps.

    An edit that gives the right numbers does not prove why the code was wrong. So a remark never
    says what is wrong or needed. A repair only shows that the remark is worth making.
    """

    words: str = ""
    mistake: str | None = None  # the name of the fault, if it has one in every exercise


class Change(NamedTuple):
    """New code for one piece of a line."""

    kind: Kind
    code: str
    remark: Remark = Remark()


class Edit(NamedTuple):
    kind: Kind
    make: Callable[[], list[Line]]  # the whole program, edited. Most edits are never made
    blamed: frozenset[int]  # the numbers of the lines that it touches
    remark: Remark = Remark()


class Scope(NamedTuple):
    """What one line of a function may use."""

    names: list[str]  # the function's parameters and variables
    unused: set[str]  # the parameters that it never mentions
    functions: set[str]  # the parameters that it calls
    data: str  # the first of the other parameters
    numbers: list[float]  # those in the solution
    size: str  # code that gives the length of the data


Changes = Callable[[Any, Any, Scope], Iterator[Change]]  # given a node and its parent


def edits_of(
    lines: list[Line], functions: Container[str], formulas: Formulas, changes: Changes
) -> Iterator[Edit]:
    """Each change to these functions, as an edit.

    A slip is often repeated, as in dm and then db. So a change that fits several pieces of the
    same shape is also made in all of them at once.
    """
    alike: dict[Any, list[tuple[Any, Change]]] = defaultdict(list)
    for tree in [tree for tree in _with_texts(lines) if tree.name in functions]:
        scope_of = _scopes(list(ast.walk(tree)), formulas)
        for node, parent in _pieces(tree):
            is_leaf = isinstance(node, ast.Name | ast.Constant | ast.Attribute)
            shape = (text_of(node), type(getattr(node, "ctx", 0))) if is_leaf else _shape(node)
            place = (type(parent), type(getattr(parent, "op", 0)))
            seen = Counter[Kind]()  # pieces of one shape get their changes in the same order
            for change in changes(node, parent, scope_of(node.lineno)):
                is_named = is_leaf or change.code.isidentifier()
                seen[change.kind] += not is_named
                which = change.code if is_named else seen[change.kind]
                alike[change.kind, which, tree, shape, place].append((node, change))
                if is_leaf and (change.kind is Kind.USE_ARGUMENT or change.remark.mistake):
                    alike[change.kind, which, tree, shape].append((node, change))
    for found in alike.values():
        together = [found] if len(found) > 1 else []
        for chosen in together + [[one] for one in found]:
            blamed = frozenset(lines[node.lineno - 1].number for node, _ in chosen)
            kind, _, remark = chosen[0][1]
            yield Edit(kind, partial(_replaced, lines, chosen), blamed, remark)


def formula_edits(
    lines: list[Line], functions: Container[str], formulas: Formulas
) -> Iterator[Edit]:
    """Each formula of these functions, replaced by one of the solution's."""
    for tree in [tree for tree in parsed(lines) if tree.name in functions]:
        for old, new in formulas.replacements(tree):
            make = partial(_replaced, lines, [(old, Change(Kind.FORMULA, f"({new})"))])
            yield Edit(Kind.FORMULA, make, frozenset([lines[old.lineno - 1].number]))


def text_of(node: ast.AST) -> str:
    return vars(node).get("text", "")


def code_of(node: ast.AST) -> str:
    """A node's text in brackets, so that it can stand in any formula."""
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
            if isinstance(node, ast.expr | ast.stmt) and text_of(node) not in (*LIBRARIES, "np"):
                yield node, parent


def _scopes(nodes: list[Any], formulas: Formulas) -> Callable[[int], Scope]:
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
        return Scope(list(known), unused, called, data, formulas.numbers, f"len({data})")

    return scope


def _replaced(lines: list[Line], changes: list[tuple[Any, Change]]) -> list[Line]:
    edited = list(lines)
    for node, change in sorted(changes, key=lambda pair: -pair[0].col_offset):
        old = edited[node.lineno - 1].code.encode()
        new = old[: node.col_offset] + change.code.encode() + old[node.end_col_offset :]
        edited[node.lineno - 1] = lines[node.lineno - 1]._replace(code=new.decode(errors="ignore"))
    return edited


def _shape(node: Any) -> Any:
    return type(node), type(getattr(node, "op", 0)), *map(type, ast.iter_child_nodes(node))
