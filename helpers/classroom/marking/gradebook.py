"""The marks as a table, for a spreadsheet and for a learning platform."""

import csv
import io
import re

from helpers.classroom.homework.questions import HOMEWORK, marked_questions
from helpers.classroom.marking.judging import Student
from helpers.classroom.outline import outline
from helpers.classroom.saved import Task

LONGEST_CELL = 30_000  # Excel holds little more
# Where a formula could start. In many countries, Excel starts a new cell at a semicolon.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')
# A spreadsheet turns 007 into 7, 12e3 into 12000 and MAR1 into a date, and rounds long numbers.
_NOT_READ_AS_TYPED = re.compile(
    r"(?![1-9]\d{0,10}$)[\d.]+(e?[\d.,:/-]*)$|(true|false)$"
    r"|\d*(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*[-/. ]?\d+$",
    re.IGNORECASE,
)


def gradebook(students: list[Student]) -> bytes:
    """CSV, with the mark at its start from which Excel knows UTF-8."""
    numbers = sorted({number for student in students for number in student.papers})
    exercises = exercise_names(students)
    is_canvas = any(student.owner.platform == "Canvas" for student in students)
    rows = [_row(student, numbers, exercises, is_canvas) for student in students]
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def exercise_names(students: list[Student]) -> list[str]:
    """The course's exercises, and then any others that were handed in."""
    course = [name for kind, name in outline().tasks if kind == "check"]
    seen = {name for student in students for name in student.exercises}
    return list(dict.fromkeys([*course, *sorted(seen)]))


def printable(text: str) -> str:
    """Less any line breaks, and any codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def as_text(text: str) -> str:
    """Keep a spreadsheet from running or converting it. Moodle's import trims the tab."""
    text = _FORMULA.sub(r"\1'", printable(text[:LONGEST_CELL]).strip())
    return f"\t{text}" if _NOT_READ_AS_TYPED.match(text) else text


def _row(
    student: Student, numbers: list[int], exercises: list[str], is_canvas: bool
) -> dict[str, object]:
    row: dict[str, object] = {"student": as_text(student.name)}
    if is_canvas:  # its import wants these two next
        row |= {"ID": as_text(student.owner.number), "Section": ""}
    row |= {"student ID": as_text(student.id), "to look at": as_text(" ".join(student.notes))}
    for number in numbers:
        paper, marked = student.papers.get(number), marked_questions(number)
        row[f"homework {number} (of {len(marked)})"] = paper.total if paper else None
        for name in HOMEWORK[number]:
            column = f"homework {number} {name}" + " (to mark)" * (name not in marked)
            row[column] = _mark(paper.answers[name]) if paper else None
    states = [task.state for task in student.exercises.values()]
    row["exercises right"] = states.count("right") if states and "doubtful" not in states else None
    for name in exercises:
        row[f"{name} (exercise)" if name in row else name] = _mark(student.exercises.get(name))
    return row


def _mark(task: Task | None) -> int | None:
    return {"right": 1, "wrong": 0}.get(task.state) if task else None
