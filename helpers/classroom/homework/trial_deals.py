"""Deal a question to many IDs, before a class meets it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.utils.capture import capture_output

from helpers.classroom.homework.catalogue import find_question
from helpers.classroom.homework.forms import WrongForm, in_words
from helpers.classroom.homework.question import Question
from helpers.plurals import counted

CLASS_CODE = "trial"
IDS_SHOWN = 5  # drawing is slow, so only the first few problems are shown
IDS_NAMED = 3


class Unsolvable(Exception):
    """Says what is wrong with one ID's problem."""

    def __init__(self, cause: str, detail: str = "") -> None:
        self.cause, self.detail = cause, detail


@dataclass(frozen=True, repr=False)
class QuestionCheck:
    """What `check_question` found. It is true if every ID's problem can be solved."""

    name: str
    count: int
    failures: dict[str, Unsolvable]  # by ID
    share_copied: float | None  # of students for whom their neighbour's answer is right

    def __bool__(self) -> bool:
        return not self.failures

    def __repr__(self) -> str:
        if self:
            lines = [f"{self.name}: nothing is wrong for any of {counted(self.count, 'ID')}."]
        else:
            lines = [
                f"{self.name} fails for {len(self.failures):,} of {counted(self.count, 'ID')}."
            ]
        by_cause = defaultdict(list)
        for student_id, failure in self.failures.items():
            by_cause[failure.cause].append(student_id)
        for cause, ids in by_cause.items():
            example = f" For {ids[0]}: {detail}" if (detail := self.failures[ids[0]].detail) else ""
            named = ", ".join(ids[:IDS_NAMED]) + (", ..." if len(ids) > IDS_NAMED else "")
            lines.append(f"- {counted(len(ids), 'ID')} ({named}): {cause}{example}")
        if self.failures:
            lines.append(
                f'To see one, start the homework with that ID and the code "{CLASS_CODE}".'
            )
        if self.share_copied is not None:
            lines.append(f"A neighbour's answer is right for {self.share_copied:.1%} of students.")
        return "\n".join(lines)


def check_question(
    name: str, solve: Callable[[Any], Any] | None = None, count: int = 1000
) -> QuestionCheck:
    """Deal a question to a thousand IDs, and report those whose problem cannot be solved.

    Parameters
    ----------
    name : str
        As you gave it to `define_question`.
    solve : function of the problem, optional
        A second way to solve it, as a student would: from the rounded numbers that they see, say.
        Its answers must be marked right too.
    count : int, optional
        How many IDs to try.

    Returns
    -------
    QuestionCheck
        True if nothing is wrong. Print it for the report. Its `failures` has each ID that failed.
    """
    if not isinstance(name, str) or (question := find_question(name)) is None:
        raise ValueError(f"There is no question called {name!r}. Is its module in helpers/own/?")
    if solve is not None and not (callable(solve) and question.kind == "judged"):
        raise TypeError(
            "solve is a function of the problem, for a question that has its own solve."
        )
    if type(count) is not int or count < 1:
        raise ValueError("count is a whole number of IDs, such as 1000.")
    failures, solved = {}, []
    for index in range(count):
        student_id = f"s{index:04}"
        try:
            with np.errstate(all="ignore"):
                solved.append(_solved(question, student_id, solve, is_shown=index < IDS_SHOWN))
        except Unsolvable as failure:
            failures[student_id] = failure
    is_judged = question.kind == "judged" and len(solved) > 1
    return QuestionCheck(
        name, count, failures, _share_copied(question, solved) if is_judged else None
    )


def _solved(
    question: Question, student_id: str, solve: Callable[[Any], Any] | None, is_shown: bool
) -> tuple[Any, Any]:
    """That ID's problem and its right answer, once all that a class does with them has worked."""
    problem, again = (_call("deal", question.problem, student_id, CLASS_CODE) for _ in range(2))
    text = _call("text", question.wording, problem)
    if is_shown and question.show:
        _call("show", _show_unseen, question.show, problem)
    right = right_again = None
    if question.kind == "judged":
        right, right_again = (
            _call("solve", question.right_answer, one) for one in (problem, again)
        )
    if right != right_again or text != _call("text", question.wording, again):
        raise Unsolvable(
            "The problem changes when it is dealt again, so the marker would not see what the "
            "student saw. Take every random number from the argument of deal."
        )
    if question.kind == "judged":
        _require_right("solve", question, problem, right)
        if solve:
            second = _call("The second solve", lambda: question.form(solve(problem)))
            _require_right("the second solve", question, problem, second)
    for words, wrong_method in question.known_mistakes.items():
        wrong = _call(f'The mistake "{words}"', question.wrong_answer, wrong_method, problem)
        if wrong is not None and not question.mistakes(problem, wrong):
            raise Unsolvable(f'A student who makes the mistake "{words}" is marked right.')
    _call("method", question.feedback, problem, right)
    return problem, right


def _call(role: str, function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except WrongForm as error:
        cause = f"{role} gives an answer that a student could not record."
        raise Unsolvable(cause, f'they would be told "{error}"') from error
    except Exception as error:
        raise Unsolvable(f"{role} raises {type(error).__name__}.", str(error)) from error


def _require_right(role: str, question: Question, problem: Any, answer: Any) -> None:
    if mistakes := _call("judge", question.mistakes, problem, answer):
        detail = f"{in_words(answer)}. {' '.join(mistakes)}"
        raise Unsolvable(f"The answer from {role} is marked wrong.", detail)


def _show_unseen(show: Callable[[Any], object], problem: Any) -> None:
    open_before = set(plt.get_fignums())
    try:
        with capture_output():
            show(problem)
    finally:
        for number in set(plt.get_fignums()) - open_before:
            plt.close(number)


def _share_copied(question: Question, solved: list[tuple[Any, Any]]) -> float:
    fits = [
        not question.mistakes(problem, answer) for (problem, _), (_, answer) in pairwise(solved)
    ]
    return float(np.mean(fits))
