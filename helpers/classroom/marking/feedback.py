"""The page that goes back to one student.

It is made from that student's own answers and the instructor's marks and comments. The notes, which
can name other students, never reach it.
"""

from collections.abc import Iterator

from helpers.classroom import saved
from helpers.classroom.homework.catalogue import title_of
from helpers.classroom.homework.question import Feedback, Question
from helpers.classroom.marking import gradebook, safe_html
from helpers.classroom.marking.gradebook import comment_column, mark_column, questions_of
from helpers.classroom.marking.safe_html import Html, labelled, table, tag
from helpers.classroom.marking.spreadsheets import as_number
from helpers.classroom.marking.student import Student
from helpers.classroom.outline import outline, section_to_reread, wording_of
from helpers.classroom.paper import MISSING_CELL, Key
from helpers.classroom.saved import Task

# Canvas gives an uploaded page the name of the file that the student handed in.
IF_MISNAMED = "This is a web page. If it opens as text, change the end of its name to .html"
NOT_SETTLED = "Your instructor has still to look at this answer."
BY_HAND = "This answer could not be marked automatically."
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
    row = row | dict.fromkeys(student.out_of_range, "")
    parts: list[Html] = []
    for key in keys:
        if key in student.papers or row[comment_column(key)]:
            parts += _assignment(student, key, row)
    if student.exercises:
        parts += _exercises(student, row)
    if not student.owner.files:
        parts.append(tag("p", "Nothing was handed in under your name."))
    elif not student.marked_from:
        parts.append(tag("p", "No notebook with any work in it could be read from your hand-in."))
    shared_name = student.could_be[0] if len(set(student.could_be)) == 1 else ""
    title = f"Feedback for {student.listed_name or shared_name or student.owner.short_name}"
    return safe_html.page(title, parts, "feedback", IF_MISNAMED)


def _assignment(student: Student, key: Key, row: dict[str, str]) -> Iterator[Html]:
    yield tag("h2", title_of(key).capitalize())
    judged = questions_of(key, "judged")
    yield from _totals(student, key, row)
    yield from _comment(row[comment_column(key)])
    if key in student.papers:
        for number, question in enumerate(student.papers[key].questions.values(), start=1):
            yield tag("h3", f"{number}. {question.title}" if judged else question.title)
            yield from _question(student, question, row)


def _totals(student: Student, key: Key, row: dict[str, str]) -> Iterator[Html]:
    judged, written = questions_of(key, "judged"), questions_of(key, "written")
    if total := row.get(gradebook.total_column(key), ""):
        yield tag("p", tag("b", f"{total} out of {len(judged)}"), " for the problems.")
    if not written:
        return
    marks = list(gradebook.written_marks(student, key).values())
    for_problems = as_number(total) if judged else 0
    if for_problems is not None and None not in marks:
        most = len(judged) + sum(question.out_of for question in written)
        out_of = f" out of {most}" if all(question.has_maximum for question in written) else ""
        in_all = for_problems + sum(filter(None, marks))
        ending = " in all, with your written answers." if judged else " in all."
        yield tag("p", tag("b", f"{in_all:g}{out_of}"), ending)
    elif key in student.papers:
        yield tag("p", "There is no total in all yet, because some answers are still to be marked.")


def _question(student: Student, question: Question, row: dict[str, str]) -> Iterator[Html]:
    key, mark = question.homework, row.get(mark_column(question), "")
    task = student.papers[key].answers[question.name]
    is_open = task.state == "doubtful" and not mark
    # Answers made under another ID, and the problems that it deals, may be another student's.
    is_own = key not in student.disputed
    if question.kind == "written" and is_own:
        yield safe_html.question_text(wording_of(question, student.problems))
    # While an answer is in doubt, the student may yet be asked to hand it in again.
    feedback = _feedback(student, question, task) if is_own and not is_open else None
    if is_own and task.answer is not None and not (feedback and feedback.parts):
        yield labelled("Your answer:", safe_html.answer_given(question, task))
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
    out_of = (
        f" out of {question.out_of}" if question.kind == "written" and question.has_maximum else ""
    )
    is_markers = (task.state, mark) in (("right", "1"), ("wrong", "0"))
    if is_markers and mark == "1":
        return labelled("✓ Right.", "1 mark.", style="verdict is-right")
    if is_markers:
        return labelled("✗ Not right.", "No mark.", style="verdict is-wrong")
    if mark:
        words = mark + out_of + _why_by_hand(task)
        return labelled("Your instructor's mark:", words, style="verdict is-comment")
    if task.state == "untried":
        return labelled("○ Not answered.", style="verdict")
    if task.state == "doubtful":
        return labelled("No mark yet.", _REASONS.get(task.remark, NOT_SETTLED), style="verdict")
    return labelled("No mark yet.", NOT_SETTLED, style="verdict") if question.out_of else None


def _why_by_hand(task: Task) -> str:
    """What follows the instructor's mark for an answer that was in doubt."""
    reason = _REASONS.get(task.remark, "")
    return f". {BY_HAND} {reason}".rstrip() if task.state == "doubtful" else ""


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
    if section := section_to_reread(question):
        yield labelled("Taught in:" if task.state == "right" else "Reread:", section)


def _comment(text: str) -> Iterator[Html]:
    if text:
        yield labelled("Your instructor's comment:", text, style="text verdict is-comment")


def _exercises(student: Student, row: dict[str, str]) -> Iterator[Html]:
    yield tag("h2", "The lessons' exercises")
    yield from _comment(row[gradebook.EXERCISES_COMMENT])
    rows = []
    for name, task in student.exercises.items():
        result = _EXERCISE_STATES.get(task.state) or _REASONS.get(task.remark, NOT_SETTLED)
        if typed := student.mark_given(gradebook.exercise_column(name)):
            result = f"Your instructor's mark: {typed}{_why_by_hand(task)}"
        place = outline().tasks.get(("check", name), task).place
        rows.append((name, " ".join([f"{result.rstrip('.')}.", *task.mistakes.values()]), place))
    yield table(["Exercise", "Result", "Taught in"], rows)
