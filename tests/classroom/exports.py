"""Seeded classes, laid out as platforms and people lay them out, under awkward names.

Each layout is written from the platform's own rule, and knows nothing of how marking reads it.
"""

import re
from dataclasses import dataclass, field
from functools import cache

from tests.classroom.playing import homework, zipped

NAMES = [
    "Ann Lee", "Ann Lee", "Ann", "Lee Ann", "Bo Li", "Li Bo", "Zoë O'Neil", "李雷", "韩梅梅",
    "José Núñez-García", "Nguyễn Văn An", "Иван Петров", "محمد علي", "team_1", "team_2",
    "50 Cent", "2Pac Shakur", "Mark Late", "Monday Okoro", "Student 1", "Student 2", "J. R. Jr.",
    "van der Berg, Cy", "Di New", "April May", "Ed (exchange)", "=Fay", "Gus 3rd", "R2 D2",
]  # fmt: skip
FILE_NAMES = [
    "homework_1.ipynb", "homework_1 (1).ipynb", "Copy of homework_1.ipynb", "hw_1_2_final.ipynb",
    "Untitled.ipynb", "10_things.ipynb", "2027_01_02_work.ipynb", "homework_1.ipynb.json",
    "please mark this.ipynb", "{id}_hw1.ipynb", "{name} - HW 1.ipynb",
]  # fmt: skip
WRAPPERS = ["", "", "Homework 1/", "ML101 Dr Kay/", "export_7_8_x/ML101-spring/", "all.zip/"]
WRONG = {"rate": 123.0, "one_step": 456.0}


@dataclass
class Person:
    name: str
    id: str
    number: int  # the platform's
    wrong: tuple  # the questions that they got wrong
    habit: str
    paths: list = field(default_factory=list)

    @property
    def total(self):
        return None if self.habit == "pdf" else 4 - len(self.wrong)


@cache
def notebook(student_id, wrong):
    return bytes(homework(student_id, **{name: WRONG[name] + len(student_id) for name in wrong}))


@cache
def draft_then_final(student_id, wrong):
    """The draft is run first, and has everything wrong that can be."""
    return bytes(homework(student_id, **WRONG)), notebook.__wrapped__(student_id, wrong)


def moodle(person, file, attempt):
    return f"{person.name.replace('_', ' ')}_{person.number}_assignsubmission_file/{file}"


def flat_moodle(person, file, attempt):
    return moodle(person, file, attempt).replace("_file/", "_file_", 1)


def canvas(person, file, attempt):
    *first, last = person.name.split()
    name = re.sub(r"\W", "", re.sub(r"_(\d+)_", r"\1", " ".join([last, *first])).lower())
    late = "_LATE" * (person.number % 5 == 0)
    return f"{name}{late}_{person.number}_{900_000 + 7 * person.number % 9000 + attempt}_{file}"


def blackboard(person, file, attempt):
    username = f"{'abc'[person.number % 3]}_{person.number}"
    return f"Homework_1 ML_{username}_attempt_2027-01-0{attempt + 1}-10-11-12_{file}"


def brightspace(person, file, attempt, separator=" - "):
    when = ["Jan 9, 2027 552 PM", "Jan 10, 2027 1005 AM"][attempt]
    return f"{person.number}-838799 - {person.name} - {when}{separator}{file}"


def brightspace_folders(person, file, attempt):
    return brightspace(person, file, attempt, "/")


def loose(person, file, attempt):
    return f"{person.name}{' final' * attempt}.{file.rpartition('.')[2]}"


def numbered(person, file, attempt):
    return f"homework_1_{person.number}_{loose(person, file, attempt)}"


def folders(person, file, attempt):
    return f"{person.name}/{'again/' * attempt}{file}"


def sections(person, file, attempt):
    return f"Section {'AB'[person.number % 2]}/{folders(person, file, attempt)}"


def repositories(person, file, attempt):
    return f"homework-1-{person.name}/notebooks/{'fixed ' * attempt}{file}"


PLATFORMS = [moodle, flat_moodle, canvas, blackboard, brightspace, brightspace_folders]
LAYOUTS = [*PLATFORMS, loose, numbered, folders, sections, repositories]


def export(random, layout):
    """The people, and the files of their export."""
    names = random.sample(NAMES, random.randint(2, 9))
    if layout not in (*PLATFORMS, numbered):  # nothing else keeps namesakes' files apart
        names = list(dict.fromkeys([*names, "Hal", "Ivy"]))
    numbers = random.sample(range(100, 900), len(names))
    ids = random.sample(
        ["0012345", "20270001", "20270002", *(f"s{n}" for n in range(9))], len(names)
    )
    people, files, wrapper = [], {}, random.choice(WRAPPERS)
    for place, who in enumerate(zip(names, ids, numbers, strict=True)):
        habits = ["one file"] * 3 + ["resubmits", "zips"] + ["pdf"] * (place > 1)
        wrong = [(), ("rate",), ("one_step",)][sum(who[1].encode()) % 3]
        people.append(person := Person(*who, wrong, random.choice(habits)))
        file = random.choice(FILE_NAMES).format(id=person.id, name=person.name)
        for attempt, (name, content) in enumerate(_hand_ins(person, file)):
            person.paths.append(path := wrapper + layout(person, name, attempt))
            files[path] = content
    for junk in random.sample([".DS_Store", "index.html", "__MACOSX/._a.ipynb", "grades.csv"], 2):
        files[wrapper + junk] = b"junk"
    files = dict(random.sample(list(files.items()), len(files)))
    if wrapper == "all.zip/":
        files = {"all.zip": zipped({path[len(wrapper) :]: files[path] for path in files})}
    return people, files


def _hand_ins(person, file):
    if person.habit == "pdf":
        return [("answers.pdf", b"%PDF")]
    if person.habit == "resubmits":
        draft, final = draft_then_final(person.id, person.wrong)
        return [("draft.ipynb", draft), (file, final)]
    content = notebook(person.id, person.wrong)
    if person.habit == "zips":
        return [("work.zip", zipped({f"my stuff/{file}": content, "my stuff/plot.png": b""}))]
    return [(file, content)]
