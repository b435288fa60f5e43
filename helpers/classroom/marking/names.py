"""Tell the words of a file's name that could name a person from those that describe the work."""

import re
import unicodedata
from functools import cache

from helpers.classroom.outline import outline

# A word that is missing here makes a name look personal. The files' contents then decide.
_ABOUT_WORK = frozenset(
    """
    homework homeworks hw assignment assignments lesson lessons project projects exercise exercises
    notebook notebooks ipynb jupyter colab binder hub published course my gradient descent data
    submission submissions submitted resubmission resubmit resubmitted attempt hand handed handins
    in ins turned export download downloads upload uploads archive drive classroom file files all
    responses students class section sections lab week late final draft copy of version v new old
    revised updated fixed corrected untitled work answers solution solutions notes report readme
    index instructions syllabus rubric template marks grades gradebook feedback clone repo main
    master home users monday tuesday wednesday thursday friday morning afternoon evening
    email emails emailed extension extensions extra
    """.split()  # noqa: SIM905
)
_ENDINGS = re.compile(r"(\.(ipynb|zip|json|txt|pdf|html?|py|docx?|md|png|jpe?g|rar|7z))+$", re.I)
_DATE_OR_COPY_NUMBER = re.compile(
    r"(?<!\d)20\d\d[-_.]\d\d[-_.]\d\d([-_. t]\d\d?){0,3}(?!\d)|20\d{6}t\d{6}z(-\d+)*|\(\d{1,3}\)"
)
_WORD = re.compile(r"[0-9]+|(?:[a-z]|[^\x00-\x7f\s‐-‧·])+")


def without_ending(name: str) -> str:
    return _ENDINGS.sub("", name) or name


def words_in(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(name.casefold()))


def personal_words(name: str) -> tuple[str, ...]:
    """What is left of "hw 1 Ann Lee final (2).ipynb" is ("ann", "lee")."""
    text = _DATE_OR_COPY_NUMBER.sub(" ", without_ending(name).casefold())
    words = words_in(_course_names().sub(" ", text))
    return tuple(
        word
        for before, word in zip(("", *words), words, strict=False)
        if word not in _ABOUT_WORK and not (before in _ABOUT_WORK and _is_short_number(word))
    )


def is_personal(name: str) -> bool:
    """Whether it holds something that could be a person's name or ID."""
    words = personal_words(name)
    letters = "".join(word for word in words if not _is_short_number(word))
    return len(letters) > 1 or not letters.isascii()


def is_written_as_a_name(name: str) -> bool:
    """Such as "Ann Lee.ipynb": it has capitals, and no word about the work."""
    stem = without_ending(name)
    return is_personal(name) and personal_words(name) == words_in(stem) and not stem[0].islower()


def is_generic(name: str) -> bool:
    """Whether it only describes work, as "Homework 1" does. "B" is neither this nor personal."""
    return not is_personal(name) and personal_words(name) != words_in(without_ending(name))


def personal_part(name: str) -> str:
    """The "Ann Lee" of "homework_1 - Ann Lee(1)", which is how Google Forms names a file."""
    parts = name.split(" - ")
    personal = [part for part in parts if not is_generic(part)]
    if len(parts) == 1 or len(personal) != 1 or not is_personal(personal[0]):
        return name
    return re.sub(r"\(\d{1,3}\)$", "", personal[0]).strip()


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def _is_short_number(word: str) -> bool:
    return word.isdigit() and len(word) <= 2


@cache
def _course_names() -> re.Pattern[str]:
    """The names of the course's notebooks, with spaces or underscores."""
    stems = ("[ _]".join(words_in(without_ending(name))) for name in outline().notebooks)
    return re.compile(rf"(?<![a-z0-9])({'|'.join(stems)})(?![a-z0-9])")
