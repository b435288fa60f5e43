"""A changed copy is noted, and honest work that looks alike is not."""

import pytest

from tests.classroom.playing import homework, mark, right_answers

ESSAY = (
    "They are right while the new rate stays well below the edge. When I went from 0.001 to 0.01 "
    "my curve bounced about wildly, and one notch further it shot off the top of the plot."
)
HONEST = [
    "They are right if ten times the rate is still under the limit, and wrong if it is over it.",
    "They are right when the larger rate is below the limit. Otherwise the run diverges.",
    "My friend says, I will make the learning rate ten times larger, and it will finish in a "
    "tenth of the steps. No.",
    "Wrong: I will make the learning rate ten times larger, and it will finish in a tenth of the "
    "steps. Unless it diverges.",
    "I do not know.",
    "I do not know.",
]


def notes(tmp_path, *answers):
    marks = mark(tmp_path, {f"S{n}/h.ipynb": homework(f"s{n}", **a) for n, a in enumerate(answers)})
    return [marks.notes(name) for name in marks.rows]


@pytest.mark.parametrize("changed", ["rate", "one_step", "curves", "arrived"])
def test_a_copy_with_one_answer_changed(tmp_path, changed):
    original = {name: a for name, a in right_answers("s0").items() if not name.startswith("why")}
    found = notes(tmp_path, {}, original | {changed: right_answers("s1")[changed]}, {})
    assert found[1:] == ["Gave nearly the same answers in homework 1 as S0.", ""]


def test_a_copy_with_a_few_words_changed(tmp_path):
    copy = ESSAY.replace("right", "correct").replace("wildly", "a lot").replace("plot", "graph")
    found = notes(tmp_path, *({"why_faster": text} for text in (ESSAY, copy, *HONEST)))
    assert found[1:] == ["Wrote nearly the same words in homework 1 as S0.", *[""] * len(HONEST)]


def test_the_same_lazy_guesses_are_not_a_copy(tmp_path):
    guesses = {"rate": 0.01, "one_step": 0.1, "arrived": dict.fromkeys("ABCDEF", "stalled")}
    guesses["curves"] = dict.fromkeys("ABCDEF", "rate too low")
    assert notes(tmp_path, guesses, guesses) == ["", ""]
