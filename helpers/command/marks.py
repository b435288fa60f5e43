"""--mark: read the hand-ins, and write a gradebook and a report that replace nothing."""

import os
import sys
from itertools import count
from pathlib import Path

from helpers.classroom.marking.copy_detection import add_notes
from helpers.classroom.marking.gradebook import gradebook, printable
from helpers.classroom.marking.judging import mark
from helpers.classroom.marking.report import report
from helpers.files import write_whole

BAR = 30


def write_marks(source: Path, folder: Path) -> str:
    """Mark `source` into `folder`, and return what to tell the instructor."""
    students = mark(source, _show_bar)
    add_notes(students)
    table, page = _unused_names(folder)
    write_whole(table, gradebook(students))
    write_whole(page, report(students))
    lines = [f"{student.name}: {note}" for student in students for note in student.notes]
    noted = sum(bool(student.notes) for student in students)
    lines.append(f"Students: {len(students)}. With something to look at: {noted}.")
    if table.name != "gradebook.csv":
        lines.append(f"The earlier files in {folder} were left as they are.")
    lines.append(f"Wrote {table} and {page}.")
    return "\n".join(map(printable, lines))


def _unused_names(folder: Path) -> tuple[Path, Path]:
    endings = ("" if run == 1 else f"-{run}" for run in count(1))
    pairs = ((folder / f"gradebook{end}.csv", folder / f"report{end}.html") for end in endings)
    return next(pair for pair in pairs if not any(map(os.path.lexists, pair)))


def _show_bar(done: int, total: int) -> None:
    filled = BAR * done // total
    if filled > BAR * (done - 1) // total:
        bar = f"\rMarking [{'#' * filled:{BAR}}] {done} of {total} files"
        print(bar, end="\n" * (done == total), file=sys.stderr, flush=True)
