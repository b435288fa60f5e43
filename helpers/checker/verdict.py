"""Judge a function by its results alone. Only one that is wrong, and was tried, is diagnosed."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from helpers.checker.explain.diagnosis import Diagnosis
from helpers.checker.explain.errors import error_text
from helpers.checker.explain.feedback import Cause, Feedback
from helpers.checker.explain.observations import show_case
from helpers.checker.run.calling import Function
from helpers.checker.run.exercise import Exercise
from helpers.checker.run.source import Program
from helpers.checker.run.trial import Trial

# Python's word for `...`, except in the message that lists what an index may be.
_ELLIPSIS = re.compile(r"ellipsis(?! \(`)", re.IGNORECASE)


def judge(
    exercise: Exercise, function: Function, seconds: float, others: Iterable[Exercise] = ()
) -> Feedback:
    """The verdict on a function, allowing `seconds` for each case. It may call `others`."""
    trial, count = Trial(exercise, function, seconds), len(exercise.cases)
    with np.errstate(all="ignore"):
        if trial.is_right():
            words = f"Your function gave the right answer{f' in all {count} cases' * (count > 1)}."
            return Feedback(True, remark=words, exercise=exercise.name)
        if (feedback := _untried(trial)) is None:
            solutions = {f"my_{other.name}": other.solution for other in others}
            feedback = Diagnosis(trial, Program(function), solutions).feedback()
    return replace(feedback, exercise=exercise.name, hints=tuple(exercise.hints))


def _untried(trial: Trial) -> Feedback | None:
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
    if exercise.broken and _is_as_given(trial, exercise.broken):
        words = "The function still has the fault that it came with."
        return untried(f"{words} Mend it, and run the cell again.", show_case(trial))
    return None


def _is_as_given(trial: Trial, broken: Function) -> bool:
    """Whether the code is what the lesson gave, but for comments, prints and layout."""
    own, given = (
        [line.code for line in Program(function).lines[1:] if line.code.strip() != "pass"]
        for function in (trial.function, broken)
    )
    is_unchanged = own == given or not own
    return is_unchanged and trial.behaves_like(Trial(trial.exercise, broken, trial.seconds))
