"""Every ID gets problems that are its own, can be solved, and are about as hard as any other's."""

import json
import re

import numpy as np
import pytest

from helpers.classroom.homework.questions import HOMEWORK, LETTERS, deal, marked_questions
from helpers.locations import NOTEBOOKS
from tests.classroom import solving

IDS = [f"s{number:07}" for number in range(1000)]
SOLVERS = {
    (1, "rate"): lambda question: solving.find_rate(question)[0],
    (1, "one_step"): solving.one_step_rate,
    (2, "line"): solving.scale_fit_and_convert,
    (2, "momentum"): lambda question: solving.find_momentum(question)[0],
    (2, "deepest"): solving.deepest,
}
READERS = {
    (1, "curves"): solving.name_the_fault,
    (1, "arrived"): solving.arrived_or_stalled,
    (2, "faults"): solving.name_the_fault,
}


def dealt(number, name):
    return [deal(number, name, student_id, "ML101") for student_id in IDS]


def share_that_a_neighbour_gets_right(questions, answers):
    return np.mean([not q.mistakes(a) for q, a in zip(questions, answers[1:], strict=False)])


def test_every_marked_question_has_a_solver_here():
    assert {*SOLVERS, *READERS} == {(n, name) for n in HOMEWORK for name in marked_questions(n)}


@pytest.mark.parametrize("question", SOLVERS)
def test_a_thousand_ids_can_be_solved_but_not_by_a_neighbour(question):
    questions = dealt(*question)
    answers = [one.form(SOLVERS[question](one)) for one in questions]
    assert not any(one.mistakes(answer) for one, answer in zip(questions, answers, strict=True))
    assert share_that_a_neighbour_gets_right(questions, answers) < 0.05


@pytest.mark.parametrize("question", READERS)
def test_a_thousand_ids_get_cases_that_can_be_read_but_not_by_a_neighbour(question):
    questions = dealt(*question)
    for index, one in enumerate(questions):
        letter = LETTERS[index % len(LETTERS)]
        assert READERS[question](one, letter) == one.truth[letter]
        assert set(one.truth.values()) == set(one.choices)
    assert share_that_a_neighbour_gets_right(questions, [one.truth for one in questions]) < 0.03


def test_every_id_has_as_wide_a_choice_of_rates():
    for valley in dealt(1, "rate"):
        works = [not valley.mistakes(share * valley.limit) for share in (0.79, 0.81, 0.92, 0.94)]
        assert works == [False, True, True, False]


def test_momentum_is_needed_and_round_values_work_for_everyone():
    for valley in dealt(2, "momentum"):
        assert 2 <= solving.find_momentum(valley)[1] <= 4
        best = min(valley.costs(share * valley.limit)[-1] for share in (0.9, 0.97, 1))
        assert best > 10 * valley.goal


def test_the_valley_descends_as_lesson_08_does():
    valley = deal(2, "momentum", "a", "b")
    rate, sizes = 1.3 * valley.limit, np.sqrt(2 * valley.first_costs / valley.curvatures)
    w, velocity = sizes, 0
    for _ in range(60):
        velocity = 0.8 * velocity + valley.curvatures * w
        w = w - rate * velocity
    assert valley.costs(rate, 0.8)[-1] == pytest.approx(np.dot(valley.curvatures, w**2) / 2)


def test_capitals_and_spaces_change_nothing_and_the_class_code_does():
    def limit(*who):
        return deal(1, "rate", *who).limit

    assert limit("ab123é", "ml101") == limit(" AB 123E\u0301\u200b\n", "ML\u00a0101")
    assert len({limit("ab1", "ml101"), limit("ab1", "ml102"), limit("ab", "1ml101")}) == 3


def test_mistakes_are_named():
    rate, step = deal(1, "rate", "a", "b"), deal(1, "one_step", "a", "b")
    for share, words in {
        0.3: "too slow",
        0.99: "swinging",
        1.1: "diverges",
        1e99: "diverges",
    }.items():
        assert words in rate.mistakes(share * rate.limit)[0]
    assert "Gave the limit" in step.mistakes(2 * solving.one_step_rate(step))[0]

    flats = deal(2, "line", "a", "b")
    line = solving.scale_fit_and_convert(flats, ddof=1)
    assert flats.mistakes(line) == []
    assert "not converted" in flats.mistakes(line | {"m": line["m_z"], "b": line["b_z"]})[0]
    assert "intercept" in flats.mistakes(line | {"b": line["b_z"]})[0]

    valleys = deal(2, "deepest", "a", "b")
    next_valley = solving.deepest(valleys) + 2 * np.pi / valleys.ripple
    assert "local minimum" in valleys.mistakes(next_valley)[0]


@pytest.mark.parametrize("number", HOMEWORK)
def test_each_question_is_in_its_notebook_and_names_a_real_section(number):
    sections = set()
    for path in NOTEBOOKS.glob("[0-9]*.ipynb"):
        cells = json.loads(path.read_bytes())["cells"]
        text = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        title = re.match("# (.*)", text)[1]
        sections |= {f"{title}: {section}" for section in re.findall("(?m)^## (.*)", text)}
    assert {HOMEWORK[number][name].taught_in for name in marked_questions(number)} <= sections
    notebook = (NOTEBOOKS / f"homework_{number}.ipynb").read_text(encoding="utf-8")
    assert re.findall(r'homework\.answer\(\\"(\w+)', notebook) == list(HOMEWORK[number])
