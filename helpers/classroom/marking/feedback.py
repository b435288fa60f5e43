"""The page that goes back to one student.

It is made from that student's own answers and the instructor's marks and comments. The notes, which
can name other students, never reach it.
"""

from collections.abc import Iterator

from helpers.classroom import saved
from helpers.classroom.homework.catalogue import title_of
from helpers.classroom.homework.question import Feedback, Question
from helpers.classroom.marking import gradebook, pages
from helpers.classroom.marking.gradebook import comment_column, mark_column, questions_of
from helpers.classroom.marking.pages import Html, labelled, table, tag
from helpers.classroom.marking.spreadsheets import as_number
from helpers.classroom.marking.student import Student
from helpers.classroom.outline import outline, wording_of
from helpers.classroom.paper import MISSING_CELL, Key
from helpers.classroom.saved import Task

# Canvas gives an uploaded page the name of the file that the student handed in.
IF_MISNAMED = "This is a web page. If it opens as text, change the end of its name to .html"
NOT_SETTLED = "Your instructor has still to look at this answer."
# Any other reason for doubt may be about whose work it is, which is for the instructor to raise.
_REASONS = {
    saved.EDITED: "Its cell, or a cell of its working, was edited and not run again.",
    saved.NO_OUTPUTS: "The notebook was saved without its outputs.",
    saved.NO_RESULT: "Its cell was not run.",
    saved.REFUSED: "The notebook did not record it: it was unfinished or in the wrong form.",
    saved.STOPPED: "Its cell stopped with an error.",
    MISSING_CELL: "Its cell is missing from the notebook.",
}
_WRONG_PART = tag("b", "✗ wrong")
_EXERCISE_STATES = {"right": "✓ Right", "wrong": "✗ Not right yet", "untried": "○ Not tried"}


def feedback_page(student: Student, row: dict[str, str], keys: list[Key]) -> bytes:
    """`row` is the student's in the gradebook, which has columns for the assignments in `keys`."""
    parts: list[Html] = []
    for key in keys:
        if key in student.papers or row[comment_column(key)]:
            parts += _assignment(student, key, row)
    if student.exercises:
        parts += _exercises(student, row)
    if not student.marked_from:
        parts.append(tag("p", "No notebook with any work in it could be read from your hand-in."))
    title = f"Feedback for {student.listed_name or student.owner.name}"
    return pages.page(title, parts, "feedback", IF_MISNAMED)


def _assignment(student: Student, key: Key, row: dict[str, str]) -> Iterator[Html]:
    yield tag("h2", title_of(key).capitalize())
    judged = questions_of(key, "judged")
    if total := row.get(gradebook.total_column(key)):
        others = " Your written answers are marked separately." * bool(questions_of(key, "written"))
        yield tag("p", tag("b", f"{total} out of {len(judged)}"), f" for the problems.{others}")
    written = questions_of(key, "written")
    marks = [as_number(row[mark_column(question)]) for question in written]
    if written and not judged and None not in marks:
        out_of = sum(question.out_of for question in written)
        yield tag("p", tag("b", f"{sum(filter(None, marks)):g} out of {out_of}"), " in all.")
    yield from _comment(row[comment_column(key)])
    if key in student.papers:
        for number, question in enumerate(student.papers[key].questions.values(), start=1):
            yield tag("h3", f"{number}. {question.title}" if judged else question.title)
            yield from _question(student, question, row)


def _question(student: Student, question: Question, row: dict[str, str]) -> Iterator[Html]:
    key, mark = question.homework, row.get(mark_column(question), "")
    task = student.papers[key].answers[question.name]
    is_open = task.state == "doubtful" and not mark
    # Answers made under another ID, and the problems that it deals, may be another student's.
    is_own = key not in student.disputed
    if question.kind == "written" and is_own:
        yield pages.question_text(wording_of(question, student.problems))
    # While an answer is in doubt, the student may yet be asked to hand it in again.
    feedback = _feedback(student, question, task) if is_own and not is_open else None
    if is_own and task.answer is not None and not (feedback and feedback.parts):
        yield labelled("Your answer:", pages.answer_given(question, task))
    if verdict := _verdict(question, task, mark):
        yield verdict
    yield from _comment(row.get(comment_column(key, question), ""))
    if feedback:
        yield from _explanation(question, task, feedback)


def _feedback(student: Student, question: Question, task: Task) -> Feedback | None:
    if question.name not in student.problems:
        return None
    try:
        return question.feedback(student.problems[question.name], task.answer)
    except Exception as error:  # an instructor's own question can fail for one ID
        student.notes.append(f"The feedback has no method for {question.name}: {error!r}.")
        return None


def _verdict(question: Question, task: Task, mark: str) -> Html | None:
    out_of = f" out of {question.out_of}" if question.out_of > 1 else ""
    is_markers = (task.state, mark) in (("right", "1"), ("wrong", "0"))
    if is_markers and mark == "1":
        return labelled("✓ Right.", "1 mark.", style="verdict is-right")
    if is_markers:
        return labelled("✗ Not right.", "No mark.", style="verdict is-wrong")
    if mark:
        return labelled("Your instructor's mark:", mark + out_of, style="verdict is-comment")
    if task.state == "untried":
        return labelled("○ Not answered.", style="verdict")
    if task.state == "doubtful":
        return labelled("No mark yet.", _REASONS.get(task.remark, NOT_SETTLED), style="verdict")
    return labelled("No mark yet.", NOT_SETTLED, style="verdict") if question.out_of else None


def _explanation(question: Question, task: Task, feedback: Feedback) -> Iterator[Html]:
    if feedback.parts:
        rows = [
            (part.name, part.given, part.right, "✓ right" if part.is_right else _WRONG_PART)
            for part in feedback.parts
        ]
        yield table(["Part", "Your answer", "Right answer", ""], rows)
    if feedback.mistakes and not (feedback.parts and question.choices):
        yield labelled("What went wrong:", " ".join(feedback.mistakes))
    if feedback.right_answer and not feedback.parts:
        label = "A right answer" if question.judge else "The right answer"
        yield labelled(f"{label} for your problem:", feedback.right_answer)
    if feedback.method:
        label = "How to work it out:" if question.kind == "judged" else "What we looked for:"
        first, *others = feedback.method.split("\n")
        yield labelled(label, first)
        yield from (tag("p", line, attributes='class="text"') for line in others if line)
    if feedback.reread:
        yield labelled("Taught in:" if task.state == "right" else "Reread:", feedback.reread)


def _comment(text: str) -> Iterator[Html]:
    if text:
        yield labelled("Your instructor's comment:", text, style="text verdict is-comment")


def _exercises(student: Student, row: dict[str, str]) -> Iterator[Html]:
    yield tag("h2", "The lessons' exercises")
    yield from _comment(row[gradebook.EXERCISES_COMMENT])
    rows = []
    for name, task in student.exercises.items():
        result = _EXERCISE_STATES.get(task.state) or _REASONS.get(task.remark, NOT_SETTLED)
        if typed := student.typed.get(gradebook.exercise_column(name)):
            result = f"Your instructor's mark: {typed}"
        place = outline().tasks.get(("check", name), task).place
        rows.append((name, " ".join([f"{result.rstrip('.')}.", *task.mistakes.values()]), place))
    yield table(["Exercise", "Result", "Taught in"], rows)
