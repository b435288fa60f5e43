"""The result of a check that a student runs on their own work."""

from dataclasses import dataclass

from helpers.message_box import GREEN, ORANGE, as_html, box


@dataclass(frozen=True, repr=False)
class Verdict:
    """It is true if the check passed. As a cell's last line, it shows itself."""

    passed: bool
    heading: str
    text: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self._signed_heading()} {self.text}".replace(" \n", "\n")

    def _repr_html_(self) -> str:
        border = f"solid {GREEN}" if self.passed else f"double {ORANGE}"
        return box(self._signed_heading(), as_html(self.text), border)

    def _signed_heading(self) -> str:
        return f"{'✓' if self.passed else '✗'} {self.heading}"
