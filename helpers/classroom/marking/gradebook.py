"""The marks as a table, in which the instructor types their own."""

import hashlib
import math

from helpers.classroom.homework.catalogue import ASSIGNMENTS, title_of
from helpers.classroom.homework.forms import in_words
from helpers.classroom.homework.question import Question
from helpers.classroom.marking.spreadsheets import as_csv, as_number, as_text
from helpers.classroom.marking.student import Student
from helpers.classroom.outline import outline
from helpers.classroom.paper import Key
from helpers.classroom.saved import Task

NAME, CANVAS_ID, SECTION, STUDENT_ID, NOTES = "student", "ID", "Section", "student ID", "to look at"
FIRST_COLUMNS = (NAME, CANVAS_ID, SECTION, STUDENT_ID, NOTES)
EXERCISES_TOTAL, EXERCISES_COMMENT = "exercises right", "exercises comment"


def questions_of(key: Key, kind: str) -> list[Question]:
    return [question for question in ASSIGNMENTS[key].values() if question.kind == kind]


def total_column(key: Key) -> str:
    return f"{title_of(key)} (of {len(questions_of(key, 'judged'))})"


def mark_column(question: Question) -> str:
    ending = " (to mark)" if question.kind == "written" else ""
    return f"{title_of(question.homework)} {question.name}{ending}"


def comment_column(key: Key, question: Question | None = None) -> str:
    return f"{title_of(key)} {question.name} (comment)" if question else f"{title_of(key)} comment"


def exercise_column(name: str) -> str:
    return f"{name} (exercise)" if name in FIRST_COLUMNS else name


def columns_of(key: Key) -> list[str]:
    columns = [total_column(key)] if questions_of(key, "judged") else []
    for question in ASSIGNMENTS[key].values():
        if question.kind in ("judged", "written"):
            columns.append(mark_column(question))
        if question.kind == "written":
            columns.append(comment_column(key, question))
    return [*columns, comment_column(key)]


def exercise_names(students: list[Student]) -> list[str]:
    """Those of the lessons that anyone worked in, in the course's order."""
    seen = {name for student in students for name in student.exercises}
    course = [name for kind, name in outline().tasks if kind == "check" and name in seen]
    return list(dict.fromkeys([*course, *sorted(seen)]))


def is_mark_column(column: str) -> bool:
    return column not in FIRST_COLUMNS and not column.endswith(("comment", "(comment)"))


def written_marks(student: Student, key: Key) -> dict[str, float | None]:
    """By column, with None where there is no mark yet. An answer that was left blank counts 0."""
    marks = {}
    for question in questions_of(key, "written"):
        column, paper = mark_column(question), student.papers.get(key)
        is_blank = paper and paper.answers[question.name].state == "untried"
        is_zero = is_blank and not student.typed.get(column)
        marks[column] = 0 if is_zero else as_number(student.mark_given(column))
    return marks


def answer_digest(words: str) -> str:
    return hashlib.sha256(" ".join(words.split()).encode(errors="replace")).hexdigest()[:10]


class Gradebook:
    def __init__(self, students: list[Student], was_set: list[Key]) -> None:
        handed_in = {key for student in students for key in student.papers}
        self.keys = [key for key in ASSIGNMENTS if key in handed_in or key in was_set]
        self.exercises = exercise_names(students)
        self.is_canvas = any(s.label and s.label.platform == "Canvas" for s in students)
        self.own_columns: list[str] = []  # that the instructor added to an earlier gradebook

    @property
    def columns(self) -> list[str]:
        first = [c for c in FIRST_COLUMNS if self.is_canvas or c not in (CANVAS_ID, SECTION)]
        homework = [column for key in self.keys for column in columns_of(key)]
        exercises = [EXERCISES_COMMENT, EXERCISES_TOTAL, *map(exercise_column, self.exercises)]
        return [*first, *homework, *(exercises if self.exercises else []), *self.own_columns]

    def maxima(self, key: Key | None) -> dict[str, float]:
        """The most that each column of marks can hold, for an assignment or for the exercises."""
        if key is None:
            each = dict.fromkeys(map(exercise_column, self.exercises), 1)
            return {EXERCISES_TOTAL: len(each), **each}
        judged, written = questions_of(key, "judged"), questions_of(key, "written")
        parts = {mark_column(q): q.out_of if q.has_maximum else math.inf for q in judged + written}
        return {total_column(key): len(judged), **parts}

    def as_csv(self, students: list[Student]) -> bytes:
        columns = self.columns
        rows = [[_as_cell(row[column]) for column in columns] for row in map(self.row, students)]
        return as_csv([map(as_text, columns), *rows])

    def row(self, student: Student) -> dict[str, str]:
        """What the marker found, with what the instructor has typed in its place."""
        row = dict.fromkeys(self.columns, "")
        for column, task in self.tasks(student).items():
            row[column] = {"right": "1", "wrong": "0"}.get(task.state, "")
        row |= student.typed
        for total, parts in self.totals(student).items():
            marks = [as_number(row[column] or "0") for column in parts]
            # An answer in doubt must not count as a zero.
            is_open = any(not row[c] and task.state == "doubtful" for c, task in parts.items())
            is_open = is_open or not student.out_of_range.isdisjoint(parts)
            if total not in student.typed and not is_open and None not in marks:
                row[total] = f"{sum(filter(None, marks)):g}"
        label = student.label
        if self.is_canvas:
            row[CANVAS_ID] = label.number if label and label.platform == "Canvas" else ""
        return row | {NAME: student.name, STUDENT_ID: student.id, NOTES: " ".join(student.notes)}

    def tasks(self, student: Student) -> dict[str, Task]:
        """By the column that has each one's mark."""
        tasks = {exercise_column(name): task for name, task in student.exercises.items()}
        for paper in student.papers.values():
            for name, question in paper.questions.items():
                if question.kind in ("judged", "written"):
                    tasks[mark_column(question)] = paper.answers[name]
        return tasks

    def totals(self, student: Student) -> dict[str, dict[str, Task]]:
        """The columns that each of the student's totals adds up, with their tasks."""
        totals = {}
        for key, paper in student.papers.items():
            if judged := questions_of(key, "judged"):
                totals[total_column(key)] = {mark_column(q): paper.answers[q.name] for q in judged}
        if student.exercises:
            parts = {exercise_column(name): task for name, task in student.exercises.items()}
            totals[EXERCISES_TOTAL] = parts
        return totals

    def answers(self, student: Student) -> dict[str, str]:
        """For each column, a digest of the work that it is about, to see later if that changed."""
        words = {STUDENT_ID: student.typed_id}
        words |= {exercise_column(name): task.state for name, task in student.exercises.items()}
        for key, paper in student.papers.items():
            given = {
                n: "" if t.answer is None else in_words(t.answer) for n, t in paper.answers.items()
            }
            words |= {mark_column(paper.questions[name]): given[name] for name in given}
            words |= {comment_column(key, q): given[q.name] for q in questions_of(key, "written")}
            words[total_column(key)] = " ".join(given[q.name] for q in questions_of(key, "judged"))
            words[comment_column(key)] = " ".join(given.values())
        return {column: answer_digest(text) for column, text in words.items()}


def _as_cell(text: str) -> str:
    """A mark goes in as a number. Anything else, such as the ID 007, has to stay text."""
    is_mark = (number := as_number(text)) is not None and text == f"{number:g}"
    return text if is_mark else as_text(text)
