"""Descent on a student's own file: choose the file, answer any question, choose the columns."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from helpers.explore.engine import controls
from helpers.explore.engine.explorer import Explorer
from helpers.explore.engine.widget_versions import on_upload
from helpers.explore.own_data_form import file_report, uploads
from helpers.explore.own_data_form.column_study import MOST_STEPS, ColumnStudy
from helpers.locations import DATA
from helpers.tables.column_choice import first_choice
from helpers.tables.messages import Answer, Question, without_traceback
from helpers.tables.reader import Reading, content_of, read_content

ALT = "The data with its best line, the cost at each step of a descent, and the residuals."
MARKS = {"as in the file": None, "point: 1.5": ".", "comma: 1,5": ","}

Choice = tuple[pd.DataFrame, str, str]


@dataclass(frozen=True)
class _File:
    """A file, and what the user has said about how to read it."""

    title: str
    content: bytes
    path: str | None = None  # by which code can open it
    options: dict[str, Any] = field(default_factory=dict)
    names: tuple[str | None, str | None] = (None, None)
    is_unsaved: bool = False
    remark: str = ""  # on where an upload went


class FileExplorer(Explorer):
    """An explorer that hands its table on to the cells below."""

    _chosen: Callable[[], Choice] | None = None

    def chosen(self) -> Choice:
        """Return a copy of the table that is shown, and the names of its columns x and y."""
        with without_traceback():
            if self._chosen is None:
                raise ValueError("This explorer is closed. Run its cell again.")
            return self._chosen()

    def close(self) -> None:
        super().close()
        self._chosen = None


def own_data(
    path: str | os.PathLike[str] | pd.DataFrame | None = None,
    *,
    x: str | None = None,
    y: str | None = None,
    decimal: str | None = None,
    rows: str | None = None,
) -> FileExplorer:
    """Upload or name a file, choose two columns, and fit a line to them.

    An upload is saved beside the notebook, under a name that no other file has.

    Parameters
    ----------
    path : str or DataFrame, optional
        The file, or a table, to begin with. The penguins by default.
    x, y : str, optional
        The columns to begin with.
    decimal, rows : str, optional
        How to read that file: see `helpers.read_table`.

    Examples
    --------
    >>> explorer = helpers.explore.own_data()
    >>> table, x_name, y_name = explorer.chosen()
    """
    options = {name: v for name, v in [("decimal", decimal), ("rows", rows)] if v is not None}
    with without_traceback():
        if isinstance(path, pd.DataFrame):
            table = Reading(path.rename(columns=str), ())
            return _Chooser(_File("your table", b"", names=(x, y)), table).explorer
        penguins = _File("penguins.csv", content_of(DATA / "penguins.csv"))
        file = penguins if path is None else _File(Path(path).name, content_of(path), str(path))
        file = replace(file, options=options, names=(x, y))
        try:
            return _Chooser(file, read_content(file.content, **options)).explorer
        except Question:
            chooser = _Chooser(penguins, read_content(penguins.content))
            chooser.read(file)
            return chooser.explorer


class _Chooser:
    """Shows the file and the columns that last worked, whatever is tried next."""

    def __init__(self, file: _File, reading: Reading) -> None:
        self.shown = self.tried = file
        self.reading = reading
        self.study = ColumnStudy(reading.table, *first_choice(reading.table, *file.names))
        self.problem = ""
        self.settling = False  # while code, not the user, sets the controls

        box = {
            "style": {"description_width": "initial"},
            "layout": {"width": "240px", "margin": "2px 14px 2px 2px"},
        }
        self.upload = widgets.FileUpload(description="Upload", tooltip=file_report.LARGE_FILES)
        self.name = widgets.Text(description="or file name", continuous_update=False, **box)
        self.decimal = widgets.Dropdown(options=list(MARKS), description="decimal mark", **box)
        self.rows = widgets.Text(
            description="data rows",
            placeholder="such as 2-5,8",
            continuous_update=False,
            **box,
        )
        self.name.layout.width = self.rows.layout.width = "195px"
        self.x, self.y = (widgets.Dropdown(description=name, **box) for name in "xy")
        self.new_x = controls.NumberBox("predict at x =", 0.0)
        self.new_x.layout.max_width = "420px"
        self.notice = widgets.HTML().add_class("explorer-problem")
        self.answers = controls.row()
        self.report = widgets.HTML().add_class("explorer-report")
        rate = controls.rate_slider(0.1, [0.001, 2.0])
        steps = controls.iterations_slider(5, MOST_STEPS)
        rate.layout.width = steps.layout.width = "410px"
        rate.track.layout.margin = steps.track.layout.margin = "14px 2px 2px"
        self._show_file()
        self.explorer = FileExplorer(
            lambda **values: self.study.frame(**values),
            {"rate": rate, "iterations": steps, "new_x": self.new_x},
            ALT,
            rows=[
                controls.row(self.upload, self.name, self.decimal, self.rows),
                self.notice,
                self.answers,
                self.report,
                controls.row(self.x, self.y, self.new_x),
                controls.row(rate, steps),
            ],
            css=file_report.STYLE + controls.mark_limit(rate, 1.0),
        )
        self.explorer._chosen = self._chosen
        on_upload(
            self.upload, lambda name, content: self.read(_File(name, content, is_unsaved=True))
        )
        self.name.observe(self._on_name, "value")
        for option in (self.decimal, self.rows):
            option.observe(self._on_option, "value")
        for column in (self.x, self.y):
            column.observe(self._on_column, "value")

    def read(self, file: _File) -> None:
        """Show a file, or ask about it, or say why it cannot be used."""
        self.tried = file
        self._show_options()
        self.notice.value = file_report.status(f"Reading {file.title} ...")
        try:
            reading = read_content(file.content, **file.options)
            file = self._kept(file)
            known = (name if name in reading.table else None for name in file.names)
            self.study = ColumnStudy(reading.table, *first_choice(reading.table, *known))
        except Question as question:
            file = self._kept(file)
            self._say(f"A question about {file.title}. {question.doubt}", question.answers)
        except Exception as error:  # JupyterLab would hide it in a log where no student looks
            self._say(f"✗ Could not use {file.title}. {error} {file.remark}")
        else:
            self.shown, self.reading = file, reading
            self._show_file()
            self.explorer.redraw()

    def _kept(self, file: _File) -> _File:
        """Save an upload, once it has proved to be a table."""
        if file.is_unsaved:
            file = replace(file, is_unsaved=False)
            try:
                name = uploads.keep(file.title, file.content)
                file = replace(file, path=name, remark=f"It is beside this notebook, as {name}.")
            except OSError as error:
                file = replace(file, remark=f"It could not be saved here ({error.strerror}).")
        self.tried = file
        return file

    def _chosen(self) -> Choice:
        if self.problem:
            raise ValueError(f"Settle this in the explorer above first. {self.problem}")
        if self.x.value == self.y.value:
            raise ValueError("Choose two different columns in the explorer above.")
        return self.reading.table.copy(), *self.study.names

    def _on_name(self, change: Any) -> None:
        if name := change.new.strip().strip("\"'"):
            self.name.value = ""  # so that the same name can be tried again
            try:
                self.read(_File(name, content_of(name), name))
            except (ValueError, OSError) as error:
                self.tried = self.shown
                self._show_options()
                self._say(f"✗ Could not use {name}. {error}")

    def _on_option(self, change: Any) -> None:
        if self.settling:
            return
        if not self.tried.path and not self.tried.content:  # a DataFrame is already read
            self._show_options()
        elif change.owner is self.decimal:
            self._answer("decimal", MARKS[change.new])
        else:
            self._answer("rows", change.new.strip().strip('"') or None)

    def _answer(self, option: str, value: str | None, button: Any = None) -> None:
        options = self.tried.options | {option: value}
        options = {name: given for name, given in options.items() if given is not None}
        names = self.study.names if self.tried is self.shown else self.tried.names
        self.read(replace(self.tried, options=options, names=names))

    def _on_column(self, change: Any) -> None:
        if self.settling:
            return
        self.tried = self.shown
        self._show_options()
        old_x = self.study.names[0]
        try:
            self.study = ColumnStudy(self.reading.table, self.x.value, self.y.value)
        except Exception as error:
            self._say(
                "✗ {} The picture still shows {!r} and {!r}.".format(error, *self.study.names)
            )
            return
        self._report()
        self.explorer.set(new_x=self.new_x.value if self.x.value == old_x else self.study.middle)

    def _show_options(self) -> None:
        self.settling = True
        self.decimal.index = list(MARKS.values()).index(self.tried.options.get("decimal"))
        self.rows.value = self.tried.options.get("rows", "")
        self.settling = False

    def _show_file(self) -> None:
        self._show_options()
        self.settling = True
        for column, name in zip((self.x, self.y), self.study.names, strict=True):
            column.options = list(self.reading.table.columns)
            column.value = name
        self.new_x.value = self.study.middle
        self.settling = False
        self._report()

    def _say(self, problem: str, answers: Sequence[Answer] = ()) -> None:
        self.problem = problem.removeprefix("✗ ")
        self.notice.value = file_report.alert(problem)
        self._offer(answers)
        self._describe(f"Still showing {self.shown.title}")

    def _report(self) -> None:
        self.problem = ""
        self.notice.value = ""
        self._offer(())
        self._describe(self.shown.title)

    def _describe(self, title: str) -> None:
        file, options = self.shown, dict(zip("xy", self.study.names, strict=True))
        call = file_report.as_call(file.path, options | file.options) if file.path else ""
        used = f"{self.study.rows_used} {file.remark}"
        self.report.value = file_report.describe(
            title, self.reading.table, used, self.reading.notes, call
        )

    def _offer(self, answers: Sequence[Answer]) -> None:
        old, buttons = self.answers.children, []
        for answer in answers:
            button = widgets.Button(description=answer.meaning, layout={"width": "auto"})
            button.on_click(partial(self._answer, answer.option, answer.value))
            buttons.append(button)
        self.answers.children = buttons
        for button in old:
            for part in (button, button.layout, button.style):
                part.close()
