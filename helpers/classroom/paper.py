"""Decide which of a homework's answers count.

The student's summary, their progress and the marker all call `read_paper`, so they agree.
"""

from dataclasses import dataclass, replace

from helpers.classroom.homework import forms
from helpers.classroom.homework.catalogue import ASSIGNMENTS, start_name
from helpers.classroom.homework.question import AssignmentKey, Question
from helpers.classroom.saved import UNKNOWN_RECORD, Saved, Task, id_typed_in
from helpers.records import Record

Key = AssignmentKey

MISSING_CELL = "its cell is missing"


@dataclass
class Paper:
    """One student's homework or project. An answer that counts is in the state "answered"."""

    key: Key
    id: str  # the one that dealt the problems
    class_code: str
    answers: dict[str, Task]
    typed_id: str  # what the first cell says now, which differs if it was edited and not run

    @property
    def questions(self) -> dict[str, Question]:
        return ASSIGNMENTS[self.key]

    @property
    def ids(self) -> set[str]:
        """Every ID that is typed or recorded anywhere in it."""
        recorded = [task.record.student_id for task in self.answers.values()]
        return set(map(forms.spelled_alike, [self.id, self.typed_id, *recorded])) - {""}

    @property
    def is_begun(self) -> bool:
        tasks = self.answers.values()
        return any(task.state != "untried" and task.remark != MISSING_CELL for task in tasks)

    @property
    def last_run(self) -> float:
        return max(task.record.time for task in self.answers.values())

    def doubt(self, remark: str) -> None:
        """Put every answer that counted in doubt."""
        for task in self.answers.values():
            if task.state == "answered":
                task.state, task.remark = "doubtful", remark


def assignments_in(saved: Saved) -> list[Key]:
    return [
        key
        for key, questions in ASSIGNMENTS.items()
        if any(("answer", name) in saved.tasks for name in questions)
    ]


def read_paper(key: Key, saved: Saved) -> Paper:
    """Each answer as "answered", "untried" or "doubtful". Whether it is right is not asked."""
    start = saved.tasks.get(("start", start_name(key)))
    records = [task.record for task in saved.tasks.values()]
    who = start.record if start else max(records, key=lambda r: r.time, default=Record())
    student_id = who.student_id[: forms.LONGEST_ID]
    typed_id = forms.without_spaces(id_typed_in(start.code)) if start and start.code else ""
    class_code = who.class_code[: forms.LONGEST_ID]
    paper = Paper(key, student_id, class_code, {}, typed_id[: forms.LONGEST_ID] or student_id)
    for name, question in paper.questions.items():
        missing = Task("answer", name, state="doubtful", remark=MISSING_CELL)
        task = paper.answers[name] = replace(
            saved.tasks.get(("answer", name), missing), mistakes={}
        )
        try:
            task.answer = question.form(task.record.answer) if paper.id else None
            doubt = _doubt_about_id(paper, task.record, start)
        except forms.WrongForm:
            doubt = UNKNOWN_RECORD
        if doubt and task.state == "answered":
            task.state, task.remark = "doubtful", doubt
        if question.kind != "picture":
            task.picture = ""
    return paper


def _doubt_about_id(paper: Paper, record: Record, start: Task | None) -> str:
    if not paper.id:
        return "no ID was recorded"
    if start and start.state == "doubtful":
        is_same = forms.spelled_alike(paper.typed_id) == forms.spelled_alike(paper.id)
        change = "" if is_same else f" to say {paper.typed_id}"
        return f"the cell with the ID was edited{change}, and not run since it said {paper.id}"
    then, now = (record.student_id, record.class_code), (paper.id, paper.class_code)
    if list(map(forms.spelled_alike, then)) != list(map(forms.spelled_alike, now)):
        return f"answered as {' in class '.join(then)[:100]}, but now is {' in class '.join(now)}"
    return ""
