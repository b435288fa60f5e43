"""A box for typing a number. What is typed is the value that is set, or it is refused in words."""

import math
import re
from html import escape
from typing import Any

import ipywidgets as widgets
import traitlets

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
    """The number that a person means by `text`. A ValueError says why there is none."""
    text = text.strip().replace("−", "-")
    either = EITHER_WAY.fullmatch(text)
    # Nobody gives a count three decimal places after a comma, and a point is Python's own mark.
    if either and either["mark"] == ("." if whole else ","):
        large, small = (float(text.replace(either["mark"], mark)) for mark in ("", "."))
        raise ValueError(f"It could mean {in_full(large)} or {in_full(small)}: type one of those.")
    thousands = IN_THOUSANDS.fullmatch(text)
    text = text.replace(thousands["mark"], "") if thousands else text.replace(",", ".")
    if not NUMBER.fullmatch(text):
        raise ValueError(f"Type one number, such as {'250' if whole else '0.25'}.")
    if not math.isfinite(number := float(text)):
        raise ValueError("It is too large to compute with.")
    if whole and not number.is_integer():
        raise ValueError("Type a whole number.")
    return int(number) if whole else number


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
        self.box = widgets.Text(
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

    def _on_typing(self, change: Any) -> None:
        if not change.new:
            return
        try:
            number = read_number(change.new, self.whole)
            if not self.low <= number <= self.high:
                raise ValueError(f"Type a number from {in_full(self.low)} to {in_full(self.high)}.")
        except ValueError as error:
            self._refuse(f"✗ “{change.new[:40]}” was not used. {error}")
        else:
            self._refuse("")
            self.value = number
        self.box.value = ""

    def _show_value(self, change: Any) -> None:
        self.box.placeholder = f"{self.value:,.0f}" if self.whole else in_full(self.value)
        self._refuse("")

    def _refuse(self, reason: str) -> None:
        self.refusal.value = reason and f'<b role="alert" class="{PLAIN_TEXT}">{escape(reason)}</b>'
        self.refusal.layout.display = None if reason else "none"
