"""Write one run's gradebook, report and feedback into a new folder: all of them, or none."""

import re
import tempfile
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from helpers.classroom.homework.catalogue import start_name
from helpers.classroom.marking.earlier_gradebooks import HISTORY_NAME, History
from helpers.classroom.marking.feedback import feedback_page
from helpers.classroom.marking.grade_import import GradeImport, grade_import
from helpers.classroom.marking.gradebook import Gradebook
from helpers.classroom.marking.platforms import feedback_name
from helpers.classroom.marking.report import report
from helpers.classroom.marking.student import Marking, Student
from helpers.classroom.marking.typed_marks import carry_forward, remember
from helpers.classroom.paper import Key
from helpers.files import unused_name

LONGEST_NAME_IN_BYTES = 100


@dataclass
class Results:
    folder: Path
    contents: dict[str, str] = field(default_factory=dict)  # each file's name, and what it is for
    imports: list[GradeImport] = field(default_factory=list)
    not_packed: list[str] = field(default_factory=list)  # students whose page no upload holds


def write_results(marking: Marking, marks: Path, history: History, has_class_list: bool) -> Results:
    book = Gradebook(marking.students, marking.was_set)
    marking.students = carry_forward(history, book, marking.students)
    for student in marking.students:
        _note_doubts(student, book)
    subject = "_and_".join(map(start_name, marking.was_set)) or "lessons"
    run = f"{subject}_run_{_next_run(subject, marks, history)}"
    results = Results(marks / run)
    keys: list[Key | None] = [*book.keys, *([None] if book.exercises else [])]
    keys = [key for key in keys if key in marking.was_set] or keys
    results.imports = [grade_import(book, marking.students, key, has_class_list) for key in keys]
    remember(history, f"{run}/gradebook_{run}.csv", book, marking.students)

    marks.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".marking-", dir=marks) as scratch:
        (folder := Path(scratch, run)).mkdir()

        def write(name: str, purpose: str, content: bytes) -> None:
            (folder / name).write_bytes(content)
            results.contents[name] = purpose

        # The pages come first, because a question whose feedback fails adds a note.
        packs = _write_feedback(folder, run, marking.students, book, results)
        page = report(marking, subject.replace("_", " "), results.imports)
        write(f"report_{run}.html", "read this first", page)
        write(f"gradebook_{run}.csv", "type your marks here", book.as_csv(marking.students))
        for one in results.imports:
            if one.content:
                name = f"grades_to_import_{one.title.replace(' ', '_')}.csv"
                write(name, "the finished marks, for your platform", one.content)
        results.contents |= {"feedback": "a page for each student", **packs}
        (folder / HISTORY_NAME).write_bytes(history.as_json())
        folder.rename(results.folder)
    return results


def _next_run(subject: str, marks: Path, history: History) -> int:
    """A number is not used again after its folder is deleted, since the history knows it."""
    names = [*(path.name for path in marks.glob("*")), *history.sheets]
    found = (re.match(rf"{subject}_run_(\d+)", name, re.IGNORECASE) for name in names)
    return 1 + max((int(one[1]) for one in found if one), default=0)


def _note_doubts(student: Student, book: Gradebook) -> None:
    """Those that the instructor has not yet settled by typing a mark."""
    alike = defaultdict(list)
    settled = [task for column, task in book.tasks(student).items() if student.mark_given(column)]
    answers = [task for paper in student.papers.values() for task in paper.answers.values()]
    for task in [*answers, *student.exercises.values()]:
        if task.remark and not any(task is one for one in settled):
            lead = "No mark for" if task.state == "doubtful" else "Took the verdict shown for"
            alike[lead, task.remark].append(task.name)
    student.notes += [f"{lead} {', '.join(names)}: {why}." for (lead, why), names in alike.items()]


def _write_feedback(
    folder: Path, run: str, students: list[Student], book: Gradebook, results: Results
) -> dict[str, str]:
    """Write each page, and return the zips that hold them for a platform, with their purposes."""
    (folder / "feedback").mkdir()
    uploads: dict[str, dict[str, Path]] = defaultdict(dict)
    unnamed = []
    for student in (student for student in students if not student.is_kept):
        words = re.sub(r"[^\w-]+", "_", student.name).strip("_")
        words = words.encode()[:LONGEST_NAME_IN_BYTES].decode(errors="ignore")
        path = unused_name(folder / "feedback" / f"feedback_{words or 'student'}.html")
        path.write_bytes(feedback_page(student, book.row(student), book.keys))
        if (label := student.label) and (name := feedback_name(label)):
            uploads[label.platform][name] = path
        elif student.owner.files:
            unnamed.append(student.name)
    results.not_packed = unnamed if uploads else []
    packs = {}
    for platform, pages in uploads.items():
        name = f"feedback_for_{platform.lower()}_{run}.zip"
        packs[name] = f"the same pages, to upload to {platform}"
        with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for entry, path in pages.items():
                archive.write(path, entry)
    return packs
