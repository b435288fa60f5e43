"""The forms that a homework answer can take. Each tidies an answer, or says what is wrong."""

import math
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

Form = Callable[[Any], Any]
LONGEST_WRITING = 2_000
LONGEST_ID = 100


class WrongForm(ValueError):
    """Says what the answer should look like, and nothing about what it should be."""


def without_spaces(typed: str) -> str:
    """An ID or a class code, less its spaces and the invisible marks that pasting brings."""
    return "".join(c for c in unicodedata.normalize("NFKC", typed) if c.isprintable() and c != " ")


def spelled_alike(typed: str) -> str:
    """The one form that an ID has, whatever its capitals and spaces."""
    return without_spaces(typed).casefold()


def number(value: Any) -> float:
    if isinstance(value, np.ndarray | np.generic) and value.size == 1:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise WrongForm(
            "Give one number, with no quotes, and with a point for decimals, as in 1.5."
        )
    if abs(value) > 1e100 or math.isnan(value):
        raise WrongForm("That number has blown up. Did the run diverge?")
    return float(value)


def one_of(choices: Sequence[str]) -> Form:
    def form(value: Any) -> str:
        for choice in choices:
            if isinstance(value, str) and spelled_alike(value) == spelled_alike(choice):
                return choice
        listed = ", ".join(f'"{choice}"' for choice in choices)
        raise WrongForm(f"Give one of these, in quotes: {listed}.")

    return form


def each(names: Sequence[str], part_form: Form) -> Form:
    def form(value: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping) or set(value) != set(names):
            example = ", ".join(f'"{name}": ...' for name in names)
            raise WrongForm(f"Give every part, with your answers for the dots: {{{example}}}.")
        parts = {}
        for name in names:
            try:
                parts[name] = part_form(value[name])
            except WrongForm as error:
                raise WrongForm(f"Look at {name}. {error}") from None
        return parts

    return form


def writing(value: Any) -> str:
    if not isinstance(value, str):
        raise WrongForm("Write your answer between the two sets of three quotes.")
    if len(text := value.strip()) > LONGEST_WRITING:
        raise WrongForm(f"That has {len(text):,} characters. Cut it to {LONGEST_WRITING:,}.")
    return text


def in_words(answer: Any) -> str:
    """A tidied answer, to be shown."""
    if isinstance(answer, dict):
        return ", ".join(f"{name} = {in_words(part)}" for name, part in answer.items())
    return f"{answer:.6g}" if isinstance(answer, float) else str(answer)
