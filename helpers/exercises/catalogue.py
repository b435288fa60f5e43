"""Every exercise by name, and what a student or an instructor does with one."""

import importlib
import operator
import pkgutil
import textwrap
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial, wraps
from typing import Any

import numpy as np

from helpers.checker.explain.feedback import Feedback, Note
from helpers.checker.run.calling import Function
from helpers.checker.run.exercise import Exercise
from helpers.checker.run.silencing import silenced
from helpers.checker.run.slips import advice, pick
from helpers.checker.run.source import definition_of
from helpers.checker.run.trial import Trial
from helpers.checker.verdict import if_untried, judge
from helpers.exercises import lessons
from helpers.records import new_record

_defined: dict[str, Exercise] = {}
_tests_put_off: dict[Exercise, Callable[[], None]] = {}
_hints_asked: Counter[Exercise] = Counter()


@cache
def all_exercises() -> dict[str, Exercise]:
    """The course's own exercises."""
    names = [f"{lessons.__name__}.{file.name}" for file in pkgutil.iter_modules(lessons.__path__)]
    values = [value for name in names for value in vars(importlib.import_module(name)).values()]
    return {value.exercise.name: value.exercise for value in values if hasattr(value, "exercise")}


def find(name: str) -> Exercise:
    if not isinstance(name, str):
        raise TypeError('The name of the exercise comes first, in quotes, such as "mse".')
    if name not in (exercises := all_exercises() | _defined):
        choices = ", ".join(sorted(exercises))
        raise ValueError(f"There is no exercise called {name!r}. The exercises are: {choices}.")
    if test := _tests_put_off.get(exercise := exercises[name]):
        test()
        del _tests_put_off[exercise]
    return exercise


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
        With `passed`, `mistakes`, `lines` and `message`. As a cell's last line, it shows itself.
    """
    exercise = find(name)
    _require_function(name, function)
    others = (all_exercises() | _defined).values()
    with silenced():
        feedback = judge(exercise, function, others)
    failed = "untried" if feedback.mistake == "not_attempted" else "wrong"
    verdict = "right" if feedback else failed
    mistakes = feedback.named if verdict == "wrong" else {}
    record = new_record("check", name, function, verdict=verdict, mistakes=mistakes)
    return replace(feedback, record=record)


def yours_or_ours(name: str, function: Function) -> Function:
    """Carry on with your function if it is right, and with the course's until then.

    It prints one line, to say which of the two it chose.

    Parameters
    ----------
    name : str
        The exercise, such as "softmax".
    function : function
        Your function itself, with no brackets after its name.

    Returns
    -------
    function
        Your function, or the course's solution, whose code is not shown. If yours returns
        a list where later cells need an array, its result is made an array for them.
    """
    exercise = find(name)
    _require_function(name, function)
    with silenced(), np.errstate(all="ignore"):
        trial = Trial(exercise, function)
        is_right = trial.is_right() and trial.on_whole_numbers() is None
        is_tried = not is_right and if_untried(trial) is None
    if not is_right:
        why = "Once yours is right, run this cell again to use it."
        if is_tried:
            why = f'Yours is not right yet, and helpers.check("{name}", my_{name}) says why. {why}'
        print(f"Using the course's {name}. {why}")
        return exercise.solution
    print(f"Using your {name}.")
    ours = exercise.answers[0][0]
    if _with_arrays(trial.values[0], ours) is trial.values[0]:
        return function
    return wraps(function)(lambda *given, **named: _with_arrays(function(*given, **named), ours))


def _with_arrays(result: Any, ours: Any) -> Any:
    """A result with an array wherever `ours` has one. If it has them already, the result itself."""
    if isinstance(ours, np.ndarray):
        return np.asarray(result)
    if type(ours) not in (tuple, list) or len(result) != len(ours):
        return result
    own = list(result)
    parts = list(map(_with_arrays, own, ours))
    return result if all(map(operator.is_, parts, own)) else type(ours)(parts)


def _require_function(name: str, function: object) -> None:
    if not callable(function):
        raise TypeError(f"Pass the function itself, with no brackets after its name: my_{name}.")


def hint(name: str) -> Note:
    """Show a hint for an exercise, such as "gradient". Each call adds a stronger one."""
    exercise, onward = find(name), f'helpers.solution("{name}") shows an answer.'
    if not (hints := exercise.hints):
        return Note("This exercise has no hints.", onward)
    _hints_asked[exercise] += 1
    shown = [f"{stage}. {text}" for stage, text in enumerate(hints[: _hints_asked[exercise]], 1)]
    onward = f"That was the last hint. {onward}"
    onward = "Run this cell again for a stronger hint." if len(shown) < len(hints) else onward
    return Note(f"Hint {len(shown)} of {len(hints)}.", "\n".join(["", *shown, onward]))


def solution(name: str) -> Note:
    """Show one right answer to an exercise, such as "gradient", ready to paste into a cell."""
    exercise = find(name)
    tree, lines = definition_of(exercise.solution)
    if tree is None:
        return Note("No solution to show.", "Python has not kept the source of this one.")
    code = lines[tree.lineno - 1 : tree.end_lineno]
    if name not in _defined:  # the lessons use no type annotations
        header = f"def my_{name}({', '.join(exercise.parameters)}):\n"
        code = [header, *code[tree.body[0].lineno - tree.lineno :]]
    words = "Yours may differ and still be right."
    return Note("One solution.", words, textwrap.dedent("".join(code)).rstrip())


def define_exercise(
    solution: Function,
    cases: Sequence[Any],
    hints: Sequence[str] = (),
    mistakes: Mapping[str, Function] | None = None,
) -> None:
    """Add an exercise of your own, for `check`, `hint` and `solution`, or replace it.

    Parameters
    ----------
    solution : function
        A right answer. One called ``my_worst_miss`` defines the exercise "worst_miss".
    cases : list of tuples
        The arguments of each trial. A list of numbers arrives as a NumPy array.
    hints : list of str, optional
        From the gentlest to the strongest.
    mistakes : dict, optional
        ``{"advice": wrong_function}``. An answer with that function's results gets that advice.
    """
    if not getattr(solution, "__name__", "").isidentifier():
        raise TypeError("The solution comes first: a function made with def, and with no brackets.")
    if not cases or not all(isinstance(case, tuple) for case in cases):
        raise TypeError("cases is a list with a tuple of arguments for each trial: [(x,), (z,)].")
    if isinstance(hints, str) or not all(isinstance(text, str) for text in hints):
        raise TypeError('hints is a list of sentences, such as ["Start from the residuals."].')
    mistakes = {} if mistakes is None else mistakes
    if not isinstance(mistakes, Mapping) or not all(map(callable, mistakes.values())):
        raise TypeError('mistakes is a dict, such as {"Your advice.": wrong_function}.')
    names = [getattr(wrong, "__name__", "") for wrong in mistakes.values()]
    keys = [f"{name if name.isidentifier() else 'mistake'}__{i}" for i, name in enumerate(names)]
    wrong = dict(zip(keys, mistakes.values(), strict=True))
    model = advice(**dict(zip(keys, mistakes, strict=True)))(lambda *a: pick(solution, **wrong)(*a))
    exercise = Exercise(
        solution, list(cases), hints=tuple(hints), may_mix=False, whole_numbers=False
    )
    exercise = replace(exercise, model=model) if wrong else exercise
    test = partial(_test_definition, exercise, mistakes)
    if str(solution.__module__).startswith("helpers."):  # every `import helpers` would wait for it
        _tests_put_off[exercise] = test
    else:
        test()
    _defined[exercise.name] = exercise


def _test_definition(exercise: Exercise, mistakes: Mapping[str, Function]) -> None:
    with silenced():
        own = Trial(exercise, exercise.solution)
        if own.error is not None:
            case = exercise.cases[len(own.outcomes) - 1]
            raise ValueError(f"The solution fails on {case!r}: {own.error!r}") from own.error
        if all(value is None for value in own.values) or not own.is_right():
            raise ValueError("The solution must return the same each time, and change no argument.")
        for words, function in mistakes.items():
            trial = Trial(exercise, function)
            if trial.error is not None or trial.is_right():
                problem = f"raises {trial.error!r}" if trial.error else "is right in every case"
                raise ValueError(f"The function for the advice {words!r} {problem}.")
