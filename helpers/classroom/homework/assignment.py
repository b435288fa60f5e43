"""What a homework notebook uses: it shows a student their problems, and records their answers."""

import inspect
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display

from helpers.classroom.homework import forms, questions
from helpers.classroom.homework.catalogue import ASSIGNMENTS, start_name, title_of
from helpers.classroom.homework.question import PROJECT, AssignmentKey, Question
from helpers.classroom.homework.question_cells import answer_code, variable_for
from helpers.classroom.summary import summarise
from helpers.message_box import BLUE, GREY, ORANGE, as_html, box
from helpers.plots.output import show
from helpers.records import new_record

NO_ID = "Type your ID and your class's code in the first cell, and run every cell again."
NO_FIGURE = (
    "There is no figure. Draw it in this same cell, above this line, and leave out plt.show() and "
    "helpers.show(): this line shows the figure for you."
)


@dataclass(frozen=True, repr=False)
class Receipt:
    """Says whether something was recorded, and never whether it is right."""

    heading: str
    text: str
    colour: str
    record: str = ""

    def __repr__(self) -> str:
        return f"{self.heading} {self.text}"

    def _repr_html_(self) -> str:
        return self.record + box(self.heading, as_html(self.text), f"solid {self.colour}")


class Homework:
    """One student's problems. `helpers.homework` and `helpers.project` make it.

    Each question's tools, such as `try_run`, are among its methods.
    """

    def __init__(self, key: AssignmentKey, student_id: str, class_code: str) -> None:
        self._key, self._id, self._class = key, student_id, class_code
        self._title = title_of(key).capitalize()
        self._questions = ASSIGNMENTS[key]
        self._met: set[str] = set()  # the questions whose answer's cell has been run
        for question in self._questions.values():
            for name, tool in question.tools.items():
                setattr(self, name, self._with_own_problem(question, name, tool))

    def __repr__(self) -> str:
        return f"{self._title}, for {self._id or 'nobody yet'}"

    def show(self, name: str) -> None:
        """Show your own version of a question."""
        question = self._question(name)
        problem = self._problem(question)
        if text := question.wording(problem):
            display({"text/markdown": text, "text/plain": text}, raw=True)
        if question.show:
            question.show(problem)
        if not text and not question.show:
            print("The text of this question is in the notebook itself.")

    def answer(self, name: str, value: Any) -> None:
        """Record your answer to a question in this cell's output. Run it again to change it."""
        display(self._receipt(self._question(name), value))

    def summary(self) -> Receipt:
        """Say whether every answer is recorded, and whether the marker will accept it."""
        found = summarise(self._key)
        additions = "".join(map(self._how_to_add, found.unanswered))
        return Receipt(found.heading, found.text + additions, found.colour)

    def _how_to_add(self, name: str) -> str:
        """An instructor may add a question after a student has taken their copy of the notebook."""
        question, variable = self._questions[name], variable_for(self._key)
        if name in self._met or question.module.startswith(questions.__name__):
            return ""
        return (
            f"\n\nIf this notebook has no cell for {name}, put this in a new cell:\n"
            f'{variable}.show("{name}")\n{answer_code(question, variable)}'
        )

    def _question(self, name: str) -> Question:
        if not isinstance(name, str) or name not in self._questions:
            raise ValueError(f"The question's name comes first: {', '.join(self._questions)}.")
        return self._questions[name]

    def _problem(self, question: Question) -> Any:
        if question.deal and not self._id:
            display(Receipt("! This is a sample, and not your problem.", NO_ID, ORANGE))
        return question.problem(self._id, self._class)

    def _with_own_problem(
        self, question: Question, name: str, tool: Callable[..., Any]
    ) -> Callable[..., Any]:
        """The tool, with this student's problem as its first argument."""

        def method(*arguments: Any, **named: Any) -> Any:
            return tool(self._problem(question), *arguments, **named)

        # These are what `homework.try_run?` shows.
        method.__name__, method.__qualname__, method.__doc__ = name, name, tool.__doc__
        parameters = list(inspect.signature(tool).parameters.values())
        method.__dict__["__signature__"] = inspect.Signature(parameters[1:])
        return method

    def _receipt(self, question: Question, value: Any) -> Receipt:
        name = question.name
        self._met.add(name)
        parts = value.values() if isinstance(value, Mapping) else [value]
        if all(part is ... or (isinstance(part, str) and not part.strip(" \n.")) for part in parts):
            record = new_record("answer", name, verdict="untried")
            return Receipt(
                "○ Not answered yet.", "Put in your answer, and run the cell.", GREY, record
            )
        try:
            if not self._id:
                raise forms.WrongForm(NO_ID)
            answer = question.form(value)
            if question.kind == "picture":
                if not plt.get_fignums():
                    raise forms.WrongForm(NO_FIGURE)
                show(answer)
        except forms.WrongForm as error:
            record = self._record("answer", name, verdict="refused")
            return Receipt("! Not recorded.", str(error), ORANGE, record)
        record = self._record("answer", name, verdict="answered", answer=answer)
        return Receipt(f"✎ Recorded for {self._id}:", forms.in_words(answer), BLUE, record)

    def _record(self, kind: str, name: str, **facts: Any) -> str:
        who = {"student_id": self._id, "class_code": self._class}
        return new_record(kind, name, None, **facts, **who, time=time.time())

    def _greeting(self) -> Receipt:
        if not self._id:
            words = (
                "Type your ID and your class's code between the quotes, and run this cell again."
            )
            return Receipt("! Nothing can be recorded yet.", words, ORANGE)
        words = "Check both. If you change either, run every cell again."
        if any(question.deal for question in self._questions.values()):
            words = (
                "Check both. If you change either, your problems change, and you must start again."
            )
        heading = f"{self._title} for {self._id}, in class {self._class}."
        record = self._record("start", start_name(self._key), verdict="answered")
        return Receipt(heading, words, BLUE, record)


def homework(number: int, student_id: str, class_code: str) -> Homework:
    """Start a homework, with problems of your own.

    Parameters
    ----------
    number : int
        1, 2 or 3, or the number of a homework that your instructor has added.
    student_id, class_code : str
        As your instructor gave them. Capitals and spaces make no difference.
    """
    numbers = sorted(key for key in ASSIGNMENTS if isinstance(key, int))
    if number not in numbers:
        raise ValueError(f"The homework's number comes first: one of {numbers}.")
    return _start(int(number), student_id, class_code)


def project(student_id: str, class_code: str) -> Homework:
    """Start the final project, whose `answer` records your figures, pictures and words.

    Parameters
    ----------
    student_id, class_code : str
        As your instructor gave them. Capitals and spaces make no difference.
    """
    return _start(PROJECT, student_id, class_code)


def _start(key: AssignmentKey, student_id: str, class_code: str) -> Homework:
    if not all(isinstance(typed, str | int) for typed in (student_id, class_code)):
        raise TypeError('Put your ID and the class\'s code in quotes, such as "0012345".')
    who = [forms.without_spaces(str(typed)) for typed in (student_id, class_code)]
    if max(map(len, who)) > forms.LONGEST_ID:
        raise ValueError(f"An ID or a class's code has at most {forms.LONGEST_ID} characters.")
    started = Homework(key, *(who if all(who) else ["", ""]))
    display(started._greeting())
    return started
