"""Carry the marks and comments that the instructor typed into the new gradebook."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from helpers.classroom.homework.catalogue import ASSIGNMENTS, title_of
from helpers.classroom.marking import gradebook
from helpers.classroom.marking.earlier_gradebooks import History, Row, Sheet
from helpers.classroom.marking.gradebook import NOTES, STUDENT_ID, Gradebook, is_mark_column
from helpers.classroom.marking.owners import Owner
from helpers.classroom.marking.row_matching import Identity, match_students
from helpers.classroom.marking.spreadsheets import as_number, as_text, from_text
from helpers.classroom.marking.student import Student
from helpers.classroom.outline import outline

_OF_ANY_WORK = {*gradebook.FIRST_COLUMNS, gradebook.EXERCISES_TOTAL, gradebook.EXERCISES_COMMENT}
_TOTAL = re.compile(r"(.+) \(of \d+\)")


@dataclass
class _Typed:
    when: int
    row: Row


def carry_forward(history: History, book: Gradebook, students: list[Student]) -> list[Student]:
    """Fill in what was typed for each student, and return the rows in their earlier order.

    A row with typed marks whose student is not in these hand-ins is kept, at the end. From a
    gradebook for other work, a student gets only what was typed about answers handed in again.
    """
    rows, answers = list(students), {student: book.answers(student) for student in students}
    subjects = _subjects(answers.values())
    order: dict[Student, int] = {}
    latest: dict[Student, dict[str, _Typed]] = defaultdict(dict)
    for path, sheet in history.sheets.items():
        is_same_work = bool(subjects & _subjects([*r.answers, *r.cells] for r in sheet.rows))
        if is_same_work:
            book.own_columns += [c for c in _own_columns(sheet) if c not in book.columns]
        elif not any(row.typed for row in sheet.rows):
            continue
        columns = set(book.columns)
        places = match_students([row.who for row in sheet.rows], list(map(identity_of, rows)))
        for place, row in enumerate(sheet.rows):
            student = rows[places[place]] if place in places else None
            if not is_same_work:
                columns = set(answers.get(student, ())) if student else set()
            if row.is_guess and (is_same_work or columns & row.typed.keys()):
                _discount_markers_marks(row, book, student)
            typed = {column: when for column, when in row.typed.items() if column in columns}
            if not student and any(row.cells.get(column) for column in typed.keys() - {STUDENT_ID}):
                rows.append(student := _kept(row, path, rows))
            if student and is_same_work:
                order.setdefault(student, len(order))
            if student:
                _keep_later(latest[student], typed, row)
    for student, cells in latest.items():
        _apply(student, cells, book)
        _check_ranges(student, book)
    return sorted(rows, key=lambda student: (student.is_kept, order.get(student, len(order))))


def correct_ids(history: History, students: list[Student]) -> None:
    """Fill in the IDs that the instructor typed. They are needed before the class list is used."""
    identities = list(map(identity_of, students))
    latest: dict[Student, dict[str, _Typed]] = defaultdict(dict)
    for sheet in history.sheets.values():
        if not any(STUDENT_ID in row.typed for row in sheet.rows):
            continue
        for place, now in match_students([row.who for row in sheet.rows], identities).items():
            if when := sheet.rows[place].typed.get(STUDENT_ID):
                _keep_later(latest[students[now]], {STUDENT_ID: when}, sheet.rows[place])
    for student, cells in latest.items():
        row = cells[STUDENT_ID].row
        # If the student has since given another ID, the correction was of an earlier hand-in.
        if row.answers.get(STUDENT_ID) in (None, gradebook.answer_digest(student.typed_id)):
            student.typed[STUDENT_ID] = row.cells.get(STUDENT_ID, "")


def _keep_later(cells: dict[str, _Typed], typed: dict[str, int], row: Row) -> None:
    for column, when in typed.items():
        if column not in cells or when >= cells[column].when:
            cells[column] = _Typed(when, row)


def remember(history: History, path: str, book: Gradebook, students: list[Student]) -> None:
    """Add the gradebook that is about to be written at `path`."""
    rows = []
    for student in students:
        cells = {c: from_text(as_text(cell)) for c, cell in book.row(student).items() if cell}
        cells.pop(NOTES, None)
        rows.append(Row(identity_of(student), cells, book.answers(student)))
    history.clock += 1
    history.sheets[path] = Sheet(book.columns, rows)


def identity_of(student: Student) -> Identity:
    names = (from_text(as_text(student.name)), student.owner.name, student.listed_name)
    ids = (student.typed_id, student.listed_id, student.id)
    number = student.label.number if student.label else ""
    return Identity(_distinct(names), number, _distinct(ids))


def _distinct(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))


def _subjects(rows: Iterable[Iterable[str]]) -> set[str]:
    """What a gradebook is for: the homework, or else the exercises, that most of its rows have.

    Each row is given as the columns in which it has something.
    """
    starts = tuple(f"{title_of(key)} " for key in ASSIGNMENTS)
    homework: Counter[str] = Counter()
    others: Counter[str] = Counter()
    for row in map(set, rows):
        homework.update(start for start in starts if any(c.startswith(start) for c in row))
        others.update(c for c in row - _OF_ANY_WORK if not c.startswith(starts))
    most = max([0, *homework.values(), *others.values()])
    by_most = [{name for name in found if 2 * found[name] > most} for found in (homework, others)]
    return by_most[0] or by_most[1]


def _own_columns(sheet: Sheet) -> list[str]:
    """Those that the instructor added, and typed in."""
    ours = _OF_ANY_WORK | {column for key in ASSIGNMENTS for column in gradebook.columns_of(key)}
    ours |= {name for _, name in outline().tasks}
    typed = {column for row in sheet.rows for column in row.typed}
    return [column for column in sheet.columns if column in typed and column not in ours]


def _discount_markers_marks(row: Row, book: Gradebook, student: Student | None) -> None:
    """With no record of what the marker wrote, take it to have written what it finds today."""
    row.is_guess = False
    tasks = book.tasks(student) if student else {}
    were_in_doubt = " ".join(re.findall(r"No mark for ([^:]+):", row.cells.get(NOTES, "")))
    for column in list(row.typed):
        is_total = bool(_TOTAL.fullmatch(column)) or column == gradebook.EXERCISES_TOTAL
        is_by_hand = column.endswith("(to mark)") or not is_mark_column(column)
        if is_by_hand or column.split()[-1] in re.findall(r"\w+", were_in_doubt):
            continue
        if task := tasks.get(column):
            is_markers = row.cells[column] == ("0" if task.mistakes else "1")
        elif is_total:
            is_markers = as_number(row.cells[column]) == _sum_of_parts(row, column)
        else:
            is_markers = column in book.columns and column not in book.own_columns
        if is_markers:
            del row.typed[column]


def _sum_of_parts(row: Row, total: str) -> float:
    columns = [name for kind, name in outline().tasks if kind == "check"]
    for key in ASSIGNMENTS:
        if total.startswith(f"{title_of(key)} ("):
            columns = list(map(gradebook.mark_column, gradebook.questions_of(key, "judged")))
    return sum(as_number(row.cells.get(column, "")) or 0 for column in columns)


def _kept(row: Row, path: str, rows: list[Student]) -> Student:
    name = row.who.names[0] if row.who.names else ""
    student = Student(name, Owner(name, []), listed_id=row.cells.get(STUDENT_ID, ""), is_kept=True)
    if any(other.name == name for other in rows):
        student.name = f"{name} (earlier row {len(rows) + 1})"
    student.notes.append(f"Is not in these hand-ins. What you typed in {path} has been kept.")
    return student


def _apply(student: Student, cells: dict[str, _Typed], book: Gradebook) -> None:
    markers, answers, totals = book.row(student), book.answers(student), book.totals(student)
    changed = []
    for column, typed in sorted(cells.items(), key=lambda entry: entry[0] in totals):
        text, then = typed.row.cells.get(column, ""), typed.row.answers.get(column)
        if then is None and student.papers and typed.row.answers.keys() == {STUDENT_ID}:
            then = ""  # it was typed in the row of someone who had handed in no homework
        has_changed = None not in (then, answers.get(column)) and then != answers.get(column)
        if has_changed and (not text or column == STUDENT_ID):
            continue
        number = as_number(text) if is_mark_column(column) else None
        is_added_up = column in totals and number == _sum_of_parts(typed.row, column)
        if is_added_up and book.row(student)[column]:  # then it can follow its parts
            continue
        is_ours = column not in book.own_columns
        student.typed[column] = text if number is None or not is_ours else f"{number:g}"
        if has_changed:
            found = markers[column]
            changed.append(f"{column} (now marked {found})" if found else column)
        if text and number is None and is_mark_column(column) and is_ours:
            student.notes.append(f"The mark for {column} is not a number.")
    if changed:
        student.notes.append(
            f"The answer has changed since you typed {', '.join(changed)}. What you typed is kept."
        )


def _check_ranges(student: Student, book: Gradebook) -> None:
    for key in [*book.keys, None]:
        for column, most in book.maxima(key).items():
            mark = as_number(student.typed.get(column, ""))
            if mark is not None and not 0 <= mark <= most:
                limits = "0 or more" if most == math.inf else f"from 0 to {most:g}"
                student.out_of_range.add(column)
                student.notes.append(
                    f"You typed {mark:g} for {column}, but the mark must be {limits}. "
                    "Until you correct it, it is neither imported nor shown to the student."
                )
