"""The box with a coloured edge, in which the course speaks to a student beneath a cell."""

from html import escape

GREEN, ORANGE, GREY, BLUE = "#009e73", "#d55e00", "#8a8a8a", "#0072b2"


def box(heading: str, body: str, border: str) -> str:
    """`heading` is plain text, `body` is HTML, and `border` is CSS such as "solid #0072b2"."""
    # The classes stop MathJax from typesetting a $ in the student's text.
    return (
        f'<div class="mathjax_ignore tex2jax_ignore" style="border-left:6px {border};'
        f'padding:6px 12px;max-width:60em"><b>{escape(heading)}</b> {body}</div>'
    )


def as_html(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def code_block(code: str, style: str = "") -> str:
    if not code:
        return ""
    return f'<pre style="margin:6px 0 0;white-space:pre-wrap{style}">{escape(code)}</pre>'
