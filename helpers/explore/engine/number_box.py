"""A box for typing a number. What is typed is the value that is set, or it is refused in words."""

import math
import re
from html import escape
from typing import Any

import ipywidgets as widgets
import traitlets

from helpers.explore.engine.page_updated_widgets import PaintedText

PLAIN_TEXT = "mathjax_ignore tex2jax_ignore"  # classes that stop a $ from starting a formula
STYLE = """
.number-box input::placeholder {color: inherit; opacity: 1}
.number-box input:focus::placeholder {opacity: 0.6}
.number-box .widget-html-content {line-height: 1.4}
"""
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
IN_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(?P<mark>[,_\s'])\d{3}((?P=mark)\d{3})*(\.\d*)?")
EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}(?P<mark>[,.])\d{3}")


def read_number(text: str, whole: bool = False) -> float:
    """The number that a person means by `text`. A ValueError says why there is none.

    A comma before three digits marks the thousands, as it does in what the explorers print.
    """
    text = _tidy(text)
    if whole and (readings := _two_readings(text, ".")):  # a point is Python's own decimal mark
        raise ValueError(_could_mean(*readings))
    thousands = IN_THOUSANDS.fullmatch(text)
    text = text.replace(thousands["mark"], "") if thousands else text.replace(",", ".")
    if not NUMBER.fullmatch(text):
        raise ValueError(f"Type one number, such as {'250' if whole else '0.25'}.")
    if not math.isfinite(number := float(text)):
        raise ValueError("It is too large to compute with.")
    if whole and not number.is_integer():
        raise ValueError("Type a whole number.")
    return int(number) if whole else number


def _tidy(text: str) -> str:
    return text.strip().replace("−", "-")


def _two_readings(text: str, mark: str) -> tuple[float, float] | None:
    """If `mark` could be either the thousands' or the decimal mark, the number each way."""
    either = EITHER_WAY.fullmatch(_tidy(text))
    if either is None or either["mark"] != mark:
        return None
    return float(either[0].replace(mark, "")), float(either[0].replace(mark, "."))


def _could_mean(large: float, small: float) -> str:
    return f"It could mean {in_full(large)} or {in_full(small)}: type one of those."


def in_full(value: float) -> str:
    """Every digit that was typed, in a form that can be typed again."""
    return f"{value + 0.0:.15g}"  # adding 0.0 turns -0.0 into 0.0


class NumberBox(widgets.Box):
    """A labelled box whose `value` is a number from `low` to `high`.

    The box stays empty, and shows its value as a placeholder. So a click followed by typing
    replaces the number. Typed into the middle of the old digits, it would make another one.
    """

    value = traitlets.Any()

    def __init__(
        self,
        name: str,
        value: float,
        low: float = -math.inf,
        high: float = math.inf,
        *,
        whole: bool = False,
    ) -> None:
        self.name, self.low, self.high, self.whole = name, low, high, whole
        self.box = PaintedText(
            description=name,
            continuous_update=False,
            style={"description_width": "initial"},
            layout={"width": "250px"},
        )
        self.refusal = widgets.HTML(layout={"display": "none", "width": "100%"})
        super().__init__([self.box, self.refusal], layout={"flex_flow": "row wrap"})
        self.add_class("number-box")
        self.box.observe(self._on_typing, "value")
        self.observe(self._show_value, "value")
        self.value = value

    def as_shown(self, value: float) -> str:
        return f"{value:,.0f}" if self.whole else in_full(value)

    def _on_typing(self, change: Any) -> None:
        if not change.new:
            return
        typed = f"“{change.new[:40]}”"
        readings = None if self.whole else _two_readings(change.new, ",")
        also_fits = readings is not None and self._takes(readings[1])
        try:
            number = read_number(change.new, self.whole)
            if not self._takes(number):
                span = f"Type a number from {in_full(self.low)} to {in_full(self.high)}."
                raise ValueError(_could_mean(*readings) if readings and also_fits else span)
        except ValueError as error:
            self._remark(f"✗ {typed} was not used. {error}")
        else:
            self.value = min(max(number, self.low), self.high)
            if readings and also_fits:
                large, small = map(in_full, readings)
                self._remark(
                    f"{typed} was read as {large}. If you meant {small}, type that.", "status"
                )
            else:
                self._remark("")
        self.box.value = ""

    def _takes(self, number: float) -> bool:
        """An end of the range is taken as it is printed, which may be a rounding outside it."""
        return self.low <= number <= self.high or in_full(number) in map(
            in_full, (self.low, self.high)
        )

    def _show_value(self, change: Any) -> None:
        self.box.placeholder = self.as_shown(self.value)
        self._remark("")

    def _remark(self, words: str, role: str = "alert") -> None:
        self.refusal.value = words and f'<b role="{role}" class="{PLAIN_TEXT}">{escape(words)}</b>'
        self.refusal.layout.display = None if words else "none"
