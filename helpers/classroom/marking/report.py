"""One page for the instructor: what to look at, what to teach again, and what to mark by hand."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape

from helpers.classroom.homework.forms import in_words
from helpers.classroom.homework.questions import HOMEWORK, marked_questions
from helpers.classroom.marking.gradebook import exercise_names
from helpers.classroom.marking.judging import Student
from helpers.classroom.outline import outline
from helpers.classroom.saved import Task

MOST_STUCK, MOST_MISTAKES, LONGEST_ADVICE = 8, 12, 400
COLUMNS = {"right": "Right", "wrong": "Wrong", "doubtful": "In doubt", "untried": "Not tried"}
HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Class report</title>
<style>
:root { color-scheme: light dark }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 68em; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 1.8em } nav a { margin-right: 1.2em } small { opacity: .75 }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .35em .6em; border-top: 1px solid #8885 }
td { white-space: pre-wrap; overflow-wrap: anywhere } td:first-child { width: 13em }
th { white-space: nowrap } summary { cursor: pointer; margin: .8em 0 }
blockquote { margin: 0 0 1em; padding-left: 1em; border-left: 4px solid #8888 }
.bar { display: flex; width: 9em; height: 1em; margin-top: .2em }
.right { background: #009e73 } .wrong { background: #d55e00 }
.doubtful { background: #f0c94a } .untried { background: #8885 }
</style>
"""


class Html(str):
    """Text that is already safe. `tag` escapes any other."""


def tag(name: str, *children: object, attributes: str = "") -> Html:
    inside = "".join(c if isinstance(c, Html) else escape(str(c)) for c in children)
    return Html(f"<{name} {attributes}".strip() + f">{inside}</{name}>")


def table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> Html:
    body = [tag("tr", *(tag("td", cell) for cell in row)) for row in rows]
    return tag("table", tag("tr", *(tag("th", words) for words in head)), *body)


@dataclass
class Tally:
    """How the class did at one exercise or question."""

    name: str
    taught: str
    tasks: list[Task]

    def count(self, state: str) -> int:
        return sum(task.state == state for task in self.tasks)

    def mistakes(self) -> Iterator[tuple[int, str]]:
        """How many students made each mistake, and its commonest wording."""
        made = [task.mistakes for task in self.tasks if task.state == "wrong"]
        for name, students in Counter(name for names in made for name in names).items():
            wordings = Counter(words[name] for words in made if name in words)
            words = wordings.most_common(1)[0][0]
            yield students, (words if words == name else f"{name}: {words}")[:LONGEST_ADVICE]

    def row(self) -> list[object]:
        shares = [
            tag("span", attributes=f'class="{state}" style="flex:{self.count(state)}"')
            for state in COLUMNS
        ]
        bar = tag("div", *shares, attributes='class="bar"')
        return [self.name, bar, *(self.count(state) for state in COLUMNS), self.taught]


def report(students: list[Student]) -> bytes:
    tallies = [*_question_tallies(students), *_exercise_tallies(students)]
    sections = {
        "To look at": _notes(students),
        "Where the class is stuck": _stuck(tallies),
        "The commonest mistakes": _mistakes(tallies),
        "Written answers": _writing(students),
        "Each student": _students(students),
    }
    links = [tag("a", title, attributes=f'href="#part{i}"') for i, title in enumerate(sections)]
    parts = [
        tag("h1", "Class report"),
        tag(
            "p",
            f"Students: {len(students)}. Homework was marked from each student's answers, against "
            "their own problems. Lessons' exercises show practice, and not proof.",
        ),
        tag("nav", *links),
    ]
    for index, (title, content) in enumerate(sections.items()):
        parts += [tag("h2", title, attributes=f'id="part{index}"'), *content]
    return f"{HEAD}{tag('body', *parts)}</html>\n".encode(errors="replace")


def _exercise_tallies(students: list[Student]) -> Iterator[Tally]:
    for name in exercise_names(students):
        if tasks := [student.exercises[name] for student in students if name in student.exercises]:
            yield Tally(name, str(outline().tasks.get(("check", name), tasks[0]).place), tasks)


def _question_tallies(students: list[Student]) -> Iterator[Tally]:
    for number, questions in HOMEWORK.items():
        papers = [student.papers[number] for student in students if number in student.papers]
        for name in marked_questions(number) if papers else ():
            tasks = [paper.answers[name] for paper in papers]
            yield Tally(f"homework {number} {name}", questions[name].taught_in, tasks)


def _notes(students: list[Student]) -> Iterator[Html]:
    rows = [(student.name, "\n".join(student.notes)) for student in students if student.notes]
    yield table(["Student", "What was found"], rows) if rows else tag("p", "Nothing.")


def _stuck(tallies: list[Tally]) -> Iterator[Html]:
    head = ["Exercise", "", *COLUMNS.values(), "Taught in"]
    stuck = [tally for tally in tallies if tally.count("wrong") or tally.count("untried")]
    stuck.sort(key=lambda tally: (-tally.count("wrong"), -tally.count("untried")))
    if stuck:
        yield tag("p", "Most often wrong first, among those who worked in that notebook.")
        yield table(head, (tally.row() for tally in stuck[:MOST_STUCK]))
    else:
        yield tag("p", "Nothing is wrong or left untried.")
    every = table(head, (tally.row() for tally in tallies))
    yield tag("details", tag("summary", "Every exercise, in the course's order"), every)


def _mistakes(tallies: list[Tally]) -> Iterator[Html]:
    found = [(tally, *mistake) for tally in tallies for mistake in tally.mistakes()]
    found.sort(key=lambda entry: -entry[1])
    rows = [(tally.name, count, words, tally.taught) for tally, count, words in found]
    head = ["Exercise", "Students", "Mistake", "Teach again"]
    yield table(head, rows[:MOST_MISTAKES]) if rows else tag("p", "No known mistake was made.")
    if rarer := rows[MOST_MISTAKES:]:
        yield tag("details", tag("summary", "Rarer mistakes"), table(head, rarer))


def _writing(students: list[Student]) -> Iterator[Html]:
    if not any(student.papers for student in students):
        yield tag("p", "No homework was handed in.")
    for number, questions in HOMEWORK.items():
        writers = [student for student in students if number in student.papers]
        for name in questions if writers else ():
            if name not in marked_questions(number):
                yield tag("h3", f"homework {number} {name}")
                yield tag(
                    "blockquote", outline().tasks.get(("answer", name), Task("answer", name)).prose
                )
                rows = [(s.name, _given(s.papers[number].answers[name])) for s in writers]
                yield table(["Student", "Answer"], rows)


def _given(task: Task) -> Html:
    if task.state == "untried":
        return tag("small", "Not answered.")
    if task.state != "doubtful":
        return tag("span", in_words(task.answer))
    recorded = "" if task.answer is None else f"\nRecorded: {in_words(task.answer)}"
    code = ["\nThe cell now holds:\n", tag("code", task.code)] if task.code else []
    return tag("span", tag("b", f"In doubt: {task.remark}."), recorded, *code)


def _verdict(task: Task) -> str:
    if task.state == "doubtful" and task.answer is not None:
        lead = f"As recorded, {'wrong' if task.mistakes else 'right'}."
        return " ".join([lead, *task.mistakes])
    return " ".join([f"{COLUMNS[task.state]}.", *task.mistakes])


def _students(students: list[Student]) -> Iterator[Html]:
    for student in students:
        parts = [tag("summary", student.name, tag("small", f" {student.id}"))]
        for number, paper in sorted(student.papers.items()):
            rows = [
                (name, _given(task), _verdict(task))
                for name, task in paper.answers.items()
                if name in marked_questions(number)
            ]
            parts.append(table([f"Homework {number}", "Answer", "Result"], rows))
        for state, words in COLUMNS.items():
            if names := [name for name, task in student.exercises.items() if task.state == state]:
                parts.append(tag("p", tag("b", f"{words}: "), ", ".join(names)))
        paths = [str(copy.path) for copies in student.worked_in.values() for copy in copies]
        parts.append(tag("p", tag("small", f"Marked from: {', '.join(paths) or 'nothing'}")))
        yield tag("details", *parts)
