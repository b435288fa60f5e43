"""What a student has done, from the notebooks that they have saved."""

from dataclasses import dataclass, field
from html import escape
from os import PathLike
from pathlib import Path
from urllib.parse import quote

from helpers.classroom.outline import outline
from helpers.classroom.paper import assignments_in, read_paper
from helpers.classroom.saved import MOST_BYTES, Saved, Task, Unreadable

# The tint is translucent, so that the theme's own text stays readable on it.
LOOKS = {
    "right": ("✓", "right", "#009e7340"),
    "wrong": ("✗", "tried", "#d55e0040"),
    "doubtful": ("↻", "to run again", "#e69f0050"),
    "untried": ("○", "not tried", "#8a8a8a18"),
    "answered": ("✎", "answered", "#0072b240"),
}
CELL = "text-align:left;padding:2px 8px;vertical-align:baseline;max-width:none"


@dataclass
class Row:
    title: str
    path: Path | None = None
    tasks: dict[str, tuple[Task, Path | None]] = field(default_factory=dict)

    def add(self, saved: Saved, path: Path | None) -> None:
        """A student who fetched a new edition has two copies, and the work in either counts."""
        is_first, self.path = not self.tasks, self.path or path
        papers = [read_paper(key, saved) for key in assignments_in(saved) if path]
        answers = {name: task for paper in papers for name, task in paper.answers.items()}
        for task in saved.work:
            task = answers.get(task.name, task) if task.kind == "answer" else task
            known, _ = self.tasks.get(task.name, (Task(task.kind, task.name), None))
            if is_first or task.rank > known.rank:
                self.tasks[task.name] = task, path


@dataclass(repr=False)
class Progress:
    """As a cell's last line it shows a table, and as text it is one line."""

    rows: list[Row]
    unreadable: list[str]

    def __repr__(self) -> str:
        task, row, _ = self._next() or (None, None, None)
        onward = f" Next: {task.name}, in {row.title}." if task and row else ""
        return f"{self._counts()}{onward}"

    def _repr_html_(self) -> str:
        onward = ""
        if found := self._next():
            task, row, path = found
            onward = (
                f" <b>Next: {_link(f'{task.name}, in {row.title}', path, task.place.heading)}</b>"
            )
        rows = "".join(
            f'<tr style="background:none"><td style="{CELL};white-space:nowrap">'
            f'{_link(row.title, row.path)}</td><td style="{CELL}">'
            f"{' '.join(_chip(*entry) for entry in row.tasks.values())}</td></tr>"
            for row in self.rows
        )
        states = {task.state for row in self.rows for task, _ in row.tasks.values()}
        shown = states | {"right", "wrong", "untried"}
        key = " &ensp;".join(" ".join(LOOKS[state][:2]) for state in LOOKS if state in shown)
        return (
            f'<div class="mathjax_ignore tex2jax_ignore"><p>{escape(self._counts())}{onward}</p>'
            f'<div class="course-progress"><table style="margin:0 0 6px;table-layout:auto">{rows}'
            f"</table></div>{key}. "
            "Only saved work counts: save, and run this cell again.</div>"
        )

    def _counts(self) -> str:
        if not any(row.path for row in self.rows):
            return f"There are no saved lessons in this folder.{self._left_out()}"
        tasks = [task for row in self.rows for task, _ in row.tasks.values()]
        states = [task.state for task in tasks if task.kind == "check"]
        counts = [f"{states.count('right')} of {len(states)} exercises right"]
        for state in ("wrong", "doubtful"):
            if state in states:
                counts.append(f"{states.count(state)} {LOOKS[state][1]}")
        return f"{', '.join(counts)}.{self._left_out()}"

    def _left_out(self) -> str:
        return f" Could not read {', '.join(self.unreadable)}." if self.unreadable else ""

    def _next(self) -> tuple[Task, Row, Path] | None:
        """Homework that is begun comes first, and optional exercises last."""
        waiting = [
            (task, row, path)
            for row in self.rows
            for task, path in row.tasks.values()
            if path and task.state not in ("right", "answered")
            if task.kind == "check" or any(one.state != "untried" for one, _ in row.tasks.values())
        ]
        return min(waiting, key=lambda entry: _can_wait(entry[0]), default=None)


def progress(folder: str | PathLike[str] = ".") -> Progress:
    """Show which exercises are right, tried or not tried, and link to the next thing to do.

    It reads the saved notebooks, so save your work first.

    Parameters
    ----------
    folder : str, optional
        Where the notebooks are. By default, beside this one.
    """
    course, unreadable = outline(), []
    rows = {name: Row(original.title) for name, original in course.notebooks.items()}
    for path in sorted(Path(folder).glob("[!.]*.ipynb"), key=lambda p: (p.name not in rows, p)):
        try:
            with path.open("rb") as file:
                name, saved = course.read(file.read(MOST_BYTES + 1))
        except (OSError, Unreadable):
            unreadable.append(path.name)
            continue
        if name or saved.work:
            rows.setdefault(name or path.name, Row(saved.title or path.stem)).add(saved, path)
    for name, original in course.notebooks.items():
        if rows[name].path is None:
            rows[name].add(original, None)
    return Progress(list(rows.values()), unreadable)


def _can_wait(task: Task) -> tuple[bool, bool]:
    return task.kind == "check", "(optional)" in task.place.section + task.place.heading


def _link(words: str, path: Path | None, heading: str = "") -> str:
    if path is None:
        return escape(words)
    place = f"#{quote(heading.replace(' ', '-'), safe=':(),?')}" if heading else ""
    return f'<a href="{quote(path.as_posix())}{place}">{escape(words)}</a>'


def _chip(task: Task, path: Path | None) -> str:
    sign, words, tint = LOOKS[task.state]
    style = f"background:{tint};padding:1px 6px;border-radius:4px;white-space:nowrap"
    title = escape(task.remark or words)
    return f'<span title="{title}" style="{style}">{sign} {escape(task.name)}</span>'
