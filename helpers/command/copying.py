"""Give a student a copy of the course, without touching the files that they already have."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from helpers.files import write_whole
from helpers.locations import COURSE, DATA, NOTEBOOKS

STAMP = "gradient_descent_course"  # the key, in a copy's metadata, that holds its edition

Notebook = dict[str, Any]


class DamagedLesson(ValueError):
    pass


def copy_missing(folder: Path) -> list[Path]:
    """Copy the lessons and data that `folder` lacks, and return the new files."""
    copied = []
    lessons = [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("*.py")]  # an instructor's exercises
    for source in sorted([*lessons, *DATA.glob("*.csv"), DATA / "README.md"]):
        target = folder / source.relative_to(COURSE)
        if not os.path.lexists(target):
            is_lesson = source.suffix == ".ipynb"
            content = as_bytes(for_a_student(source)) if is_lesson else source.read_bytes()
            write_whole(target, content)
            copied.append(target)
    return copied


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
    notebook = read_lesson(lesson)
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
