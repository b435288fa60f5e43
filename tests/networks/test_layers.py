"""Lessons 18 and 19: the backward pass against PyTorch, the claims, and the explorer."""

import itertools
import re
from collections import Counter

import numpy as np
import pytest

import helpers
from helpers import letters
from helpers.exercises.catalogue import find
from helpers.explore.explorers.layers import VALUES
from tests.exercises.answers import ANSWERS
from tests.exercises.student import definition
from tests.explore import looking
from tests.networks.running import run

BACKWARD = ["back_to_scores", "back_to_v", "back_to_hidden", "back_to_line", "back_to_m"]


@pytest.fixture(scope="module")
def lesson():
    return run("18_layers")


@pytest.fixture(scope="module")
def in_pytorch(torch):
    yield run("19_pytorch")
    torch.set_default_dtype(torch.float32)


def test_the_held_out_cost_is_2_02_and_beats_any_counting(lesson):
    held, training = (letters.examples(it, 3) for it in (lesson.held_names, lesson.training_names))
    M, V = lesson.w
    surprises = []
    for context, answer in held:
        rows = [27 * i + letters.LETTERS.index(letter) for i, letter in enumerate(context)]
        scores = np.tanh(M[rows].sum(axis=0)) @ V
        surprises.append(np.logaddexp.reduce(scores) - scores[letters.LETTERS.index(answer)])
    assert np.mean(surprises) == pytest.approx(2.02, abs=0.005)

    pairs, contexts = Counter(training), Counter(context for context, _ in training)
    counting = [
        np.mean([-np.log((pairs[c, a] + extra) / (contexts[c] + 27 * extra)) for c, a in held])
        for extra in (0.01, 0.03, 0.1, 0.3, 1)
    ]
    assert np.mean(surprises) < min(counting) == pytest.approx(lesson.unseen)
    assert lesson.seen < lesson.cost(lesson.w, lesson.X, lesson.Y)


def test_the_gain_is_the_layers_and_not_adams(lesson):
    """With the same batches, Adam and falling rate, a table does little better than 2.16."""
    W, velocity, squares = np.zeros((3, 81, 27))
    batches = np.random.RandomState(0).randint(len(lesson.X), size=(3000, 128))
    for done, rows in enumerate(batches):
        X, Y, rate = lesson.X[rows], lesson.Y[rows], 0.02 * (1 - done / 3000)
        slopes = X.T @ (lesson.softmax(X @ W) - Y) / 128
        W, velocity, squares = lesson.adam_step(W, velocity, squares, slopes, rate, done + 1)
    assert -np.log(lesson.softmax(lesson.held_X @ W)[lesson.held_Y == 1]).mean() > 2.13


def test_about_one_name_in_six_is_a_copy_and_repeats_count_once(lesson):
    assert len(lesson.different) < len(lesson.made)
    assert 1 / 7 < len(lesson.copied) / len(lesson.different) < 1 / 5
    assert lesson.real


def test_the_students_functions_make_the_same_model_from_a_nudged_start(lesson):
    replace = {
        definition(name, "return ..."): definition(name, ANSWERS[name].right[1])
        for name in ("softmax", "adam_step")
    }
    answers = {name: ANSWERS[name].right[1] for name in BACKWARD}
    theirs = run("18_layers", "random.normal(0, 0.1, size=(81, 64))", answers, replace)
    for name in ["softmax", "adam_step", *BACKWARD]:
        assert getattr(theirs, name) is getattr(theirs, f"my_{name}")
    assert theirs.said == lesson.said
    assert 0 < np.abs(theirs.w[0] - lesson.w[0]).max() < 1e-8


def test_a_short_run_saves_its_last_step(lesson):
    w, saved = lesson.train(lesson.start, 50)
    assert np.array_equal(saved[50][0], w[0])


def test_the_explorer_shows_the_lessons_tiny_network_and_pytorchs_slopes(lesson, torch):
    for name in "XYMV":
        assert np.array_equal(VALUES[name], getattr(lesson, f"tiny_{name}"))
    M, V = (torch.tensor(VALUES[name], requires_grad=True) for name in "MV")
    line = torch.tensor(VALUES["X"]) @ M
    hidden = line.tanh()
    scores = hidden @ V
    cost = torch.nn.functional.cross_entropy(scores, torch.tensor(VALUES["Y"]))
    values = [line, hidden, scores, scores.softmax(dim=1), cost]
    values += torch.autograd.grad(cost, [scores, V, hidden, line, M])
    explorer = helpers.explore.layers()
    for (move, expected), entry in itertools.product(enumerate(values, 1), range(1, 9)):
        explorer.set(move=move, entry=entry)
        sentence = looking.words(explorer).splitlines()[1].replace("−", "-")
        place, working, shown = re.fullmatch(r"(.*) is (.*), or about (.*)\.", sentence).groups()
        value = expected[tuple(map(int, re.findall(r"\d", place)))].item()
        assert float(shown) == pytest.approx(value, abs=0.005)
        if not re.search("[a-z]", working):
            sums = working.replace("×", "*").replace("÷", "/").replace("²", "**2")
            assert eval(sums) == pytest.approx(value, abs=0.02)
        marked = [
            it.text for it in looking.marks(explorer).iter() if it.get("font-weight") == "bold"
        ]
        assert shown.replace("-", "−") in marked


def test_the_explorer_opens_on_either_pass_and_refuses_another():
    assert looking.words(helpers.explore.layers()).startswith("Forward to line.")
    assert looking.words(helpers.explore.layers("backward")).startswith("Backward to scores.")
    with pytest.raises(ValueError, match='"forward" or "backward"'):
        helpers.explore.layers("back")


def test_pytorch_ends_on_the_very_weights_of_lesson_18(lesson, in_pytorch):
    for ours, theirs in zip(lesson.w, [in_pytorch.M, in_pytorch.V], strict=True):
        assert theirs.detach().numpy() == pytest.approx(ours, abs=1e-6)
    assert not [line for line in in_pytorch.said if "False" in line]


def test_the_count_of_parameters_is_pytorchs(in_pytorch):
    exercise = find("parameter_count")
    for case in exercise.cases:
        parameters = in_pytorch.NameModel(*case).parameters()
        assert exercise.solution(*case) == sum(tensor.numel() for tensor in parameters)


def test_the_faulty_loop_runs_and_its_loss_falls(in_pytorch):
    X, answers, M, V = (
        in_pytorch.X[:200],
        in_pytorch.answers[:200],
        in_pytorch.start_M,
        in_pytorch.start_V,
    )

    def loss(M, V):
        scores = np.tanh(X @ np.asarray(M)) @ np.asarray(V)
        return np.mean(np.logaddexp.reduce(scores, axis=1) - scores[range(200), answers])

    assert loss(*in_pytorch.my_torch_loop(X, answers, M, V, 20)) < loss(M, V)
