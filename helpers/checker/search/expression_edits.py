"""The ways to change one piece of a line, each with words for the fault that it would mend.

The words must be true of any code that the change mends. They do not give the change away.
"""

import ast
import math
import re
from collections.abc import Iterator
from itertools import combinations, pairwise, product
from typing import Any

from helpers.checker.search.edits import (
    ADD,
    ADD_NAME,
    CAUSES,
    CHANGE,
    DROP,
    RENAME,
    SCALE,
    STORE,
    Change,
    Scope,
    code_of,
    text_of,
)

COPIED = CAUSES["copied_number"]
SIGN, REVERSED = "A sign is wrong.", "A test is the wrong way round."
BRACKETS = "Python works out “{}” first, and only then the “{}”. Check your brackets."
BY_ONE = "A count or a position is out by one."
FACTOR = "A value is out by a constant factor."
UNDIVIDED = "A value is too large, by a factor of the number of points."
EXTRA = "“{}” does not belong here."
OPERATORS = {
    "* **": "One star multiplies. A power takes two.",
    "* @": "“*” multiplies entry by entry, and adds nothing up.",
    "@ *": "“@” adds its products up, where each should keep its place.",
    "// /": "“//” rounds its result down to a whole number.",
    "^ **": "",  # the error says it
}
ADDITIONS = {
    SIGN: ["-{}"],
    "A power or a root is missing.": ["{} ** 2", "_np.sqrt({})"],
    FACTOR: ["2 * {}", "{} / 2"],
    "Many values are left as they are, and should become one.": ["_np.mean({})", "_np.sum({})"],
    "A value keeps its sign where only its size should count.": ["abs({})"],
    "A whole list or array stands where one of its values is needed.": ["{}[0]", "{}[-1]"],
    "A value has the wrong shape.": ["{}.T", "_np.ravel({})", "_np.reshape({}, (-1, 1))"],
    REVERSED: ["_np.logical_not({})"],
    UNDIVIDED: ["{} / {}"],
    "A value is too small, by a factor of the number of points.": ["{} * {}"],
    BY_ONE: ["{} + 1", "{} - 1"],
    "": ["1 - {}"],
}

SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**", ast.MatMult: "@"}
SYMBOLS |= {ast.BitAnd: "&", ast.BitOr: "|", ast.FloorDiv: "//", ast.BitXor: "^", ast.Mod: "%"}
COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
COMPARISONS |= {ast.Eq: "==", ast.NotEq: "!="}
RIVALS = {"*": "+ - / ** @", "&": "|", "|": "&", "^": "**", "@": "*", "//": "/"}
FAMILIES = ["sum mean median max", "min max argmin argmax", "any all", "mean std var", "ones zeros"]
FAMILIES += ["abs square sqrt", "isnan isfinite isinf", "hstack vstack column_stack", "tan tanh"]
FAMILIES += ["log log2 log10", "isclose isfinite", "max maximum minimum", "len size", "sum len"]
FAMILIES += ["dot multiply outer", "exp expit log sigmoid", "append extend", "floor ceil"]


def rewrites(node: Any, parent: Any, scope: Scope) -> Iterator[Change]:
    """The changes that put one thing in the place of another, or leave it out."""
    if _unrounded(parent):
        return  # more digits would only hide the rounding
    if isinstance(node, ast.stmt):
        yield from _statement_changes(node, scope)
    elif isinstance(parent, ast.Call) and node is parent.func:
        owner, dot, name = text_of(node).rpartition(".")
        for other in [o for family in FAMILIES if name in family.split() for o in family.split()]:
            has_it = dot and owner != "helpers" and (owner != "math" or hasattr(math, other))
            code = f"{owner}.{other}" if has_it else f"_np.{other}"
            yield CHANGE, f"“{name}” is the wrong function here.", code
    elif isinstance(node, ast.Slice) and node.upper:
        for start in [code_of(node.lower)] if node.lower else scope.names:
            code = f"{start}:{start} + {code_of(node.upper)}"
            yield CHANGE, "A slice ends in the wrong place.", code
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        words = f"A value is stored in “{node.id}” that does not belong there."
        yield from ((STORE, words, name) for name in [*scope.names, "_"])
    elif kept := _unrounded(node):
        yield DROP, CAUSES["rounded"], kept
    else:
        yield from ((cost, words, f"({new})") for cost, words, new in _parts(node, parent, scope))
        yield from _other_values(node, parent, scope)


def _other_values(node: Any, parent: Any, scope: Scope) -> Iterator[Change]:
    text = text_of(node)
    if isinstance(node, ast.Name | ast.Call | ast.Subscript) and len(text) < 22:
        words = f"“{text}” stands where another value is needed."
        for other in [*scope.names, scope.size, "1"]:
            yield DROP if other in scope.unused else RENAME, words, other
    if _is_count(node, parent):
        yield from ((DROP, BY_ONE, f"(({text}) {sign} 1)") for sign in "+-")
    if isinstance(node, ast.Name):
        for function in sorted(scope.functions):
            yield RENAME, f"“{text}” has not been through “{function}”.", f"{function}({text})"
        yield RENAME, CAUSES["position_for_value"], f"{scope.data}[{text}]"


def additions(node: Any, parent: Any, scope: Scope) -> Iterator[Change]:
    """The changes that put something round a value. There are many, so they are tried last."""
    is_called = isinstance(parent, ast.Call) and node is parent.func
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
    if isinstance(node, ast.stmt | ast.Slice) or is_called or is_stored or _unrounded(parent):
        return
    for words, forms in ADDITIONS.items():
        yield from ((ADD, words, f"({form.format(code_of(node), scope.size)})") for form in forms)
    for sign, name in product("*+-/", scope.names):
        words = f"A {'term' if sign in '+-' else 'factor'} is missing."
        yield ADD_NAME, words, f"({code_of(node)} {sign} {name})"


def _statement_changes(node: Any, scope: Scope) -> Iterator[Change]:
    if hasattr(node, "body"):
        return
    text = text_of(node)
    yield CHANGE, f"“{text}” runs whether or not the test above it holds.", f"else: {text}"
    yield DROP, EXTRA.format(text), "pass"
    match node:
        case ast.Assign(targets=[target], value=value) | ast.AugAssign(target=target, value=value):
            name, code = text_of(target), code_of(value)
            words = f"“{name}” loses its old value, where it should build on it."
            if isinstance(node, ast.AugAssign):
                sign = SYMBOLS.get(type(node.op), "")
                kept = f"“{sign}=” builds on the old value of “{name}”, where it should replace it."
                yield from ((CHANGE, kept, f"{name} = {other}") for other in [code, *scope.names])
                words = SIGN if sign in "+-" else f"“{sign}=” is the wrong operation here."
            yield from ((CHANGE, words, f"{name} = {name} {sign} {code}") for sign in "+-*/")
            for other in scope.names if isinstance(value, ast.Call) else ():
                words = f"Two values come back from a call, and “{name}” alone catches both."
                yield CHANGE, words, f"{name}, {other} = {code}"
        case ast.Expr(value=value):
            kept_in = [*scope.names, *map(", ".join, combinations(scope.names, 2))]
            starts = [*(f"{name} =" for name in kept_in), "return"]
            yield from ((CHANGE, "", f"{start} {code_of(value)}") for start in starts)
        case ast.Break() | ast.Continue() | ast.Return():
            words = f"“{text.split()[0]}” is the wrong way to end this turn of the loop."
            yield from ((SCALE, words, other) for other in ["break", "continue"])


def _parts(node: Any, parent: Any, scope: Scope) -> Iterator[Change]:
    """The changes to one expression's own operator, number, order or brackets."""
    match node:
        case ast.Constant(value=bool(value)):
            yield CHANGE, f"“{value}” stands where its opposite is needed.", str(not value)
        case ast.Constant(value=int(number) | float(number)):
            yield from _numbers(number, parent, scope)
        case ast.BinOp():
            yield from _operations(node)
        case ast.UnaryOp(op=op, operand=operand):
            yield CHANGE, SIGN if isinstance(op, ast.USub) else REVERSED, code_of(operand)
        case ast.BoolOp(op=op, values=values):
            word, other = ("and", "or") if isinstance(op, ast.And) else ("or", "and")
            for joint in [other, "&", "|"]:
                words = f"“{word}” is the wrong way to join these tests."
                yield CHANGE, words, joint.join(map(code_of, values))
        case ast.Compare(ops=[op]) if type(op) in COMPARISONS:
            yield from _comparisons(node, COMPARISONS[type(op)])
        case ast.Attribute(value=value) | ast.Subscript(value=value):
            piece = text_of(node).removeprefix(text_of(value))
            yield DROP, EXTRA.format(piece), code_of(value)
            yield CHANGE, "", f"{code_of(node)}()"
            for ends in ["[1:]", "[:-1]"] if piece in ("[-1]", "[0]", "[1]") else ():
                yield (
                    RENAME,
                    f"“{text_of(node)}” is one value, where many are needed.",
                    code_of(value) + ends,
                )
            if isinstance(value, ast.Subscript) and isinstance(node, ast.Subscript):
                rows = f"{code_of(value.value)}[{code_of(node.slice)}][{code_of(value.slice)}]"
                yield CHANGE, "The row and the column have changed places.", rows
        case ast.Tuple(elts=items) | ast.List(elts=items):
            form = "{}," if isinstance(node, ast.Tuple) else "[{}]"
            for cost, words, code in _reordered(items, form, node, scope):
                yield RENAME if isinstance(node.ctx, ast.Store) else cost, words, code
        case ast.Call():
            yield from _calls(node, scope)


def _numbers(value: float, parent: Any, scope: Scope) -> Iterator[Change]:
    words = f"The {value} is the wrong number here."
    others = [0, 1, 2, 0.5, *scope.formulas.numbers, math.e if value >= 2 else value * 10]
    if isinstance(parent, ast.Assign):
        words = f"“{text_of(parent.targets[0])}” is given the wrong value."
        yield CHANGE, words, "_np.inf"
        yield CHANGE, words, "-_np.inf"
    for number in others:  # a 0 or a 1 in the place of a right number only switches something off
        is_right = value in scope.formulas.numbers and number in (0, 1)
        yield CHANGE, "" if is_right else words, repr(number)
    yield CHANGE, SIGN, repr(-value)
    if isinstance(value, int) and isinstance(parent, ast.List):  # this mends nothing else
        yield DROP - 0.1, "An array of whole numbers cannot hold fractions.", f"{value}.0"
    yield from ((DROP, COPIED.format(value), name) for name in sorted(scope.unused))
    if value not in (0, 1, 2) or isinstance(parent, ast.Call | ast.keyword | ast.Tuple):
        words = COPIED.format(value)
    for other in [*scope.names, scope.size, f"len({scope.data}[0])"]:
        yield RENAME, words, other
        yield from [(RENAME, words, f"{other} + 1")] * (value > 2)


def _operations(node: Any) -> Iterator[Change]:
    left, right, sign = node.left, node.right, SYMBOLS.get(type(node.op), "+")
    a, b = code_of(left), code_of(right)
    for other in [other for other in RIVALS.get(sign, "+ - * / **").split() if other != sign]:
        words = OPERATORS.get(f"{sign} {other}", f"A “{sign}” is the wrong operation here.")
        yield CHANGE, SIGN if {sign, other} == {"+", "-"} else words, f"{a} {other} {b}"
    if sign not in "+*":
        words = SIGN if sign == "-" else f"The two sides of a “{sign}” have changed places."
        yield CHANGE, words, f"{b} {sign} {a}"
    yield DROP, EXTRA.format(f"{sign} {text_of(right)}"), a
    yield DROP, EXTRA.format(f"{text_of(left)} {sign}"), b
    if isinstance(left, ast.BinOp) and (inner := SYMBOLS.get(type(left.op))):
        code = f"{code_of(left.left)} {inner} ({code_of(left.right)} {sign} {b})"
        yield CHANGE, BRACKETS.format(text_of(left), sign), code
    if isinstance(right, ast.BinOp) and (inner := SYMBOLS.get(type(right.op))):
        code = f"({a} {sign} {code_of(right.left)}) {inner} {code_of(right.right)}"
        yield CHANGE, BRACKETS.format(text_of(right), sign), code
    for call, form in [(left, f"{{}} {sign} {b}"), (right, f"{a} {sign} {{}}")]:
        if isinstance(call, ast.Call) and len(call.args) == 1:
            inside = ", ".join(
                [form.replace("{}", code_of(call.args[0])), *map(text_of, call.keywords)]
            )
            yield CHANGE, BRACKETS.format(text_of(call), sign), f"{code_of(call.func)}({inside})"


def _comparisons(node: Any, sign: str) -> Iterator[Change]:
    left, b = node.left, code_of(node.comparators[0])
    for other in COMPARISONS.values():
        text, code = text_of(node), f"{code_of(left)} {other} {b}"
        if other[0] == sign[0]:
            yield DROP, f"“{text}” gives the wrong answer when its two sides are equal.", code
        else:
            yield CHANGE, f"“{text}” is the wrong comparison.", code
    if isinstance(left, ast.BinOp) and (inner := SYMBOLS.get(type(left.op))):
        code = f"{code_of(left.left)} {inner} ({code_of(left.right)} {sign} {b})"
        yield CHANGE, CAUSES["comparison_brackets"], code
    if isinstance(left, ast.Call) and len(left.args) == 1:
        code = f"{code_of(left.func)}({code_of(left.args[0])} {sign} {b})"
        yield CHANGE, BRACKETS.format(text_of(left), sign), code


def _calls(node: Any, scope: Scope) -> Iterator[Change]:
    call, name = code_of(node.func), text_of(node.func).rpartition(".")[2]
    given = list(map(text_of, [*node.args, *node.keywords]))
    yield from _reordered([*node.args, *node.keywords], call + "({})", node, scope)
    if len(given) == 1 and name in scope.names:  # the error says what these mend
        yield from [(DROP, "", f"{call} * ({given[0]})"), (DROP, "", f"{call}[{given[0]}]")]
    if name in ("sum", "mean", "dot"):  # a gradient's factors go missing so often
        yield from ((SCALE, FACTOR, form.format(text_of(node))) for form in ADDITIONS[FACTOR])
        yield SCALE, UNDIVIDED, f"{text_of(node)} / {scope.size}"
    for option in ("axis=0", "axis=1", "keepdims=True"):
        words = f"“{name}” is not told how to treat the rows and the columns."
        yield CHANGE, words, f"{call}({', '.join([*given, option])})"
    owners = [node.func.value] if isinstance(node.func, ast.Attribute) else []
    for inner in [*node.args[:1], *owners]:
        yield DROP, EXTRA.format(name), code_of(inner)
    if name in ("range", "enumerate") and len(given) == 1:
        ends = ["1", *given] if name == "range" else [*given, "1"]
        yield DROP, f"“{name}” counts from 0 here, and should not.", f"{name}({', '.join(ends)})"
    match node.args:
        case [ast.BinOp(left=left, op=op, right=right)] if sign := SYMBOLS.get(type(op)):
            words = f"The brackets of “{name}” hold too much."
            yield CHANGE, words, f"{call}{code_of(left)} {sign} {code_of(right)}"
            yield CHANGE, words, f"{code_of(left)} {sign} {call}{code_of(right)}"


def _reordered(nodes: list[Any], form: str, whole: Any, scope: Scope) -> Iterator[Change]:
    """A tuple or a call with two items exchanged, one left out, or names for two fixed numbers."""
    items, words = list(map(text_of, nodes)), f"The values in “{text_of(whole)}” are out of order."
    for one, other in combinations(range(len(items)), 2):
        exchanged = list(items)
        exchanged[one], exchanged[other] = items[other], items[one]
        yield CHANGE, words, form.replace("{}", ", ".join(exchanged))
    if len(items) == 4:
        yield CHANGE, words, form.replace("{}", ", ".join(items[2:] + items[:2]))
    for one in range(len(items)) if len(items) > 1 else ():
        kept = ", ".join(items[:one] + items[one + 1 :])
        yield CHANGE, EXTRA.format(items[one]), form.replace("{}", kept)
    if found := re.search(r"(?<=[ (=])(-?[\d.]+)(, (?:\w+=)?)-?[\d.]+(?=[,)])", text_of(whole)):
        for first, second in pairwise(scope.names):
            code = text_of(whole).replace(found[0], first + found[2] + second)
            yield CHANGE, COPIED.format(found[1]), code


def _is_count(node: Any, parent: Any) -> bool:
    """Whether a value is a length, a position, or an end of a range or a slice."""
    is_end = isinstance(parent, ast.Slice) or text_of(parent).startswith("range(")
    is_position = isinstance(parent, ast.Subscript) and node is parent.slice
    return is_end or is_position or text_of(node).startswith("len(")


def _unrounded(node: Any) -> str:
    match node:
        case ast.Call(func=ast.Attribute(attr="round", value=value)) if code_of(value) != "(np)":
            return code_of(value)
        case ast.Call(func=ast.Attribute(attr="round") | ast.Name(id="round"), args=[value, *_]):
            return code_of(value)
    return ""
