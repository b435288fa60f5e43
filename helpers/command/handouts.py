"""--handouts: each lesson as a page to print, with its answers and without them."""

import re
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

from helpers.command.copying import Notebook, read_lesson
from helpers.command.selection import fit_together, loose_ends
from helpers.command.typesetting import code_as_html, for_paper, page, prose_as_html
from helpers.exercises.catalogue import solution
from helpers.files import unused_name, write_whole
from helpers.plurals import counted
from helpers.records import records_in

EDITIONS = {"without-answers": False, "with-answers": True}
_CHECK = re.compile(r"""^helpers\.check\(\s*["'](\w+)["']""", re.MULTILINE)
_RESUMING = re.compile(r"^\*Back after a break\?.*", re.MULTILINE)
_RUN_THE_CELL = "(A still picture. Run the cell to get its controls.)"


def write_handouts(notebooks: Path, folder: Path) -> str:
    """Write into `folder`, or beside it if it exists, and return what to tell the instructor."""
    course = {path.name: read_lesson(path) for path in sorted(notebooks.glob("*.ipynb"))}
    lessons = {
        name.removesuffix(".ipynb"): lesson
        for name, lesson in fit_together(course).items()
        if "homework" not in name  # it has no problems until it is run with a student's ID
    }
    folder = unused_name(folder)
    for edition, with_answers in EDITIONS.items():
        for name, lesson in lessons.items():
            text = handout(name, lesson, notebooks, with_answers)
            write_whole(folder / edition / f"{name}.html", text.encode())
    places = " and ".join(str(folder / name) for name in EDITIONS)
    done = f"Wrote {counted(len(lessons), 'handout')} in {places}. Print them from a browser."
    return "\n".join([*loose_ends(course), done])


def handout(name: str, lesson: Notebook, notebooks: Path, with_answers: bool) -> str:
    parts = []
    for cell in lesson["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            prose = prose_as_html(_RESUMING.sub("", source), notebooks, cell.get("attachments", {}))
            parts.append(for_paper(prose, with_answers))
        elif cell["cell_type"] == "code" and source.strip():
            # A stored table of progress is of the whole course, and not of this selection.
            outputs = [] if "helpers.progress()" in source else cell["outputs"]
            after = _answers(source, outputs) if with_answers else _room_to_write(source)
            parts.append(code_as_html(source) + for_paper(after, with_answers))
    return page(name, "\n".join(parts))


def _room_to_write(source: str) -> str:
    return '<div class="room"></div>' if _CHECK.search(source) else ""


def _answers(source: str, outputs: list[dict[str, Any]]) -> str:
    """What the cell showed, with a solution in place of a verdict on an untried exercise."""
    shown = [html for html in map(_shown, outputs) if not records_in(html)]
    for name in _CHECK.findall(source):
        with suppress(ValueError):  # an exercise that the notebook itself defines
            shown.append(solution(name)._repr_html_())
    return "".join(f'<div class="output">{html}</div>' for html in shown)


def _shown(output: dict[str, Any]) -> str:
    forms = {kind: "".join(content) for kind, content in output.get("data", {}).items()}
    if "text/html" in forms:
        return forms["text/html"].replace(_RUN_THE_CELL, "")
    if "image/png" in forms:
        return f'<img alt="A figure" src="data:image/png;base64,{forms["image/png"]}">'
    if output["output_type"] == "error":
        return f"<pre>{escape(output['ename'])}: {escape(output['evalue'])}</pre>"
    return f"<pre>{escape(forms.get('text/plain') or ''.join(output.get('text', '')))}</pre>"
