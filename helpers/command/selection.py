"""The notebooks that an instructor keeps are the course. Make them lead only to each other."""

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any
from urllib.parse import quote, unquote

Notebook = dict[str, Any]

MAP_TAG = "course-map"  # on each cell that holds a table of the lessons

# A link to a notebook in the same folder: its words, and its file.
_LINK = re.compile(r"\[((?:\\.|[^\]\\])*)\]\((?:\./)?([^()\s/:#]+\.ipynb)(?:#\S*?)?\)")
_CODE_OR_LINK = re.compile(rf"(?s:```.*?```)|`[^`\n]*`|{_LINK.pattern}")
_NEXT = re.compile(rf"^Next: {_LINK.pattern}.*", re.MULTILINE)
_NEEDS = re.compile(r"\*\*Needs:\*\*.*")
_TITLE = re.compile(r"^# (.+)", re.MULTILINE)
_QUESTION = re.compile(r"^\*\*(.+\?)\*\*$", re.MULTILINE)


def is_lesson(name: str) -> bool:
    """A lesson's file name begins with its number, and the names give the lessons' order."""
    return name[:1].isdigit()


def fit_together(notebooks: Mapping[str, Notebook]) -> dict[str, Notebook]:
    """Rewrite "Next" and the map of the course, and turn a link to nowhere into plain words."""
    fitted = deepcopy(dict(notebooks))
    lessons = sorted(filter(is_lesson, fitted))
    links = {name: f"[{_label(name, fitted[name])}]({quote(name)})" for name in lessons}
    for name, following in zip(lessons, [*lessons[1:], None], strict=False):
        _lead_on(fitted[name], following, links.get(following or ""))
    for name in fitted.keys() - set(lessons):
        _lead_back_to_the_lessons(fitted[name], links)
    for name, notebook in fitted.items():
        rows = {
            lesson: f"| {links[lesson]} | {_question(fitted[lesson])} |"
            for lesson in lessons
            if lesson != name
        }
        _redraw_map(notebook, rows)
        for cell in _prose(notebook):
            _write(cell, _without_dead_links(_text(cell), notebooks))
    return fitted


def missing_prerequisites(notebooks: Mapping[str, Notebook]) -> list[str]:
    """A warning for each notebook whose "Needs" names a lesson that has gone."""
    warnings = []
    for name, notebook in sorted(notebooks.items()):
        needs = " ".join(_NEEDS.findall(_opening(notebook)))
        if gone := [
            words for words, file in _LINK.findall(needs) if unquote(file) not in notebooks
        ]:
            warnings.append(f"{name} builds on what this course leaves out: {', '.join(gone)}.")
    return warnings


def loose_ends(notebooks: Mapping[str, Notebook]) -> list[str]:
    """For the instructor: the missing prerequisites, and any homework that nothing leads to."""
    warnings = missing_prerequisites(notebooks)
    prose = " ".join(_text(cell) for notebook in notebooks.values() for cell in _prose(notebook))
    linked = {unquote(file) for _, file in _LINK.findall(prose)}
    for name in sorted(notebooks.keys() - linked):
        if not is_lesson(name):
            warnings.append(f"No lesson links to {name}. Add a link, or tell the class of it.")
    return warnings


def _lead_on(lesson: Notebook, following: str | None, link: str | None) -> None:
    """End the lesson with a link to the following one, or with none if it is the last."""
    for cell in reversed(_prose(lesson)):
        if found := _NEXT.search(text := _text(cell)):
            target = unquote(found[2])
            if is_lesson(target) and target != following:
                onward = f"Next: {link}." if link else "That is the end of this course."
                _write(cell, text[: found.start()] + onward + text[found.end() :])
            return
    if link:
        identity = {"id": "next-lesson"} if lesson.get("nbformat_minor", 0) >= 5 else {}
        cell = {"cell_type": "markdown", "metadata": {}, "source": [f"Next: {link}."]}
        lesson["cells"].append(cell | identity)


def _lead_back_to_the_lessons(homework: Notebook, links: dict[str, str]) -> None:
    """If a homework's "Next" is a lesson that has gone, lead to the first one after that."""
    for cell in _prose(homework):
        found = _NEXT.search(_text(cell))
        if found and is_lesson(target := unquote(found[2])):
            following = min((name for name in links if name >= target), default=None)
            _lead_on(homework, following, links.get(following or ""))


def _redraw_map(notebook: Notebook, rows: dict[str, str]) -> None:
    """Drop the rows of lessons that have gone, and add a row for each new lesson.

    A new lesson joins the table that holds the lesson before it. A table left empty goes too.
    """
    cells = [cell for cell in _prose(notebook) if MAP_TAG in cell["metadata"].get("tags", [])]
    listed = [_rows_in(cell) for cell in cells]
    tables: list[list[str]] = [[] for _ in cells]
    table = 0
    for lesson in rows if cells else ():
        table = next((index for index, known in enumerate(listed) if lesson in known), table)
        tables[table].append(listed[table].get(lesson, rows[lesson]))
    for cell, old, new in zip(cells, listed, tables, strict=True):
        if not new:
            notebook["cells"].remove(cell)
        elif old:
            before, *_ = _text(cell).partition(next(iter(old.values())))
            *_, after = _text(cell).rpartition(next(reversed(old.values())))
            _write(cell, before + "\n".join(new) + after)


def _rows_in(cell: dict[str, Any]) -> dict[str, str]:
    """Each row of a table of lessons, by the lesson's file."""
    lines = [line for line in _text(cell).splitlines() if line.startswith("|")]
    return {unquote(link[2]): line for line in lines if (link := _LINK.search(line))}


def _without_dead_links(text: str, notebooks: Mapping[str, Notebook]) -> str:
    def kept(found: re.Match[str]) -> str:
        is_dead = found[2] is not None and unquote(found[2]) not in notebooks
        return found[1] if is_dead else found[0]

    return _CODE_OR_LINK.sub(kept, text)


def _label(name: str, lesson: Notebook) -> str:
    """The words of a link to the lesson, such as "04 The learning rate"."""
    title = _TITLE.search(_opening(lesson))
    words = title[1].replace(" · ", " ", 1) if title else name.removesuffix(".ipynb")
    return _escaped(words.strip())


def _question(lesson: Notebook) -> str:
    question = _QUESTION.search(_opening(lesson))
    return _escaped(question[1]) if question else ""


def _escaped(words: str) -> str:
    return re.sub(r"(?<!\\)[\[\]|<]", r"\\\g<0>", words)


def _opening(notebook: Notebook) -> str:
    return next(map(_text, _prose(notebook)), "")


def _prose(notebook: Notebook) -> list[dict[str, Any]]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]


def _text(cell: dict[str, Any]) -> str:
    return "".join(cell["source"])


def _write(cell: dict[str, Any], text: str) -> None:
    cell["source"] = text.splitlines(keepends=True)
