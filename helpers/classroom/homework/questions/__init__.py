"""The course's own questions, each in a file of its own, and each made by `define_question`.

Marking deals a problem again, perhaps in a later release. So a question's draws must never
change: a different problem needs a new name.
"""

import importlib
from typing import Any

from helpers.classroom.homework.catalogue import ASSIGNMENTS

# Importing a file defines its questions, so this is the order in which they are set.
FILES = (
    *("rate", "one_step", "curves", "arrived", "written_1"),
    *("line", "faults", "momentum", "deepest", "written_2"),
    *("degree_and_penalty", "leaks", "two_costs", "backward_pass", "wrong_gradients", "written_3"),
    "project",
)
for file in FILES:
    importlib.import_module(f"{__name__}.{file}")

# Until the marker reads ASSIGNMENTS.
HOMEWORK = {number: ASSIGNMENTS[number] for number in (1, 2)}
LETTERS = tuple("ABCDEF")


def marked_questions(homework: int) -> list[str]:
    return [name for name, one in HOMEWORK[homework].items() if one.kind == "judged"]


class _Dealt:
    def __init__(self, question: Any, problem: Any) -> None:
        self.question, self.problem, self.form = question, problem, question.form

    def __getattr__(self, name: str) -> Any:
        return getattr(self.problem, name)

    def mistakes(self, answer: Any) -> list[str]:
        return self.question.mistakes(self.problem, answer) if self.question.solve else []


def deal(homework: int, name: str, student_id: str, class_code: str) -> Any:
    return _Dealt(
        HOMEWORK[homework][name], HOMEWORK[homework][name].problem(student_id, class_code)
    )
