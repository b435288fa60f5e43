"""One homework question: it deals a student's problem, judges an answer, and explains it."""

import hashlib
import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.random import RandomState

from helpers.classroom.homework import forms

AssignmentKey = int | str  # a homework's number, or PROJECT
Kind = Literal["judged", "written", "figures", "picture"]
Words = str | Callable[[Any], str]  # the same for everyone, or a function of the problem

PROJECT = "project"
ROUNDING_ERROR = 1e-12  # lets 0 match a right answer that was computed as 1e-17


@dataclass(frozen=True)
class Part:
    """One part of an answer, beside the right one."""

    name: str
    given: str
    right: str
    is_right: bool


@dataclass(frozen=True)
class Feedback:
    """What goes back to a student about one question. All of it is plain text."""

    right_answer: str
    method: str
    mistakes: list[str]
    parts: list[Part]
    reread: str


@dataclass(frozen=True)
class Question:
    """`helpers.define_question` makes it, and says what each field means."""

    homework: AssignmentKey
    name: str
    kind: Kind
    title: str
    text: Words
    deal: Callable[[RandomState], Any] | None
    show: Callable[[Any], object] | None
    tools: Mapping[str, Callable[..., Any]]
    parts: Sequence[str]
    choices: Sequence[str]
    solve: Callable[[Any], Any] | None
    tolerance: float
    known_mistakes: Mapping[str, Callable[[Any], Any]]
    judge: Callable[[Any, Any], list[str]] | None
    parts_go_together: bool
    method: Words
    taught_in: str
    out_of: int
    has_maximum: bool  # False if a written answer is worth what the instructor chooses
    module: str  # the one that defined it

    def problem(self, student_id: str, class_code: str) -> Any:
        """One student's version. Marking deals it again, so this seed must never change."""
        if self.deal is None:
            return None
        who = [forms.spelled_alike(typed) for typed in (student_id, class_code)]
        digest = hashlib.sha256(json.dumps([self.homework, self.name, *who]).encode()).digest()
        # RandomState, unlike the newer generators, draws the same in every release of NumPy.
        return self.deal(RandomState(np.frombuffer(digest, dtype="<u4")))

    def wording(self, problem: Any) -> str:
        """The question in Markdown, or "" if only the notebook's own text sets it."""
        return _filled_in(self.text, problem)

    def form(self, value: Any) -> Any:
        """Tidy an answer, or raise `forms.WrongForm`."""
        if self.kind in ("written", "picture"):
            return forms.writing(value)
        one = forms.one_of(self.choices) if self.choices else forms.number
        return forms.each(self.parts, one)(value) if self.parts else one(value)

    def right_answer(self, problem: Any) -> Any:
        if self.solve is None:
            raise TypeError(f"{self.name} has no right answer: a person reads it.")
        return self.form(self.solve(problem))

    def wrong_answer(self, wrong_method: Callable[[Any], Any], problem: Any) -> Any:
        """What a known mistake leads to, or None if for this problem it leads to no answer."""
        try:
            value = wrong_method(problem)
            is_infinite = isinstance(value, float) and not math.isfinite(value)
            return None if is_infinite else self.form(value)
        except ZeroDivisionError:
            return None

    def mistakes(self, problem: Any, answer: Any) -> list[str]:
        """What is wrong with a tidied answer: nothing, if it is right."""
        if self.judge is not None:
            found = self.judge(problem, answer)
            if not isinstance(found, list) or not all(isinstance(one, str) for one in found):
                raise TypeError(f"judge must return a list of sentences, but it gave {found!r}.")
            return found
        right = self.right_answer(problem)
        if self._matches(answer, right):
            return []
        for words, wrong_method in self.known_mistakes.items():
            wrong = self.wrong_answer(wrong_method, problem)
            if wrong is not None and self._matches(answer, wrong):
                return [words]
        if not self.parts:
            return [self._difference("The answer", answer, right)]
        return [
            self._difference(part, answer[part], right[part])
            for part in self.parts
            if not self._matches(answer[part], right[part])
        ]

    def feedback(self, problem: Any, answer: Any) -> Feedback:
        """For a tidied answer, or for None if the student gave none."""
        method = _filled_in(self.method, problem)
        if self.kind != "judged":
            return Feedback("", method, [], [], self.taught_in)
        right = self.right_answer(problem)
        if answer is None:
            return Feedback(forms.in_words(right), method, [], [], self.taught_in)
        mistakes, parts = self.mistakes(problem, answer), []
        for part in () if self.parts_go_together else self.parts:
            # A part is right if the right answer stays right with that part put into it.
            is_right = not mistakes or not self.mistakes(problem, right | {part: answer[part]})
            shown = forms.in_words(answer[part]), forms.in_words(right[part])
            parts.append(Part(part, *shown, is_right))
        return Feedback(forms.in_words(right), method, mistakes, parts, self.taught_in)

    def _matches(self, given: Any, wanted: Any) -> bool:
        if isinstance(wanted, dict):
            return all(self._matches(given[part], wanted[part]) for part in wanted)
        if isinstance(wanted, str):
            return bool(given == wanted)
        return math.isclose(given, wanted, rel_tol=self.tolerance, abs_tol=ROUNDING_ERROR)

    def _difference(self, subject: str, given: Any, right: Any) -> str:
        """It holds none of the student's numbers, so that the report can count who made it."""
        return f'Said "{given}" for "{right}".' if self.choices else f"{subject} is wrong."


def _filled_in(words: Words, problem: Any) -> str:
    text = words(problem) if callable(words) else words
    if not isinstance(text, str):
        raise TypeError(f"A function for text or method must return text, but it gave {text!r}.")
    return text
