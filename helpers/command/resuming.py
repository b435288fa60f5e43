"""Carry on where a student stopped: find their copy, the lesson in hand, and newer editions."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from helpers.command.copying import STAMP, edition_of, student_copies
from helpers.locations import NOTEBOOKS

DEFAULT_FOLDER = "my-course"
PROGRESS_LESSON = "00_start_here.ipynb"


@dataclass(frozen=True)
class CopiedLesson:
    path: Path
    worked_in: bool
    outdated: bool


def find_folder(named: str | None, here: Path) -> Path:
    """The folder that the student means, even if they are standing inside it."""
    for place in [here, *here.parents]:
        if _is_repository(place):
            if named is None and not _is_copy(here / DEFAULT_FOLDER):
                return place / DEFAULT_FOLDER
            break
        if _is_copy(place) and named in (None, place.name):
            return place
    folder = (here / Path(named or DEFAULT_FOLDER).expanduser()).resolve()
    return folder.parent if folder.name == "notebooks" and _is_copy(folder.parent) else folder


def copied_lessons(folder: Path) -> Iterator[CopiedLesson]:
    """The lessons in a copy. One that cannot be read is left for JupyterLab to report."""
    for name, original in student_copies(NOTEBOOKS.glob("*.ipynb")).items():
        latest, path = edition_of(original), folder / "notebooks" / name
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            notebook = json.loads(path.read_bytes())
            metadata, now = notebook["metadata"], edition_of(notebook)
            at_first = metadata.get(STAMP, {}).get("edition", now)
            # Jupyter notes Python's version when it saves a notebook that has had a kernel.
            saved = "version" in metadata.get("language_info", {})
            yield CopiedLesson(path, saved or now != at_first, latest not in (at_first, now))


def lesson_in_hand(lessons: list[CopiedLesson]) -> Path | None:
    """The lesson that the student saved last.

    Students go back to lesson 00 to see their progress, and save it there. So it counts
    only until they have worked in another.
    """
    worked_in = [lesson.path for lesson in lessons if lesson.worked_in]
    later = [path for path in worked_in if path.name != PROGRESS_LESSON]
    return max(later or worked_in, key=lambda path: path.stat().st_mtime, default=None)


def news_of_editions(lessons: list[CopiedLesson]) -> str:
    outdated = [lesson.path for lesson in lessons if lesson.outdated]
    if not outdated:
        return ""
    return (
        f"These lessons have a newer edition: {', '.join(map(_short_name, outdated))}. "
        "Your copies still work, and were left as they are.\n"
        f"To get a new one, rename yours (say {outdated[0].name} to old_{outdated[0].name}) "
        "and run this command again. To get them all, add a new folder's name to the command."
    )


def _short_name(path: Path) -> str:
    return path.name[:2] if path.name[:2].isdigit() else path.stem


def _is_copy(folder: Path) -> bool:
    return any((folder / "notebooks" / path.name).is_file() for path in NOTEBOOKS.glob("*.ipynb"))


def _is_repository(folder: Path) -> bool:
    """A clone of the course has the lessons too, but they are not the student's."""
    return _is_copy(folder) and (folder / "helpers" / "__init__.py").is_file()
