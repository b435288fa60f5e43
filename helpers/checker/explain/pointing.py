"""Choose the lines to show, and say no more of them than the evidence does."""

from collections.abc import Container, Iterable
from itertools import combinations
from typing import NamedTuple

from helpers.checker.explain.feedback import Cause
from helpers.checker.run.source import Line, Program
from helpers.checker.search.edits import INSERT, QUOTED, STORE
from helpers.checker.search.repair import Repair

MOST_LINES_SHOWN = 5


class Pointer(NamedTuple):
    words: str = ""  # they lead to the lines
    lines: tuple[str, ...] = ()  # as the student wrote them


def at_lines(words: str, lines: Iterable[Line]) -> Pointer:
    """Point at a few lines. "this line" or "these lines" fills the braces in `words`."""
    statements = list(
        dict.fromkeys(line.written for line in sorted(lines, key=lambda it: it.number))
    )
    if not 0 < len(statements) <= MOST_LINES_SHOWN:
        return Pointer()
    written = tuple(dict.fromkeys(text for statement in statements for text in statement))
    return Pointer(words.format("this line" if len(statements) == 1 else "these lines"), written)


def at_repairs(program: Program, repairs: list[Repair], suspects: list[Line]) -> Pointer:
    blamed = [line for line in program.lines if any(line.number in it.blamed for it in repairs)]
    if all(repair.has_graft or repair.cut_off for repair in repairs):  # it may hide another fault
        return at_lines("Look at {}:", [*blamed, *suspects][:MOST_LINES_SHOWN])
    these = "one or more of {}" if len({repair.blamed for repair in repairs}) > 1 else "{}"
    if (owners := {line.function for line in blamed}).isdisjoint([program.entry]):
        these += f" of {' and '.join(sorted(owners))}"
    if any(edit.cost == INSERT for repair in repairs for edit in repair.edits):
        return at_lines("A change at or near {} would make every case right:", blamed)
    return at_lines(f"In {these}, a change would make every case right:", blamed)


def causes_mended(repairs: list[Repair], but_for: Container[int] = ()) -> list[Cause]:
    """What the plainest repairs agree is wrong, but for the faults on some lines."""

    def causes(repair: Repair) -> list[Cause]:
        edits = [edit for edit in repair.edits if not any(line in but_for for line in edit.blamed)]
        own = [edit.cause for edit in edits if edit.is_own]
        named = [cause for cause in own if cause.mistake and not repair.cut_off]
        return list(dict.fromkeys(it for it in (own if _is_natural(repair) else named) if it.words))

    def is_rival(repair: Repair) -> bool:
        margin = 0.01 if repair.blamed == repairs[0].blamed else 0.12
        return repair.cost - repairs[0].cost < margin

    told = list(map(causes, filter(is_rival, repairs)))
    return [cause for causes in told[:1] for cause in causes if all(cause in it for it in told)]


def _is_natural(repair: Repair) -> bool:
    """Whether each edit mends a fault of its own. Some are right together by luck."""
    if len(repair.edits) == 1:
        return not repair.cut_off
    pairs = combinations(repair.edits, 2)
    kinds = [
        {QUOTED.sub("", e.words) for e in pair} for pair in pairs if pair[0].blamed & pair[1].blamed
    ]
    is_small = len(repair.edits) <= 3 and all(edit.cost < STORE for edit in repair.edits)
    return is_small and not repair.cut_off and all(len(kind) == 1 for kind in kinds)
