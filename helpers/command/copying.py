"""Give a student a copy of the course, without touching the files that they already have."""

import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path

from helpers.classroom.homework.question_cells import with_own_questions
from helpers.command.selection import Notebook, fit_together
from helpers.files import write_whole
from helpers.locations import COURSE, DATA, NOTEBOOKS

STAMP = "gradient_descent_course"  # the key, in a copy's metadata, that holds its edition


class DamagedLesson(ValueError):
    pass


def copy_missing(folder: Path) -> list[Path]:
    """Copy the lessons and data that `folder` lacks, and return the new files."""
    contents = {
        NOTEBOOKS / name: as_bytes(notebook)
        for name, notebook in student_copies(NOTEBOOKS.glob("*.ipynb")).items()
    }
    for source in [*NOTEBOOKS.glob("*.py"), *DATA.glob("*.csv"), DATA / "README.md"]:
        contents[source] = source.read_bytes()
    copied = []
    for source, content in sorted(contents.items()):
        if not os.path.lexists(target := folder / source.relative_to(COURSE)):
            write_whole(target, content)
            copied.append(target)
    return copied


def student_copies(paths: Iterable[Path]) -> dict[str, Notebook]:
    """The course that these notebooks make, as a student gets it, by file name."""
    copies = {path.name: for_a_student(path) for path in sorted(paths)}
    return {name: stamped(notebook) for name, notebook in fit_together(copies).items()}


def read_lesson(path: Path) -> Notebook:
    try:
        notebook: Notebook = json.loads(path.read_bytes())
        edition_of(notebook)
    except (ValueError, LookupError, TypeError):
        raise DamagedLesson(
            f"{path} is not a whole notebook. If git was merging it, finish or undo that merge."
        ) from None
    return notebook


def for_a_student(lesson: Path) -> Notebook:
    """The lesson with no trace of a run, whose outputs would give its answers away."""
    notebook = with_own_questions(read_lesson(lesson))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    notebook["metadata"].pop("widgets", None)
    notebook["metadata"]["language_info"] = {"name": "python"}
    return stamped(notebook)


def stamped(notebook: Notebook) -> Notebook:
    notebook["metadata"][STAMP] = {"edition": edition_of(notebook)}
    return notebook


def as_bytes(notebook: Notebook) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def edition_of(notebook: Notebook) -> str:
    """A fingerprint of the text and code in the cells."""
    sources = ["".join(cell["source"]) for cell in notebook["cells"]]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:12]
