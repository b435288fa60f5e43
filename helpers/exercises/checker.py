"""Judge a student's function by what it does, and name the mistake if it is a known one."""

import inspect
import re

from helpers.exercises.catalogue import find
from helpers.exercises.definitions import Exercise, Function
from helpers.exercises.errors import describe_error, error_text
from helpers.exercises.evidence import show_case
from helpers.exercises.feedback import Feedback
from helpers.exercises.observations import observe
from helpers.exercises.running import OutOfTime, is_data, parts_of
from helpers.exercises.silencing import silenced
from helpers.exercises.trial import Trial

SECONDS_PER_CASE = 10.0
SAME_NUMBERS = "A different slip gives the same numbers, so it may be this instead:"

# Python's word for `...`, except in the message that lists what an index may be.
_ELLIPSIS = re.compile(r"ellipsis(?! \(`)", re.IGNORECASE)


def check(name: str, function: Function) -> Feedback:
    """Try your function on a few small cases, and say what is right or wrong with it.

    Parameters
    ----------
    name : str
        The exercise, such as "gradient".
    function : function
        Your function itself, with no brackets after its name.

    Returns
    -------
    Feedback
        With `passed`, `mistake` and `message`. As the last line of a cell, it shows itself.
    """
    exercise = find(name)
    with silenced():
        return judge(exercise, function, SECONDS_PER_CASE)


def judge(exercise: Exercise, function: Function, seconds: float) -> Feedback:
    """The verdict of `check`, allowing `seconds` for each case."""
    if not callable(function):
        raise TypeError(
            f"Pass the function itself, with no brackets after its name: my_{exercise.name}."
        )
    trial = Trial(exercise, function, seconds)
    if trial.is_right():
        count = len(exercise.cases)
        return Feedback(True, None, f"Your function gave the right answer in all {count} cases.")
    # The most basic fault is the one to hear about first.
    for diagnose in (_unfinished, _stopped, _no_return, _changed_input):
        if (feedback := diagnose(trial)) is not None:
            return feedback
    return _wrong_result(trial)


def _unfinished(trial: Trial) -> Feedback | None:
    name = trial.exercise.name
    own_names = (f"my_{name}", getattr(trial.function, "__name__", None))
    for outcome in trial.outcomes:
        if outcome.stub and outcome.stub.isidentifier() and outcome.stub not in own_names:
            advice = (
                f"Your function calls {outcome.stub}, which still has a ... in it. "
                "Finish that one and run its cell, then check this one again."
            )
            return Feedback(False, "not_attempted", advice)
        in_error = outcome.error is not None and _ELLIPSIS.search(error_text(outcome.error))
        if outcome.stub or in_error or any(part is ... for part in parts_of(outcome.value)):
            advice = (
                "Replace each ... with your own code and run the cell again. "
                f'For a nudge, run helpers.hint("{name}") in a new cell.'
            )
            return Feedback(False, "not_attempted", advice)
    return None


def _stopped(trial: Trial) -> Feedback | None:
    last = len(trial.outcomes) - 1
    error = trial.outcomes[last].error
    if error is None:
        return None
    if isinstance(error, OutOfTime):
        advice = (
            f"Your function was still running after {trial.seconds:g} s on a tiny case, "
            "so it was stopped. Does it have a loop that never ends, or a pause?"
        )
        return _failure(trial, None, advice, last)
    advice = _wrong_parameters(trial) or f"Python stopped with an error.\n{describe_error(error)}"
    return _failure(trial, "raised", advice, last)


def _wrong_parameters(trial: Trial) -> str | None:
    names = trial.exercise.parameters
    try:
        inspect.signature(trial.function).bind(*names)
    except TypeError:
        return (
            "Your function has the wrong number of parameters. Its first line should be: "
            f"def my_{trial.exercise.name}({', '.join(names)}):"
        )
    except ValueError:  # a built-in function may have no signature
        pass
    return None


def _no_return(trial: Trial) -> Feedback | None:
    for index, outcome in enumerate(trial.outcomes):
        if outcome.value is None:
            advice = (
                "Your function gave back None, which is Python for nothing. "
                f"It should return {trial.exercise.returns}. "
                "Printing a value only shows it: is there a return, and is it always reached?"
            )
            return _failure(trial, "no_return", advice, index)
        if any(part is None for part in parts_of(outcome.value)):
            advice = f"Part of your result is None. {trial.exercise.cause_of_none}"
            return _failure(trial, "no_return", advice, index)
    return None


def _changed_input(trial: Trial) -> Feedback | None:
    for index, outcome in enumerate(trial.outcomes):
        if outcome.changed_input:
            advice = (
                "Your function changed an array that it was given, which would spoil the data "
                "for later cells. -=, *=, .sort() and assigning to a position all do that. "
                "Make a new array instead."
            )
            return _failure(trial, "changes_input", advice, index)
    return None


def _wrong_result(trial: Trial) -> Feedback:
    exercise, index = trial.exercise, trial.matches().index(False)
    found = [known for known in exercise.mistakes if any(map(trial.behaves_like, known.versions))]
    if found:
        points = next((len(item) for item in exercise.cases[index] if is_data(item)), 0)
        advice = f"\n{SAME_NUMBERS} ".join(known.advice for known in found[:2])
        advice = advice.format(n=points, quantity=exercise.quantity)
        return _failure(trial, found[0].name, advice, index)
    if trial.ignores_data():
        advice = (
            "Your result stays the same when the data changes. Is it worked out from the "
            "function's own arguments, or does it come from a fixed number, a starting value "
            "or a variable elsewhere in the notebook? If you call another function, "
            "do you keep what it returns?"
        )
        return _failure(trial, "ignores_arguments", advice, index)
    return _failure(trial, None, observe(trial, index), index)


def _failure(trial: Trial, mistake: str | None, advice: str, index: int) -> Feedback:
    exercise, outcome = trial.exercise, trial.outcomes[index]
    evidence = show_case(exercise, exercise.cases[index], outcome, trial.expected[index])
    return Feedback(False, mistake, advice, evidence)
