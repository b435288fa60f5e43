"""An instructor's own questions: defining them, checking them, and getting them to students."""

import json
import re

import nbformat
import numpy as np
import pytest

import helpers
from helpers.classroom.homework.catalogue import ASSIGNMENTS, find_question
from helpers.classroom.homework.question_cells import with_own_questions
from helpers.command.copying import for_a_student
from helpers.locations import COURSE, NOTEBOOKS
from tests.lessons import run_cells


@pytest.fixture(autouse=True)
def forget_own_questions():
    before = {key: dict(questions) for key, questions in ASSIGNMENTS.items()}
    yield
    for key in list(ASSIGNMENTS):
        ASSIGNMENTS[key].clear()
        ASSIGNMENTS[key].update(before.get(key, {}))
        if key not in before:
            del ASSIGNMENTS[key]


def code_of(notebook):
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]


def define_sum(**changes):
    arguments = {
        "deal": lambda random: random.randint(1, 1000, size=2).tolist(),
        "solve": sum,
    }
    helpers.define_question(7, "total", lambda p: f"Add {p[0]} to {p[1]}.", **arguments | changes)
    return find_question("total")


def test_the_guides_examples_work(tmp_path, capsys):
    guide = (COURSE / "docs/questions.md").read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"(?s)```python\n(.*?)```", guide))
    exec(code.replace("write_homework(4)", f"write_homework(4, {str(tmp_path)!r})"), {})
    assert "next_step: nothing is wrong for any of 1,000 IDs." in capsys.readouterr().out
    assert helpers.check_question("which_side", count=20)

    question = find_question("next_step")
    problem = question.problem("ann", "ml101")
    w, slope, rate = map(float, re.findall(r"\d+(?:\.\d+)?", question.wording(problem)))
    assert question.mistakes(problem, w - rate * slope) == []
    feedback = question.feedback(problem, w + rate * slope)
    assert feedback.mistakes == ["Stepped uphill."]
    assert feedback.method.endswith(f"{w - rate * slope:.1f}")

    # One question was defined before the notebook was written, and one after.
    copy = for_a_student(tmp_path / "homework_4.ipynb")
    nbformat.validate(nbformat.reads(json.dumps(copy), 4))
    cells = code_of(copy)
    assert re.findall(r'answer\("(\w+)', "".join(cells)) == ["next_step", "which_side"]
    run_cells(cells, tmp_path)


def test_a_question_added_to_our_homework_gets_its_cells_once_before_the_hand_in():
    helpers.define_question(1, "why_ß", "Why $x^{2}$?")
    copy = for_a_student(NOTEBOOKS / "homework_1.ipynb")
    nbformat.validate(nbformat.reads(json.dumps(copy), 4))
    sources = ["".join(cell["source"]) for cell in copy["cells"]]
    place = next(i for i, source in enumerate(sources) if source.startswith("## Hand it in"))
    assert sources[place - 2].endswith("Why $x^{2}$?")
    assert 'homework.answer("why_ß"' in sources[place - 1]
    assert with_own_questions(copy) == copy
    assert "why_ß" not in "".join(code_of(for_a_student(NOTEBOOKS / "homework_2.ipynb")))


def test_a_student_with_an_older_copy_is_told_how_to_add_the_question():
    helpers.define_question(1, "extra", "Why?")
    homework = helpers.homework(1, "ann", "ml101")
    assert 'homework.show("extra")' in homework.summary().text
    homework.answer("extra", ...)
    assert "homework.show" not in homework.summary().text


def test_a_written_question_cannot_be_marked_right():
    helpers.define_question(7, "essay", "Discuss.", deal=lambda random: random.rand())
    question = find_question("essay")
    assert question.kind == "written"
    with pytest.raises(TypeError, match="a person reads it"):
        question.mistakes(0.5, "Anything at all.")


def test_two_questions_of_one_kind_are_each_shown_their_own_problem(capsys):
    for name in ("first", "second"):
        tools = {f"{name}_number": lambda problem, times=1: times * problem}
        helpers.define_question(
            7, name, deal=lambda r: r.rand(), show=print, solve=abs, tools=tools
        )
    homework = helpers.homework(7, "ann", "ml101")
    problem = find_question("second").problem("ann", "ml101")
    assert homework.first_number() != homework.second_number() == problem
    assert homework.second_number(times=2) == 2 * problem
    homework.show("second")
    assert capsys.readouterr().out.endswith(f"{problem}\n")


def test_a_name_is_used_once_unless_a_notebooks_cell_is_run_again():
    for text in ("First try.", "Second try."):
        exec(
            f"helpers.define_question(7, 'draft', {text!r})",
            {"__name__": "__main__", "helpers": helpers},
        )
    assert find_question("draft").text == "Second try."
    define_sum()
    for homework, name in [(8, "draft"), (7, "total"), (1, "rate"), (7, "rate")]:
        with pytest.raises(ValueError, match="already a question called"):
            helpers.define_question(homework, name)
    assert 8 not in ASSIGNMENTS


def test_choices_ignore_capitals_and_spaces():
    question = define_sum(choices=["Too High", "too low"], solve=lambda _: "Too High")
    assert question.mistakes(None, question.form(" too  HIGH")) == []
    assert question.mistakes(None, "too low") == ['Said "too low" for "Too High".']


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"solve": 3}, "solve is a function"),
        ({"parts": "AB"}, "parts is a list"),
        ({"choices": ["Up", "up"]}, "are the same"),
        ({"solve": None, "choices": ["up", "down"]}, "also give solve"),
        ({"solve": None, "judge": print}, "also give solve"),
        ({"tolerance": 5}, "0.01 is one per cent"),
        ({"out_of": 3}, "only a written question"),
        ({"tools": {"answer": print}}, "A tool cannot be called"),
        ({"mistakes": {"Wrong.": 3}}, "functions for values"),
        ({"gather": "picture"}, "either gather or solve"),
    ],
)
def test_a_wrong_definition_is_refused(changes, words):
    with pytest.raises((TypeError, ValueError), match=words):
        define_sum(**changes)
    assert 7 not in ASSIGNMENTS


def test_the_check_reports_just_the_ids_that_fail():
    question = define_sum(solve=lambda p: p[0] / (p[1] % 10))
    check = helpers.check_question("total", count=200)
    ids = [f"s{number:04}" for number in range(200)]
    failing = [one for one in ids if question.problem(one, "trial")[1] % 10 == 0]
    assert not check and list(check.failures) == failing
    assert f"{len(failing)} IDs ({failing[0]}, " in repr(check)
    assert "solve raises ZeroDivisionError" in repr(check)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"deal": lambda _: np.random.default_rng().random(2)}, "changes when it is dealt again"),
        ({"solve": lambda p: np.log(-p[0])}, "could not record"),
        ({"solve": lambda p: None}, "could not record"),
        ({"judge": lambda p, answer: ["No."]}, "from solve is marked wrong"),
        ({"judge": lambda p, answer: answer == sum(p)}, "must return a list"),
        ({"mistakes": {"Forgot one.": max}}, 'the mistake "Forgot one." is marked right'),
        ({"method": lambda p: p[2]}, "method raises IndexError"),
        ({"show": lambda p: p.x}, "show raises AttributeError"),
    ],
)
def test_the_check_finds_each_kind_of_fault(changes, words):
    define_sum(**changes)
    check = helpers.check_question("total", count=200)
    assert not check and words in repr(check)


def test_the_check_tries_a_second_solver_and_a_neighbours_answer():
    define_sum()
    assert helpers.check_question("total", lambda p: p[1] + p[0], 100).share_copied < 0.1
    assert not helpers.check_question("total", lambda p: round(sum(p), -2), 100)
    helpers.define_question(7, "same", "What is 2 + 2?", solve=lambda _: 4)
    assert helpers.check_question("same", count=10).share_copied == 1


def test_a_homeworks_notebook_is_never_replaced(tmp_path):
    define_sum()
    helpers.write_homework(7, tmp_path).write_text("edited")
    with pytest.raises(FileExistsError):
        helpers.write_homework(7, tmp_path)
    assert (tmp_path / "homework_7.ipynb").read_text() == "edited"
