"""The faults that leave no results to judge: an error, no return, or a spoilt argument."""

import inspect
import re
from collections.abc import Container
from typing import NamedTuple

from helpers.checker.explain.errors import describe_error, own_frames
from helpers.checker.explain.feedback import Cause
from helpers.checker.explain.observations import due
from helpers.checker.run.calling import OutOfTime
from helpers.checker.run.comparing import parts_of
from helpers.checker.run.source import Line, Program, heads_of
from helpers.checker.run.trial import Trial

NOTHING_RETURNED = "None comes from print, from .append, and from a function with no return."
CHANGED_INPUT = (
    "Your function changed an array that it was given, which would spoil it for later "
    "cells. -=, *=, .sort() and assigning to a position all do that. Make a new array."
)


class Finding(NamedTuple):
    cause: Cause
    lines: list[Line]


def basic_fault(trial: Trial, program: Program, seen: Container[str | None]) -> Finding | None:
    """The most basic fault, which is the one to hear about first. `seen` were read in the code."""
    if isinstance(trial.error, OutOfTime):
        words = f"Your function was still running after {trial.seconds:g} s on a tiny case. "
        words += "Does it have a loop that never ends, or a pause?"
        return Finding(Cause(None, words), program.matching(r"^ *while "))
    if trial.error is not None:
        return _wrong_parameters(trial, program) or _error(trial, trial.error, program, seen)
    if found := _no_return(trial, program):
        return found
    if any(outcome.changed_input for outcome in trial.outcomes):
        return Finding(Cause("changes_input", CHANGED_INPUT), [])
    return None


def _wrong_parameters(trial: Trial, program: Program) -> Finding | None:
    names = trial.exercise.parameters
    try:
        inspect.signature(trial.function).bind(*names)
    except TypeError:
        words = "Your function has the wrong number of parameters. Its first line should be: "
        words += f"def my_{trial.exercise.name}({', '.join(names)}):"
        return Finding(Cause("raised", words), program.lines[:1])
    except ValueError:  # a built-in function may have no signature
        pass
    return None


def _error(
    trial: Trial, error: BaseException, program: Program, seen: Container[str | None]
) -> Finding:
    exercise = trial.exercise
    lines = [Line("", (frame.line or "",), -1, frame.name) for frame in own_frames(error)[-1:]]
    lines += [line for clue in exercise.clues if clue for line in program.matching(clue)]
    # These two raise all kinds of errors, whose usual causes would mislead.
    is_seen = "none_kept" in seen or type(error) is TypeError and "not_called" in seen
    known = {"": ""} if is_seen else exercise.error_causes
    words = describe_error(error, known, [*exercise.parameters, "x"][0]).strip()
    return Finding(Cause("raised", f"Python stopped with an error.\n{words}"), lines)


def _no_return(trial: Trial, program: Program) -> Finding | None:
    for index, (value, wanted) in enumerate(zip(trial.values, trial.expected, strict=True)):
        has_none = [any(part is None for part in parts_of(one)) for one in (value, wanted)]
        if has_none != [True, False]:
            continue
        trial.shown = index
        words = f"Your function gave back None, which is Python for nothing. {due(trial)} "
        words = words if value is None else "Part of your result is None. "
        returns = _returns(program)
        may_miss = all(line.depth > 4 for line in returns) and not program.matching(" (with |try:)")
        if value is None and returns and may_miss:
            words += "Each return is under a loop or a test. What if none of them is reached?"
            return Finding(Cause("no_return", words), returns)
        if value is None and not returns:
            prints = [line for line in program.own_lines if "print(" in "".join(line.written)]
            words += "Printing a value only shows it. " * bool(prints)
            return Finding(Cause("no_return", f"{words}Where is its return?"), prints[-1:])
        for pattern, clue in [*trial.exercise.clues.items(), ("", NOTHING_RETURNED)]:
            if (lines := program.matching(pattern) if pattern else []) or not pattern:
                return Finding(Cause("no_return", words + clue), lines)
    return None


def _returns(program: Program) -> list[Line]:
    """The lines that return a value from the exercise's function, and not from one inside it."""
    lines = program.own_lines
    return [
        line
        for line, heads in zip(lines, heads_of(lines), strict=True)
        if re.match(r" *return (?!print\()", line.code)
        and not any(" def " in head.code for head in heads)
    ]
