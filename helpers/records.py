"""The record that a check or a homework answer leaves in its cell's output.

It is JSON in an attribute of the output's HTML, which every front end saves.
docs/running-a-class.md describes the format.
"""

import ast
import html
import json
import re
from dataclasses import dataclass, field
from typing import Any

from IPython.core.getipython import get_ipython

from helpers.fingerprints import (
    RECORDING_CALLS,
    called_name,
    fingerprint,
    syntax_tree,
    version_1_fingerprint,
    without_text_and_comments,
)
from helpers.run_log import RUN_LOG

VERSION = 2
FINGERPRINTS = {1: version_1_fingerprint, 2: fingerprint}  # all that the versions differ in
LONGEST_RECORD = 30_000
VERDICTS = {
    "check": ("untried", "wrong", "right"),
    "answer": ("untried", "refused", "answered"),
    "start": ("answered",),
}
NAME = r"\w{1,100}"

_RECORD = re.compile(r'<span data-course-record="([^"]*)"')


@dataclass(frozen=True)
class Record:
    """Of an exercise (kind "check"), a homework question ("answer") or its ID ("start")."""

    version: int = 0
    kind: str = ""
    name: str = ""
    cells: list[str] = field(default_factory=list)  # fingerprints of the code that was run
    verdict: str = "untried"
    mistakes: dict[str, str] = field(default_factory=dict)
    student_id: str = ""
    class_code: str = ""
    time: float = 0.0
    answer: Any = None


def new_record(kind: str, name: str, function: object = None, **facts: Any) -> str:
    """HTML that shows nothing, and holds the facts and which code they came from."""
    shell = get_ipython()
    history = _cells_run(shell)
    cells = sorted(set(map(fingerprint, _cells_used(history, function))))
    record = {"version": VERSION, "kind": kind, "name": name, "cells": cells} | facts
    page = f'<span data-course-record="{html.escape(json.dumps(record))}"></span>'
    if kind != "check":
        RUN_LOG.add_record(page, kind == "start", shell, history[-1] if history else "")
    return page


def records_in(page: str) -> list[Record | None]:
    """Each record in an output's HTML, or None for one that cannot be read."""
    return [_parse(html.unescape(found)) for found in _RECORD.findall(page)]


def has_blanks(code: str) -> bool:
    """Whether a ... is still waiting for the student's code. One in an index is not."""
    blank = r"\.\.\.(?!\s*\]|,[^\n\[]{0,40}\])"
    return bool(re.search(blank, without_text_and_comments(code)))


def defines(code: str, name: str) -> bool:
    """Whether a line at the left margin makes a function of that name, or assigns to it."""
    assigned = rf"(\w+ *, *)*{name}( *, *\w+)* *=(?!=)"
    return name in code and bool(re.search(rf"^(def +{name}\b|{assigned})", code, re.MULTILINE))


def _cells_run(shell: Any) -> list[str]:
    """The code of each cell that has been run, ending with the one that is running."""
    history = shell.history_manager.input_hist_raw if shell and shell.history_manager else []
    if hasattr(shell, "get_parent"):  # a kernel, which nbval asks to keep no history
        history = [*history, shell.get_parent().get("content", {}).get("code", "")]
    return [cell for cell in history if cell]


def _cells_used(history: list[str], function: object) -> list[str]:
    """The cell that is running, and those that made what it hands in."""
    used, names = history[-1:], {getattr(function, "__name__", "")} - {"", "<lambda>"}
    for node in ast.walk(syntax_tree("".join(used))):
        if isinstance(node, ast.Call) and called_name(node) in RECORDING_CALLS:
            parts = [part for given in [*node.args, *node.keywords] for part in ast.walk(given)]
            names |= {part.id for part in parts if isinstance(part, ast.Name)}
    for name in names:
        used += [cell for cell in history if defines(cell, name)][-1:]
    return used


def _parse(text: str) -> Record | None:
    """A student can write anything here, so every field's type is checked."""
    try:
        record = Record(**json.loads(text[:LONGEST_RECORD]))
    except (ValueError, TypeError, RecursionError):
        return None
    defaults = [(name, value) for name, value in vars(Record()).items() if value is not None]
    is_sound = (
        all(type(getattr(record, name)) is type(value) for name, value in defaults)
        and all(isinstance(words, str) for words in [*record.cells, *record.mistakes.values()])
        and record.version in FINGERPRINTS
        and record.verdict in VERDICTS.get(record.kind, ())
        and re.fullmatch(NAME, record.name)
    )
    return record if is_sound else None
