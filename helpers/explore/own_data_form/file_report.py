"""What the file explorer says about a file. Names and cells are the user's, and stay text."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import pandas as pd

from helpers.explore.engine.number_box import PLAIN_TEXT
from helpers.plots.style import LINE
from helpers.plurals import counted
from helpers.tables.messages import LONGEST_OPTION

LARGE_FILES = "Over 10 MB? Drag the file into the file browser on the left, and type its name."
MOST_NOTES = 4  # in view; the others fold away
STYLE = """<style>
.explorer-report .widget-html-content, .explorer-problem .widget-html-content {
    line-height: 1.4; min-width: 0; overflow-x: auto}
.explorer-report table {font-size: 12px; line-height: 1.25; border-collapse: collapse}
.explorer-report :is(td, th) {padding: 0 14px 0 0; text-align: right; white-space: nowrap}
.explorer-report code {user-select: all}
body:has(.jp-Deck) .explorer-report {display: none}  /* a slide has no room for it */
</style>"""


def status(text: str) -> str:
    return _plain(escape(text))


def alert(text: str) -> str:
    look = f"border-left:6px double {LINE};padding-left:8px;font-weight:bold"
    return _plain(f'<div role="alert" style="{look}">{escape(text)}</div>')


def describe(title: str, table: pd.DataFrame, used: str, notes: Sequence[str], call: str) -> str:
    """The file's size, the reader's notes, the code that opens it again, and its first rows."""
    size = f"{counted(len(table), 'row')}, {counted(table.shape[1], 'column')}"
    lines = [f"<b>{escape(title)}</b>: {size}. {escape(used)}", *map(escape, notes[:MOST_NOTES])]
    text = "".join(f"<div>{line}</div>" for line in lines)
    if more := notes[MOST_NOTES:]:
        folded = "<br>".join(map(escape, more))
        text += f"<details><summary>{counted(len(more), 'more note')}</summary>{folded}</details>"
    if call:
        text += f"<div>To open it in another notebook: <code>{escape(call)}</code></div>"
    preview = table.iloc[:3, :30].map(lambda cell: cell[:60] if isinstance(cell, str) else cell)
    return _plain(
        text + preview.to_html(index=False, border=0, na_rep="(gap)", float_format="{:.12g}".format)
    )


def as_call(path: str, options: Mapping[str, Any]) -> str:
    """The line of code that opens a file with these choices, if it is short enough to show."""
    written = {name: json.dumps(value, ensure_ascii=False) for name, value in options.items()}
    arguments = [json.dumps(path, ensure_ascii=False), *map("=".join, written.items())]
    call = f"explorer = helpers.explore.own_data({', '.join(arguments)})"
    return call if len(call) <= LONGEST_OPTION else ""


def _plain(content: str) -> str:
    return f'<div class="{PLAIN_TEXT}">{content}</div>'
