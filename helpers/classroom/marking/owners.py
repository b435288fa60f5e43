"""Give every file to one student, or set it aside with the reason."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from helpers.classroom.marking.folders import Entry, classes_in, ids_in, is_one_students, tree_of
from helpers.classroom.marking.hand_ins import HandIn
from helpers.classroom.marking.names import (
    is_generic,
    is_personal,
    personal_part,
    personal_words,
    without_ending,
)
from helpers.classroom.marking.platforms import Label

# A list of grades or a system file may lie among the hand-ins. No student hands in only that.
_NOT_HANDED_IN = {".csv", ".xls", ".xlsx", ".ods", ".ini", ".db", ".toml", ".yml", ".lock", ".log"}


@dataclass(eq=False)
class Owner:
    name: str
    files: list[HandIn]
    folder: PurePosixPath = PurePosixPath()  # the class's, in which it was found
    label: Label | None = None

    @property
    def short_name(self) -> str:
        return self.name if self.label else personal_part(self.name)

    @property
    def ids(self) -> set[str]:
        return ids_in(self.files)

    @property
    def titles(self) -> set[str]:
        return {file.title for file in self.files if file.saved}


def find_owners(files: list[HandIn], source: str) -> tuple[list[Owner], dict[HandIn, str]]:
    """The students in order of name, and why each other file was set aside.

    `source` is the name of the folder or zip.
    """
    top = tree_of(files, source)
    if is_one_students(top):
        owners = [Owner(without_ending(source), top.files)]
    else:
        owners = _joined(list(_owners_in(top, PurePosixPath(), is_outermost=True)))
    for owner in owners:
        owner.files = [file for file in owner.files if not file.skipped]
    owned = {file for owner in owners for file in owner.files}
    set_aside = {file: _why_set_aside(file) for file in files if file not in owned}
    return sorted(owners, key=lambda one: (one.short_name.casefold(), one.name)), set_aside


def distinct_names(owners: list[Owner]) -> list[str]:
    """Namesakes get the first thing that tells them apart, in brackets."""
    namesakes = defaultdict(list)
    short_names = Counter(owner.short_name for owner in owners)
    for owner in owners:
        # With no ID, only the file's whole name tells it from a namesake's.
        is_clear = owner.ids or short_names[owner.short_name] == 1
        namesakes[owner.short_name if is_clear else owner.name].append(owner)
    names = {}
    for name, group in namesakes.items():
        choices = (
            [owner.label.number if owner.label else "" for owner in group],
            [min(owner.ids, default="") for owner in group],
            [owner.folder.name for owner in group],
            [f"no. {number}" for number in range(1, len(group) + 1)],
        )
        endings = next(one for one in choices if max(Counter(one).values()) == 1)
        for owner, ending in zip(group, endings, strict=True):
            names[owner] = f"{name} ({ending})" if ending and len(group) > 1 else name
    return [names[owner] for owner in owners]


def _owners_in(folder: Entry, path: PurePosixPath, is_outermost: bool) -> Iterator[Owner]:
    classes = classes_in(folder, is_outermost)
    is_wrapper = is_outermost and sum(child.has_work for child in folder.children) == 1
    has_names = any(is_personal(child.name) for child in folder.children if child.has_work)
    for child in folder.children:
        if child in classes:
            yield from _owners_in(child, path / child.name, is_wrapper)
        elif label := folder.labels.get(child.name):
            for file in child.files:
                file.label = label
            if child.is_folder or not child.files[0].skipped:
                yield Owner(label.name, list(child.files), path, label)
        elif _is_someones(child, has_names):
            is_zip = child.name.lower().endswith(".zip")
            name = child.name if child.is_folder and not is_zip else without_ending(child.name)
            yield Owner(name, list(child.files), path)


def _is_someones(entry: Entry, is_among_names: bool) -> bool:
    if is_generic(entry.name):
        # The instructor's own blank notebook may lie among the students' named ones.
        is_blank = not entry.ids and not any(f.is_attempted or f.problem for f in entry.files)
        return entry.has_work and not (is_blank and is_among_names and not entry.is_folder)
    if entry.is_folder:
        return True
    (file,) = entry.files
    return not file.skipped and file.path.suffix.lower() not in _NOT_HANDED_IN


def _why_set_aside(file: HandIn) -> str:
    if file.saved:
        return "is a blank notebook, under nobody's name"
    return file.skipped or "is not a notebook, and is under nobody's name"


def _joined(found: list[Owner]) -> list[Owner]:
    """Make one owner of a student's several files, and of their resubmissions."""
    by_platform: dict[object, Owner] = {}
    for owner in found:
        first = by_platform.setdefault(owner.label.person if owner.label else owner, owner)
        if first is not owner:
            first.files += owner.files
    alike: dict[object, list[Owner]] = defaultdict(list)
    # Those with an ID come first, so that one with none can see whether it has a choice of them.
    for owner in sorted(by_platform.values(), key=lambda o: (not o.ids, not o.label, len(o.name))):
        group = alike[tuple(word for word in personal_words(owner.name) if not word.isdigit())]
        same = [other for other in group if _is_same_student(owner, other)]
        if len(same) == 1:
            same[0].files += owner.files
        else:
            group.append(owner)
    return [owner for group in alike.values() for owner in group]


def _is_same_student(owner: Owner, other: Owner) -> bool:
    """Their names differ at most in numbers, and in words about the work."""
    if owner.label and other.label and owner.folder == other.folder:
        return False  # within one export, the platform knows best
    words, other_words = personal_words(owner.name), personal_words(other.name)
    is_nested = set(words) <= set(other_words) or set(other_words) <= set(words)
    if not is_nested:
        return False
    if owner.ids:
        return owner.ids == other.ids
    # With no ID to go by, two copies of one notebook may be from two people of one name.
    if not words or words != other_words or owner.titles & other.titles:
        return False
    if owner.folder != other.folder:
        return bool(owner.titles and other.titles) and not (owner.label and other.label)
    # Two folders side by side were made for two people, even if they are "Ann" and "Ann (2)".
    return any(file.path.parent == owner.folder for file in [*owner.files, *other.files])
