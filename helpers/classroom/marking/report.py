"""One page for the instructor: what to look at, what to teach again, and what to mark by hand."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from helpers.classroom.homework.catalogue import ASSIGNMENTS, title_of
from helpers.classroom.homework.question import Question
from helpers.classroom.marking.grade_import import GradeImport
from helpers.classroom.marking.gradebook import (
    comment_column,
    exercise_column,
    exercise_names,
    mark_column,
    questions_of,
)
from helpers.classroom.marking.safe_html import (
    Html,
    answer_given,
    labelled,
    page,
    question_text,
    table,
    tag,
)
from helpers.classroom.marking.spreadsheets import as_number
from helpers.classroom.marking.student import Marking, Student
from helpers.classroom.outline import outline, section_to_reread, wording_of
from helpers.classroom.paper import Key
from helpers.classroom.saved import Task

MOST_STUCK, MOST_MISTAKES, LONGEST_ADVICE = 8, 12, 400
COLUMNS = {"right": "Right", "wrong": "Wrong", "doubtful": "In doubt", "untried": "Not tried"}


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


def report(marking: Marking, subject: str, imports: list[GradeImport]) -> bytes:
    students = marking.students
    tallies = [*_question_tallies(students), *_exercise_tallies(students)]
    sections = {
        "To look at": list(_notes(students, imports)),
        "Where the class is stuck": list(_stuck(tallies)) if tallies else [],
        "The commonest mistakes": list(_mistakes(tallies)) if tallies else [],
        "Written answers": list(_writing(students)),
        "Each student": list(_students(students)),
        "Files set aside": list(_set_aside(marking)),
    }
    numbered = [(i, title, parts) for i, (title, parts) in enumerate(sections.items()) if parts]
    links = [tag("a", title, attributes=f'href="#part{i}"') for i, title, _ in numbered]
    parts = [tag("p", f"Students: {len(students)}."), tag("nav", *links)]
    for index, title, content in numbered:
        parts += [tag("h2", title, attributes=f'id="part{index}"'), *content]
    return page(f"Class report: {subject}", parts)


def _settled(student: Student, column: str, task: Task) -> Task:
    """An answer is no longer in doubt once the instructor has typed its mark."""
    mark = as_number(student.mark_given(column))
    if task.state != "doubtful" or mark is None:
        return task
    return replace(task, state="right" if mark == 1 else "wrong")


def _answer(student: Student, question: Question) -> Task:
    task = student.papers[question.homework].answers[question.name]
    return _settled(student, mark_column(question), task)


def _exercise(student: Student, name: str) -> Task:
    return _settled(student, exercise_column(name), student.exercises[name])


def _exercise_tallies(students: list[Student]) -> Iterator[Tally]:
    for name in exercise_names(students):
        if tasks := [_exercise(one, name) for one in students if name in one.exercises]:
            yield Tally(name, str(outline().tasks.get(("check", name), tasks[0]).place), tasks)


def _question_tallies(students: list[Student]) -> Iterator[Tally]:
    for key in ASSIGNMENTS:
        writers = [student for student in students if key in student.papers]
        for question in questions_of(key, "judged") if writers else ():
            tasks = [_answer(student, question) for student in writers]
            yield Tally(mark_column(question), section_to_reread(question), tasks)


def _notes(students: list[Student], imports: list[GradeImport]) -> Iterator[Html]:
    rows = [(student.name, "\n".join(student.notes)) for student in students if student.notes]
    yield table(["Student", "What was found"], rows) if rows else tag("p", "Nothing.")
    for one in imports:
        if one.left_out:
            heading = f"Left out of the grades to import for {one.title}: {len(one.left_out)}"
            yield tag(
                "details", tag("summary", heading), table(["Student", "Why"], one.left_out.items())
            )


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
    for key, questions in ASSIGNMENTS.items():
        writers = [student for student in students if key in student.papers]
        if writers and any(one.kind in ("figures", "picture") for one in questions.values()):
            yield from _projects(key, writers)
            continue
        for question in questions_of(key, "written") if writers else ():
            yield from _what_was_asked(question, writers[0])
            rows = [(s.name, _given(s, question), _typed(s, question)) for s in writers]
            yield table(["Student", "Answer", "Your mark"], rows)


def _projects(key: Key, writers: list[Student]) -> Iterator[Html]:
    """Figures and pictures back up the writing, so each student's work is read as one piece."""
    rubric = [part for q in questions_of(key, "written") for part in _what_was_asked(q, writers[0])]
    yield tag("details", tag("summary", f"The {title_of(key)}'s questions and rubric"), *rubric)
    for student in writers:
        rows = [
            (
                tag("span", q.title, "\n", tag("small", q.name)),
                _given(student, q),
                _typed(student, q),
            )
            for q in ASSIGNMENTS[key].values()
        ]
        yield tag("h3", student.name)
        yield table([title_of(key).capitalize(), "Answer", "Your mark"], rows)


def _what_was_asked(question: Question, first_writer: Student) -> Iterator[Html]:
    out_of = f", out of {question.out_of}" if question.has_maximum else ""
    yield tag("h3", f"{title_of(question.homework)} {question.name}{out_of}")
    if not callable(question.text):  # otherwise it differs by student, and is beside each answer
        yield question_text(wording_of(question, first_writer.problems))
    if isinstance(question.method, str) and question.method:
        yield labelled("Look for:", question.method)


def _typed(student: Student, question: Question) -> str:
    columns = mark_column(question), comment_column(question.homework, question)
    return "\n".join(filter(None, map(student.typed.get, columns)))


def _given(student: Student, question: Question) -> Html:
    task = student.papers[question.homework].answers[question.name]
    if task.state == "untried":
        return tag("small", "Not answered.")
    is_own_wording = question.kind == "written" and callable(question.text)
    asked = [question_text(wording_of(question, student.problems))] if is_own_wording else []
    if task.state != "doubtful":
        return tag("span", *asked, answer_given(question, task))
    recorded = [] if task.answer is None else ["\nRecorded: ", answer_given(question, task)]
    code = ["\nThe cell now holds:\n", tag("code", task.code)] if task.code else []
    lead = "In doubt" if _answer(student, question).state == "doubtful" else "Settled by your mark"
    return tag("span", *asked, tag("b", f"{lead}: {task.remark}."), *recorded, *code)


def _verdict(student: Student, question: Question) -> str:
    paper = student.papers[question.homework]
    task = paper.answers[question.name]
    lead = f"{COLUMNS[_answer(student, question).state]}."
    if task.state == "doubtful" and task.answer is not None and question.name in student.problems:
        result = "wrong" if task.mistakes else "right"
        lead += f" The recorded answer is {result} for {paper.id} in class {paper.class_code}."
    typed = student.typed.get(mark_column(question))
    return " ".join([lead, *task.mistakes, *([f"You gave {typed}."] if typed else [])])


def _students(students: list[Student]) -> Iterator[Html]:
    for student in students:
        parts = [tag("summary", student.name, tag("small", f" {student.id}"))]
        for key in student.papers:
            if judged := questions_of(key, "judged"):
                rows = [(q.name, _given(student, q), _verdict(student, q)) for q in judged]
                parts.append(table([title_of(key).capitalize(), "Answer", "Result"], rows))
        for state, words in COLUMNS.items():
            if names := [n for n in student.exercises if _exercise(student, n).state == state]:
                parts.append(labelled(f"{words}:", ", ".join(names)))
        others = [file for file in student.owner.files if file not in student.marked_from]
        for lead, files in {"Marked from": student.marked_from, "Other files": others}.items():
            if files:
                paths = ", ".join(str(file.path) for file in files)
                parts.append(tag("p", tag("small", f"{lead}: {paths}")))
        yield tag("details", *parts)


def _set_aside(marking: Marking) -> Iterator[Html]:
    reasons = defaultdict(list)
    for file, reason in marking.set_aside.items():
        reasons[reason].append(str(file.path))
    listed_here = "Every file is either listed here, or under a student in the section above."
    yield tag("p", listed_here if reasons else "None. Every file is listed under a student, above.")
    for reason, paths in reasons.items():
        listed = tag("p", tag("small", "\n".join(paths)), attributes='class="text"')
        yield tag("details", tag("summary", f"Each of these {reason} ({len(paths)})"), listed)
