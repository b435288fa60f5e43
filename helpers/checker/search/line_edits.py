"""Edits of whole lines: one that stands in the wrong place, and one that is missing."""

import re
from collections.abc import Container, Iterator
from itertools import product

from helpers.checker.run.source import Line, heads_of, names_in, names_set_by
from helpers.checker.search.edits import Edit, Kind, Remark

_JUMP = re.compile(r" *(return|break|continue)\b")
_COMPARISON = re.compile(r" *(?:if|elif) (.+?) [<>]=? (.+?)(?::| and | or )")


def moves(lines: list[Line], functions: Container[str]) -> Iterator[Edit]:
    """Move a line within its function, or up to three neighbours into or out of a block."""
    heads = heads_of(lines)
    for count, first in product((1, 2, 3), range(len(lines))):
        moved, old = lines[first : first + count], heads[first]
        is_plain = not any(line.code.endswith((":", " pass")) for line in moved)
        is_together = heads[first : first + count] == [old] * count
        if not (is_plain and is_together and moved[0].function in functions):
            continue
        rest, blamed = lines[:first] + lines[first + count :], frozenset(m.number for m in moved)
        for after, new in _places(moved, rest):
            if count == 1 or new != old:
                kind = Kind.MOVE if old[: len(new)] == new[: len(old)] else Kind.OTHER_BLOCK
                kind = Kind.INDENT if after == first and count == 1 else kind
                placed = [m._replace(code="    " * len(new) + m.code.lstrip()) for m in moved]
                edited = [*rest[:after], *placed, *rest[after:]]
                passed = rest[first:after][-1:] or rest[after:first][:1]
                yield Edit(kind, edited.copy, blamed, Remark(_whereabouts(moved, old, new, passed)))


def _places(moved: list[Line], rest: list[Line]) -> Iterator[tuple[int, list[Line]]]:
    """Each position for some lines, with the heads that they would be under."""
    for after, (line, heads) in enumerate(zip(rest, heads_of(rest), strict=True), start=1):
        around = [*heads, line] if line.is_head else heads
        for inside in range(1, len(around) + 1) if line.function == moved[0].function else ():
            # Most places are as good as the one before, and need no trial of their own.
            if line.depth != 4 * inside or any(_depends(one, line) for one in moved):
                yield after, around[:inside]


def insertions(lines: list[Line], functions: Container[str]) -> Iterator[Edit]:
    """Add a line that a loop lacks: an update, a fresh start, or a way out."""
    for first, loop in enumerate(lines):
        if not loop.is_loop or loop.function not in functions:
            continue
        body = lines[first + 1 : _end_of(lines, first)]
        above = [line for line in lines[:first] if line.function == loop.function]
        changed = list(dict.fromkeys(n for line in [loop, *body] for n in names_set_by(line.code)))
        blocks = [first + index for index, line in enumerate([loop, *body]) if line.is_head]
        for start in [line for line in above if not line.is_head and "len(" not in line.code]:
            for name in names_set_by(start.code):
                readers = [line for line in [loop, *body] if name in names_in(line.code)]
                if name in changed and re.search(r" = (0|0\.0|\[\])$", start.code):
                    words = f"“{name}” is not set afresh just before {_named(loop)}."
                    yield _inserted(lines, first, loop.depth, start.code, words, loop)
                elif name not in changed and readers:
                    words = f"“{name}” is set before {_named(loop)}, and never inside it."
                    tests = filter(None, (_COMPARISON.match(line.code) for line in readers))
                    sides = [side for test in tests for side in test.groups()]
                    steps = [f"{name} + {step}" for step in ["1", *names_in(above[0].code)[2:]]]
                    for at, value in product(blocks, [*changed, *sides, *steps]):
                        place = _end_of(lines, at), lines[at].depth + 4
                        yield _inserted(lines, *place, f"{name} = {value}", words, readers[0])
        branches = [at for at in blocks if not lines[at].is_loop]
        for at in [at for at in branches if not _JUMP.match(lines[_end_of(lines, at) - 1].code)]:
            words = f"The block under {_named(lines[at])} does not end by leaving the loop."
            place = _end_of(lines, at), lines[at].depth + 4
            yield _inserted(lines, *place, "break", words, lines[at])


def _inserted(lines: list[Line], at: int, depth: int, code: str, words: str, near: Line) -> Edit:
    new = Line(" " * depth + code.lstrip(), (), near.number, near.function)
    above = [lines[at - 1]] if lines[at - 1].depth == depth else []
    blamed = frozenset(line.number for line in [near, *above])
    return Edit(Kind.INSERT, [*lines[:at], new, *lines[at:]].copy, blamed, Remark(words))


def _end_of(lines: list[Line], head: int) -> int:
    """The position after the last line of a block."""
    later = (at for at in range(head + 1, len(lines)) if lines[at].depth <= lines[head].depth)
    return next(later, len(lines))


def _depends(one: Line, other: Line) -> bool:
    """Whether the order of two lines can matter."""
    pairs = [(one.code, other.code), (other.code, one.code)]
    return any(_JUMP.match(a) or {*names_set_by(a)} & {*names_in(b)} for a, b in pairs)


def _whereabouts(moved: list[Line], old: list[Line], new: list[Line], passed: list[Line]) -> str:
    """Where some lines stand, in words. A move takes them from the heads `old` to `new`."""
    subject = f"“{moved[0].code.strip()}”"
    if left := [head for head in old if head not in new]:
        return f"{subject} is inside {_named(left[0])}. Is that the place for it?"
    if entered := [head for head in new if head not in old]:
        return f"{subject} is outside {_named(entered[0])}. Is that the place for it?"
    for other in passed:
        order = "before" if moved[0].number < other.number else "after"
        return f"{subject} comes {order} {_named(other)}. Check the order of your lines."
    return ""


def _named(line: Line) -> str:
    quoted = f"“{line.code.strip().removesuffix(':')}”"
    return f"the loop {quoted}" if line.is_loop else quoted
