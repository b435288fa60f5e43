"""Go through a folder or a zip, and the zips in it. Nothing is unpacked to disk."""

import io
import os
import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice, takewhile
from pathlib import Path, PurePosixPath
from typing import IO

from helpers.classroom.outline import outline
from helpers.classroom.saved import MOST_BYTES, Saved, Unreadable

# Each is a number of files, and of bytes once unpacked.
LIMITS_IN_ALL = 20_000, 5_000_000_000
LIMITS_OF_AN_INNER_ZIP = 2_000, 500_000_000
MOST_BYTES_OF_A_ZIP = 100_000_000  # of one that is held in memory, being inside the hand-ins
DEEPEST_ZIP = 3
# What a damaged, locked or encrypted file raises.
FAILURES = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class Refused(ValueError):
    """The whole folder or zip cannot be marked."""


@dataclass(frozen=True)
class HandIn:
    """What is kept of a file: its work, or why it has none. A zip counts as a folder."""

    path: PurePosixPath
    saved: Saved | None = None
    title: str = ""  # the same for all copies of a lesson
    problem: str = ""

    @property
    def is_work(self) -> bool:
        return bool(self.saved or self.problem)


@dataclass(frozen=True)
class File:
    path: PurePosixPath
    size: int = 0
    open: Callable[[], IO[bytes]] = io.BytesIO

    @property
    def is_zip(self) -> bool:
        return self.path.suffix.lower() == ".zip"

    @property
    def limit(self) -> int:
        """0 if it is not worth reading. Browsers add .json or .txt to a notebook's name."""
        may_be_notebook = self.path.suffix.lower() in (".ipynb", ".json", ".txt", "")
        return MOST_BYTES_OF_A_ZIP if self.is_zip else MOST_BYTES * may_be_notebook

    def content(self) -> bytes:
        """Read in small pieces, zipfile stops at the size that the zip gives, true or not."""
        if self.size > self.limit:
            raise Unreadable(f"is larger than {self.limit // 10**6} MB")
        with self.open() as stream:
            shutil.copyfileobj(stream, whole := io.BytesIO())
        return whole.getvalue()


class Allowance:
    """Counts what is about to be read against a pair of limits."""

    def __init__(self, most_files: int, most_bytes: int) -> None:
        self.files, self.bytes = most_files, most_bytes
        self.words = f"holds more than {most_files:,} files or {most_bytes // 10**6:,} MB"

    def take(self, files: Iterator[File]) -> list[File]:
        taken = list(islice(files, max(self.files, 0) + 1))
        self.files -= len(taken)
        self.bytes -= sum(file.size for file in taken if file.size <= file.limit)
        if self.files < 0 or self.bytes < 0:
            raise Unreadable(self.words)
        return sorted(taken, key=lambda file: file.path)


class _ShortReads(io.BufferedReader):
    """zipfile reads a zip's whole list of files at once, before they can be counted."""

    def read(self, size: int | None = -1, /) -> bytes:
        if (size or 0) > MOST_BYTES // 2:
            raise Unreadable("holds too many files")
        return super().read(size)


def read_hand_ins(source: Path, tell: Callable[[int, int], None]) -> list[HandIn]:
    """Read one file at a time, and `tell` how many of how many are done."""
    with ExitStack() as stack:
        try:
            if source.is_dir():
                listing = _files_in_folder(source)
            else:
                listing = _files_in_zip(stack.enter_context(io.FileIO(source)), PurePosixPath())
            files = Allowance(*LIMITS_IN_ALL).take(listing)
        except Unreadable as error:
            raise Refused(f"{source} {error}. Mark it in parts.") from None
        except FileNotFoundError:
            raise Refused(f"There is no folder or zip called {source}.") from None
        except FAILURES as error:
            raise Refused(f"Could not read {source} as a folder or a zip: {error}.") from None
        found = []
        for done, file in enumerate(files, start=1):
            found += _read(file, Allowance(*LIMITS_OF_AN_INNER_ZIP), depth=1)
            tell(done, len(files))
    return found


def _read(file: File, allowance: Allowance, depth: int) -> list[HandIn]:
    try:
        if not file.is_zip:
            return [_notebook(file) if file.limit else HandIn(file.path)]
        if depth > DEEPEST_ZIP:
            raise Unreadable("is inside too many other zips")
        if not (inner := allowance.take(_files_in_zip(io.BytesIO(file.content()), file.path))):
            raise Unreadable("is empty")
    except FAILURES as error:
        problem = str(error) if isinstance(error, Unreadable) else "is damaged or locked"
        was_meant_as_work = file.is_zip or ".ipynb" in file.path.name.lower()
        return [HandIn(file.path, problem=problem if was_meant_as_work else "")]
    return [hand_in for one in inner for hand_in in _read(one, allowance, depth + 1)]


def _notebook(file: File) -> HandIn:
    name, saved = outline().read(file.content())
    if name is None and not saved.work:
        raise Unreadable("is not a lesson or a homework of this course")
    title = outline().notebooks[name].title if name else saved.title or file.path.name
    return HandIn(file.path, saved, title)


def _files_in_folder(top: Path) -> Iterator[File]:
    def refuse(error: OSError) -> None:
        raise error

    for folder, folders, names in os.walk(top, onerror=refuse):
        here = _tidy(Path(folder).relative_to(top).as_posix())
        folders[:] = [name for name in folders if not _is_hidden(name)]
        paths = [Path(folder, name) for name in names if not _is_hidden(name)]
        for path in filter(Path.is_file, paths):
            yield File(here / _tidy(path.name), path.stat().st_size, partial(io.FileIO, path))
        if not paths and not folders:
            yield _empty(here)


def _files_in_zip(stream: io.FileIO | io.BytesIO, top: PurePosixPath) -> Iterator[File]:
    archive = zipfile.ZipFile(_ShortReads(stream))
    folders: set[PurePosixPath] = set()
    occupied: set[PurePosixPath] = set()

    def open_entry(entry: zipfile.ZipInfo) -> IO[bytes]:
        # zipfile puts no bound on what the other methods unpack at once.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("is packed by an unusual method: unzip it first")
        return archive.open(entry)

    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/")
        if not entry.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        parts = _tidy(name).parts
        path = top.joinpath(*takewhile(lambda part: not _is_hidden(part), parts))
        occupied.update(path.parents)
        if name.endswith("/") or any(map(_is_hidden, parts)):
            folders.add(path)
        else:
            yield File(path, entry.file_size, partial(open_entry, entry))
    yield from map(_empty, folders - occupied)


def _empty(folder: PurePosixPath) -> File:
    """Stands for a folder, so that a student who left nothing in theirs still has a row."""
    return File(folder / ".folder")


def _is_hidden(name: str) -> bool:
    """Checkpoints, and what macOS adds."""
    return name == "__MACOSX" or (name.startswith(".") and not name.startswith(".."))


def _tidy(name: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", name).lstrip("/"))
