"""Judge a function by its results alone. Only one that is wrong, and was tried, is diagnosed."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from helpers.checker.explain.diagnosis import diagnose
from helpers.checker.explain.evidence import Evidence
from helpers.checker.explain.exception_wording import describe_error, error_text
from helpers.checker.explain.feedback import Cause, Feedback
from helpers.checker.explain.pointing import at_lines
from helpers.checker.explain.result_wording import show_case
from helpers.checker.run.calling import MOST_LINES, Function, Stopped
from helpers.checker.run.exercise import Exercise
from helpers.checker.run.source import Program
from helpers.checker.run.trial import Trial

WHOLE_NUMBERS = (
    "Your function is right when its numbers have a decimal point, as in 2.0, but not when the "
    "same numbers are whole, as in 2. An array of whole numbers cannot hold fractions, and nor "
    "can one that np.zeros_like or .copy makes from it. np.zeros and .astype(float) make arrays "
    "that can."
)
# Python's word for `...`, except in the message that lists what an index may be.
_ELLIPSIS = re.compile(r"ellipsis(?! \(`)", re.IGNORECASE)
_IDLE = re.compile(r" *(pass$|import |from )")


def judge(
    exercise: Exercise,
    function: Function,
    others: Iterable[Exercise] = (),
    most_lines: int = MOST_LINES,
) -> Feedback:
    """The verdict on a function, which may call the student's answers to `others`."""
    with np.errstate(all="ignore"):
        trial, count = Trial(exercise, function, most_lines), len(exercise.cases)
        if whole := trial.on_whole_numbers():
            feedback = _wrong_for_whole_numbers(whole)
        elif not trial.is_right():
            solutions = {f"my_{other.name}": other.solution for other in others}
            untried = if_untried(trial, most_lines)
            feedback = diagnose(Evidence(trial, solutions)) if untried is None else untried
        else:
            cases = f" in all {count} cases" if count > 1 else ""
            words = f"Your function gave the right answer{cases}."
            return Feedback(True, remark=words, exercise=exercise.name)
    return replace(feedback, exercise=exercise.name, hints=tuple(exercise.hints))


def _wrong_for_whole_numbers(trial: Trial) -> Feedback:
    causes = [Cause("whole_numbers", WHOLE_NUMBERS)]
    if trial.error is not None and not isinstance(trial.error, Stopped):
        causes.append(Cause(None, describe_error(trial.error, {"": ""}).strip()))
    copies = Program(trial.function).matching(r"(_like|\.copy|np\.array|Variable)\((?!.*float)")
    pointer, lines = at_lines("Look at {}:", copies)
    return Feedback(False, tuple(causes), "", lines, pointer, show_case(trial))


def if_untried(trial: Trial, most_lines: int = MOST_LINES) -> Feedback | None:
    def untried(words: str, evidence: str = "") -> Feedback:
        return Feedback(False, (Cause("not_attempted", words),), evidence=evidence)

    exercise = trial.exercise
    own_names = (f"my_{exercise.name}", getattr(trial.function, "__name__", None))
    for outcome in trial.outcomes:
        if outcome.stub and outcome.stub.isidentifier() and outcome.stub not in own_names:
            words = f"Your function calls {outcome.stub}, which still has a ... in it. "
            return untried(f"{words}Finish that one and run its cell, then check this one again.")
        if outcome.stub or outcome.error and _ELLIPSIS.search(error_text(outcome.error)):
            return untried("Replace each ... with your own code and run the cell again.")
    if exercise.broken and _is_as_given(trial, Trial(exercise, exercise.broken, most_lines)):
        words = "The function still has the fault that it came with."
        return untried(f"{words} Mend it, and run the cell again.", show_case(trial))
    return None


def _is_as_given(trial: Trial, broken: Trial) -> bool:
    """Whether the code is what the lesson gave, but for comments, prints, imports and layout."""
    own, given = (
        [line.code for line in Program(one.function).lines[1:] if not _IDLE.match(line.code)]
        for one in (trial, broken)
    )
    return own == given and trial.gives(broken.values)
