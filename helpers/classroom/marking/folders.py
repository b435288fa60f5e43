"""Tell a folder that holds a class from one that holds a student's work.

A folder's name only suggests which it is. The evidence is inside: how many different students' IDs
it holds, or how many copies of one notebook under different people's names.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from helpers.classroom.homework.forms import spelled_alike
from helpers.classroom.marking import platforms
from helpers.classroom.marking.hand_ins import EMPTY, HandIn
from helpers.classroom.marking.names import (
    is_generic,
    is_personal,
    is_written_as_a_name,
    personal_words,
)
from helpers.classroom.marking.platforms import Label

# One student may well have two IDs, after a typing slip, or several drafts under odd names.
IDS_OF_A_CLASS, NAMES_OF_A_CLASS = 3, 5
NOTEBOOKS_OF_A_COURSE = 3
_DOCUMENTS = (".pdf", ".docx", ".html")


@dataclass(eq=False)
class Entry:
    """A file, a folder or a zip."""

    name: str
    is_folder: bool = True
    children: list["Entry"] = field(default_factory=list)
    files: list[HandIn] = field(default_factory=list)  # at any depth

    @cached_property
    def notebooks(self) -> list[HandIn]:
        return [file for file in self.files if file.saved]

    @cached_property
    def has_work(self) -> bool:
        return any(file.is_work for file in self.files)

    @cached_property
    def ids(self) -> set[str]:
        return ids_in(self.files)

    @cached_property
    def named(self) -> list["Entry"]:
        """The children that hold notebooks, under a name that could be a person's."""
        return [child for child in self.children if child.notebooks and is_personal(child.name)]

    @cached_property
    def rival_names(self) -> int:
        """The most names under which one notebook lies side by side, less those with one ID."""
        rivals: dict[str, dict[object, object]] = defaultdict(dict)
        for child in self.named:
            name = personal_words(child.name)
            for notebook in child.notebooks:
                rivals[notebook.title][name] = frozenset(child.ids) or name
        here = [len(set(names.values())) for names in rivals.values()]
        return max([1, *here, *(child.rival_names for child in self.children)])

    @cached_property
    def labels(self) -> dict[str, Label]:
        """What a platform's names say of its children, if their contents bear that out."""
        names = [child.name for child in self.children]
        labels = platforms.unmistakable_labels(names)
        return labels | self._canvas_labels([c for c in self.children if c.name not in labels])

    @cached_property
    def is_export(self) -> bool:
        """Whether a platform named its children, or those of a folder in it."""
        is_unmistakable = any(label.platform != "Canvas" for label in self.labels.values())
        labelled = [
            child for child in self.children if child.has_work and child.name in self.labels
        ]
        people = {self.labels[child.name].person for child in labelled}
        # Any student might call two files hw_1_2_a and hw_2_3_b, but they would have one ID.
        is_canvas = len(people) > 1 and (len(self.ids) != 1 or len(self.notebooks) == 1)
        return is_unmistakable or is_canvas or any(child.is_export for child in self.children)

    def _canvas_labels(self, children: list["Entry"]) -> dict[str, Label]:
        files = [c for c in children if not c.is_folder or c.name.lower().endswith(".zip")]
        files = [file for file in files if not file.is_export]
        labels = platforms.canvas_labels([file.name for file in files])
        owned: dict[object, list[HandIn]] = defaultdict(list)
        for file in files:
            if file.name in labels:
                owned[labels[file.name].person] += file.notebooks
        # With files such as ml_1_1001_ann, "ml" would be one student with the whole class's work.
        names = len({label.name for label in labels.values()})
        most = max(map(_authors, owned.values()), default=0)
        is_a_class_as_one = names < IDS_OF_A_CLASS and most > names
        others = sum(child.has_work and child.name not in labels for child in children)
        is_lower_case = all(label.name == label.name.lower() for label in labels.values())
        is_by_chance = others > len(labels) or (others == len(labels) and not is_lower_case)
        return {} if is_by_chance or is_a_class_as_one else labels


def _authors(files: list[HandIn]) -> int:
    """How many people these could be from: one for each ID, or else for each copy of a lesson."""
    copies = Counter(file.title for file in files if file.is_attempted)
    return len(ids_in(files)) or max(copies.values(), default=0)


def ids_in(files: list[HandIn]) -> set[str]:
    return {spelled_alike(paper.typed_id) for file in files for paper in file.papers} - {""}


def ids_of_others(holders: list[set[str]]) -> set[str]:
    """The IDs that, lying beside another in a student's folder, are not that student's own.

    One is all that somebody else has, as a friend's is. Another is in many folders, as that of an
    example from the instructor is.
    """
    counts = Counter(one for ids in holders for one in ids)
    alone = {one for ids in holders if len(ids) == 1 for one in ids}
    return alone | {one for one in counts if counts[one] >= IDS_OF_A_CLASS}


def tree_of(files: list[HandIn], name: str) -> Entry:
    folders: dict[tuple[str, ...], Entry] = {(): Entry(name, files=list(files))}
    for file in files:
        is_folder = file.skipped == EMPTY
        parts = file.path.parts if is_folder else file.path.parts[:-1]
        for depth in range(1, len(parts) + 1):
            if parts[:depth] not in folders:
                folders[parts[:depth]] = Entry(parts[depth - 1])
                folders[parts[: depth - 1]].children.append(folders[parts[:depth]])
            folders[parts[:depth]].files.append(file)
        if not is_folder:
            folders[parts].children.append(Entry(file.path.name, False, files=[file]))
    return folders[()]


def is_one_students(top: Entry) -> bool:
    """Whether all that was given to be marked is one copy of the course, with nobody named."""
    is_unnamed = all(is_generic(child.name) for child in top.children if child.has_work)
    return (is_unnamed or _is_course(top)) and not top.is_export and not _lists_people(top)


def classes_in(folder: Entry, is_outermost: bool) -> set[Entry]:
    """Which of the folders inside a class's folder hold several students in their turn."""
    folders = [c for c in folder.children if c.is_folder and c.name not in folder.labels]
    taken = ids_of_others([child.ids for child in folder.children])
    crowds = {one: max(len(one.ids - taken), one.rival_names) for one in folders if one.notebooks}
    singles = sum(crowd == 1 and not is_generic(one.name) for one, crowd in crowds.items())
    is_among_students = singles + len(folder.labels) >= max(1, len(crowds) - singles)
    candidates = [c for c in folder.children if c.has_work or (c.is_folder and is_personal(c.name))]

    def holds_a_class(one: Entry) -> bool:
        own_ids = len(one.ids - taken)
        if one.is_export or own_ids >= IDS_OF_A_CLASS:
            return True
        if is_generic(one.name):
            return _lists_people(one)
        if is_outermost and candidates == [one]:  # it is wrapped round everything
            return _wraps_people(one)
        if one.rival_names >= NAMES_OF_A_CLASS and not one.ids:
            return True
        has_rivals = one.rival_names > 1 and (own_ids > 1 or not one.ids)
        return has_rivals and (not is_among_students or (own_ids > 1 and _holds_other_names(one)))

    classes = set(filter(holds_a_class, folders))
    if classes and 2 * len(classes) >= len(crowds):  # a section can have just one student
        classes |= {one for one in crowds if _only_holds_named_folders(one)}
    return classes


def _lists_people(folder: Entry) -> bool:
    """For a folder whose own name is nobody's: whether those inside it say more."""
    if len(folder.ids) > 1:
        return True
    if not folder.has_work:  # such as a section whose one student sent a PDF
        shown = [
            child for child in folder.children if child.is_folder or not child.files[0].skipped
        ]
        return any(is_personal(child.name) or _lists_people(child) for child in shown)
    if _is_course(folder):
        return False
    has_copies = _authors(folder.notebooks) > 1
    named = [child for child in folder.children if child.has_work and is_personal(child.name)]
    return bool(has_copies or named or any(map(_lists_people, _subfolders(folder))))


def _wraps_people(folder: Entry) -> bool:
    """For a folder that holds everything, which is more often a class than a class of one."""
    if _is_course(folder):
        return False
    people = {
        frozenset(child.ids) or personal_words(child.name)
        for child in folder.children
        if is_personal(child.name) and (child.has_work or child.name.lower().endswith(_DOCUMENTS))
    }
    loose = [file for child in folder.children if not child.is_folder for file in child.files]
    if any(file.is_attempted and not is_personal(file.path.name) for file in loose):
        return bool(folder.labels) or folder.rival_names > 1  # or else it is the folder's owner's
    is_shown_here = folder.labels or len(people) > 1 or any(c.is_folder for c in folder.named)
    is_shown_here = is_shown_here or _holds_other_names(folder)
    return bool(is_shown_here or any(map(_wraps_people, _subfolders(folder))))


def _holds_other_names(folder: Entry) -> bool:
    own_words = set(personal_words(folder.name))
    return len(folder.named) > 1 and all(
        (child.is_folder or is_written_as_a_name(child.name))
        and own_words.isdisjoint(personal_words(child.name))
        for child in folder.named
    )


def _only_holds_named_folders(folder: Entry) -> bool:
    with_notebooks = [child for child in folder.children if child.notebooks]
    return with_notebooks == folder.named and all(child.is_folder for child in folder.named)


def _is_course(folder: Entry) -> bool:
    """Whether it is a copy of the course, in which any other notebook is the same student's."""
    files = [child for child in folder.children if not child.is_folder and is_generic(child.name)]
    titles = {notebook.title for file in files for notebook in file.notebooks}
    if len(titles) >= NOTEBOOKS_OF_A_COURSE:
        return len(folder.ids) <= 1 and folder.rival_names == 1
    inner = [child for child in _subfolders(folder) if child.name == "notebooks"]
    return any(map(_is_course, inner)) and len(folder.ids) <= 1 and folder.rival_names == 1


def _subfolders(folder: Entry) -> list[Entry]:
    return [child for child in folder.children if child.is_folder and child.has_work]
