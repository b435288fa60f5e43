"""Finders that read the code. What they say is true of its text, whatever the results.

Right code can have such lines too, so a finder keeps silent about a line that a repair clears.
"""

import ast
import re
from collections.abc import Iterator
from types import ModuleType

import numpy as np

from helpers.checker.explain.evidence import Evidence, Finding, Support
from helpers.checker.explain.result_wording import listed
from helpers.checker.run.source import Line, Program, heads_of, names_in, names_set_by
from helpers.checker.search.edits import Kind, Remark
from helpers.checker.search.repair import Repair
from helpers.checker.search.sandbox import HARMLESS

NOT_CALLED = "“{0}” is a function, and here it is not called. To get its result, write “{0}(...)”."
NOT_KEPT = "Your code works out “{0}” and throws the result away."
NONE_KEPT = "On a list, “.{0}” gives back None, and your code goes on to use what it gives back."
OPERATIONS = (ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare)
# The methods that leave their array or their table as it was.
PURE_METHODS = HARMLESS.intersection(dir(np.ndarray)) - {"sort"}
PURE_METHODS |= {"drop", "dropna", "fillna", "sort_values", "sub", "mul", "div"}
SUSPICIOUS = {
    r"^(\w+ *= *){2,}(\[\]|np\.(zeros|ones|empty)\w*\([^()]*(\(\w+\))?\)) *(#|$)": "These names "
    "share one list or array: the line makes only one, and gives it to each of them.",
    r"= *\[\[.*\] *\* *\w+\] *\*": "Multiplying a list of lists repeats one row, and copies none.",
    r"^\w+ *=[^(\[#]*\b0,\d*[1-9]": "A comma between digits makes two numbers. A decimal "
    "takes a point.",
}


def misplaced_values(evidence: Evidence) -> Iterator[Finding]:
    """A function that is not called, a result that is not kept, and a None that is."""
    support = Support.CONFIRMED if evidence.repairs else Support.LIKELY
    for mistake, words, node in _misplaced_values(evidence):
        if not evidence.clears(line := evidence.program.lines[node.lineno - 1]):
            yield Finding(support, words, mistake, [line])


def _misplaced_values(evidence: Evidence) -> Iterator[tuple[str, str, ast.expr]]:
    program = evidence.program
    known = {line.function for line in program.lines if line.is_return}
    known |= {name for name, value in program.outside.items() if _is_function(value)}
    modules = {name: it for name, it in program.outside.items() if isinstance(it, ModuleType)}
    for name, module in modules.items():
        known |= {f"{name}.{key}" for key in HARMLESS if _is_function(vars(module).get(key))}
    for tree in program.trees:
        nodes = list(ast.walk(tree))
        parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
        functions = known - set(parameters)
        if tree.name == program.entry:
            given = zip(parameters, evidence.exercise.cases[0], strict=False)
            functions |= {name for name, argument in given if callable(argument)}
        functions -= {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
        for node in nodes:
            for value in _needed_values(node):
                if (name := ast.unparse(value)) in functions:
                    yield "not_called", NOT_CALLED.format(name), value
            is_user = isinstance(node, ast.Assign | ast.Return | ast.Call)
            for part in ast.iter_child_nodes(node) if is_user else ():
                match part:
                    case ast.Call(func=ast.Attribute(attr="append" | "extend" | "sort") as method):
                        if ast.unparse(method.value) not in ("np", "numpy", *modules):
                            yield "none_kept", NONE_KEPT.format(method.attr), part
            if isinstance(node, ast.Expr) and _only_works_out(node.value, functions):
                words = NOT_KEPT.format(text := ast.unparse(node.value))
                words += " One = gives a value, and two compare." if " == " in text else ""
                yield "result_not_kept", words, node.value


def _is_function(value: object) -> bool:
    return callable(value) and not isinstance(value, type)  # np.float64 is rightly left uncalled


def _only_works_out(node: ast.AST, functions: set[str]) -> bool:
    if not isinstance(node, ast.Call):
        return isinstance(node, OPERATIONS)
    is_pure = getattr(node.func, "attr", "") in PURE_METHODS or ast.unparse(node.func) in functions
    return is_pure and not {"inplace", "out"} & {option.arg for option in node.keywords}


def _needed_values(node: ast.AST) -> list[ast.expr]:
    """The parts of a node that cannot be functions."""
    match node:
        case ast.If(test=value) | ast.While(test=value) | ast.Subscript(value=value):
            return [value]
        case ast.Assign(targets=[ast.Tuple()], value=value) | ast.Return(value=ast.expr() as value):
            return [value]
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name), args=[value]):
            return [value] if name in HARMLESS else []
    parts = ast.iter_child_nodes(node) if isinstance(node, OPERATIONS) else ()
    return [part for part in parts if isinstance(part, ast.expr)]


def outside_variables(evidence: Evidence) -> Iterator[Finding]:
    """The notebook's variables that the function reads, but for those that a repair clears."""
    program, repairs = evidence.program, evidence.repairs

    def uses(lines: list[Line], names: set[str]) -> int:
        words = (word for line in lines for word in re.findall(r"(?<![\w.])\w+", line.code))
        return sum(word in names for word in words)

    for name in program.variables:
        names = {name, way := program.reached_by[name]}
        if repairs and all(uses(it.lines, names) >= uses(program.lines, names) for it in repairs):
            continue
        subject = "Your function" if way == name else f"Your function uses “{way}”, which"
        words = f"{subject} takes “{name}” from outside. That is a variable of the notebook, and "
        words += "not one of the function's arguments."
        lines = [line for line in program.own_lines[1:] if way in names_in(line.code)]
        is_sure = any(not repair.has(Kind.FORMULA) for repair in repairs)
        support = Support.CONFIRMED if is_sure else Support.LIKELY
        yield Finding(support, words, "outside_variable", lines)


def remarks_on_repairs(evidence: Evidence) -> Iterator[Finding]:
    """The remarks that the cheapest repairs all lead to. Where they differ, none is made."""

    def remarks(repair: Repair) -> list[Remark]:
        touched = [number for edit in repair.edits for number in edit.blamed]
        # Several edits of one line, or a repair that goes round a line, can be right by luck.
        is_direct = len(touched) == len(set(touched)) and not repair.also_blamed
        plain = (Kind.REMOVE, Kind.USE_ARGUMENT)  # there are too few of these for luck
        return [edit.remark for edit in repair.edits if is_direct or edit.kind in plain]

    lowest = min((repair.cost for repair in evidence.repairs), default=0)
    each = [remarks(repair) for repair in evidence.repairs if repair.cost < lowest + 0.12]
    for words, mistake in each[0] if each else ():
        if words and all((words, mistake) in others for others in each):
            yield Finding(Support.CONFIRMED if mistake else Support.POSSIBLE, words, mistake)


def suspicious_lines(evidence: Evidence) -> Iterator[Finding]:
    program = evidence.program
    found = list(_overwritten(program))
    for pattern, words in SUSPICIOUS.items():
        found += [(words, it) for it in program.lines if re.search(pattern, " ".join(it.written))]
    for line, heads in zip(program.lines, heads_of(program.lines), strict=True):
        if line.is_return and heads[-1].is_loop and not program.matching(r"\bcontinue$"):
            found.append(("A return ends the loop in its first turn. Check its indentation.", line))
    for words, line in found:
        if not evidence.clears(line):
            yield Finding(Support.POSSIBLE, words, None, [line])


def _overwritten(program: Program) -> Iterator[tuple[str, Line]]:
    """The lines that give a new value to a name whose old one may still be needed."""
    lines, read = program.own_lines, set[str]()
    for line, heads in list(zip(lines, heads_of(lines), strict=True))[1:]:
        if any(" def " in head.code for head in [*heads, line]):
            read |= {*names_in(line.code)}
            continue  # an inner function has names of its own
        counters = {name for head in heads if head.is_loop for name in names_set_by(head.code)}
        target, _, value = line.code.partition(" in " if line.is_loop else " = ")
        is_new = bool(value) and "[" not in target and "." not in target
        read |= {*names_in(value if is_new else line.code)}
        for name in names_set_by(line.code) if is_new else ():
            if name in program.parameters and line.is_loop and name not in names_in(value):
                yield f"The loop's own “{name}” overwrites the argument of that name.", line
            elif name in program.parameters and name not in read and len(heads) == 1:
                yield f"The argument “{name}” is replaced before any calculation has used it.", line
            elif line.is_loop and name != "_" and name in counters:
                yield f"The inner loop overwrites “{name}”, which the outer loop sets too.", line


def unused_arguments(evidence: Evidence) -> Iterator[Finding]:
    program, solution = evidence.program, evidence.solution
    if not evidence.has_wrong_numbers:
        return
    pairs = zip(program.parameters, solution.parameters, strict=False)
    needed = [own for own, its in pairs if its not in solution.unused]
    if unused := [f"“{name}”" for name in needed if name in program.unused]:
        words = f"No calculation in your function uses {listed(unused, 'or')}."
        yield Finding(Support.POSSIBLE, words, "unused_argument")
