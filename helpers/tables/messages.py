"""How the reader asks, refuses, and shows that it is still at work."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

NOT_A_TABLE = (
    "This file does not hold a table with rows of data. "
    'Check that it was saved in full, as "CSV UTF-8" or as .xlsx.'
)
LONGEST_OPTION = 2000  # characters

Progress = Callable[[str], None]  # is told how far the reader has got, such as "row 50,000"


class Answer(NamedTuple):
    """One way to settle a doubt: what it means, and the option of `read_table` that says so."""

    meaning: str
    option: str
    value: str

    def __str__(self) -> str:
        if len(self.value) > LONGEST_OPTION:
            return f"{self.meaning}: too many rows to list, so edit the file."
        written = json.dumps(self.value, ensure_ascii=False)
        return f"{self.meaning}: read the file with {self.option}={written}."


class Question(ValueError):
    """The file can be read in more than one way, and the choice could change the line."""

    def __init__(self, doubt: str, answers: Sequence[Answer]) -> None:
        super().__init__(doubt, answers)
        self.doubt, self.answers = doubt, answers

    def __str__(self) -> str:
        return "\n".join([self.doubt, *map(str, self.answers)])


@contextmanager
def without_traceback() -> Iterator[None]:
    """Have a notebook show only the message of an error that is about the file, not the code."""
    try:
        yield
    except (ValueError, OSError) as error:
        lines = f"{type(error).__name__}: {error}".splitlines()
        vars(error)["_render_traceback_"] = lines.copy  # IPython looks for this
        raise


def quoted(*cells: str) -> str:
    """Show one cell, or a row of them, briefly enough for a message."""
    text = ", ".join(filter(None, cells))
    return repr(text if len(text) <= 50 else text[:47] + "...")


def print_progress(place: str) -> None:
    print(f"Still reading: {place} ...", flush=True)


def once_a_second(show: Progress) -> Progress:
    """Pass on no report in the first second, and one a second after that."""
    last = monotonic()

    def report(place: str) -> None:
        nonlocal last
        if monotonic() > last + 1:
            last = monotonic()
            show(place)

    return report
