"""The names that learning platforms give to handed-in files, and take feedback back under.

Canvas's come from its lib/content_zipper.rb and Assignment#infer_comment_context_from_filename,
and Moodle's from mod/assign/feedback/file/importziplib.php. Blackboard and Brightspace publish no
source, so theirs are as public grading scripts describe them.
"""

import math
import os
import re
import statistics
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from helpers.classroom.marking.names import is_generic

_MOODLE = re.compile(r"(?P<name>.+?)(_(?P<number>\d+))?_assignsubmission_")
_BLACKBOARD = re.compile(r"(?P<start>.+?)_attempt_(?P<time>\d{4}(-\d\d){5})")
_BRIGHTSPACE = re.compile(
    r"(?P<number>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>[^-]*\d{4}[^-]*?|\d{4}-\d\d-\d\d.*?)"
    r"( - |(\.zip)?$)"
)
# The look-ahead finds every reading: in team_1_103_9004_x, the user is either 1 or 103.
_CANVAS_NUMBERS = re.compile(
    r"(?=(?P<late>_LATE)?_(?P<user>[1-9]\d{0,19})_(?:(?P<file>[1-9]\d{0,19})_|(text|link)\.html$))"
)
_CANVAS_ANONYMOUS = re.compile(r"(LATE_)?(?P<name>anon_[A-Za-z0-9]{5})_(\d+_|(text|link)\.html$)")


@dataclass(frozen=True)
class Label:
    """What a platform's name for a file says about it."""

    platform: str
    name: str
    number: str = ""  # the platform's for the student, which tells namesakes apart
    file_number: str = ""
    time: str = ""  # of handing in, in a form that sorts

    @property
    def person(self) -> tuple[str, str, str]:
        return self.platform, self.number, self.name


def is_unmistakable(name: str) -> bool:
    """Whether only a platform would write this name. Anyone might write one like Canvas's."""
    return any(pattern.match(name) for pattern in (_MOODLE, _BLACKBOARD, _BRIGHTSPACE))


def unmistakable_labels(names: list[str]) -> dict[str, Label]:
    """The labels of those names in one folder that are Moodle's, Blackboard's or Brightspace's."""
    labels = {}
    starts = {found["start"] for found in map(_BLACKBOARD.match, names) if found}
    # The assignment's title and the username can both hold underscores. All share the title.
    title = "".join(os.path.commonprefix(list(starts)).rpartition("_")[:2])
    for name in names:
        if found := _MOODLE.match(name):
            labels[name] = Label("Moodle", found["name"], found["number"] or "")
        elif found := _BRIGHTSPACE.match(name):
            time = _brightspace_time(found["time"])
            labels[name] = Label("Brightspace", found["name"], found["number"], time=time)
        elif found := _BLACKBOARD.match(name):
            username = found["start"].removeprefix(title)
            labels[name] = Label("Blackboard", username, time=found["time"])
    return labels


def canvas_labels(names: list[str]) -> dict[str, Label]:
    """The labels of the files in one folder, or none if Canvas cannot have named them."""
    readings = {name: found for name in names if (found := _canvas_readings(name))}
    certain = [found[0] for found in readings.values() if len(found) == 1]
    sizes = [math.log10(int(label.file_number)) for label in certain if label.file_number]
    usual_size = statistics.median(sizes) if sizes else None
    people = {label.person for label in certain}
    labels = {name: _likeliest(found, people, usual_size) for name, found in readings.items()}
    names_of = defaultdict(set)
    for label in labels.values():
        names_of[label.number or label.name].add(label.name)
    # In ann_1_1001_x and bo_1_1002_x, or homework_1_1001_ann, the 1 is not a user's number.
    is_one_each = all(len(found) == 1 for found in names_of.values())
    is_all_about_work = all(is_generic(label.name) for label in labels.values())
    return labels if is_one_each and not is_all_about_work else {}


def feedback_name(label: Label) -> str | None:
    """The name under which the platform's upload gives a page to this student, if it can."""
    name = "".join(letter for letter in label.name if letter.isalnum() or letter == " ")[:60]
    name = name.strip() if any(letter.isalpha() for letter in name) else "student"
    # Both split the name at its underscores, so the student's name must bring none.
    if label.platform == "Moodle" and label.number:
        return f"{name}_{label.number}_assignsubmission_file_feedback.html"
    if label.platform == "Canvas" and label.file_number:
        return f"{name}_{label.number}_{label.file_number}_feedback.html"
    return None


def _canvas_readings(name: str) -> list[Label]:
    if found := _CANVAS_ANONYMOUS.match(name):
        return [Label("Canvas", found["name"])]
    readings = []
    for found in _CANVAS_NUMBERS.finditer(name):
        person = name[: found.start()]
        # Canvas keeps only letters, digits and underscores, and no number between underscores.
        if re.search(r"_\d+_|[\x00-/:-@]", person) or person.endswith("_LATE"):
            break
        readings.append(Label("Canvas", person or "unnamed", found["user"], found["file"] or ""))
        if found["late"]:
            return readings[-1:]
    return readings


def _likeliest(
    readings: list[Label], people: set[tuple[str, str, str]], usual_size: float | None
) -> Label:
    """Does the first of three numbers end the student's name, or the last begin the file's?"""
    first, second = readings[0], readings[-1]
    if known := [label for label in readings if label.person in people]:
        return known[0]
    if usual_size is not None and first.file_number and second.file_number:
        # Files are numbered as they are uploaded, so one assignment's numbers are close.
        gaps = [abs(math.log10(int(one.file_number)) - usual_size) for one in (first, second)]
        if abs(gaps[0] - gaps[1]) > 0.1:
            return first if gaps[0] < gaps[1] else second
    is_team_number = len(first.number) <= 2 and len(first.number) < len(second.number)
    could_be_file = not second.file_number or len(second.file_number) >= len(second.number)
    return second if is_team_number and could_be_file else first


def _brightspace_time(text: str) -> str:
    """Such as "Jan 2, 2027 552 PM". In another language, the times in the notebooks decide."""
    padded = re.sub(r" (\d{1,2})[:_]?(\d\d) (?=[AP]M)", r" \1:\2 ", text.strip())
    try:
        return datetime.strptime(padded, "%b %d, %Y %I:%M %p").isoformat()
    except ValueError:
        return ""
