"""Tell whose each file is, from its path in a Moodle export, a Canvas export or plain folders."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

from helpers.classroom.marking.hand_ins import HandIn
from helpers.classroom.outline import outline

MOODLE = re.compile(r"(?P<name>.+?)(_(?P<number>\d+))?_assignsubmission_")
CANVAS = re.compile(
    r"(?P<name>\D.*?)(_LATE)?_(?P<number>\d+|(?<=anon_)\w{5})_(\d+_|(text|link)\.html)"
)
_OUR_OWN = re.compile(r"(^|/)marks/(gradebook|report)(-\d+)?\.(csv|html)$")
_ZIP = re.compile(r"(?i)\.zip$")
_COURSE_FOLDERS = ("my-course", "notebooks", "data")


@dataclass(frozen=True, order=True)
class Owner:
    name: str
    number: str = ""  # the platform's, which tells namesakes apart
    platform: str = ""


def by_owner(hand_ins: list[HandIn], source: str) -> dict[Owner, list[HandIn]]:
    """Each student's files, in order of name. `source` is the name of the folder or zip."""
    hand_ins = [hand_in for hand_in in hand_ins if not _OUR_OWN.search(str(hand_in.path))]
    paths = [_telling_parts(hand_in.path, source) for hand_in in hand_ins]
    shared = _shared_folders(paths, hand_ins)
    owners = defaultdict(list)
    for path, hand_in in zip(paths, hand_ins, strict=True):
        owner = _named_by_platform(path, shared) or _named_plainly(path[shared:], hand_in, source)
        if owner:
            owners[owner].append(hand_in)
    return {owner: owners[owner] for owner in sorted(owners, key=lambda o: (o.name.casefold(), o))}


def _telling_parts(path: PurePosixPath, source: str) -> list[str]:
    folders = [name for name in path.parts[:-1] if name not in _COURSE_FOLDERS]
    return [*(folders[1:] if folders[:1] == [source] else folders), path.name]


def _shared_folders(paths: list[list[str]], hand_ins: list[HandIn]) -> int:
    """How many outer folders hold everything, and so name nobody."""
    work = [path for path, hand_in in zip(paths, hand_ins, strict=True) if hand_in.is_work]
    in_folders = [path for path in paths if len(path) > 1]
    shared = len(os.path.commonprefix([path[:-1] for path in work + in_folders]))
    # Where all the notebooks lie loose in the last of them, the class is that one student.
    if shared and not any(len(path) > shared + 1 or CANVAS.match(path[-1]) for path in work):
        return shared - 1
    return shared


def _named_by_platform(path: list[str], shared: int) -> Owner | None:
    """Any file's name could look like Canvas's, so one in a student's own folder does not count."""
    files = [part for part in path[: shared + 1] if part == path[-1] or _ZIP.search(part)]
    for platform, pattern, parts in ("Moodle", MOODLE, path), ("Canvas", CANVAS, files):
        for found in filter(None, map(pattern.match, parts)):
            return Owner(found["name"], found["number"] or "", platform)
    return None


def _named_plainly(path: list[str], hand_in: HandIn, source: str) -> Owner | None:
    if len(path) > 1:
        return Owner(_ZIP.sub("", path[0]))
    if hand_in.path.name in outline().notebooks:  # the source is one student's own folder
        return Owner(source)
    return Owner(hand_in.path.stem) if hand_in.is_work else None
