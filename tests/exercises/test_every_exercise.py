"""What holds for each exercise in the catalogue."""

import math
import re

import numpy as np
import pytest

import helpers
from helpers.exercises.catalogue import all_exercises, find
from tests.exercises.answers import ANSWERS
from tests.exercises.answers.descents import LOOK_ALIKES
from tests.exercises.student import checked, definition, run_cell

pytestmark = pytest.mark.usefixtures("no_search")
NAMES = list(all_exercises())


def each(kind):
    return [
        pytest.param(name, body, id=f"{name}-{number}")
        for name, answers in ANSWERS.items()
        for number, body in enumerate(getattr(answers, kind))
    ]


EACH_MISTAKE = [
    pytest.param(name, mistake, body, id=f"{name}-{mistake}-{number}")
    for name, answers in ANSWERS.items()
    for mistake, bodies in answers.mistaken.items()
    for number, body in enumerate(bodies)
]


@pytest.fixture
def notebook(name, request):
    """What the lesson has imported, beyond the usual."""
    if name.startswith("torch_"):
        return {"torch": request.getfixturevalue("torch")}
    return {"tf": request.getfixturevalue("tensorflow")} if name.startswith("tape_") else {}


@pytest.mark.parametrize("name", NAMES)
def test_each_exercise_has_answers_and_words_for_each_of_its_slips(name):
    exercise, answers = find(name), ANSWERS[name]
    assert len(set(answers.right)) >= 3
    assert answers.mistaken
    switches = exercise.switches
    assert [s.key for s in switches.passed if not {s.key, s.mistake} & set(switches.advice)] == []


@pytest.mark.parametrize(("name", "body"), each("right"))
def test_a_right_answer_passes(name, body, notebook):
    feedback = checked(name, body, **notebook)
    assert (feedback.passed, feedback.mistake) == (True, None), feedback


@pytest.mark.parametrize("name", NAMES)
def test_parameters_may_have_any_names(name, notebook):
    parameters = "|".join(find(name).parameters) or "none"
    source = definition(name, ANSWERS[name].right[0])
    renamed = re.sub(rf"(?<!\.)\b({parameters})\b", r"the_\1", source)
    namespace = run_cell(renamed, {"np": np, "math": math, "helpers": helpers, **notebook})
    assert helpers.check(name, namespace[f"my_{name}"]).passed


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_passes_when_pasted_into_a_cell(name, notebook):
    namespace = run_cell(helpers.solution(name).code, {"np": np, "math": math, "helpers": helpers})
    assert helpers.check(name, namespace[f"my_{name}"]).passed


@pytest.mark.parametrize(("name", "mistake", "body"), EACH_MISTAKE)
def test_a_known_mistake_is_named(name, mistake, body, notebook):
    feedback = checked(name, body, **notebook)
    assert (feedback.passed, feedback.mistake) == (False, mistake), feedback
    assert_shows_a_failing_case(feedback)


@pytest.mark.parametrize(("name", "named", "made", "bodies"), LOOK_ALIKES)
def test_two_causes_with_the_same_numbers_are_both_mentioned(name, named, made, bodies):
    advice = find(name).switches.advice
    for body in bodies:
        feedback = checked(name, body)
        assert feedback.mistake == named
        assert advice[named].words in feedback.advice
        assert advice[made].words in feedback.advice


@pytest.mark.parametrize(("name", "body"), each("unknown"))
def test_an_unknown_mistake_gets_a_failing_case_and_no_slip(name, body, notebook, no_sets_of_slips):
    feedback = checked(name, body, **notebook)
    assert not feedback.passed
    assert set(feedback.mistakes) <= {"unused_argument"}, feedback
    assert_shows_a_failing_case(feedback)


def assert_shows_a_failing_case(feedback):
    if find(feedback.exercise).parameters:
        shown = dict(line.split(":", 1) for line in feedback.evidence.splitlines())
        assert list(shown) == ["given", "returned", "expected"]
        assert shown["returned"].strip() != shown["expected"].strip()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("body", "mistake"), [("errors = ...\nreturn ...", "not_attempted"), ("print(1)", "no_return")]
)
def test_the_mistakes_that_any_exercise_can_have(name, body, mistake, notebook):
    assert checked(name, body).mistake == mistake


@pytest.mark.parametrize("name", [name for name in NAMES if find(name).parameters])
def test_a_fixed_number_is_seen_to_be_fixed(name, notebook):
    assert checked(name, "return 12.5").mistake == "ignores_arguments"
