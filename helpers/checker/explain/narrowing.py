"""With no repair to show, narrow the fault down to the lines that nothing shows to be right."""

import ast
import re
from collections.abc import Container
from difflib import SequenceMatcher

from helpers.checker.explain.observations import kind_of, right_parts
from helpers.checker.run.source import Line, Program, heads_of, names_in, names_set_by
from helpers.checker.run.trial import Trial

MOST_LINES = 4
_NO_FORMULA = re.compile(r" *(pass|else:|(import|from|with|def) .*|\w+ = (len\(\w+\)|\[\]))")


def unexplained(trial: Trial, program: Program, cleared: Container[int]) -> list[Line]:
    """The few lines that are not `cleared`, and lead to no part of the result that is right."""
    lines = program.own_lines
    formulas = [line for line in lines if not _NO_FORMULA.fullmatch(line.code)]
    if not formulas:
        return []
    innocent = set[int]()
    match program.trees[0].body[-1]:
        case ast.Return(value=ast.Tuple(elts=parts)):
            right = [ast.unparse(parts[at]) for at in right_parts(trial) if at < len(parts)]
            innocent = _leading_to(" ".join(right), lines)
    is_shaped = list(map(kind_of, trial.values)) == list(map(kind_of, trial.expected))
    if is_shaped and re.fullmatch(r" *return \(?[\w, ]+\)?", lines[-1].code):
        innocent.add(lines[-1].number)
    left = [line for line in formulas if line.number not in innocent and line.number not in cleared]
    is_narrowed = len(left) < len(formulas) or len(left) <= 2
    return left if is_narrowed and len(left) <= MOST_LINES else []


def shared(program: Program, solution: Program) -> set[int]:
    """The lines that the solution has too, in the same order and as deeply indented."""
    ours, theirs = ([line.code for line in one.own_lines] for one in (program, solution))
    blocks = SequenceMatcher(None, ours, theirs).get_matching_blocks()
    return {number for block in blocks for number in range(block.a, block.a + block.size)}


def deciding(program: Program) -> list[Line]:
    """The lines that say when a loop stops, and have no other say in the result."""
    lines = program.own_lines
    tests = [line for line in lines if re.match(r" *(for .* in range|while |if )", line.code)]
    returned = " ".join(line.code for line in lines if re.match(r" *return ", line.code))
    feeding = _leading_to(" ".join(line.code for line in tests), lines)
    feeding -= _leading_to(returned, lines)
    return [*tests, *(line for line in lines[::-1] if line.number in feeding)][: MOST_LINES + 1]


def _leading_to(code: str, lines: list[Line]) -> set[int]:
    """The lines that have a say in the values of the names in `code`."""
    names, found = set(names_in(code)), set[int]()
    for line, heads in [*zip(lines, heads_of(lines), strict=True)][::-1] * 2:  # loops go round
        if names.intersection(names_set_by(line.code)):
            found |= {one.number for one in [line, *heads]}
            names |= {name for one in [line, *heads[1:]] for name in names_in(one.code)}
    return found
