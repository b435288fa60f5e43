"""Note what shows only beside the rest of the class: shared IDs, copies and missing work."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from helpers.classroom.homework.forms import in_words, spelled_alike
from helpers.classroom.homework.questions import HOMEWORK, marked_questions
from helpers.classroom.marking.judging import MOST_NAMED, Paper, Student, few

# Less than this can be the same by chance.
FEWEST_WORDS, FEWEST_ANSWERS = 8, 3


def add_notes(students: list[Student]) -> None:
    _note_untouched(students)
    _note_what_is_shared(students)
    for number in HOMEWORK:
        _note_class_codes(number, [student for student in students if number in student.papers])
    for student in students:
        ids = {spelled_alike(paper.id) for paper in student.papers.values()} - {""}
        if len(ids) > 1:
            student.notes.append(f"Used two IDs: {few(sorted(ids))}.")


def _note_untouched(students: list[Student]) -> None:
    """A student who hands in their whole folder has many lessons that were not set."""
    workers = Counter(title for student in students for title in student.worked_in)
    for student in students:
        was_set = [one for one in student.untouched if 2 * workers[one.title] >= len(students)]
        blank = was_set or ([] if student.worked_in else student.untouched)
        if blank:
            was_run = any(one.saved and one.saved.has_outputs for one in blank)
            names, how = few(one.path.name for one in blank), ", saved without outputs"
            student.notes.append(f"Nothing was attempted in {names}{'' if was_run else how}.")


def _note_what_is_shared(students: list[Student]) -> None:
    signs = [
        dict.fromkeys(sign for paper in student.papers.values() for sign in _signs(paper))
        for student in students
    ]
    sharing = defaultdict(list)
    for student, own in zip(students, signs, strict=True):
        for sign in own:
            sharing[sign].append(student.name)
    for student, own in zip(students, signs, strict=True):
        others: dict[str, set[str]] = defaultdict(set)
        for words, value in own:
            others[words] |= set(sharing[words, value][: MOST_NAMED + 2]) - {student.name}
        student.notes += [f"{words} {few(sorted(who))}." for words, who in others.items() if who]


def _signs(paper: Paper) -> Iterator[tuple[str, str]]:
    """What two students who worked apart would not share, each after the start of its note."""
    if paper.id:
        yield "Has the same ID as", spelled_alike(paper.id)
    given = {name: task.answer for name, task in paper.answers.items() if task.answer is not None}
    results = {name: given.pop(name) for name in marked_questions(paper.number) if name in given}
    if len(results) >= FEWEST_ANSWERS:
        yield f"Gave the same answers in homework {paper.number} as", in_words(results)
    for text in given.values():
        if len(words := text.casefold().split()) >= FEWEST_WORDS:
            yield f"Wrote the same words in homework {paper.number} as", " ".join(words)


def _note_class_codes(number: int, students: list[Student]) -> None:
    codes = [spelled_alike(student.papers[number].class_code) for student in students]
    for usual, _ in Counter(filter(None, codes)).most_common(1):
        for student, code in zip(students, codes, strict=True):
            if code and code != usual:
                student.notes.append(
                    f"Homework {number} has the class code {code}, where others have {usual}. "
                    "It was marked on the problems that this code deals."
                )
