"""A student's own list of words, as people really type and paste them."""

import numpy as np
import pandas as pd
import pytest

from helpers import letters

PLAIN = [first + second for first in ("ba", "ko", "mi", "zu", "re") for second in "lnrs"]


@pytest.mark.parametrize(
    "given",
    [
        PLAIN,
        tuple(word.upper() for word in PLAIN),
        np.array(PLAIN),
        pd.Series([None, *PLAIN, np.nan, ""]),
        (word for word in PLAIN),
        PLAIN + [word.title() for word in PLAIN],
        " ".join(PLAIN) + "\n",
        "\n" + ", ".join(PLAIN) + ",\n",
        "\ufeff" + "\r\n\r\n".join(PLAIN),
        "\n".join(f"• {word}" for word in PLAIN),
        ";".join(f'"{word}"' for word in PLAIN),
    ],
)
def test_each_way_to_give_a_list_gives_the_same_words(given):
    assert letters.tidy_words(given) == PLAIN


@pytest.mark.parametrize(
    ("word", "spelled"),
    [
        ("Zoë-Ann", "zoeann"),
        ("Zoe\u0308", "zoe"),
        ("Polar\u00a0bear", "polarbear"),
        ("O’Brien", "obrien"),
        ("St. Ives", "stives"),
        ("Łódź", "lodz"),
        ("Søren", "soren"),
        ("Gießen", "giessen"),
        ("İzmir", "izmir"),
        ("Nguyễn", "nguyen"),
    ],
)
def test_a_word_is_respelled_and_the_student_is_told(word, spelled, capsys):
    assert letters.tidy_words([*PLAIN, word, spelled]) == [*PLAIN, spelled]
    told = f"Respelled 1 word, such as {word!r} as {spelled!r}.\nLeft out 1 repeat.\n"
    assert capsys.readouterr().out == told


@pytest.mark.parametrize(
    "word", ["R2D2", "Москва", "東京", "a+b", "one very long line " * 2 + "x", 7]
)
def test_a_word_that_cannot_be_spelled_is_named(word):
    with pytest.raises((ValueError, TypeError)) as refusal:
        letters.tidy_words([*PLAIN, word])
    assert repr(word) in str(refusal.value)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (["cat", "Cat"] * 20, "has 1 different word"),
        ("", "has 0 different words"),
        (pd.DataFrame({"name": PLAIN}), "Choose the column"),
        (None, "Give a list of words"),
        ([a + b + c + d for a in PLAIN for b in PLAIN for c in PLAIN for d in PLAIN[:4]], "a part"),
    ],
)
def test_a_list_that_cannot_be_used_is_refused_in_words(given, said):
    with pytest.raises((ValueError, TypeError), match=said):
        letters.tidy_words(given)


def test_the_shortest_list_still_has_names_held_out():
    training, held = letters.hold_out(letters.tidy_words(set(PLAIN)))
    assert len(held) == 2
    assert sorted(training + held) == sorted(PLAIN)
