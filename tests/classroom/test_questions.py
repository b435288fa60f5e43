"""Every ID gets problems that are its own, can be solved, and are about as hard as any other's."""

import json
import re
from functools import cache

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import helpers
from helpers.classroom.homework import questions
from helpers.classroom.homework.catalogue import ASSIGNMENTS, find_question, start_name
from helpers.classroom.homework.questions import two_costs
from helpers.classroom.homework.questions.six_cases import LETTERS
from helpers.locations import NOTEBOOKS
from helpers.maths.polynomial import Polynomial
from tests.classroom import pinning, solving

OURS = {
    name: question
    for assignment in ASSIGNMENTS.values()
    for name, question in assignment.items()
    if question.module.startswith(questions.__name__)
}
JUDGED = [name for name, question in OURS.items() if question.kind == "judged"]
IDS = [f"s{number:07}" for number in range(1000)]
SOLVERS = {
    "rate": lambda valley: solving.find_rate(valley)[0],
    "one_step": solving.one_step_rate,
    "line": solving.scale_fit_and_convert,
    "momentum": lambda valley: solving.find_momentum(valley)[0],
    "deepest": solving.deepest,
    "degree_and_penalty": solving.choose_a_setting,
    "backward_pass": solving.go_backward,
}
READERS = {
    "curves": solving.name_the_fault,
    "arrived": solving.arrived_or_stalled,
    "faults": solving.name_the_fault,
    "leaks": solving.find_the_leak,
    "two_costs": solving.read_two_costs,
    "wrong_gradients": solving.find_the_wrong_slope,
}
# The hash of 300 IDs' problems, and the hash of the verdicts on their answers. Never change one.
PINS = {
    "rate": "e644a94d46 a15c057153",
    "one_step": "77b8d83d6f caeee9bda5",
    "curves": "92d37823cc 1b9f76a552",
    "arrived": "919cd1ea0f d8d9552e10",
    "line": "9ab03fe820 68bc7bc926",
    "faults": "d878324aed 870ff88b62",
    "momentum": "6ffeff463f 3960c62b51",
    "deepest": "f88582cdce 1f47ba68f0",
    "degree_and_penalty": "a30fc0de0c f1e2d51946",
    "leaks": "a30229d473 2451991cc8",
    "two_costs": "df73a04753 4bc5838370",
    "backward_pass": "3535186fbb 8aa508c53a",
    "wrong_gradients": "50bb8ec9c3 21d1e8ea4e",
}


@cache
def dealt(name):
    ids = IDS[:400] if name == "degree_and_penalty" else IDS  # its solver trains twenty curves
    return [OURS[name].problem(student_id, "ML101") for student_id in ids]


def share_that_a_neighbour_gets_right(name, answers):
    pairs = zip(dealt(name), answers[1:], strict=False)
    return np.mean([not OURS[name].mistakes(problem, answer) for problem, answer in pairs])


def test_every_judged_question_has_a_solver_and_a_pin_here():
    assert {*SOLVERS, *READERS} == set(PINS) == set(JUDGED)


@pytest.mark.parametrize("name", PINS)
def test_a_released_question_deals_and_judges_as_it_always_did(name):
    question = OURS[name]
    found = pinning.pin(name, lambda one: question.problem(one, "ML101"), question.mistakes)
    assert found == PINS[name]


@pytest.mark.parametrize("name", SOLVERS)
def test_a_thousand_ids_can_be_solved_but_not_by_a_neighbour(name):
    question = OURS[name]
    answers = [question.form(SOLVERS[name](problem)) for problem in dealt(name)]
    for problem, answer in zip(dealt(name), answers, strict=True):
        assert question.mistakes(problem, answer) == []
        assert question.mistakes(problem, question.right_answer(problem)) == []
    assert share_that_a_neighbour_gets_right(name, answers) < 0.05


@pytest.mark.parametrize("name", READERS)
def test_a_thousand_ids_get_cases_that_can_be_read_but_not_by_a_neighbour(name):
    answers = [OURS[name].right_answer(problem) for problem in dealt(name)]
    for index, (problem, answer) in enumerate(zip(dealt(name), answers, strict=True)):
        letter = LETTERS[index % len(LETTERS)]
        assert READERS[name](problem, letter) == answer[letter]
        assert set(answer.values()) == set(OURS[name].choices)
    assert share_that_a_neighbour_gets_right(name, answers) < 0.03


def test_every_id_has_as_wide_a_choice_of_rates():
    for valley in dealt("rate"):
        works = [not valley.judge(share * valley.limit) for share in (0.79, 0.81, 0.92, 0.94)]
        assert works == [False, True, True, False]


def test_momentum_is_needed_and_round_values_work_for_everyone():
    for valley in dealt("momentum"):
        assert 2 <= solving.find_momentum(valley)[1] <= 4
        best = min(valley.costs(share * valley.limit)[-1] for share in (0.9, 0.97, 1))
        assert best > 10 * valley.goal


def test_the_valley_descends_as_lesson_08_does():
    valley = OURS["momentum"].problem("a", "b")
    rate, sizes = 1.3 * valley.limit, np.sqrt(2 * valley.first_costs / valley.curvatures)
    w, velocity = sizes, 0
    for _ in range(60):
        velocity = 0.8 * velocity + valley.curvatures * w
        w = w - rate * velocity
    assert valley.costs(rate, 0.8)[-1] == pytest.approx(np.dot(valley.curvatures, w**2) / 2)


def test_capitals_and_spaces_change_nothing_and_the_class_code_does():
    def limit(*who):
        return OURS["rate"].problem(*who).limit

    assert limit("ab123é", "ml101") == limit(" AB 123E\u0301\u200b\n", "ML\u00a0101")
    assert len({limit("ab1", "ml101"), limit("ab1", "ml102"), limit("ab", "1ml101")}) == 3


def test_a_trained_curve_is_the_one_that_scikit_learn_finds():
    wave = dealt("degree_and_penalty")[0]
    theirs = make_pipeline(
        PolynomialFeatures(7, include_bias=False), StandardScaler(), Ridge(0.01 * len(wave.x))
    ).fit(wave.x[:, None], wave.y)
    ours = solving.tool("degree_and_penalty", "train_curve", wave)(7, 0.01)
    assert ours(wave.held_x) == pytest.approx(theirs.predict(wave.held_x[:, None]))


def test_the_two_costs_are_those_of_a_plain_descent():
    random = np.random.RandomState(0)
    x = np.append(np.linspace(-1, 1, 7), random.uniform(-1, 1, 20))
    table, y = Polynomial(x[:7], x[:7], 9).table(x), np.sin(3 * x) + random.normal(0, 0.2, 27)
    training, validation = two_costs.costs_of_descent(table, y, 7, 0.45)
    rate, w = 0.45 * 7 / np.linalg.eigvalsh(table[:7].T @ table[:7]).max(), np.zeros(10)
    for _ in range(100):
        w = w + rate * 2 / 7 * table[:7].T @ (y - table @ w)[:7]
    squares, step = (y - table @ w) ** 2, list(two_costs.STEPS).index(100)
    assert [training[step], validation[step]] == pytest.approx(
        [squares[:7].mean(), squares[7:].mean()]
    )


def test_the_slopes_that_nudging_the_whole_network_finds_are_marked_right():
    def cost(network, dm=0, db=0, dv=0):
        m, b, v = network.m + [dm, 0], network.b + [db, 0], network.v + [dv, 0]
        return np.mean((network.y - np.tanh(np.outer(network.x, m) + b) @ v) ** 2)

    for one in dealt("backward_pass"):
        nudged = {
            name: (cost(one, **{name: 1e-7}) - cost(one)) / 1e-7 for name in ("dm", "db", "dv")
        }
        assert OURS["backward_pass"].mistakes(one, nudged) == []


def test_every_known_mistake_in_the_backward_pass_loses_the_mark():
    assert helpers.check_question("backward_pass", count=200)


def test_the_projects_notebook_shows_the_rubric_that_the_feedback_has():
    notebook = (NOTEBOOKS / "project.ipynb").read_text(encoding="utf-8")
    for question in ASSIGNMENTS["project"].values():
        points = re.findall("(?m)^- (.*)", question.feedback(None, None).method)
        assert len(points) == question.out_of
        assert all(point in notebook for point in points)


def feedback_on(name, answer_to):
    problem = OURS[name].problem("a", "b")
    return OURS[name].feedback(problem, answer_to(problem))


@pytest.mark.parametrize(
    ("name", "answer_to", "words"),
    [
        ("rate", lambda valley: 0.3 * valley.limit, "too slow"),
        ("rate", lambda valley: 0.99 * valley.limit, "swinging"),
        ("rate", lambda valley: 1e99 * valley.limit, "diverges"),
        ("one_step", lambda parabola: 2 * solving.one_step_rate(parabola), "Gave the limit"),
        ("line", lambda flats: solving.scale_fit_and_convert(flats) | {"b": 1.0}, "intercept"),
        ("deepest", lambda cost: solving.deepest(cost) + 2 * np.pi / cost.ripple, "local minimum"),
        ("degree_and_penalty", lambda _: {"degree": 9, "penalty": 0, "cost": 0}, "training cost"),
        ("degree_and_penalty", lambda _: {"degree": 4, "penalty": 0, "cost": 0}, "not among"),
        ("backward_pass", lambda n: {k: -v for k, v in solving.go_backward(n).items()}, "sign"),
        ("backward_pass", lambda network: solving.go_backward(network) | {"db": 99}, "db is wrong"),
    ],
)
def test_mistakes_are_named(name, answer_to, words):
    assert words in feedback_on(name, answer_to).mistakes[0]


def test_feedback_says_which_parts_were_wrong():
    def two_wrong(runs):
        read = {letter: solving.arrived_or_stalled(runs, letter) for letter in LETTERS}
        other = {"arrived": "stalled", "stalled": "arrived"}
        return read | {letter: other[read[letter]] for letter in "BE"}

    parts = feedback_on("arrived", two_wrong).parts
    assert [part.name for part in parts if not part.is_right] == ["B", "E"]
    assert all((part.given == part.right) == part.is_right for part in parts)

    # The m_z that pandas' spread gives is right, though it is not the one that is shown.
    parts = feedback_on("line", lambda f: solving.scale_fit_and_convert(f, 1) | {"b": 1.0}).parts
    assert [part.name for part in parts if not part.is_right] == ["b"]
    assert feedback_on("momentum", lambda _: {"learning_rate": 1.0, "momentum": 0.0}).parts == []


@pytest.mark.parametrize("name", JUDGED)
def test_each_student_gets_a_method_with_their_own_numbers(name):
    feedback = [OURS[name].feedback(problem, None) for problem in dealt(name)[:20]]
    assert len({one.method for one in feedback}) == 20
    assert not any(re.search(r"\b(nan|inf|float64)\b|[{}]", one.method) for one in feedback)
    assert all(one.right_answer and not one.mistakes for one in feedback)


def test_the_method_for_the_deepest_valley_finds_it():
    for problem in dealt("deepest")[:200]:
        first = re.search(r"w = (\S+),", OURS["deepest"].feedback(problem, None).method)[1]
        assert OURS["deepest"].mistakes(problem, float(first)) == []


def test_each_question_names_a_real_section_to_reread():
    sections = set()
    for path in NOTEBOOKS.glob("[0-9]*.ipynb"):
        cells = json.loads(path.read_bytes())["cells"]
        text = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        title = re.match("# (.*)", text)[1]
        headings = re.findall("(?m)^## (.*)", text)
        sections |= {f"{title}: {one}" for one in headings}
    cited = {one.taught_in for one in OURS.values() if one.out_of}
    assert cited - sections == set()


@pytest.mark.parametrize("key", dict.fromkeys(question.homework for question in OURS.values()))
def test_each_question_is_in_its_notebook(key):
    notebook = (NOTEBOOKS / f"{start_name(key)}.ipynb").read_text(encoding="utf-8")
    asked = re.findall(r'\.answer\(\\"(\w+)', notebook)
    assert asked == [name for name in OURS if find_question(name).homework == key]
