"""Finders for a call that went wrong: it never ended, raised, gave None or changed an argument."""

import inspect
import re
from collections.abc import Iterator

from helpers.checker.explain.code_finders import misplaced_values
from helpers.checker.explain.evidence import Evidence, Finding, Support
from helpers.checker.explain.exception_wording import describe_error, own_frames
from helpers.checker.explain.result_wording import what_is_expected
from helpers.checker.run.calling import Stopped
from helpers.checker.run.source import Line, Program, heads_of

SOURCES_OF_NONE = "None comes from print, from .append, and from a function with no return."
CHANGED_INPUT = (
    "Your function changed an array that it was given, which would spoil it for later "
    "cells. -=, *=, .sort() and assigning to a position all do that. Make a new array."
)


def endless_run(evidence: Evidence) -> Iterator[Finding]:
    if isinstance(evidence.trial.error, Stopped):
        words = "Your function ran for so long on a small case that the checker stopped it. "
        words += "Does it have a loop that never ends, or a pause?"
        yield Finding(Support.OBSERVED, words, None, evidence.program.matching(r"^ *while "))


def error(evidence: Evidence) -> Iterator[Finding]:
    exercise, program, raised = evidence.exercise, evidence.program, evidence.trial.error
    if raised is None or isinstance(raised, Stopped):
        return
    try:
        inspect.signature(evidence.trial.function).bind(*exercise.parameters)
    except TypeError:
        words = "Your function has the wrong number of parameters. Its first line should be: "
        words += f"def my_{exercise.name}({', '.join(exercise.parameters)}):"
        yield Finding(Support.OBSERVED, words, "raised", program.lines[:1])
        return
    except ValueError:  # a built-in function may have no signature
        pass
    lines = [Line("", (frame.line or "",), -1, frame.name) for frame in own_frames(raised)[-1:]]
    # These two faults raise all kinds of errors, and the usual advice on those would mislead.
    seen = {finding.mistake for finding in misplaced_values(evidence)}
    has_a_cause = "none_kept" in seen or type(raised) is TypeError and "not_called" in seen
    advice = {"": ""} if has_a_cause else exercise.error_causes
    words = describe_error(raised, advice).strip()
    yield Finding(Support.OBSERVED, f"Python stopped with an error.\n{words}", "raised", lines)


def no_result(evidence: Evidence) -> Iterator[Finding]:
    trial, program = evidence.trial, evidence.program
    if trial.lacking_a_result is None:
        return
    is_all_none, returns = trial.values[trial.shown] is None, _returns(program)
    words = "Part of your result is None."
    if is_all_none:
        words = "Your function gave back None, which is Python for nothing. "
        words += what_is_expected(trial)
    if is_all_none and program.own_lines and not returns:
        lines = [line for line in program.own_lines if "print(" in "".join(line.written)][-1:]
        more = "Printing a value only shows it. " if lines else ""
        more += "Which line should return the result?"
    elif is_all_none and returns and all(is_under_a_test for _, is_under_a_test in returns):
        lines = [line for line, _ in returns]
        more = "Each return is under a loop or a test. What if none of them is reached?"
    else:
        clues = [*evidence.exercise.clues.items(), ("", SOURCES_OF_NONE)]
        pattern, more = next(it for it in clues if not it[0] or program.matching(it[0]))
        lines = program.matching(pattern) if pattern else []
    yield Finding(Support.OBSERVED, f"{words} {more}", "no_return", lines)


def changed_argument(evidence: Evidence) -> Iterator[Finding]:
    if evidence.has_results and evidence.trial.changed_input:
        names = "|".join(evidence.program.parameters)
        lines = evidence.program.matching(rf"^ *({names})(\[.*\] =|(\[.*\])? [-+*/]+=|\.sort\()")
        yield Finding(Support.OBSERVED, CHANGED_INPUT, "changes_input", lines)


def _returns(program: Program) -> list[tuple[Line, bool]]:
    """The lines that return the function's result, and whether each is under a loop or a test."""
    lines = program.own_lines
    return [
        (line, any(re.match(r" *(for|while|if|elif|else)\b", head.code) for head in heads))
        for line, heads in zip(lines, heads_of(lines), strict=True)
        if re.match(r" *return (?!print\()", line.code)
        and not any(" def " in head.code for head in heads)
    ]
