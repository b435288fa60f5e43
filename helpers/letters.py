"""Words and letters for the language models of lessons 17 to 19.

`tidy_words` prepares a list of words. The rest is code that lesson 17 writes out and explains,
kept here so that the lessons after it need not repeat it.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from string import ascii_lowercase
from typing import Any

import numpy as np
import pandas as pd

from helpers.maths.inputs import Array
from helpers.plurals import counted

LETTERS = "." + ascii_lowercase
FEWEST_WORDS = 20
MOST_LETTERS_IN_A_WORD = 30
MOST_LETTERS_IN_ALL = 300_000  # their tables take about 300 MB
# Unicode does not count these as a plain letter with an accent added.
OTHER_SPELLINGS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
# Unicode's categories for accents, punctuation, spaces and invisible characters.
LEFT_OUT = ("M", "P", "Z", "Cc", "Cf")


def tidy_words(words: str | Iterable[str]) -> list[str]:
    """Spell each word in small letters from a to z, and keep only one copy of it.

    Accents, spaces and punctuation are removed, so "Zoë-Ann" becomes "zoeann". It prints what it
    changed. A word with a digit, or in another alphabet, is refused by name.

    Parameters
    ----------
    words : list of str, or str
        A list, a column of a table, or one piece of text. Text is cut at commas, semicolons, tabs
        and the ends of lines or, if it has none of those, at spaces.

    Returns
    -------
    list of str
        The words, in their first order.
    """
    given = _entries(words)
    spelled = [_spell(word) for word in given]
    tidy = list(dict.fromkeys(spelled))
    if len(tidy) < FEWEST_WORDS:
        raise ValueError(
            f"The list has {counted(len(tidy), 'different word')}. It needs at least "
            f"{FEWEST_WORDS}, so that some can be held out, and a few hundred work far better."
        )
    if sum(map(len, tidy)) > MOST_LETTERS_IN_ALL:
        raise ValueError(f"The list has over {MOST_LETTERS_IN_ALL:,} letters. Use a part of it.")
    changed = [(old, new) for old, new in zip(given, spelled, strict=True) if old.lower() != new]
    if changed:
        old, new = changed[0]
        print(f"Respelled {counted(len(changed), 'word')}, such as {old!r} as {new!r}.")
    if repeats := len(given) - len(tidy):
        print(f"Left out {counted(repeats, 'repeat')}.")
    return tidy


def _entries(words: str | Iterable[str]) -> list[str]:
    """The words as they were given, without the blank ones."""
    if isinstance(words, str):
        parts = re.split(r"[,;\t\r\n]", words.strip())
        words = parts if len(parts) > 1 else words.split()
    elif isinstance(words, pd.DataFrame):
        raise TypeError('Choose the column that holds the words, as in table["name"].')
    elif isinstance(words, set | frozenset):  # a set's order changes from one run to the next
        words = sorted(words, key=str)
    elif not isinstance(words, Iterable):
        raise TypeError('Give a list of words, such as ["cat", "dog"], or one piece of text.')
    entries = [word for word in words if pd.isna(word) is not True]
    for word in entries:
        if not isinstance(word, str):
            raise TypeError(f"{word!r} is not a word. Each word is text, in quotes.")
    return [word.strip() for word in entries if _without_marks(word)]


def _without_marks(word: str) -> str:
    parts = unicodedata.normalize("NFKD", word).casefold().translate(OTHER_SPELLINGS)
    return "".join(part for part in parts if not unicodedata.category(part).startswith(LEFT_OUT))


def _spell(word: str) -> str:
    spelled = _without_marks(word)
    if strange := [letter for letter in spelled if letter not in ascii_lowercase]:
        raise ValueError(
            f"The word {word!r} has {strange[0]!r} in it, and the model knows only the letters "
            "a to z. Respell that word, or take it out."
        )
    if len(spelled) > MOST_LETTERS_IN_A_WORD:
        raise ValueError(
            f"{word[:60]!r} has over {MOST_LETTERS_IN_A_WORD} letters. If it is several words, "
            "put commas between them. Otherwise, take it out."
        )
    return spelled


def hold_out(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Shuffle the names as lesson 17 does, and return the training names and the held-out ones."""
    shuffled = list(names)
    np.random.RandomState(seed=0).shuffle(shuffled)
    held = min(500, round(len(shuffled) / 10))
    return shuffled[held:], shuffled[:held]


def examples(names: Iterable[str], length: int) -> list[tuple[str, str]]:
    """Each letter of each name, and its end, as a pair: the context before it, and the answer."""
    texts = ["." * length + name + "." for name in names]
    return [(text[i - length : i], text[i]) for text in texts for i in range(length, len(text))]


def positions(names: Iterable[str], length: int) -> tuple[np.ndarray, np.ndarray]:
    """The examples as positions in LETTERS: a row for each context, and one number an answer."""
    rows = np.array([_positions(context + answer) for context, answer in examples(names, length)])
    return rows[:, :-1], rows[:, -1]


def tables(names: Iterable[str], length: int) -> tuple[Array, Array]:
    """The examples in the one-hot code: `X` for the contexts, and `Y` for the answers."""
    contexts, answers = positions(names, length)
    one_hot = np.eye(len(LETTERS))
    return one_hot[contexts].reshape(len(contexts), -1), one_hot[answers]


def encode(text: str) -> Array:
    """The one-hot code of some letters: 27 features for each, in one flat array."""
    return np.eye(len(LETTERS))[_positions(text)].ravel()


def _positions(text: str) -> list[int]:
    if strange := [letter for letter in text if letter not in LETTERS]:
        raise ValueError(f"{text!r} has {strange[0]!r} in it. Use only small letters from a to z.")
    return [LETTERS.index(letter) for letter in text]


def invent(next_letter: Callable[[Any, str], Array], weights: Any, count: int) -> list[str]:
    """Write `count` names, a letter at a time, as lesson 17 does.

    ``next_letter(weights, beginning)`` gives 27 probabilities: of the end, and then of a to z.
    """
    random, made = np.random.RandomState(seed=7), []
    for _ in range(count):
        name = ""
        while len(name) < MOST_LETTERS_IN_A_WORD:
            letter = LETTERS[random.choice(len(LETTERS), p=next_letter(weights, name))]
            if letter == ".":
                break
            name += letter
        made.append(name)
    return made
