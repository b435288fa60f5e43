"""The ways to change one piece of a line. In the new code, NumPy is always called ``_np``."""

import ast
import math
import re
from collections.abc import Iterator
from itertools import combinations, pairwise, product
from typing import Any

from helpers.checker.search.edits import Change, Kind, Remark, Scope, code_of, text_of

CHANGE, REMOVE, OTHER_VALUE = Kind.CHANGE, Kind.REMOVE, Kind.OTHER_VALUE

ROUNDED = Remark("Your function rounds a value. Keep every digit, and round to print.", "rounded")
COMPARED_LAST = Remark(
    "Python compares last of all, so a * b > 0 means (a * b) > 0.", "comparison_brackets"
)
OPERATOR_REMARKS = {
    ("*", "**"): "One star multiplies. A power takes two.",
    ("*", "@"): "“*” multiplies entry by entry, and adds nothing up.",
    ("@", "*"): "“@” multiplies pairs of entries, and also adds the products up.",
    ("//", "/"): "“//” rounds its result down to a whole number.",
}

SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**", ast.MatMult: "@"}
SYMBOLS |= {ast.BitAnd: "&", ast.BitOr: "|", ast.FloorDiv: "//", ast.BitXor: "^", ast.Mod: "%"}
COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
COMPARISONS |= {ast.Eq: "==", ast.NotEq: "!="}
OTHER_OPERATORS = {"*": "+ - / ** @", "&": "|", "|": "&", "^": "**", "@": "*", "//": "/"}
# Functions that are taken for one another.
FAMILIES = ["sum mean median max", "min max argmin argmax", "any all", "mean std var", "ones zeros"]
FAMILIES += ["abs square sqrt", "isnan isfinite isinf", "hstack vstack column_stack", "tan tanh"]
FAMILIES += ["log log2 log10", "isclose isfinite", "max maximum minimum", "len size", "sum len"]
FAMILIES += ["dot multiply outer", "exp expit log sigmoid", "append extend", "floor ceil"]
# What may be missing round a value, which fills the first braces. The second take the data's size.
FACTORS = ["2 * {}", "{} / 2", "{} / {}"]
WRAPPERS = [*FACTORS, "{} * {}", "-{}", "{} ** 2", "{} + 1", "{} - 1", "1 - {}", "abs({})"]
WRAPPERS += ["_np.sqrt({})", "_np.mean({})", "_np.sum({})", "_np.logical_not({})", "{}[0]"]
WRAPPERS += ["{}[-1]", "{}.T", "_np.ravel({})", "_np.reshape({}, (-1, 1))"]


def replacements(node: Any, parent: Any, scope: Scope) -> Iterator[Change]:
    """The changes that put one thing in the place of another, or leave it out."""
    if _unrounded(parent):
        return  # more digits would only hide the rounding
    if isinstance(node, ast.stmt):
        yield from _statements(node, scope)
    elif isinstance(parent, ast.Call) and node is parent.func:
        owner, dot, name = text_of(node).rpartition(".")
        for other in [o for family in FAMILIES if name in family.split() for o in family.split()]:
            has_it = dot and owner != "helpers" and (owner != "math" or hasattr(math, other))
            yield Change(CHANGE, f"{owner}.{other}" if has_it else f"_np.{other}")
        yield from (Change(Kind.USE_ARGUMENT, unused) for unused in sorted(scope.unused))
    elif isinstance(node, ast.Slice):
        yield from _slices(node, scope)
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield from (Change(Kind.OTHER_TARGET, name) for name in [*scope.names, "_"])
    elif kept := _unrounded(node):
        yield Change(REMOVE, kept, ROUNDED)
    else:
        yield from (it._replace(code=f"({it.code})") for it in _expressions(node, parent, scope))
        yield from _other_values(node, parent, scope)


def additions(node: Any, parent: Any, scope: Scope) -> Iterator[Change]:
    """The changes that put something round a value. There are many, so they are tried last."""
    is_called = isinstance(parent, ast.Call) and node is parent.func
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
    if isinstance(node, ast.stmt | ast.Slice) or is_called or is_stored or _unrounded(parent):
        return
    for form in WRAPPERS:
        yield Change(Kind.WRAP, f"({form.format(code_of(node), scope.size)})")
    for sign, name in product("*+-/", scope.names):
        yield Change(Kind.ADD_VARIABLE, f"({code_of(node)} {sign} {name})")


def _other_values(node: Any, parent: Any, scope: Scope) -> Iterator[Change]:
    text = text_of(node)
    if isinstance(node, ast.Name | ast.Call | ast.Subscript) and len(text) < 22:
        for other in [*scope.names, scope.size, "1"]:
            yield Change(Kind.USE_ARGUMENT if other in scope.unused else OTHER_VALUE, other)
    is_end = isinstance(parent, ast.Slice) or text_of(parent).startswith("range(")
    is_position = isinstance(parent, ast.Subscript) and node is parent.slice
    if is_end or is_position or text.startswith("len("):
        yield from (Change(CHANGE, f"(({text}) {sign} 1)") for sign in "+-")
    if isinstance(node, ast.Name):
        yield from (Change(OTHER_VALUE, f"{name}({text})") for name in sorted(scope.functions))
        words = f"Your code uses “{text}” itself, and not what it picks out of “{scope.data}”."
        yield Change(OTHER_VALUE, f"{scope.data}[{text}]", Remark(words, "position_for_value"))


def _slices(node: Any, scope: Scope) -> Iterator[Change]:
    lower, upper = (code_of(end) if end else "" for end in (node.lower, node.upper))
    yield from (Change(CHANGE, code) for code in [f"{upper}:{lower}", ":", lower or upper or "0"])
    for start in ([lower] if lower else scope.names) if upper else ():
        yield Change(CHANGE, f"{start}:{start} + {upper}")


def _statements(node: Any, scope: Scope) -> Iterator[Change]:
    if hasattr(node, "body"):
        return
    yield Change(CHANGE, f"else: {text_of(node)}")
    yield Change(REMOVE, "pass")
    match node:
        case ast.Assign(targets=[target], value=value):
            name, code = text_of(target), code_of(value)
            remark = Remark(f"“{name} = ...” replaces the old value of “{name}”.")
            for sign in "+-*/":
                is_building = name in re.findall(r"[\w\[\]]+", code)
                new = f"{name} = {name} {sign} {code}"
                yield Change(CHANGE, new, Remark() if is_building else remark)
            for other in scope.names if isinstance(value, ast.Call) else ():
                yield Change(CHANGE, f"{name}, {other} = {code}")
        case ast.AugAssign(target=target, op=op, value=value):
            name, code = text_of(target), code_of(value)
            yield from (Change(CHANGE, f"{name} = {name} {sign} {code}") for sign in "+-*/")
            remark = Remark(f"“{SYMBOLS.get(type(op))}=” builds on the old value of “{name}”.")
            yield from (Change(CHANGE, f"{name} = {new}", remark) for new in [code, *scope.names])
        case ast.Expr(value=value):
            kept_in = [*scope.names, *map(", ".join, combinations(scope.names, 2))]
            for start in ["return", *(f"{name} =" for name in kept_in)]:
                yield Change(CHANGE, f"{start} {code_of(value)}")
        case ast.Break() | ast.Continue() | ast.Return():
            yield from (Change(OTHER_VALUE, other) for other in ["break", "continue"])


def _expressions(node: Any, parent: Any, scope: Scope) -> Iterator[Change]:
    """The changes to one expression's own operator, number, order or brackets."""
    match node:
        case ast.Constant(value=bool(value)):
            yield Change(CHANGE, str(not value))
        case ast.Constant(value=int(number) | float(number)):
            yield from _numbers(number, parent, scope)
        case ast.BinOp():
            yield from _operations(node)
        case ast.UnaryOp(operand=operand):
            yield Change(CHANGE, code_of(operand))
        case ast.BoolOp(values=values):
            for joint in ["and", "or", "&", "|"]:
                yield Change(CHANGE, joint.join(map(code_of, values)))
        case ast.Compare(ops=[op]) if type(op) in COMPARISONS:
            yield from _comparisons(node, COMPARISONS[type(op)])
        case ast.Attribute(value=value) | ast.Subscript(value=value):
            yield Change(REMOVE, code_of(value))
            yield Change(CHANGE, f"{code_of(node)}()")
            if text_of(node).endswith(("[-1]", "[0]", "[1]")):
                yield from (Change(OTHER_VALUE, code_of(value) + it) for it in ["[1:]", "[:-1]"])
        case ast.Tuple(elts=items, ctx=ast.Store()):
            for code in _exchanged(list(map(text_of, items))):
                yield Change(Kind.EXCHANGE_NAMES, code)
        case ast.Tuple(elts=items) | ast.List(elts=items):
            yield from _items(items, "{}," if isinstance(node, ast.Tuple) else "[{}]", node, scope)
        case ast.Call():
            yield from _calls(node, scope)


def _numbers(value: float, parent: Any, scope: Scope) -> Iterator[Change]:
    others = [0, 1, 2, 0.5, -value, *scope.numbers, math.e if value >= 2 else value * 10]
    yield from (Change(CHANGE, repr(number)) for number in others)
    if isinstance(parent, ast.Assign):
        yield from (Change(CHANGE, start) for start in ["_np.inf", "-_np.inf"])
    if isinstance(value, int) and isinstance(parent, ast.List):
        yield Change(REMOVE, f"{value}.0", Remark("An array of whole numbers holds no fractions."))
    for name in sorted(scope.unused):
        words = f"The function has a fixed {value}, and no calculation in it uses “{name}”."
        yield Change(Kind.USE_ARGUMENT, name, Remark(words, "copied_number"))
    words = f"The number {value} is fixed, so it cannot follow the size of the data."
    for size in [scope.size, f"len({scope.data}[0])"]:
        yield Change(OTHER_VALUE, size, Remark(words, "copied_number") if value > 2 else Remark())
    yield from (Change(OTHER_VALUE, name) for name in scope.names)
    if value > 2:
        yield from (Change(OTHER_VALUE, f"{name} + 1") for name in [*scope.names, scope.size])


def _operations(node: Any) -> Iterator[Change]:
    left, right, sign = node.left, node.right, SYMBOLS.get(type(node.op), "+")
    a, b = code_of(left), code_of(right)
    for other in OTHER_OPERATORS.get(sign, "+ - * / **").split():
        if other != sign:
            words = OPERATOR_REMARKS.get((sign, other), "")
            yield Change(CHANGE, f"{a} {other} {b}", Remark(words))
    if sign not in "+*":
        yield Change(CHANGE, f"{b} {sign} {a}")
    yield from (Change(REMOVE, side) for side in (a, b))
    if isinstance(left, ast.BinOp) and (inner := SYMBOLS.get(type(left.op))):
        code = f"{code_of(left.left)} {inner} ({code_of(left.right)} {sign} {b})"
        yield Change(CHANGE, code, _worked_out_first(left, sign))
    if isinstance(right, ast.BinOp) and (inner := SYMBOLS.get(type(right.op))):
        code = f"({a} {sign} {code_of(right.left)}) {inner} {code_of(right.right)}"
        yield Change(CHANGE, code, _worked_out_first(right, sign))
    for call, before, after in [(left, "", f"{sign} {b}"), (right, f"{a} {sign}", "")]:
        if isinstance(call, ast.Call) and len(call.args) == 1:
            inside = [f"{before} {code_of(call.args[0])} {after}", *map(text_of, call.keywords)]
            code = f"{code_of(call.func)}({', '.join(inside)})"
            yield Change(CHANGE, code, _worked_out_first(call, sign))


def _worked_out_first(node: Any, sign: str) -> Remark:
    return Remark(f"Python works out “{text_of(node)}” first, and only then the “{sign}”.")


def _comparisons(node: Any, sign: str) -> Iterator[Change]:
    left, b = node.left, code_of(node.comparators[0])
    on_a_tie = Remark(f"“{text_of(node)}” is {'=' in sign} when its two sides are equal.")
    for other in COMPARISONS.values():
        code = f"{code_of(left)} {other} {b}"
        yield Change(CHANGE, code, on_a_tie if other[0] == sign[0] else Remark())
    if isinstance(left, ast.BinOp) and (inner := SYMBOLS.get(type(left.op))):
        code = f"{code_of(left.left)} {inner} ({code_of(left.right)} {sign} {b})"
        yield Change(CHANGE, code, COMPARED_LAST)
    if isinstance(left, ast.Call) and len(left.args) == 1:
        code = f"{code_of(left.func)}({code_of(left.args[0])} {sign} {b})"
        yield Change(CHANGE, code, _worked_out_first(left, sign))


def _calls(node: Any, scope: Scope) -> Iterator[Change]:
    call, name = code_of(node.func), text_of(node.func).rpartition(".")[2]
    given = list(map(text_of, [*node.args, *node.keywords]))
    if name != "zip":  # exchanging the loop's names does the same, and blames more fairly
        yield from _items([*node.args, *node.keywords], call + "({})", node, scope)
    if len(given) == 1 and name in scope.names:
        yield from (Change(REMOVE, call + it) for it in [f" * ({given[0]})", f"[{given[0]}]"])
    if name in ("sum", "mean", "dot"):
        yield from (Change(Kind.SCALE, form.format(text_of(node), scope.size)) for form in FACTORS)
    for option in ("axis=0", "axis=1", "keepdims=True"):
        yield Change(CHANGE, f"{call}({', '.join([*given, option])})")
    owners = [node.func.value] if isinstance(node.func, ast.Attribute) else []
    yield from (Change(REMOVE, code_of(inner)) for inner in [*node.args[:1], *owners])
    if name in ("range", "enumerate") and len(given) == 1:
        ends = ["1", *given] if name == "range" else [*given, "1"]
        yield Change(CHANGE, f"{name}({', '.join(ends)})", Remark(f"“{name}” counts from 0 here."))
    match node.args:
        case [ast.BinOp(left=left, op=op, right=right)] if sign := SYMBOLS.get(type(op)):
            remark = Remark(f"“{name}” is applied to the whole of “{text_of(node.args[0])}”.")
            yield Change(CHANGE, f"{call}{code_of(left)} {sign} {code_of(right)}", remark)
            yield Change(CHANGE, f"{code_of(left)} {sign} {call}{code_of(right)}", remark)


def _items(nodes: list[Any], form: str, whole: Any, scope: Scope) -> Iterator[Change]:
    """A tuple or a call with two items exchanged, one left out, or names for two fixed numbers."""
    items = list(map(text_of, nodes))
    shorter = map(", ".join, combinations(items, len(items) - 1)) if len(items) > 1 else ()
    yield from (Change(CHANGE, form.replace("{}", it)) for it in [*_exchanged(items), *shorter])
    if found := re.search(r"(?<=[ (=])(-?[\d.]+)(, (?:\w+=)?)-?[\d.]+(?=[,)])", text_of(whole)):
        for first, second in pairwise(scope.names):
            code = text_of(whole).replace(found[0], first + found[2] + second)
            words = f"“{text_of(whole)}” has fixed numbers in it, which cannot follow a variable."
            yield Change(CHANGE, code, Remark(words, "copied_number"))


def _exchanged(items: list[str]) -> Iterator[str]:
    for one, other in combinations(range(len(items)), 2):
        exchanged = list(items)
        exchanged[one], exchanged[other] = items[other], items[one]
        yield ", ".join(exchanged)
    if len(items) == 4:  # (m, b, x, y) for (x, y, m, b)
        yield ", ".join(items[2:] + items[:2])


def _unrounded(node: Any) -> str:
    """If this node rounds a value, the code of that value."""
    match node:
        case ast.Call(func=ast.Attribute(attr="round", value=value)) if code_of(value) != "(np)":
            return code_of(value)
        case ast.Call(func=ast.Attribute(attr="round") | ast.Name(id="round"), args=[value, *_]):
            return code_of(value)
    return ""
