"""Signs of trouble in how values flow. Right code has them at times, so they are a last word."""

import ast
import re
from collections.abc import Iterator

from helpers.checker.run.source import Line, Program, heads_of, names_in, names_read, names_set_by

Sign = tuple[str, Line]  # words that are true of the code, and the line that they are about

PATTERNS = {
    r"^(\w+ *= *){2,}(\[\]|np\.(zeros|ones|empty|array))": "These names share one list or array, "
    "so what goes into one is in all.",
    r"= *\[\[.*\] *\* *\w+\] *\*": "Multiplying a list of lists repeats one row, so all are one.",
    r"^\w+ *=[^(\[#]*\b0,\d*[1-9]": "A comma between digits makes two numbers. A decimal "
    "takes a point.",
    r"\.(choice|permutation|shuffle|rand\w*)\(": "Your function draws random numbers, and this "
    "exercise has no use for them.",
}


def signs_in(program: Program, solution: Program) -> Iterator[Sign]:
    """What the student's code does, and the solution has no need to."""
    lines = program.own_lines
    yield from _overwritten(lines, program, solution)
    may_skip = any(line.code.strip() == "continue" for line in lines)
    for line, heads in zip(lines, heads_of(lines), strict=True):
        if re.match(r" *return\b", line.code) and heads[-1].is_loop and not may_skip:
            yield "A return ends the loop in its first turn. Check its indentation.", line
    for pattern, words in PATTERNS.items():
        own, theirs = (
            [line for line in one.lines if re.search(pattern, " ".join(line.written))]
            for one in (program, solution)
        )
        yield from ((words, line) for line in own if not theirs)


def _overwritten(lines: list[Line], program: Program, solution: Program) -> Iterator[Sign]:
    """The lines that give a name a new value, while its old one is still needed."""
    pairs = zip(program.parameters, solution.parameters, strict=False)
    twins = {own: twin for own, twin in pairs if twin not in solution.unused}
    moving = {name for line in solution.lines for name in names_set_by(line.code)}
    read = set[str]()
    for line, heads in list(zip(lines, heads_of(lines), strict=True))[1:]:
        loops = [head for head in heads if head.is_loop]
        target, _, value = line.code.partition(" in " if line.is_loop else " = ")
        is_new = bool(value) and "[" not in target and "." not in target
        read |= {*names_in(value if is_new else line.code)}
        for name in names_set_by(line.code) if is_new else ():
            if line.is_loop and name in twins and name not in names_in(value):
                yield f"The loop's own “{name}” overwrites the argument of that name.", line
            elif name in twins and name not in read:
                yield f"The argument “{name}” is replaced before anything has used it.", line
            elif line.is_loop and name != "_" and any(_counts(head, name) for head in loops):
                yield f"The inner loop overwrites “{name}”, which the outer loop counts with.", line
            elif loops and name in twins and twins[name] not in moving and f"{name}[" in value:
                yield f"The loop replaces “{name}” with a part of it, and loses the rest.", line


def _counts(loop: Line, name: str) -> bool:
    return name in (names_set_by(loop.code) or names_in(loop.code))


def idle_names(program: Program) -> list[str]:
    """The variables that are given a value, which is then neither used nor printed."""
    lines = program.own_lines
    printed = [" ".join(line.written) for line in lines if line.code.strip() == "pass"]
    used = names_read(lines).union(*map(names_in, printed))
    stores = filter(None, (re.match(r" *(\w+) = (?!len\()", line.code) for line in lines))
    return list(dict.fromkeys(store[1] for store in stores if store[1] not in used))


def fixed_numbers(program: Program, solution: Program) -> list[Line]:
    """The lines that hold a number which the solution does without."""

    def numbers(trees: list[ast.AST]) -> list[ast.Constant]:
        nodes = (node for tree in trees for node in ast.walk(tree))
        return [
            n for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, int | float)
        ]

    usual = {0, 1, *(node.value for node in numbers(solution.trees))}
    found = {node.lineno for node in numbers(program.trees[:1]) if node.value not in usual}
    return [program.lines[number - 1] for number in sorted(found)]
