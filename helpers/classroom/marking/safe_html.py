"""Build the report and the feedback pages, so that nothing a student wrote can act on them."""

import base64
import io
import re
from collections.abc import Iterable
from html import escape

from helpers.classroom.homework.forms import in_words
from helpers.classroom.homework.question import Question
from helpers.classroom.saved import Task

MOST_PICTURE_BYTES, MOST_PIXELS = 2_000_000, 16_000_000
_HEAD = """<!doctype html>
{remark}<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
"""
_STYLE = """<style>
:root { color-scheme: light dark }
body { font: 16px/1.45 system-ui, sans-serif; max-width: 68em; margin: 2em auto; padding: 0 1em }
body.feedback { max-width: 46em }
h2 { margin-top: 1.8em } nav a { margin-right: 1.2em } small { opacity: .75 }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .35em .6em; border-top: 1px solid #8885 }
td, blockquote, .text { white-space: pre-wrap; overflow-wrap: anywhere }
td:first-child { width: 13em } .feedback td:first-child { width: 6em }
th { white-space: nowrap } summary { cursor: pointer; margin: .8em 0 }
blockquote { margin: 0 0 1em; padding-left: 1em; border-left: 4px solid #8888 }
img { display: block; max-width: 100%; max-height: 30em; background: white }
.bar { display: flex; width: 9em; height: 1em; margin-top: .2em }
.right { background: #009e73 } .wrong { background: #d55e00 }
.doubtful { background: #f0c94a } .untried { background: #8885 }
.verdict { border-left: 6px solid var(--edge, #8a8a8a); padding: .3em .8em }
.is-right { --edge: #009e73 } .is-wrong { --edge: #d55e00 } .is-comment { --edge: #0072b2 }
</style>
"""
_MARKDOWN = {
    r"\*\*(.+?)\*\*": "b",
    r"`([^`\n]+)`": "code",
    r"(?<![\w$])[*$](\w[\w ]*\w|\w)[*$]": "i",
}


class Html(str):
    """Text that is already safe. `tag` escapes any other."""


def tag(name: str, *children: object, attributes: str = "") -> Html:
    inside = "".join(c if isinstance(c, Html) else escape(str(c)) for c in children)
    return Html(f"<{name} {attributes}".strip() + f">{inside}</{name}>")


def table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> Html:
    body = [tag("tr", *(tag("td", cell) for cell in row)) for row in rows]
    return tag("table", tag("tr", *(tag("th", words) for words in head)), *body)


def labelled(label: str, *content: object, style: str = "text") -> Html:
    return tag("p", tag("b", f"{label} "), *content, attributes=f'class="{style}"')


def page(title: str, parts: Iterable[Html], style: str = "", remark: str = "") -> bytes:
    """`remark` is ours, for someone who opens the file as text."""
    head = _HEAD.format(remark=f"<!-- {remark} -->\n" if remark else "")
    body = tag("body", tag("h1", title), *parts, attributes=f'class="{style}"')
    return f"{head}{tag('title', title)}\n{_STYLE}{body}</html>\n".encode(errors="replace")


def question_text(markdown: str) -> Html:
    """The wording of a question, with its bold, code and italics."""
    text = escape(markdown.strip())
    for pattern, name in _MARKDOWN.items():
        text = re.sub(pattern, rf"<{name}>\1</{name}>", text)
    return tag("blockquote", Html(text))


def answer_given(question: Question, task: Task) -> Html:
    """A recorded answer, with its picture if the question asks for one."""
    words = tag("span", in_words(task.answer))
    return Html(picture(task.picture, task.answer) + words) if question.kind == "picture" else words


def picture(encoded: str, caption: str) -> Html:
    """Only an image that really is a PNG reaches the page, and only in our own encoding."""
    from PIL import Image  # which Matplotlib brings

    if not encoded:
        return tag("small", "No picture was saved with this caption.\n")
    try:
        content = base64.b64decode(encoded[: 2 * MOST_PICTURE_BYTES])
        with Image.open(io.BytesIO(content), formats=["PNG"]) as image:
            is_small = (
                len(content) <= MOST_PICTURE_BYTES and image.width * image.height <= MOST_PIXELS
            )
            image.verify()
    except Exception:  # Pillow raises many kinds of error for a damaged file
        is_small = False
    if not is_small:
        return tag("small", "The picture is damaged, too large, or not a PNG image.\n")
    source = f"data:image/png;base64,{base64.b64encode(content).decode()}"
    return Html(f'<img alt="{escape(caption[:200])}" src="{source}">')
