"""Edits of whole lines: one that stands in the wrong place, and one that is missing."""

import re
from collections.abc import Container, Iterator
from itertools import product

from helpers.checker.run.source import Line, heads_of, names_in, names_set_by
from helpers.checker.search.edits import INDENT, INSERT, MOVE, STORE, Edit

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
                is_nested = old[: len(new)] == new[: len(old)]
                cost = INDENT if after == first and count == 1 else MOVE if is_nested else STORE
                placed = [m._replace(code="    " * len(new) + m.code.lstrip()) for m in moved]
                words = _misplaced(moved, old, new, is_early=after > first)
                yield Edit(cost, words, [*rest[:after], *placed, *rest[after:]].copy, blamed)


def _places(moved: list[Line], rest: list[Line]) -> Iterator[tuple[int, list[Line]]]:
    """Each position for some lines, with the heads that they would be under."""
    for after, (line, heads) in enumerate(zip(rest, heads_of(rest), strict=True), start=1):
        around = [*heads, *[line] * line.is_head] if line.function == moved[0].function else []
        for inside in range(1, len(around) + 1):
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
                    words = f"“{name}” is not set back to its start before {_named(loop)}."
                    yield _inserted(lines, first, loop.depth, start.code, words, loop)
                elif name not in changed and readers:
                    words = f"“{name}” is set before {_named(loop)}, and never changes inside it."
                    tests = filter(None, (_COMPARISON.match(line.code) for line in readers))
                    sides = [side for test in tests for side in test.groups()]
                    steps = [f"{name} + {step}" for step in ["1", *names_in(above[0].code)[2:]]]
                    for at, value in product(blocks, [*changed, *sides, *steps]):
                        place = _end_of(lines, at), lines[at].depth + 4
                        yield _inserted(lines, *place, f"{name} = {value}", words, readers[0])
        branches = [at for at in blocks if not lines[at].is_loop]
        for at in [at for at in branches if not _JUMP.match(lines[_end_of(lines, at) - 1].code)]:
            words = f"The loop goes on after it has entered {_named(lines[at])}. Should it?"
            yield _inserted(
                lines, _end_of(lines, at), lines[at].depth + 4, "break", words, lines[at]
            )


def _inserted(lines: list[Line], at: int, depth: int, code: str, words: str, near: Line) -> Edit:
    new = Line(" " * depth + code.lstrip(), (), near.number, near.function)
    blamed = frozenset([near.number, *[lines[at - 1].number] * (lines[at - 1].depth == depth)])
    return Edit(INSERT, words, [*lines[:at], new, *lines[at:]].copy, blamed)


def _end_of(lines: list[Line], head: int) -> int:
    """The position after the last line of a block."""
    later = (at for at in range(head + 1, len(lines)) if lines[at].depth <= lines[head].depth)
    return next(later, len(lines))


def _depends(one: Line, other: Line) -> bool:
    """Whether the order of two lines can matter."""
    pairs = [(one.code, other.code), (other.code, one.code)]
    return any(_JUMP.match(a) or {*names_set_by(a)} & {*names_in(b)} for a, b in pairs)


def _misplaced(moved: list[Line], old: list[Line], new: list[Line], is_early: bool) -> str:
    """What is wrong with lines that are under the heads `old`, and belong under `new`."""
    subject = f"“{moved[0].code.strip()}”"
    subject = subject if len(moved) == 1 else f"The group of lines that begins with {subject}"
    left, entered = ([h for h in a if h not in b] for a, b in [(old, new), (new, old)])
    if left and entered:
        return f"{subject} is under {_named(left[0])}, and belongs elsewhere."
    if left and left[0].is_loop:
        effect = "ends the first turn" if _JUMP.match(moved[0].code) else "runs on every turn"
        effect = f", so it {effect}" if all(head.is_loop for head in left) else ""
        return f"{subject} is inside {_named(left[0])}{effect}. Check the indentation."
    if left:
        return f"{subject} runs only under {_named(left[0])}. Check the indentation."
    if entered and entered[0].is_loop:
        return f"{subject} is outside {_named(entered[0])}, so it does not run on every turn."
    if entered:
        return f"{subject} is outside {_named(entered[0])}, so it runs in every case."
    return f"{subject} comes too {'early' if is_early else 'late'}."


def _named(head: Line) -> str:
    return f"{'the loop ' * head.is_loop}“{head.code.strip().removesuffix(':')}”"
