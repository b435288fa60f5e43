"""Give a student a copy of the course, without touching the files that they already have."""

import os
import shutil
import tempfile
from pathlib import Path

from helpers.locations import COURSE, DATA, NOTEBOOKS


def copy_missing(folder: Path) -> list[Path]:
    """Copy the lessons and data that `folder` lacks, and return the new files."""
    copied = []
    for source in sorted([*NOTEBOOKS.glob("*.ipynb"), *DATA.glob("*.csv"), DATA / "README.md"]):
        target = folder / source.relative_to(COURSE)
        if not os.path.lexists(target):
            _copy_whole(source, target)
            copied.append(target)
    return copied


def _copy_whole(source: Path, target: Path) -> None:
    """The file gets its name only once it is complete, so a full disk cannot leave half of it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".copying-", dir=target.parent) as scratch:
        shutil.copyfile(source, Path(scratch, "file")).rename(target)
