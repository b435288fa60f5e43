"""--mark: its options, and what it tells the instructor."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from helpers.classroom.marking.earlier_gradebooks import read_history
from helpers.classroom.marking.hand_ins import Refused
from helpers.classroom.marking.judging import mark
from helpers.classroom.marking.run_folder import Results, write_results
from helpers.classroom.marking.spreadsheets import printable
from helpers.classroom.marking.student import Marking, few
from helpers.plurals import counted

BAR = 30


def add_options(jobs: Any, group: Any) -> None:
    """`jobs` is argparse's group of the options that exclude one another, within `group`."""
    jobs.add_argument(
        "--mark",
        metavar="SUBMISSIONS",
        help="mark a folder or a zip of handed-in notebooks, and write a gradebook, a report and "
        "each student's feedback into marks/",
    )
    group.add_argument(
        "--class-list",
        metavar="FILE",
        help="with --mark: a CSV or Excel file with each student's name and ID",
    )
    group.add_argument(
        "--class-code",
        action="append",
        default=[],
        metavar="CODE",
        help="with --mark: a class code to accept; give the option once for each "
        "(default: the code that most students used)",
    )


def misuse(options: argparse.Namespace, has_other_arguments: bool) -> str:
    """What is wrong with the command line, as far as marking goes."""
    if options.mark is None:
        has_companion = options.class_list is not None or options.class_code
        return "--class-list and --class-code go with --mark." if has_companion else ""
    if has_other_arguments or not options.mark:
        return "give --mark one folder or zip. If its name has a space, put it in quotes."
    return ""


def run(options: argparse.Namespace) -> str:
    class_list = None if options.class_list is None else Path(options.class_list).expanduser()
    source = Path(options.mark).expanduser()
    return write_marks(source, Path("marks"), class_list, options.class_code)


def write_marks(
    source: Path, folder: Path, class_list: Path | None = None, class_codes: Sequence[str] = ()
) -> str:
    """Mark `source` into a new folder inside `folder`, and return what to tell the instructor."""
    try:
        history = read_history(folder)
        marking = mark(source, _show_bar, class_list, class_codes, history)
        results = write_results(marking, folder, history, has_class_list=class_list is not None)
    except KeyboardInterrupt:
        raise Refused("Marking was stopped, and nothing was written.") from None
    except OSError as error:
        reason = error.strerror or error
        raise Refused(
            f"Could not write into {folder} ({reason}), so nothing was written."
        ) from None
    return "\n".join(map(printable, _account(marking, results)))


def _account(marking: Marking, results: Results) -> Iterator[str]:
    students = marking.students
    yield from (f"{student.name}: {note}" for student in students for note in student.notes)
    noted = sum(bool(student.notes) for student in students)
    yield f"Students: {len(students)}. With something to look at: {noted}."
    if marking.set_aside:
        files = counted(len(marking.set_aside), "file or folder", "files or folders")
        yield f"Set aside: {files}. The report lists them."
    if typed := sum(bool(text) for student in students for text in student.typed.values()):
        yield f"Carried forward from earlier gradebooks: {counted(typed, 'cell')} that you typed."
    for one in results.imports:
        if one.left_out:
            whom = counted(len(one.left_out), "student")
            yield f"Left out of the grades to import for {one.title}: {whom}. The report says why."
    if results.not_packed:
        yield f"No upload holds the feedback for {few(results.not_packed)}. Send it yourself."
    yield f"Wrote {results.folder}:"
    width = max(map(len, results.contents))
    yield from (f"  {name:{width}}  {purpose}" for name, purpose in results.contents.items())


def _show_bar(done: int, total: int) -> None:
    filled = BAR * done // total
    if filled > BAR * (done - 1) // total:
        bar = f"\rMarking [{'#' * filled:{BAR}}] {done} of {total} files"
        print(bar, end="\n" * (done == total), file=sys.stderr, flush=True)
