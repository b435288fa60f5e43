"""What the student reads: a verdict, a hint or a solution, in HTML and in plain text."""

from dataclasses import dataclass
from html import escape

GREEN, ORANGE, GREY, BLUE = "#009e73", "#d55e00", "#8a8a8a", "#0072b2"


@dataclass(frozen=True, repr=False)
class Feedback:
    """The checker's answer.

    Attributes
    ----------
    passed : bool
        Whether the function was right on every case.
    mistake : str or None
        The name of the mistake, when it is a known one.
    advice, evidence : str
        What to look at, and a case that shows the fault. `message` is the two together.
    """

    passed: bool
    mistake: str | None
    advice: str
    evidence: str = ""

    @property
    def message(self) -> str:
        return f"{self.advice}\n{self.evidence}".strip()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self._look()[0]} {self.message}"

    def _repr_html_(self) -> str:
        heading, border = self._look()
        return _box(heading, self.advice, self.evidence, border)

    def _look(self) -> tuple[str, str]:
        if self.passed:
            return "✓ Right.", f"solid {GREEN}"
        if self.mistake == "not_attempted":
            return "○ Not tried yet.", f"dotted {GREY}"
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
        return _box(self.heading, self.text, self.code, f"solid {BLUE}")


def _box(heading: str, text: str, code: str, border: str) -> str:
    # The classes stop MathJax from typesetting a $ in the student's text.
    body = escape(text).replace("\n", "<br>")
    block = f'<pre style="margin:6px 0 0;white-space:pre-wrap">{escape(code)}</pre>' if code else ""
    return (
        f'<div class="mathjax_ignore tex2jax_ignore" style="border-left:6px {border};'
        f'padding:6px 12px;max-width:60em"><b>{escape(heading)}</b> {body}{block}</div>'
    )
