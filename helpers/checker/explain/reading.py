"""Faults that can be read in the code: a function not called, and a result or a None misplaced."""

import ast
import re
from collections.abc import Iterator
from types import ModuleType

import numpy as np

from helpers.checker.explain.feedback import Cause
from helpers.checker.run.calling import Case
from helpers.checker.run.source import Line, Program
from helpers.checker.search.sandbox import HARMLESS

NOT_CALLED = "“{0}” is a function, and here it is not called. To get its result, write “{0}(...)”."
NOT_KEPT = "Your code works out “{0}” and throws the result away."
NONE_KEPT = "“.{0}” changes its list in place, and gives back None, which your code then keeps."
OPERATIONS = (ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare)
METHODS = HARMLESS.intersection(dir(np.ndarray)) - {"sort"}
METHODS |= {"drop", "dropna", "fillna", "sort_values", "sub", "mul", "div"}


def faults_in(program: Program, case: Case) -> Iterator[tuple[Cause, Line]]:
    """Each fault with its line. The case shows which of the parameters are functions."""
    known = {line.function for line in program.lines if re.match(" *return ", line.code)}
    for name, value in program.outside.items():
        if isinstance(value, ModuleType):
            known |= {f"{name}.{key}" for key in HARMLESS if _is_function(vars(value).get(key))}
    for tree in program.trees:
        nodes = list(ast.walk(tree))
        parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
        functions = known - set(parameters)
        if tree.name == program.entry:
            functions |= {name for name, it in zip(parameters, case, strict=False) if callable(it)}
        functions -= {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
        for node in nodes:
            for value in _needed_values(node):
                if (name := ast.unparse(value)) in functions:
                    words = NOT_CALLED.format(name)
                    yield Cause("not_called", words), program.lines[value.lineno - 1]
            if isinstance(node, ast.Assign | ast.Return | ast.Call):
                for name in filter(None, map(_in_place, ast.iter_child_nodes(node))):
                    yield Cause("none_kept", NONE_KEPT.format(name)), program.lines[node.lineno - 1]
            if isinstance(node, ast.Expr):
                called = ast.unparse(getattr(node.value, "func", node.value))
                if called in functions or _only_works_out(node.value):
                    words = NOT_KEPT.format(text := ast.unparse(node.value))
                    words += " One = gives a value, and two compare." * (" == " in text)
                    yield Cause("result_not_kept", words), program.lines[node.lineno - 1]


def _is_function(value: object) -> bool:
    return callable(value) and not isinstance(value, type)  # np.float64 is rightly left uncalled


def _only_works_out(node: ast.AST) -> bool:
    """Whether this is an operation, or a method that leaves its array or its table as it was."""
    match node:
        case ast.Call(func=ast.Attribute(attr=name), keywords=options) if name in METHODS:
            return not {"inplace", "out"} & {option.arg for option in options}
    return isinstance(node, OPERATIONS)


def _in_place(node: ast.AST) -> str:
    """The name of the method that is called, if it is one that returns nothing."""
    match node:
        case ast.Call(func=ast.Attribute(attr="append" | "extend" | "sort" as name, value=owner)):
            return name * (ast.unparse(owner) not in ("np", "numpy", "tf"))
    return ""


def _needed_values(node: ast.AST) -> list[ast.expr]:
    """The parts of a node that cannot be functions."""
    match node:
        case ast.If(test=value) | ast.While(test=value) | ast.Subscript(value=value):
            return [value]
        case ast.Assign(targets=[ast.Tuple()], value=value) | ast.Return(value=ast.expr() as value):
            return [value]
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name), args=[value]):
            return [value] * (name in HARMLESS)
    parts = ast.iter_child_nodes(node) if isinstance(node, OPERATIONS) else ()
    return [part for part in parts if isinstance(part, ast.expr)]
