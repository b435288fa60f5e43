"""Read a saved notebook: what it sets, and what its outputs say was done."""

import ast
import json
import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from helpers.fingerprints import called_name, fingerprint, syntax_tree
from helpers.records import FINGERPRINTS, NAME, Record, defines, has_blanks, records_in

MOST_BYTES = 20_000_000
MOST_CELLS = 2_000
MOST_TASKS = 200
LONGEST_EXCERPT = 2_500

# From worst to best. A try that is in doubt might be right, so it outranks a wrong one.
STATES = ("untried", "wrong", "doubtful", "right", "answered")

EDITED = "edited, and not run again"
NO_OUTPUTS = "the notebook was saved without outputs"
NO_RESULT = "the cell was not run, or does not show its result"
REFUSED = "the notebook refused the answer: it is unfinished, in the wrong form, or has no ID"
STOPPED = "the cell stopped with an error"
UNKNOWN_RECORD = "the record is damaged, or from a newer release"
OLD_RELEASE = "checked by a release that kept no records, so later edits cannot be seen"

_CALL = re.compile(
    r"^[^#\n]*?(?<![\w.])(?:helpers\.|\w+\.(?=answer))?"
    rf"""(check|answer)\(\s*["']({NAME})["']""",
    re.MULTILINE,
)
_HEADING = re.compile(r"^(#{1,3}) +(.{1,200})", re.MULTILINE)
_SHOWN_VERDICTS = {"✓ Right.": "right", "✗ Not right yet.": "wrong"}


class Unreadable(ValueError):
    """Its text completes "The file ..."."""


@dataclass(frozen=True)
class Place:
    lesson: str = ""
    section: str = ""
    heading: str = ""  # the nearest one above, of any size

    def __str__(self) -> str:
        return f"{self.lesson}: {self.section}" if self.section else self.lesson


@dataclass
class Task:
    """An exercise, a homework question or a homework's ID, and how far the student got with it."""

    kind: str  # as in a record
    name: str
    place: Place = Place()
    record: Record = Record()
    state: str = "untried"
    remark: str = ""  # what a person should know before trusting the state
    prose: str = ""  # the text that sets a homework question
    code: str = ""  # what the cell holds now, if its answer or its ID is in doubt
    picture: str = ""  # the last PNG image above an answer's receipt, in base 64 and unchecked
    answer: Any = None  # the recorded one, once the marker has checked its form
    mistakes: dict[str, str] = field(default_factory=dict)  # each one's name, and its words

    @property
    def rank(self) -> tuple[float, int]:
        """Of two tries, the later answer counts. Exercises have no time, so the better does."""
        return self.record.time, STATES.index(self.state)


@dataclass
class Saved:
    title: str
    tasks: dict[tuple[str, str], Task]  # by kind and name
    has_outputs: bool

    @property
    def work(self) -> list[Task]:
        """The exercises and questions."""
        return [task for task in self.tasks.values() if task.kind != "start"]


@dataclass
class Cell:
    code: str
    outputs: list[dict[str, Any]]
    id: str | None = None
    place: Place = Place()
    prose: str = ""

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.code)

    @cached_property
    def records(self) -> list[Record | None]:
        return records_in("\n".join(self.shown("text/html")))

    @property
    def task_names(self) -> list[tuple[str, str]]:
        """The kind and name of each task that the cell calls for or has recorded."""
        recorded = [(record.kind, record.name) for record in self.records if record]
        return list(dict.fromkeys([*_CALL.findall(self.code), *recorded]))

    def shown(self, form: str) -> list[str]:
        found = (output.get("data", {}).get(form) for output in self.outputs)
        return [_text(content) for content in found if content]

    def picture_above(self, name: str) -> str:
        picture = ""
        for output in self.outputs:
            data = output.get("data", {})
            picture = _text(data.get("image/png", picture))
            if any(r and r.name == name for r in records_in(_text(data.get("text/html", "")))):
                break
        return picture


def read_notebook(content: bytes, given: Set[str]) -> tuple[Saved, list[Cell]]:
    """What was done, and the code cells. `given` has the fingerprints of the course's cells."""
    if len(content) > MOST_BYTES:
        raise Unreadable(f"is larger than {MOST_BYTES // 10**6} MB")
    try:
        every_cell = json.loads(content)["cells"]
        if len(every_cell) > MOST_CELLS:
            raise Unreadable(f"has more than {MOST_CELLS:,} cells")
        title, cells = _code_cells(every_cell)
        return read_cells(cells, given, title), cells
    except Unreadable:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unreadable("is damaged, or is not a notebook") from None


def read_cells(cells: list[Cell], given: Set[str], title: str = "") -> Saved:
    reading = _Reading(cells, given, any(cell.outputs for cell in cells))
    tries = list(islice(reading.tasks(), MOST_TASKS + 1))
    if len(tries) > MOST_TASKS:
        raise Unreadable(f"has more than {MOST_TASKS} exercises")
    tasks: dict[tuple[str, str], Task] = {}
    for task in tries:
        keep_better(tasks, (task.kind, task.name), task)
    return Saved(title, tasks, reading.has_outputs)


def id_typed_in(code: str) -> str:
    """The ID that a homework's first cell holds, whether or not the cell has been run."""
    for node in ast.walk(syntax_tree(code)):
        if isinstance(node, ast.Call) and (name := called_name(node)) in ("homework", "project"):
            by_name = [keyword.value for keyword in node.keywords if keyword.arg == "student_id"]
            by_place = node.args[1:2] if name == "homework" else node.args[:1]
            for given in by_name + by_place:
                if isinstance(given, ast.Constant):
                    return str(given.value)
    return ""


def keep_better(tasks: dict[Any, Task], key: Any, task: Task) -> None:
    if key not in tasks or task.rank > tasks[key].rank:
        tasks[key] = task


def _text(lines: str | list[str]) -> str:
    return lines if isinstance(lines, str) else "".join(lines)


def _code_cells(cells: list[dict[str, Any]]) -> tuple[str, list[Cell]]:
    place, prose, found = Place(), "", []
    for cell in cells:
        source = _text(cell["source"])
        if cell["cell_type"] == "code":
            found.append(Cell(source, cell.get("outputs", []), cell.get("id"), place, prose))
        elif cell["cell_type"] == "markdown":
            prose = _HEADING.sub("", source).strip()[:LONGEST_EXCERPT]
            for marks, words in _HEADING.findall(re.sub("(?s)```.*?```", "", source)):
                heading = words.strip()
                lesson = place.lesson or (heading if marks == "#" else "")
                place = Place(lesson, heading if marks == "##" else place.section, heading)
    return place.lesson, found


@dataclass
class _Reading:
    cells: list[Cell]
    given: Set[str]
    has_outputs: bool
    present: dict[int, set[str]] = field(default_factory=dict)  # fingerprints, by their version

    def tasks(self) -> Iterator[Task]:
        for cell in self.cells:
            records = {(record.kind, record.name): record for record in cell.records if record}
            for kind, name in cell.task_names:
                task = Task(kind, name, cell.place, records.get((kind, name), Record()))
                task.state, task.remark = self._state(task, cell, is_damaged=None in cell.records)
                task.mistakes = task.record.mistakes if task.state == "wrong" else {}
                if kind != "check":
                    task.prose, task.picture = cell.prose, cell.picture_above(name)
                    task.code = cell.code[:LONGEST_EXCERPT] if task.remark else ""
                yield task

    def _has_code_of(self, record: Record) -> bool:
        if record.version not in self.present:
            of_code = FINGERPRINTS[record.version]
            self.present[record.version] = {of_code(cell.code) for cell in self.cells}
        return self.present[record.version].issuperset(record.cells)

    def _state(self, task: Task, cell: Cell, is_damaged: bool) -> tuple[str, str]:
        """A record holds for as long as the code that made it is in the notebook."""
        record = task.record
        if not record.kind:
            return ("doubtful", UNKNOWN_RECORD) if is_damaged else self._unrecorded(task, cell)
        if not self._has_code_of(record):
            is_tried = record.verdict != "untried" or self._is_begun(task, cell)
            return ("doubtful", EDITED) if is_tried else ("untried", "")
        return ("doubtful", REFUSED) if record.verdict == "refused" else (record.verdict, "")

    def _unrecorded(self, task: Task, cell: Cell) -> tuple[str, str]:
        shown = "\n".join(cell.shown("text/plain")).strip()
        for words, verdict in _SHOWN_VERDICTS.items():
            if task.kind == "check" and shown.startswith(words):
                return verdict, OLD_RELEASE
        if not self._is_begun(task, cell):
            return "untried", ""
        if any(output["output_type"] == "error" for output in cell.outputs):
            return "doubtful", STOPPED
        return "doubtful", NO_RESULT if self.has_outputs else NO_OUTPUTS

    def _is_begun(self, task: Task, cell: Cell) -> bool:
        """Whether the student has filled in the task's code, in this cell or another."""
        work = [other for other in self.cells if defines(other.code, f"my_{task.name}")] or [cell]
        return any(one.fingerprint not in self.given and not has_blanks(one.code) for one in work)
