"""Lesson 17: its gradient against TensorFlow, its claims, its names, and its explorer."""

import codecs
import itertools
import re

import nbformat
import numpy as np
import pytest

import helpers
from helpers import letters
from helpers.exercises.catalogue import find
from helpers.explore.parts.profanity_filter import adds_a_rude_word
from helpers.locations import COURSE
from tests import lessons
from tests.exercises.answers import ANSWERS
from tests.explore import looking
from tests.networks.running import by_tape, run

NAME, LETTERS = "17_language_model", ".abcdefghijklmnopqrstuvwxyz"
CENSUS = 'helpers.load("names")["name"]'


@pytest.fixture(scope="module")
def lesson():
    return run(NAME)


@pytest.fixture
def explorer(lesson):
    lesson.explorers[0].set(steps=3000, temperature=1, beginning="")
    return lesson.explorers[0]


def probabilities(W, beginning, temperature):
    """The model again, by looking up three rows in place of a one-hot code."""
    context = ("..." + beginning)[-3:]
    scores = sum(W[27 * i + LETTERS.index(letter)] for i, letter in enumerate(context))
    return np.exp(scores / temperature - np.logaddexp.reduce(scores / temperature))


def names_on_show(explorer):
    lists = re.search(
        r"New: (.*)\. Copied from the training names: (.*)\.", looking.words(explorer)
    )
    return [[] if names == "none" else names.split(", ") for names in lists.groups()]


def rude(word):
    return codecs.decode(word, "rot13")


def test_the_gradient_agrees_with_tensorflow(lesson, tensorflow):
    X, Y = lesson.X3[:128], lesson.Y3[:128]

    def cost(W):
        return tensorflow.reduce_mean(tensorflow.nn.softmax_cross_entropy_with_logits(Y, X @ W))

    for W in (lesson.path3[0], lesson.path3[-1]):
        assert lesson.cost(W, X, Y) == pytest.approx(cost(tensorflow.constant(W)).numpy())
        assert lesson.gradient(W, X, Y) == pytest.approx(by_tape(tensorflow, cost, W)[0])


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


def test_the_students_functions_make_the_same_model_from_a_nudged_start(lesson):
    answers = {
        "softmax": ANSWERS["softmax"].right[1],
        "softmax_gradient": ANSWERS["softmax_gradient"].right[1],
        "batch_training": ANSWERS["batch_training"].right[1],
    }
    replace = {"np.zeros((27, 27))": "(np.zeros((27, 27)) + 1e-15 * np.eye(27))"}
    theirs = run(NAME, nudge="np.zeros((81, 27))", answers=answers, replace=replace)
    assert theirs.softmax is theirs.my_softmax
    assert theirs.softmax_gradient is theirs.my_softmax_gradient
    assert theirs.batch_training is theirs.my_batch_training
    assert theirs.said == lesson.said


def test_the_held_out_costs(lesson):
    assert len(lesson.X) + len(lesson.held_X) == 36_122
    assert len(lesson.held_names) == 500
    assert not set(lesson.held_names) & set(lesson.training_names)
    held = lesson.examples(lesson.held_names, 3)
    for W, expected in [
        (lesson.path3[0], 3.30),
        (np.vstack([np.zeros((54, 27)), lesson.W]), 2.35),
        (lesson.path3[-1], 2.16),
    ]:
        surprises = [-np.log(probabilities(W, c, 1)[LETTERS.index(a)]) for c, a in held]
        assert np.mean(surprises) == pytest.approx(expected, abs=0.005)


def test_q_is_the_surest_letter_and_vowels_follow_most_consonants(lesson):
    p = lesson.softmax(lesson.W)
    assert [LETTERS[i] for i in np.unravel_index(p.argmax(), p.shape)] == ["q", "u"]
    consonants = [LETTERS.index(letter) for letter in "bcdfghjklmnpqrstvwxz"]
    for vowel in "aeio":
        assert np.mean(lesson.W[consonants, LETTERS.index(vowel)] > 1) > 0.5


def test_a_low_temperature_gives_less_varied_names(lesson):
    made = [lesson.invent(lesson.path3[-1], 100, temperature=it) for it in (0.1, 0.5, 2)]
    low, middle, high = (len(set(names)) for names in made)
    assert low < 40 < middle <= high


def test_the_letters_module_does_what_the_lesson_writes_out(lesson):
    names, W = lesson.held_names[:50], lesson.path3[-1]
    for length in (1, 3):
        pairs = lesson.examples(names, length)
        assert letters.examples(names, length) == pairs
        for table, texts in zip(
            letters.tables(names, length), zip(*pairs, strict=True), strict=True
        ):
            hot = [[a == b for a in text for b in LETTERS] for text in texts]
            assert np.array_equal(table, hot)
    assert letters.invent(lesson.next_letter, W, 30) == lesson.invent(W, 30)


def test_an_untidy_list_and_a_short_run_reach_the_explorer():
    animals = [f"{size} {kind}" for size in ["Big", "Wee", "Old", "Sea"] for kind in ["Ox", "Émeu"]]
    animals += [
        "Raccoon",
        "raccoon",
        "cat",
        "dog",
        "hen",
        "yak",
        "gnu",
        "elk",
        "emu",
        "bat",
        "rat",
        "pig",
        "cow",
        "ant",
        "bee",
        "fox",
    ]
    replace = {CENSUS: repr("\n".join(animals)), "iterations = 3000": "iterations = 50"}
    own = run(NAME, replace=replace)
    assert len(own.training_names + own.held_names) == len({*own.training_names, *own.held_names})
    assert {"bigemeu", "raccoon"} <= {*own.training_names, *own.held_names}
    assert looking.words(own.explorers[0]).startswith("After 50 steps,")


def test_a_released_copy_of_the_lesson_still_runs(tmp_path):
    released = nbformat.read(COURSE / "tests/course/second_edition/17_language_model.ipynb", 4)
    cells = [cell.source.replace("iterations=3000", "iterations=200") for cell in released.cells]
    variables, (explorer,) = lessons.run_cells(cells, tmp_path)
    assert helpers.check("softmax", variables["my_softmax"]).mistake == "not_attempted"
    explorer.set(steps=150)
    assert "After 100 steps (no weights were saved at step 150)" in looking.words(explorer)
    assert len(sum(names_on_show(explorer), [])) == 8


def test_chris_and_doris_get_the_same_bars(lesson, explorer):
    names = lesson.training_names + lesson.held_names
    assert sum(name.startswith("chris") for name in names) > 10
    assert [name for name in names if name.startswith("doris")] == ["doris"]
    bars = []
    for beginning in ("chris", " Doris "):
        explorer.set(beginning=beginning)
        bars.append(np.array(looking.polylines(looking.marks(explorer))))
    assert bars[0].shape == (27, 2, 2)
    assert np.array_equal(*bars)


def test_the_explorers_sentences_bars_and_lists(lesson, explorer):
    for steps, temperature, beginning in itertools.product(
        [0, 10, 157, 3000], [0.1, 1, 2], ["", "q", "mar", "wwwwwwwwww"]
    ):
        explorer.set(steps=steps, temperature=temperature, beginning=beginning)
        p = probabilities(lesson.path3[steps], beginning, temperature)
        letter = f"“{LETTERS[p.argmax()]}”" if p.argmax() else "the end"
        share = "over 99%" if p.max() > 0.99 else f"{100 * p.max():.0f}%"
        assert f"After {steps:,} steps, at temperature {temperature}," in looking.words(explorer)
        tied = np.sum(p == p.max())  # all 27, before any training
        tie, winner = f"{tied} answers are equally likely, at {share}", f"is {letter} ({share})"
        assert (tie if tied > 1 else winner) in looking.words(explorer)
        heights = np.array(
            [bar[0, 1] - bar[1, 1] for bar in looking.polylines(looking.marks(explorer))]
        )
        assert heights / heights.sum() == pytest.approx(p, abs=0.01)  # heights are rounded
        new, copied = names_on_show(explorer)
        assert len(new + copied) == 8
        assert all(name.startswith(beginning) for name in new + copied)
        assert set(copied) == set(new + copied) & set(lesson.training_names)


@pytest.mark.parametrize("typed", ["<img src=x onerror=a()>", "$x$", "zoë", "a.b", "a b", "a" * 11])
def test_what_cannot_be_read_is_refused_and_stays_text(explorer, typed):
    explorer.set(beginning=typed)
    assert looking.words(explorer).startswith("✗")
    picture, _, words = looking.frame(explorer).rpartition("</svg>")
    assert typed not in picture
    assert re.fullmatch(r"<div [^>]*mathjax_ignore[^>]*>[^<>]*</div>", words)


@pytest.mark.parametrize("name", [NAME, "18_layers", "19_pytorch"])
def test_the_lessons_print_no_rude_word(name):
    printed = " ".join(output.get("text", "") for output in lessons.outputs(name))
    names = re.findall("'([a-z]{2,})'", printed)
    assert len(names) >= 8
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


def test_the_explorer_shows_the_users_own_words_whatever_is_inside_them():
    made = ["raccoon", "peacocks", "cat" + rude("pbba"), "peacock" + rude("fuvg")]
    explorer = helpers.explore.language(
        [None, None], lambda *_: np.full(27, 1 / 27), lambda *_: made, ["raccoon", "peacock", "cat"]
    )
    assert names_on_show(explorer) == [["peacocks"], ["raccoon"]]


def test_bad_arguments_are_refused_in_words(lesson):
    with pytest.raises(ValueError, match="saved must hold the weights at two steps"):
        helpers.explore.language(lesson.W, lesson.next_letter, lesson.invent, [])
    with pytest.raises(ValueError, match="overflowed"):
        helpers.explore.language([0, 1], lambda *_: np.full(27, np.nan), lesson.invent, [])
