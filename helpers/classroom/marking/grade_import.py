"""The finished marks alone, as a file that a learning platform imports.

An empty cell erases a grade that Moodle or Canvas already has, and Moodle gives the marks of a row
with no ID to the student above it. So a row that is not complete is left out.
"""

from collections import Counter
from dataclasses import dataclass

from helpers.classroom.homework.catalogue import title_of
from helpers.classroom.homework.forms import spelled_alike
from helpers.classroom.marking import gradebook
from helpers.classroom.marking.gradebook import CANVAS_ID, EXERCISES_TOTAL, Gradebook, mark_column
from helpers.classroom.marking.spreadsheets import as_csv, as_number, as_text
from helpers.classroom.marking.student import Student, few
from helpers.classroom.paper import Key


@dataclass
class GradeImport:
    title: str
    content: bytes | None  # None if no row is complete
    left_out: dict[str, str]  # each student's name, and why


def grade_import(
    book: Gradebook, students: list[Student], key: Key | None, has_class_list: bool
) -> GradeImport:
    """For one homework, or for the lessons' exercises if `key` is None."""
    rows = {student: book.row(student) for student in students if not student.is_kept}
    written = [] if key is None else gradebook.questions_of(key, "written")
    total = EXERCISES_TOTAL if key is None else gradebook.total_column(key)
    totals = [total] if total in book.columns else []
    has_written_marks = any(row[mark_column(q)] for row in rows.values() for q in written)
    written = written if has_written_marks or not totals else []
    title = "exercises" if key is None else title_of(key)
    headings = [*totals, *([f"{title} in all"] if written else [])]
    ids = Counter(spelled_alike(student.id) for student in rows)
    lines, left_out = [], {}
    for student, row in rows.items():
        by_hand = gradebook.written_marks(student, key) if key is not None and written else {}
        marks = {column: as_number(row[column]) for column in totals} | by_hand
        known = [mark for mark in marks.values() if mark is not None]
        if wrong := [column for column in book.maxima(key) if column in student.out_of_range]:
            left_out[student.name] = f"the mark is out of range in {few(wrong)}"
        elif missing := [column for column, mark in marks.items() if mark is None]:
            left_out[student.name] = _why_missing(student, key, missing, book)
        elif doubt := _doubt_about_who(student, row, ids, has_class_list):
            left_out[student.name] = doubt
        else:
            who = [row[CANVAS_ID], ""] if book.is_canvas else [as_text(student.id)]
            shown = [*known[: len(totals)], *([sum(known)] if written else [])]
            lines.append([as_text(student.name), *who, *(f"{mark:g}" for mark in shown)])
    first = ["Student", "ID", "Section"] if book.is_canvas else ["student", "student ID"]
    return GradeImport(title, as_csv([[*first, *headings], *lines]) if lines else None, left_out)


def _why_missing(student: Student, key: Key | None, columns: list[str], book: Gradebook) -> str:
    if not student.owner.files:
        return "the student handed in nothing"
    if not (student.exercises if key is None else key in student.papers):
        work = "the exercises" if key is None else title_of(key)
        return f"the student handed in no answers to {work}"
    row, totals = book.row(student), book.totals(student)
    unmarked = []
    for column in columns:  # a total is missing because one of its parts is
        parts = totals.get(column, {}).items()
        due = [part for part, task in parts if row[part] or task.state == "doubtful"]
        unmarked += [part for part in due if as_number(row[part]) is None] or [column]
    return f"a mark is needed in {few(unmarked)}"


def _doubt_about_who(
    student: Student, row: dict[str, str], ids: Counter[str], has_class_list: bool
) -> str:
    """Why the platform might give this row's marks to somebody else."""
    if CANVAS_ID in row:
        return "" if row[CANVAS_ID] else "there is no Canvas number"
    if student.could_be and not student.corrected_id:
        return "the name fits more than one student on the class list"
    if not student.id:
        return "there is no student ID"
    if ids[spelled_alike(student.id)] > 1:
        return "another row has the same student ID"
    if student.listed_id or student.corrected_id:
        return ""
    if has_class_list:
        return "the student is not on the class list"
    recorded = {spelled_alike(paper.typed_id) for paper in student.papers.values()} - {""}
    return "the student used two IDs" if len(recorded) > 1 else ""
