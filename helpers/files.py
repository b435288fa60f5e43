"""Write files without replacing anybody's work, and without leaving half of one."""

import os
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path


def numbered_names(path: Path) -> Iterator[Path]:
    """`path` itself, and then the same with -2, -3 and so on before its ending."""
    yield path
    for number in count(2):
        yield path.with_stem(f"{path.stem}-{number}")


def unused_name(path: Path) -> Path:
    """The first of the numbered names that no file, folder or link has."""
    return next(name for name in numbered_names(path) if not os.path.lexists(name))


def write_whole(target: Path, content: bytes) -> None:
    """The file gets its name only once it is complete, so a full disk cannot leave half of it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".copying-", dir=target.parent) as scratch:
        Path(scratch, "file").write_bytes(content)
        Path(scratch, "file").replace(target)
