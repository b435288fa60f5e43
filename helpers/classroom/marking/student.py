"""One row of the gradebook: a student, their work, and what has been found out about it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from helpers.classroom.marking.hand_ins import HandIn
from helpers.classroom.marking.owners import Owner
from helpers.classroom.marking.platforms import Label
from helpers.classroom.paper import Key, Paper
from helpers.classroom.saved import Task

MOST_NAMED = 5


@dataclass(eq=False)
class Student:
    name: str  # which no other row has
    owner: Owner
    listed_name: str = ""  # from the class list, if they are on it
    listed_id: str = ""
    could_be: list[str] = field(default_factory=list)  # the names, if several on the list fit
    exercises: dict[str, Task] = field(default_factory=dict)
    papers: dict[Key, Paper] = field(default_factory=dict)
    problems: dict[str, Any] = field(default_factory=dict)  # by the question's name
    marked_from: list[HandIn] = field(default_factory=list)
    disputed: set[Key] = field(default_factory=set)  # papers that may be somebody else's work
    is_kept: bool = False  # is not in these hand-ins, but has marks typed in an earlier gradebook
    typed: dict[str, str] = field(default_factory=dict)  # by the instructor, in these columns
    out_of_range: set[str] = field(default_factory=set)  # typed columns whose mark cannot be right
    notes: list[str] = field(default_factory=list)  # for the instructor alone

    @property
    def typed_id(self) -> str:
        """The ID that the student gives in their notebooks."""
        papers = [paper for file in self.owner.files for paper in file.papers]
        return next((p.typed_id for p in [*self.papers.values(), *papers] if p.typed_id), "")

    @property
    def id(self) -> str:
        return self.corrected_id or self.listed_id or self.typed_id

    @property
    def corrected_id(self) -> str:
        """The ID that the instructor has typed for the student, if any."""
        return self.typed.get("student ID", "")

    @property
    def label(self) -> Label | None:
        """What the platform says of the file that was marked, or else of any of theirs."""
        files = [*self.marked_from, *self.owner.files]
        return next((file.label for file in files if file.label), self.owner.label)

    def mark_given(self, column: str) -> str:
        """What the instructor typed in a column, unless it is out of range."""
        return "" if column in self.out_of_range else self.typed.get(column, "")

    def dispute(self, key: Key, remark: str) -> None:
        self.papers[key].doubt(remark)
        self.disputed.add(key)


@dataclass
class Marking:
    """Everything that one run of the command has found."""

    students: list[Student]
    set_aside: dict[HandIn, str]  # each with its reason
    was_set: list[Key] = field(default_factory=list)  # what most of the class handed in


def few(names: Iterable[str]) -> str:
    listed = list(names)
    if len(listed) <= MOST_NAMED:
        return ", ".join(listed)
    return f"{', '.join(listed[:MOST_NAMED])} and others"
