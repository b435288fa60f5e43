"""Lesson 17: its gradient against TensorFlow, its claims, its names, and its explorer."""

import codecs
import itertools
import re
from collections import Counter

import numpy as np
import pytest

import helpers
from helpers.exercises.catalogue import find
from helpers.explore.parts.profanity_filter import adds_a_rude_word
from tests.explore import looking
from tests.networks.running import by_tape, run

NAME, LETTERS = "17_language_model", ".abcdefghijklmnopqrstuvwxyz"


@pytest.fixture(scope="module")
def lesson():
    return run(NAME)


@pytest.fixture
def explorer(lesson):
    lesson.explorers[0].set(steps=3000, temperature=1, beginning="")
    return lesson.explorers[0]


def probabilities(w, beginning, temperature):
    """The network again, by looking up three rows in place of a one-hot code."""
    context = ("..." + beginning)[-3:]
    hidden = np.tanh(sum(w[27 * i + LETTERS.index(letter)] for i, letter in enumerate(context)))
    scores = w[81:] @ hidden / temperature
    return np.exp(scores - np.logaddexp.reduce(scores))


def names_on_show(explorer):
    lists = re.search(
        r"New: (.*)\. Copied from the training names: (.*)\.", looking.words(explorer)
    )
    return [[] if names == "none" else names.split(", ") for names in lists.groups()]


def rude(word):
    return codecs.decode(word, "rot13")


def test_the_gradient_agrees_with_tensorflow(lesson, tensorflow):
    X, Y = lesson.X[:128], lesson.Y[:128]

    def cost(w):
        scores = tensorflow.tanh(X @ w[:81]) @ tensorflow.transpose(w[81:])
        return tensorflow.reduce_mean(tensorflow.nn.softmax_cross_entropy_with_logits(Y, scores))

    for w in (lesson.start, lesson.w):
        assert lesson.cost(w, X, Y) == pytest.approx(cost(tensorflow.constant(w)).numpy())
        assert lesson.gradient(w, X, Y) == pytest.approx(by_tape(tensorflow, cost, w)[0])


def test_the_solutions_agree_with_tensorflow(tensorflow):
    for (scores,) in find("softmax").cases:
        scores = np.array(scores)
        expected = tensorflow.nn.softmax(scores).numpy()
        assert find("softmax").solution(scores) == pytest.approx(expected)
    for p, Y in find("intercept_gradient").cases:

        def cost(c, p=p, Y=Y):
            surprises = tensorflow.nn.softmax_cross_entropy_with_logits(Y, np.log(p) + c)
            return tensorflow.reduce_mean(surprises)

        (expected,) = by_tape(tensorflow, cost, np.zeros(Y.shape[1]))
        assert find("intercept_gradient").solution(np.array(p), Y) == pytest.approx(expected)


def test_a_dart_is_how_numpy_chooses():
    p, darts = np.array([0.2, 0.5, 0.3]), np.random.RandomState(0).random_sample(100)
    chosen = np.random.RandomState(0).choice(3, size=100, p=p)
    assert [find("dart_hit").solution(p, dart) for dart in darts] == chosen.tolist()


def test_a_nudged_start_changes_nothing_that_is_said(lesson):
    nudged = run(NAME, nudge="np.random.RandomState(seed=0).normal(0, 0.1, size=(81 + 27, 64))")
    assert nudged.said == lesson.said
    assert 0 < np.abs(nudged.w - lesson.w).max() < 1e-8


def test_the_held_out_cost_is_under_2_1_and_beats_any_counting(lesson):
    assert len(lesson.X) + len(lesson.held_X) == 36_122
    assert not set(lesson.held_names) & set(lesson.training_names)
    held, training = map(lesson.examples, (lesson.held_names, lesson.training_names))
    ours = np.mean([-np.log(probabilities(lesson.w, c, 1)[LETTERS.index(a)]) for c, a in held])
    assert ours < 2.1
    pairs, contexts = Counter(training), Counter(context for context, _ in training)
    theirs = {
        extra: np.mean(
            [-np.log((pairs[c, a] + extra) / (contexts[c] + 27 * extra)) for c, a in held]
        )
        for extra in (0.01, 0.03, 0.1, 0.3, 1)
    }
    assert ours < min(theirs.values()) == pytest.approx(lesson.counting_cost(3, lesson.held_names))


def test_the_scores_are_too_small_to_overflow_at_any_temperature(lesson):
    largest_possible = max(np.abs(w[81:]).sum(axis=1).max() for w in lesson.saved.values())
    assert largest_possible / lesson.explorers[0].controls["temperature"].low < 700


def test_chris_and_doris_get_the_same_bars(lesson, explorer):
    assert sum(name.startswith("chris") for name in lesson.names) > 10
    assert [name for name in lesson.names if name.startswith("doris")] == ["doris"]
    bars = []
    for beginning in ("chris", " Doris "):
        explorer.set(beginning=beginning)
        bars.append(np.array(looking.polylines(looking.marks(explorer))))
    assert bars[0].shape == (27, 2, 2)
    assert np.array_equal(*bars)


def test_the_explorers_sentences_bars_and_lists(lesson, explorer):
    for steps, temperature, beginning in itertools.product(
        [0, 10, 100, 3000], [0.1, 1, 2], ["", "q", "mar", "wwwwwwwwww"]
    ):
        explorer.set(steps=steps, temperature=temperature, beginning=beginning)
        p = probabilities(lesson.saved[steps], beginning, temperature)
        letter = f"“{LETTERS[p.argmax()]}”" if p.argmax() else "the end"
        share = "over 99%" if p.max() > 0.99 else f"{100 * p.max():.0f}%"
        assert f"After {steps:,} steps, at temperature {temperature}," in looking.words(explorer)
        assert f"is {letter} ({share})" in looking.words(explorer)
        heights = np.array(
            [bar[0, 1] - bar[1, 1] for bar in looking.polylines(looking.marks(explorer))]
        )
        assert heights / heights.sum() == pytest.approx(p, abs=0.003)
        new, copied = names_on_show(explorer)
        assert len(new + copied) == 8
        assert all(name.startswith(beginning) for name in new + copied)
        assert set(copied) == set(new + copied) & set(lesson.training_names)


def test_a_step_that_was_not_saved_is_owned_up_to(explorer):
    explorer.set(steps=150)
    assert "After 100 steps (no weights were saved at step 150)" in looking.words(explorer)


@pytest.mark.parametrize("typed", ["<img src=x onerror=a()>", "$x$", "zoë", "a.b", "a b", "a" * 11])
def test_what_cannot_be_read_is_refused_and_stays_text(explorer, typed):
    explorer.set(beginning=typed)
    assert looking.words(explorer).startswith("✗")
    picture, _, words = looking.frame(explorer).rpartition("</svg>")
    assert typed not in picture
    assert re.fullmatch(r"<div [^>]*mathjax_ignore[^>]*>[^<>]*</div>", words)


def test_the_lesson_prints_no_rude_word(lesson):
    invented = [line.partition(":")[2] for line in lesson.said if line.startswith("step")]
    invented += [line for line in lesson.said if re.fullmatch(r"[a-z', \[\]]+", line)]
    names = re.findall("[a-z]+", " ".join(invented))
    assert len(names) >= 38
    assert [name for name in names if adds_a_rude_word(name, "")] == []


def test_the_explorer_passes_over_a_rude_word_but_not_a_name_that_was_typed():
    made = [rude("fuvg"), "ann", "titus"]
    explorer = helpers.explore.language(
        {0: None, 1: None}, lambda *_: np.full(27, 1 / 27), lambda *_: made, ["ann"]
    )
    assert names_on_show(explorer) == [[], ["ann"]]
    assert "The rest are not shown" in looking.words(explorer)
    made[:] = ["titus"]
    explorer.set(beginning="titus")
    assert names_on_show(explorer) == [["titus"], []]


def test_bad_arguments_are_refused_in_words(lesson):
    functions = lesson.next_letter, lesson.invent
    with pytest.raises(ValueError, match="saved must be a dict"):
        helpers.explore.language(lesson.w, *functions, [])
    with pytest.raises(ValueError, match="overflowed"):
        helpers.explore.language({0: lesson.w, 1: 1e4 * lesson.w}, *functions, [])
