"""What the student reads: a verdict, a hint or a solution, in HTML and in plain text."""

from dataclasses import dataclass
from typing import NamedTuple

from helpers.message_box import BLUE, GREEN, GREY, ORANGE, as_html, box, code_block

SUMMARY = "display:list-item;cursor:pointer;font-weight:bold;width:fit-content"


class Cause(NamedTuple):
    """Something that is wrong with a function, whatever its data."""

    mistake: str | None  # its name, if it has one
    words: str


@dataclass(frozen=True, repr=False)
class Feedback:
    """The checker's answer.

    Attributes
    ----------
    passed : bool
        Whether the function was right on every case.
    mistakes : tuple of str
        The name of every slip that was found. `mistake` is the first, or None.
    lines : tuple of str
        The student's own lines that hold the fault, if they were found.
    message : str
        All that the box says, but for its hints.
    """

    passed: bool
    causes: tuple[Cause, ...] = ()
    remark: str = ""  # true of the checker's cases
    lines: tuple[str, ...] = ()
    pointer: str = ""  # leads to the lines, unless a cause has quoted them
    evidence: str = ""
    exercise: str = ""
    hints: tuple[str, ...] = ()
    record: str = ""  # HTML that shows nothing, for progress and marking to read

    @property
    def named(self) -> dict[str, str]:
        """The words for each of the mistakes."""
        return {
            mistake: " ".join(cause.words for cause in self.causes if cause.mistake == mistake)
            for mistake, _ in self.causes
            if mistake
        }

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(self.named)

    @property
    def mistake(self) -> str | None:
        return next(iter(self.mistakes), None)

    @property
    def advice(self) -> str:
        return "\n".join(filter(None, [*(cause.words for cause in self.causes), self.remark]))

    @property
    def message(self) -> str:
        advice, quoted = self.advice, [f"    {line}" for line in self.lines if self.pointer]
        if self.mistake == "not_attempted" and self.hints:  # plain text has nothing to unfold
            advice += f' For a nudge, run helpers.hint("{self.exercise}") in a new cell.'
        return "\n".join(filter(None, [advice, self.pointer, *quoted, self.evidence]))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self._look()[0]} {self.message}"

    def _repr_html_(self) -> str:
        heading, border = self._look()
        body = as_html(f"{self.advice}\n{self.pointer}".strip())
        if self.pointer:
            body += code_block("\n".join(self.lines), f";padding:4px 8px;background:{ORANGE}26")
        folded = as_html(f'For a whole answer, run helpers.solution("{self.exercise}").')
        for number, hint in reversed(list(enumerate(self.hints, start=1))):
            title = f'<summary style="{SUMMARY}">Hint {number} of {len(self.hints)}</summary>'
            folded = f'<details style="margin-top:6px">{title}{as_html(hint)} {folded}</details>'
        body += code_block(self.evidence) + (folded if self.hints else "")
        return box(heading, body, border) + self.record

    def _look(self) -> tuple[str, str]:
        if self.passed:
            return "✓ Right.", f"solid {GREEN}"
        if self.mistake == "not_attempted":
            # Only a function to mend has a case to show, and its owner may well have tried.
            return f"○ Not {'mended' if self.evidence else 'tried'} yet.", f"dotted {GREY}"
        return "✗ Not right yet.", f"double {ORANGE}"


@dataclass(frozen=True, repr=False)
class Note:
    """A hint or a solution."""

    heading: str
    text: str
    code: str = ""

    def __repr__(self) -> str:
        return f"{self.heading} {self.text}\n{self.code}".strip()

    def _repr_html_(self) -> str:
        return box(self.heading, as_html(self.text) + code_block(self.code), f"solid {BLUE}")
