"""Read the instructor's list of the class, and check the hand-ins against it."""

import re
from collections import defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from functools import cached_property
from pathlib import Path

from helpers.classroom.marking.hand_ins import Refused
from helpers.classroom.marking.names import personal_words, without_accents, words_in
from helpers.classroom.marking.owners import Owner
from helpers.classroom.marking.spreadsheets import id_key, read_rows
from helpers.classroom.marking.student import Student, few

LIKENESS_OF_A_SLIP = 0.65  # of a mistyped ID to the right one, from 0 to 1
_HEADING = re.compile(
    r"((student|first|last|full|given|family|sur|user|login|sis|org|defined|name|id|number|no"
    r"|e-?mail|address)[ _.]*)+"
)
_NAME_HEADING = re.compile(r"student|(?!.*user).*name")
# From the likeliest. In Canvas's gradebook, the column called ID is Canvas's own number.
_ID_HEADINGS = ("student.?(id|n)", "sis user id", "id.?number", "orgdefinedid", "id$", "username")
_NOT_STUDENTS = {"points possible", "student, test", "test student"}  # in Canvas's gradebook


@dataclass(frozen=True)
class Person:
    name: str
    id: str
    other_ids: frozenset[str] = frozenset()  # a username, an address, the platform's number

    @cached_property
    def words(self) -> tuple[str, ...]:
        return words_in(without_accents(self.name))

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id


def read_class_list(path: Path, typed_ids: set[str]) -> list[Person]:
    """From any table with a row for each student. `typed_ids` show which column has the IDs."""
    rows = [[cell.removeprefix("#") for cell in row] for row in read_rows(path)]  # Brightspace's #
    width = max(map(len, rows), default=0)
    rows = [row + [""] * (width - len(row)) for row in rows]
    rows = [row for row in rows if row[0].casefold() not in _NOT_STUDENTS]
    headings = [cell.casefold() for cell in rows.pop(0)] if _has_headings(rows) else [""] * width
    columns = list(zip(*rows, strict=True))
    id_column = _id_column(headings, columns, set(map(id_key, typed_ids)))
    name_columns = _name_columns(headings, columns, id_column)
    people: dict[str, Person] = {}
    for row in rows:
        name = " ".join(filter(None, (row[column] for column in name_columns)))
        own_id = "" if id_column is None else row[id_column]
        cells = [cell for column, cell in enumerate(row) if _identifies(headings[column], cell)]
        other_ids = {id_key(part) for cell in cells for part in (cell, cell.partition("@")[0])}
        person = Person(name, own_id, frozenset(other_ids - {""}))
        if own_id and not id_key(own_id):
            raise Refused(f"A spreadsheet has rounded the IDs in {path}, such as {own_id}.")
        if (name or own_id) and people.setdefault(id_key(own_id) or name, person).name != name:
            raise Refused(f"In {path}, two people have the ID {own_id}.")
    if not people:
        raise Refused(f"There are no students in {path}. It needs a name and an ID on each row.")
    return list(people.values())


class ClassList:
    """Says who each student is, and then what is wrong with their IDs."""

    def __init__(self, people: list[Person]) -> None:
        self.people = people
        self.by_id = {key: person for person in people for key in person.other_ids}
        self.by_id |= {id_key(person.id): person for person in people if person.id}
        self.fits: dict[Student, set[Person]] = {}

    def identify(self, students: list[Student]) -> None:
        index = _NameIndex(self.people, self.by_id)
        for student in students:
            corrected = self.by_id.get(id_key(student.corrected_id))
            self.fits[student] = {corrected} if corrected else index.people_named(student)
        named = set(map(self._person, students))
        for student in students:
            typed = self.by_id.get(id_key(student.typed_id))
            if not self._person(student) and typed and typed not in named:
                self.fits[student] = {typed}
            if not (person := self._person(student)):
                student.could_be = sorted(one.name for one in self.fits[student])
                continue
            student.listed_name, student.listed_id = person.name, person.id
            is_same = id_key(student.typed_id) == id_key(person.id)
            if is_same and len(student.typed_id) > len(person.id):  # the list lost its zeros
                student.listed_id = student.typed_id

    def check(self, students: list[Student]) -> list[Student]:
        """Note what does not fit the list, and return a row for each who handed in nothing."""
        for student in students:
            _check_id(student, self._person(student), self.by_id)
            if not self._person(student):
                student.notes.append(self._why_unknown(student))
        found = set(map(self._person, students))
        return [_absent(person) for person in self.people if person not in found]

    def _person(self, student: Student) -> Person | None:
        return next(iter(self.fits[student])) if len(self.fits[student]) == 1 else None

    def _why_unknown(self, student: Student) -> str:
        if fits := sorted(map(str, self.fits[student])):
            wrong_id = f", and none of them has the ID {student.id}" if student.id else ""
            return (
                f"{len(fits)} students on the class list have this name{wrong_id}. It could be "
                f"{' or '.join(fits) if len(fits) == 2 else f'any of {few(fits)}'}. Type the right "
                "one's ID in this row's student ID cell, and mark again."
            )
        listed = [key for key, one in self.by_id.items() if key == id_key(one.id)]
        near = get_close_matches(id_key(student.id), listed, 1, LIKENESS_OF_A_SLIP)
        hint = f" The nearest ID to {student.id} is that of {self.by_id[near[0]]}." if near else ""
        return f"Is not on the class list.{hint}"


def _check_id(student: Student, person: Person | None, by_id: dict[str, Person]) -> None:
    for key, paper in student.papers.items():
        holder = by_id.get(id_key(paper.id))
        counts = any(task.state == "answered" for task in paper.answers.values())
        if not (counts or len(paper.ids) == 1) or (person and (holder is person or not person.id)):
            continue
        if holder:
            own = f", and not {person.id}" if person else ""
            student.dispute(key, f"the ID is {paper.id}, which is that of {holder}{own}")
        elif student.corrected_id:
            continue  # the instructor has seen the wrong ID, and has said whose work this is
        elif person and _is_slip(paper.id, person.id):
            student.notes.append(
                f"Typed the ID {paper.id}, where the class list has {person.id}. The gradebook "
                "has the list's ID, and the marks are for the problems that the typed one deals."
            )
        elif person:
            student.dispute(key, f"the ID is {paper.id}, where the class list has {person.id}")


def _is_slip(typed: str, listed: str) -> bool:
    first, second = id_key(typed), id_key(listed)
    return SequenceMatcher(None, first, second).ratio() >= LIKENESS_OF_A_SLIP or (
        len(first) == len(second) and sum(a != b for a, b in zip(first, second, strict=True)) <= 1
    )


def _absent(person: Person) -> Student:
    name = person.name or person.id
    return Student(name, Owner(name, []), person.name, person.id, notes=["Handed in nothing."])


class _NameIndex:
    """Finds people by what a file's name or a platform calls them."""

    def __init__(self, people: list[Person], by_id: dict[str, Person]) -> None:
        self.by_id = by_id
        self.by_whole_name, self.by_word = defaultdict(set), defaultdict(set)
        for person in people:
            for turn, word in enumerate(person.words):  # Canvas writes Ann Lee as leeann
                self.by_whole_name["".join(person.words[turn:] + person.words[:turn])].add(person)
                self.by_word[word].add(person)

    def people_named(self, student: Student) -> set[Person]:
        """The ID that the student typed only chooses between those whom the name could mean."""
        name, label = without_accents(student.owner.name), student.label
        typed = self.by_id.get(id_key(student.typed_id))
        if label and label.platform == "Canvas":
            numbered = self.by_id.get(label.number)
            if numbered and numbered in self.by_whole_name["".join(words_in(name))]:
                return {numbered}
        words = personal_words(name)
        letters = tuple(word for word in words if not word.isdigit())
        spellings = ["".join(one) for one in (words_in(name), words, letters)]
        whole = next((self.by_whole_name[s] for s in spellings if self.by_whole_name[s]), set())
        parts = [name, *(part for part in re.split(r"[ _()-]", name) if len(part) > 2)]
        with_id = {self.by_id[key] for key in map(id_key, parts) if key in self.by_id}
        certain = (whole & with_id) or whole or with_id
        if certain:
            return {typed} if typed in certain else certain
        partly = {
            person
            for word in letters
            for person in self.by_word[word]
            if set(letters) <= set(person.words) or set(person.words) <= set(letters)
        }
        if typed in partly:
            return {typed}
        if len(partly) != 1:
            return partly
        (person,) = partly  # such as the only Ann on the list, who may still not be this one
        is_borne_out = typed or not student.typed_id or _is_slip(student.typed_id, person.id)
        return partly if is_borne_out else set()


def _has_headings(rows: list[list[str]]) -> bool:
    """Headings in another language show by having no digits above a column that always has."""
    if not rows:
        return False
    has_digits = [[any(map(str.isdigit, cell)) for cell in row] for row in rows]
    stands_out = len(rows) > 1 and not any(has_digits[0]) and all(map(any, has_digits[1:]))
    return stands_out or any(_HEADING.fullmatch(cell.casefold()) for cell in rows[0])


def _id_column(headings: list[str], columns: list[tuple[str, ...]], typed: set[str]) -> int | None:
    matches = [len(set(map(id_key, column)) & typed - {""}) for column in columns]
    if any(matches):
        return matches.index(max(matches))
    for pattern in _ID_HEADINGS:
        for place, column in enumerate(columns):
            if re.match(pattern, headings[place]) and any(column):
                return place
    has_digits = (all(re.fullmatch(r"\S*\d\S*", cell) for cell in column) for column in columns)
    return next((place for place, has in enumerate(has_digits) if has), None)


def _name_columns(
    headings: list[str], columns: list[tuple[str, ...]], id_column: int | None
) -> list[int]:
    places = [place for place in range(len(columns)) if place != id_column]
    headed = [place for place in places if _NAME_HEADING.fullmatch(headings[place])]
    like_names = [p for p in places if not all(re.search(r"[\d@]|^$", c) for c in columns[p])]
    # "Last Name, First Name" and the other way round both read as one name.
    return (headed or like_names)[:2]


def _identifies(heading: str, cell: str) -> bool:
    return "@" in cell or bool(re.search(r"\bid\b|user|login|definedid", heading))
