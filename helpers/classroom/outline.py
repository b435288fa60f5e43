"""The lessons and homework, their tasks and their sections, as the course's notebooks set them."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from helpers.classroom.homework.catalogue import ASSIGNMENTS, start_name
from helpers.classroom.homework.question import Question
from helpers.classroom.homework.question_cells import with_own_questions
from helpers.classroom.saved import Saved, Task, read_notebook
from helpers.locations import NOTEBOOKS

# Some exercises hand out whole code to mend, which must not pass for a student's own attempt.
# Students keep their copies, so these are the fingerprints of such cells in earlier editions.
EARLIER_CODE_TO_MEND = {
    "5d11d476bb5c",  # average_miss
    "66973d1c7cf8",  # can_stop
    "b5a138ef78c0",  # new_prices
    "91538810e5a2",  # scaled_table
    "6a5b8f66837a",  # held_out_cost
    "fb7436d0edd7",  # rmsprop_step
    "01a1f67f22e9",  # savings_slopes
    "36e243a91324",  # relu_step
    "7c16d13e9444",  # softmax
}


@dataclass(frozen=True)
class Outline:
    notebooks: dict[str, Saved]  # by file name, lessons first
    tasks: dict[tuple[str, str], Task]  # by kind and name, in the course's order
    given: set[str]  # the fingerprint of every code cell

    def read(self, content: bytes) -> tuple[str | None, Saved]:
        """The name of the course's notebook that a student's is a copy of, if any, and its work."""
        saved, _ = read_notebook(content, self.given)

        def likeness(name: str) -> int:
            original = self.notebooks[name]
            shared = original.tasks.keys() & saved.tasks.keys()
            return len(shared) + 2 * (original.title == saved.title)

        likest = max(self.notebooks, key=likeness)
        return likest if likeness(likest) else None, saved


@cache
def outline() -> Outline:
    course = Outline({}, {}, set(EARLIER_CODE_TO_MEND))
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        saved, cells = read_notebook(_as_students_get_it(path), set())
        # In a clone of the course, these very files may hold someone's work.
        saved.tasks = {key: Task(*key, t.place, prose=t.prose) for key, t in saved.tasks.items()}
        course.notebooks[path.name] = saved
        course.tasks.update(saved.tasks)
        course.given.update(cell.fingerprint for cell in cells)
    return course


def _as_students_get_it(path: Path) -> bytes:
    """With the cells for an instructor's own questions."""
    content = path.read_bytes()
    is_assignment = path.stem in map(start_name, ASSIGNMENTS)
    return (
        json.dumps(with_own_questions(json.loads(content))).encode() if is_assignment else content
    )


def section_to_reread(question: Question) -> str:
    """Where a question is taught, or "" if the instructor has dropped that lesson."""
    number = re.match(r"\d+ · ", question.taught_in)
    titles = (saved.title for saved in outline().notebooks.values())
    is_dropped = number and not any(title.startswith(number[0]) for title in titles)
    return "" if is_dropped else question.taught_in


def wording_of(question: Question, problems: dict[str, Any]) -> str:
    """A question's Markdown, from the course and never from a student's copy.

    `problems` has one student's, by the question's name.
    """
    with suppress(Exception):  # an instructor's own question can fail for one ID
        if text := question.wording(problems.get(question.name)):
            return text
    return outline().tasks.get(("answer", question.name), Task("answer", question.name)).prose
