"""What holds for each exercise in the catalogue."""

import math
import re

import numpy as np
import pytest

import helpers
from helpers.exercises.catalogue import all_exercises, find
from helpers.exercises.checker import SAME_NUMBERS
from tests.exercises.answers import ANSWERS, NEED_TENSORFLOW
from tests.exercises.answers.descents import LOOK_ALIKES
from tests.exercises.student import checked, definition, run_cell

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
    return {"tf": request.getfixturevalue("tensorflow")} if name in NEED_TENSORFLOW else {}


@pytest.mark.parametrize("name", NAMES)
def test_each_exercise_and_each_of_its_mistakes_has_spellings(name):
    answers = ANSWERS[name]
    spellings = {made: bodies for exercise, _, made, bodies in LOOK_ALIKES if exercise == name}
    spellings |= answers.mistaken
    assert set(spellings) == {mistake.name for mistake in find(name).mistakes}
    assert min(len(set(bodies)) for bodies in spellings.values()) >= 2
    assert len(set(answers.right)) >= 3
    assert len(set(answers.unknown)) >= 2


@pytest.mark.parametrize(("name", "body"), each("right"))
def test_a_right_answer_passes(name, body, notebook):
    feedback = checked(name, body, **notebook)
    assert (feedback.passed, feedback.mistake) == (True, None), feedback


@pytest.mark.parametrize("name", NAMES)
def test_parameters_may_have_any_names(name, notebook):
    parameters = "|".join(find(name).parameters)
    source = definition(name, ANSWERS[name].right[0])
    renamed = re.sub(rf"(?<!\.)\b({parameters})\b", r"the_\1", source)
    namespace = run_cell(renamed, {"np": np, "math": math, "helpers": helpers, **notebook})
    assert helpers.check(name, namespace[f"my_{name}"]).passed


@pytest.mark.parametrize("name", NAMES)
def test_the_solution_passes_when_pasted_into_a_cell(name, notebook):
    namespace = run_cell(helpers.solution(name).code, {"np": np, "math": math})
    assert helpers.check(name, namespace[f"my_{name}"]).passed


@pytest.mark.parametrize(("name", "mistake", "body"), EACH_MISTAKE)
def test_a_known_mistake_is_named(name, mistake, body, notebook):
    feedback = checked(name, body, **notebook)
    assert (feedback.passed, feedback.mistake) == (False, mistake), feedback
    assert "{" not in feedback.advice
    shown = dict(line.split(":", 1) for line in feedback.evidence.splitlines())
    assert shown["returned"].strip() != shown["expected"].strip()
    has_twin = any(alike[:2] == (name, mistake) for alike in LOOK_ALIKES)
    assert (SAME_NUMBERS in feedback.advice) == has_twin


@pytest.mark.parametrize(("name", "named", "made", "bodies"), LOOK_ALIKES)
def test_two_causes_with_the_same_numbers_are_both_mentioned(name, named, made, bodies):
    advice = {mistake.name: mistake.advice for mistake in find(name).mistakes}
    for body in bodies:
        feedback = checked(name, body)
        assert feedback.mistake == named
        assert advice[named] in feedback.advice
        assert advice[made] in feedback.advice


@pytest.mark.parametrize(("name", "body"), each("unknown"))
def test_an_unknown_mistake_gets_a_failing_case_and_no_name(name, body, notebook):
    feedback = checked(name, body, **notebook)
    assert (feedback.passed, feedback.mistake) == (False, None), feedback
    shown = dict(line.split(":", 1) for line in feedback.evidence.splitlines())
    assert list(shown) == ["given", "returned", "expected"]
    assert shown["returned"].strip() != shown["expected"].strip()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("return ...", "not_attempted"),
        ("errors = ...\nsquares = errors**2\nreturn ...", "not_attempted"),
        ("errors = ...\ncost = ...\nreturn ...", "not_attempted"),
        ("return 1 / 0", "raised"),
        ("print(1)", "no_return"),
        ("return 12.5", "ignores_arguments"),
    ],
)
def test_the_mistakes_that_any_exercise_can_have(name, body, mistake, notebook):
    feedback = checked(name, body)
    assert (feedback.passed, feedback.mistake) == (False, mistake), feedback
