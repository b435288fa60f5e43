"""Choose the lines to show, and claim no more for them than the evidence does."""

import ast
import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from helpers.checker.explain.evidence import Evidence, Finding, Support
from helpers.checker.explain.result_wording import kind_of, right_parts
from helpers.checker.run.source import Line, heads_of, names_in, names_set_by
from helpers.checker.search.edits import Kind

MOST_LINES_SHOWN = 5
MOST_LINES_GUESSED = 3
_NO_FORMULA = re.compile(r" *(pass|else:|(import|from|with|def) .*|\w+ = (len\(\w+\)|\[\]))")
Pointer = tuple[str, tuple[str, ...]]  # words, and the lines that they lead to, as written
NOWHERE: Pointer = ("", ())


def point(evidence: Evidence, findings: list[Finding]) -> Pointer:
    """The lines of a repair, or else those of the findings, or else the few that may be wrong."""
    suspects = [line for finding in findings for line in finding.lines]
    if evidence.repairs:
        return _at_repairs(evidence, suspects)
    if suspects:
        words, lines = at_lines("Look at {}:", suspects)
        is_quoted = all(f"at: {line}" in findings[0].words for line in lines)
        return "" if is_quoted else words, lines
    if not evidence.has_results:
        return NOWHERE
    left = _not_shown_to_be_right(evidence)
    has_a_cause = any(finding.support is Support.LIKELY for finding in findings)
    if len(left) > MOST_LINES_GUESSED and not has_a_cause:
        left = [line for line in evidence.program.lines if line.number in evidence.closest]
    if len(left) > (1 if has_a_cause else MOST_LINES_GUESSED):
        return NOWHERE
    return at_lines("The checker is not sure where the fault is, but would start with {}:", left)


def at_lines(words: str, lines: Iterable[Line]) -> Pointer:
    """Point at a few lines. "this line" or "these lines" fills the braces in `words`."""
    in_order = sorted(lines, key=lambda line: line.number)
    statements = list(dict.fromkeys(line.written for line in in_order))
    if not 0 < len(statements) <= MOST_LINES_SHOWN:
        return NOWHERE
    written = tuple(dict.fromkeys(text for statement in statements for text in statement))
    return words.format("this line" if len(statements) == 1 else "these lines"), written


def _at_repairs(evidence: Evidence, suspects: list[Line]) -> Pointer:
    program, repairs = evidence.program, evidence.repairs
    blamed = [line for line in program.lines if line.number in evidence.blamed]
    if all(repair.has(Kind.EXCHANGE_NAMES) for repair in repairs):
        blamed = [line for line in blamed if not _is_plain_zip(line)] or blamed
        return at_lines("Check which of your names stands for which value, in {}:", blamed)
    if all(repair.has(Kind.FORMULA) or repair.also_blamed for repair in repairs):
        return at_lines("Look at {}:", [*blamed, *suspects][:MOST_LINES_SHOWN])
    if len(blamed) > MOST_LINES_SHOWN:
        blamed, repairs = [it for it in blamed if it.number in repairs[0].blamed], repairs[:1]
    place = "at or near" if any(repair.has(Kind.INSERT) for repair in repairs) else "to"
    these = "one or more of {}" if len({repair.blamed for repair in repairs}) > 1 else "{}"
    if (owners := {line.function for line in blamed}).isdisjoint([program.entry]):
        these += f" of {' and '.join(sorted(program.defined_as[owner] for owner in owners))}"
    return at_lines(f"A change {place} {these} would make every case right:", blamed)


def _is_plain_zip(line: Line) -> bool:
    """Whether a loop's names agree with what they run over, as in ``for xi, yi in zip(x, y)``."""
    return bool(re.search(r"for (\w)\w*, (\w)\w* in zip\(\1\w*, \2\w*\)", line.code))


def _not_shown_to_be_right(evidence: Evidence) -> list[Line]:
    """The lines that the solution lacks, and that lead to no right part of the result."""
    trial, lines = evidence.trial, evidence.program.own_lines
    if not lines:
        return []
    own, ours = ([line.code for line in some] for some in (lines, evidence.solution.own_lines))
    shared = SequenceMatcher(None, own, ours).get_matching_blocks()
    cleared = {number for block in shared for number in range(block.a, block.a + block.size)}
    match evidence.program.trees[0].body[-1]:
        case ast.Return(value=ast.Tuple(elts=parts)):
            right = [ast.unparse(parts[at]) for at in right_parts(trial) if at < len(parts)]
            cleared |= _leading_to(" ".join(right), lines)
    is_shaped = list(map(kind_of, trial.values)) == list(map(kind_of, trial.expected))
    if is_shaped and re.fullmatch(r" *return \(?[\w, ]+\)?", lines[-1].code):
        cleared.add(lines[-1].number)
    return [it for it in lines if it.number not in cleared and not _NO_FORMULA.fullmatch(it.code)]


def _leading_to(code: str, lines: list[Line]) -> set[int]:
    """The lines that affect the values of the names in `code`."""
    names, found = set(names_in(code)), set[int]()
    for line, heads in [*zip(lines, heads_of(lines), strict=True)][::-1] * 2:  # loops go round
        if names.intersection(names_set_by(line.code)):
            found |= {one.number for one in [line, *heads]}
            names |= {name for one in [line, *heads[1:]] for name in names_in(one.code)}
    return found
