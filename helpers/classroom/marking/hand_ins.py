"""Go through a folder or a zip, and the zips in it. Nothing is unpacked to disk."""

import io
import os
import re
import shutil
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from helpers.classroom.marking.platforms import Label, is_unmistakable
from helpers.classroom.outline import outline
from helpers.classroom.paper import Paper, assignments_in, read_paper
from helpers.classroom.saved import MOST_BYTES, Saved, Unreadable

# Each is a number of files, and of bytes once unpacked.
LIMITS_IN_ALL = 20_000, 5_000_000_000
LIMITS_OF_AN_INNER_ZIP = 2_000, 500_000_000
MOST_BYTES_OF_A_ZIP = 100_000_000  # of one that is held in memory, being inside the hand-ins
DEEPEST_ZIP = 3
DEEPEST_FOLDER = 30
# What a damaged, locked or encrypted file raises.
FAILURES = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)

# A clone of the course holds finished homework and lessons in its tests, which are nobody's work.
_COURSE_CODE = {"helpers", "tests", "tools", "benchmarks", "docs", "lectern"}
_COURSE_TESTS = {("tests", "classroom"), ("tests", "course")}
_INSTALLED = {"site-packages", "node_modules", "__pycache__"}
_RESULTS = re.compile(r"(gradebook|report).*\.(csv|xlsx|html)|.+_run_\d+")
EMPTY = "is an empty folder"


class Refused(ValueError):
    """The whole folder or zip cannot be marked."""


@dataclass(eq=False)
class HandIn:
    """What is kept of a file: its work, or why it has none. A zip counts as a folder."""

    path: PurePosixPath
    saved: Saved | None = None
    title: str = ""  # the same for all copies of a lesson
    papers: list[Paper] = field(default_factory=list)
    problem: str = ""  # why a notebook or a zip cannot be read
    skipped: str = ""  # why a file, or a whole folder, was not looked at
    label: Label | None = None  # what the platform says of it, once its owner is known

    @property
    def is_work(self) -> bool:
        return bool(self.saved or self.problem)

    @property
    def is_attempted(self) -> bool:
        return bool(self.saved and any(task.state != "untried" for task in self.saved.work))


@dataclass(frozen=True)
class File:
    path: PurePosixPath
    size: int = 0
    open: Callable[[], IO[bytes]] = io.BytesIO
    skipped: str = ""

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
            elif source.suffix.lower() == ".ipynb":
                size, path = source.stat().st_size, _tidy(source.name)
                listing = iter([File(path, size, partial(io.FileIO, source))])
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
    if file.skipped:
        return [HandIn(file.path, skipped=file.skipped)]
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
    papers = [read_paper(key, saved) for key in assignments_in(saved)]
    for task in saved.tasks.values():  # the papers have kept the pictures that were asked for
        task.picture = ""
    return HandIn(file.path, saved, title, papers)


def _files_in_folder(top: Path) -> Iterator[File]:
    def refuse(error: OSError) -> None:
        raise error

    for folder, folders, names in os.walk(top, onerror=refuse):
        here = _tidy(Path(folder).relative_to(top).as_posix())
        if not folders and not names:
            yield File(here, skipped=EMPTY)
        beside, inner = set(folders), []
        for name in [*folders, *names]:
            path, shown = Path(folder, name), here / _tidy(name)
            if reason := _reason_to_skip(shown, beside):
                yield File(shown, skipped=reason)
            elif path.is_symlink() and (name in beside or not path.is_file()):
                yield File(shown, skipped="is a link, and was not followed")
            elif name in beside:
                inner.append(name)
            elif path.is_file():
                yield File(shown, path.stat().st_size, partial(io.FileIO, path))
        folders[:] = inner


def _files_in_zip(stream: io.FileIO | io.BytesIO, top: PurePosixPath) -> Iterator[File]:
    archive = zipfile.ZipFile(_ShortReads(stream))

    def open_entry(entry: zipfile.ZipInfo) -> IO[bytes]:
        # zipfile puts no bound on what the other methods unpack at once.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("is packed by an unusual method: unzip it first")
        return archive.open(entry)

    entries = [(_name_of(entry), entry) for entry in archive.infolist()]
    inside: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for name, _ in entries:
        parts = _tidy(name).parts[:DEEPEST_FOLDER]
        for depth, part in enumerate(parts):
            inside[parts[:depth]].add(part)
    reasons: dict[tuple[str, ...], str] = {}

    def is_skipped(parts: tuple[str, ...]) -> bool:
        if parts not in reasons:
            reasons[parts] = _reason_to_skip(top.joinpath(*parts), inside[parts[:-1]])
        return bool(reasons[parts])

    for name, entry in entries:
        parts = _tidy(name).parts[: DEEPEST_FOLDER + 1]
        if any(is_skipped(parts[:depth]) for depth in range(1, len(parts) + 1)):
            continue
        if not name.endswith("/"):
            yield File(top.joinpath(*parts), entry.file_size, partial(open_entry, entry))
        elif not inside[parts]:
            yield File(top.joinpath(*parts), skipped=EMPTY)
    yield from (File(top.joinpath(*parts), skipped=why) for parts, why in reasons.items() if why)


def _name_of(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _reason_to_skip(path: PurePosixPath, beside: set[str]) -> str:
    """`beside` has the names of the folders that lie next to it."""
    name = path.name
    is_hidden = name.startswith(".") and not name.startswith("..") and not is_unmistakable(name)
    if is_hidden or name == "__MACOSX" or name.startswith("._"):
        return "is hidden, as checkpoints and system files are"
    is_in_clone = {"notebooks", "helpers"} <= beside
    if (is_in_clone and name in _COURSE_CODE) or path.parts[-2:] in _COURSE_TESTS:
        return "is the course's own code and tests"
    if name in _INSTALLED:
        return "is installed software"
    if path.parent.name == "marks" and _RESULTS.fullmatch(name):
        return "is from an earlier marking"
    return f"is more than {DEEPEST_FOLDER} folders deep" if len(path.parts) > DEEPEST_FOLDER else ""


def _tidy(name: str) -> PurePosixPath:
    """A name on disk may hold bytes that are not text, which could not be written out again."""
    text = name.encode(errors="replace").decode()
    return PurePosixPath(unicodedata.normalize("NFC", text).lstrip("/"))
