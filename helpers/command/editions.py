"""Keep the published copies of the lessons up to date, so that nobody loses anything.

On a hub, nbgitpuller merges each change into the student's own file, line by line, and silently
drops a new cell that lands beside one of their outputs. So git is told never to merge these
files: a student who has begun a lesson keeps their copy whole, and one who has not gets the new
one. A changed lesson is also published under a new name, which reaches them both.
"""

import json
import re
from collections.abc import Container
from itertools import count
from pathlib import Path

from helpers.command.copying import STAMP, Notebook, edition_of
from helpers.command.git_clone import Fork
from helpers.command.pasted_addresses import CannotPublish

PUBLISHED = "published"  # as deep as notebooks/, so that a lesson still finds ../data
FOR_COLAB = f"{PUBLISHED}/colab"
NEVER_MERGE = b"""\
# nbgitpuller would drop new cells while merging these into a student's work.
*.ipynb merge=binary
"""


def new_edition(fork: Fork, name: str, lesson: Notebook) -> str | None:
    """A second name for the lesson, if students may hold an older one under its own."""
    released = fork.ask("show", f"HEAD:{PUBLISHED}/{name}")
    if not released or _edition(released) == edition_of(lesson):
        return None
    for number in count(2):
        second_name = f"{Path(name).stem}_edition_{number}.ipynb"
        held = fork.ask("show", f"HEAD:{PUBLISHED}/{second_name}")
        if not held or _edition(held) == edition_of(lesson):
            break
    return second_name


def withdraw_copies(fork_folder: Path, kept: Container[str]) -> list[str]:
    """Delete the published copies of notebooks that have left the course, and say which.

    A student on a hub who has begun one keeps it. A copy that someone edited is never deleted.
    """
    gone = [
        file
        for folder in (PUBLISHED, FOR_COLAB)
        for file in sorted((fork_folder / folder).glob("*.ipynb"))
        if file.name not in kept
        and re.sub(r"_edition_\d+(?=\.ipynb$)", "", file.name) not in kept
        and _is_untouched(file)
    ]
    for file in gone:
        file.unlink()
    names = sorted({file.name for file in gone})
    return [f"Took {name} out of {PUBLISHED}/, since it is not in the course." for name in names]


def refuse_to_replace_work(files: list[Path]) -> None:
    """A copy may be replaced only while its cells are as this command wrote them."""
    edited = [str(file) for file in files if file.exists() and not _is_untouched(file)]
    if edited:
        raise CannotPublish(
            "Nothing was written, because these files hold changes that would be lost:\n  "
            + "\n  ".join(edited)
            + "\nMake those changes in notebooks/, delete these files, and run this command again."
        )


def _is_untouched(file: Path) -> bool:
    try:
        notebook = json.loads(file.read_bytes())
        return bool(notebook["metadata"][STAMP]["edition"] == edition_of(notebook))
    except (ValueError, LookupError, TypeError):
        return False


def _edition(text: str) -> str | None:
    try:
        return edition_of(json.loads(text))
    except (ValueError, LookupError, TypeError):
        return None
