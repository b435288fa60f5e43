"""Turn each student's files into marks, and into notes on whatever a person should look at."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from helpers.classroom.homework import forms
from helpers.classroom.homework.questions import HOMEWORK, deal, marked_questions
from helpers.classroom.marking.hand_ins import HandIn, Refused, read_hand_ins
from helpers.classroom.marking.owners import Owner, by_owner
from helpers.classroom.saved import UNKNOWN_RECORD, Saved, Task, keep_better
from helpers.records import Record

MOST_NAMED = 5


@dataclass
class Paper:
    """One student's homework. A marked question's task is "right" or "wrong" once answered."""

    number: int
    id: str
    class_code: str
    answers: dict[str, Task]

    @property
    def total(self) -> int | None:
        """None until a person has settled the doubtful answers, which must not count as zeros."""
        states = [self.answers[name].state for name in marked_questions(self.number)]
        return None if "doubtful" in states or not self.id else states.count("right")


@dataclass
class Student:
    owner: Owner
    name: str
    exercises: dict[str, Task] = field(default_factory=dict)
    papers: dict[int, Paper] = field(default_factory=dict)
    worked_in: dict[str, list[HandIn]] = field(default_factory=dict)  # by the notebook's title
    untouched: list[HandIn] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return next((paper.id for paper in self.papers.values() if paper.id), "")


def mark(source: Path, tell: Callable[[int, int], None] = lambda done, of: None) -> list[Student]:
    """Mark a folder or a zip. `tell` hears how many of how many files have been read."""
    hand_ins = read_hand_ins(source, tell)
    owners = by_owner(hand_ins, source.resolve().name.removesuffix(".zip"))
    if not any(hand_in.is_work for hand_in in hand_ins):
        raise Refused(f"There are no notebooks in {source}.")
    namesakes = Counter(owner.name for owner in owners)
    students = []
    for owner, own in owners.items():
        number = f" ({owner.number})" if namesakes[owner.name] > 1 and owner.number else ""
        students.append(student := Student(owner, owner.name + number))
        _sort_files(student, own)
        for title, copies in student.worked_in.items():
            _take(student, title, copies)
        _note_remarks(student)
    return students


def few(names: Iterable[str]) -> str:
    listed = list(names)
    return ", ".join(listed[:MOST_NAMED]) + " and others" * (len(listed) > MOST_NAMED)


def _sort_files(student: Student, hand_ins: list[HandIn]) -> None:
    for hand_in in hand_ins:
        if hand_in.problem:
            student.notes.append(f"Not marked: {hand_in.path.name} {hand_in.problem}.")
        elif hand_in.saved and any(task.state != "untried" for task in hand_in.saved.work):
            student.worked_in.setdefault(hand_in.title, []).append(hand_in)
        elif hand_in.saved:
            student.untouched.append(hand_in)
    if not any(hand_in.is_work for hand_in in hand_ins):
        names = few(one.path.name for one in hand_ins if not one.path.name.startswith("."))
        student.notes.append(f"Handed in no notebook{f', only {names}' if names else ''}.")


def _take(student: Student, title: str, copies: list[HandIn]) -> None:
    """Add what a student handed in of one lesson or homework."""
    notebooks = [(copy.path, copy.saved) for copy in copies if copy.saved]
    for task in (task for _, saved in notebooks for task in saved.work if task.kind == "check"):
        keep_better(student.exercises, task.name, task)
    rule = "The better try at each exercise counts."
    path, last = max(notebooks, key=lambda notebook: _last_record(notebook[1]).time)
    for number, questions in HOMEWORK.items():
        if any(("answer", name) in last.tasks for name in questions):
            student.papers[number] = _paper(number, last)
            rule = f"The one that was run last counts: {path.name}."
    if len(copies) > 1:
        names = few(copy.path.name for copy in copies)
        student.notes.append(f"Handed in {len(copies)} times: {title} ({names}). {rule}")


def _note_remarks(student: Student) -> None:
    answers = [task for paper in student.papers.values() for task in paper.answers.values()]
    alike = defaultdict(list)
    for task in (task for task in [*answers, *student.exercises.values()] if task.remark):
        lead = "No mark for" if task.state == "doubtful" else "Took the verdict shown for"
        alike[lead, task.remark].append(task.name)
    student.notes += [f"{lead} {', '.join(names)}: {why}." for (lead, why), names in alike.items()]


def _last_record(saved: Saved) -> Record:
    return max((task.record for task in saved.tasks.values()), key=lambda record: record.time)


def _paper(number: int, saved: Saved) -> Paper:
    start = saved.tasks.get(("start", f"homework_{number}"))
    who = start.record if start else _last_record(saved)
    paper = Paper(
        number, who.student_id[: forms.LONGEST_ID], who.class_code[: forms.LONGEST_ID], {}
    )
    for name in HOMEWORK[number]:
        missing = Task("answer", name, state="doubtful", remark="its cell is missing")
        task = paper.answers[name] = saved.tasks.get(("answer", name), missing)
        task.mistakes = {}  # the marker finds its own
        doubt = _judge(paper, task) if paper.id else "no ID was recorded"
        if task.state == "answered":
            _settle(paper, task, doubt or _doubt_about_id(paper, task.record, start))
    return paper


def _judge(paper: Paper, task: Task) -> str:
    """Find an answer's mistakes against the student's own problem, or say why we cannot."""
    question = deal(paper.number, task.name, paper.id, paper.class_code)
    try:
        task.answer = question.form(task.record.answer)
    except forms.WrongForm:
        return UNKNOWN_RECORD
    task.mistakes = {words: words for words in question.mistakes(task.answer)}
    return ""


def _doubt_about_id(paper: Paper, record: Record, start: Task | None) -> str:
    if start and start.state == "doubtful":
        return f"the cell with the ID was edited, and not run again since it said {paper.id}"
    then, now = (record.student_id, record.class_code), (paper.id, paper.class_code)
    if list(map(forms.spelled_alike, then)) != list(map(forms.spelled_alike, now)):
        return f"answered as {' in class '.join(then)[:100]}, but now is {' in class '.join(now)}"
    return ""


def _settle(paper: Paper, task: Task, doubt: str) -> None:
    if doubt:
        task.state, task.remark = "doubtful", doubt
    elif task.name in marked_questions(paper.number):
        task.state = "wrong" if task.mistakes else "right"
