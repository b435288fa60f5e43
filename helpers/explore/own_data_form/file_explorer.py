"""Descent on a student's own file: choose the file, answer any question, choose the columns."""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any
from zlib import crc32

import ipywidgets as widgets
import pandas as pd

from helpers.explore.engine import controls
from helpers.explore.engine.explorer import Explorer
from helpers.explore.engine.widget_versions import on_upload
from helpers.explore.own_data_form import file_report, last_choice, uploads
from helpers.explore.own_data_form.column_study import MOST_STEPS, ColumnStudy
from helpers.explore.own_data_form.last_choice import LastChoice
from helpers.locations import DATA
from helpers.tables.column_choice import first_choice
from helpers.tables.columns import distinct
from helpers.tables.messages import (
    Answer,
    Question,
    once_a_second,
    print_progress,
    without_traceback,
)
from helpers.tables.reader import Reading, content_of, read_content
from helpers.tables.workbook import sheet_names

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
    remark: str = ""  # on where it came from, or where an upload went
    sheets: Sequence[str] | None = None  # None until they have been looked up


class FileExplorer(Explorer):
    """An explorer that hands its table on to the cells below."""

    _chooser: "_Chooser | None" = None

    def chosen(self) -> Choice:
        """Return a copy of the table that is shown, and the names of its columns x and y.

        It also prints which file and columns those are.
        """
        with without_traceback():
            return self._form().chosen()

    @property
    def data_name(self) -> str:
        """The name of the file that is shown, with its sheet if it has several."""
        return self._form().study.source

    def close(self) -> None:
        super().close()
        self._chooser = None

    def _form(self) -> "_Chooser":
        if self._chooser is None:
            raise ValueError("This explorer is closed. Run its cell again.")
        return self._chooser


def own_data(
    path: str | os.PathLike[str] | pd.DataFrame | None = None,
    *,
    x: str | None = None,
    y: str | None = None,
    decimal: str | None = None,
    rows: str | None = None,
    sheet: str | int | None = None,
    codes: str | None = None,
) -> FileExplorer:
    """Upload or name a file, choose two columns, and fit a line to them.

    An upload is saved beside the notebook, under a name that no other file has.

    Parameters
    ----------
    path : str or DataFrame, optional
        The file, or a table, to begin with. Without one, the explorer carries on with the file
        and the columns that were last chosen in it, and at first with the penguins.
    x, y : str, optional
        The columns to begin with.
    decimal, rows, sheet, codes : optional
        How to read that file: see `helpers.read_table`.

    Examples
    --------
    >>> explorer = helpers.explore.own_data()
    >>> table, x_name, y_name = explorer.chosen()
    """
    given: dict[str, Any] = {"decimal": decimal, "rows": rows, "sheet": sheet, "codes": codes}
    options = {name: value for name, value in given.items() if value is not None}
    with without_traceback():
        if isinstance(path, pd.DataFrame):
            notes: list[str] = []
            table = path.set_axis(distinct(list(map(str, path.columns)), notes), axis="columns")
            file = _File("your table", b"", names=(x, y))
            return _Chooser(file, Reading(table, tuple(notes))).explorer
        penguins = _File("penguins.csv", content_of(DATA / "penguins.csv"))
        file = penguins if path is None else _File(Path(path).name, content_of(path), str(path))
        file = replace(file, options=options, names=(x, y))
        try:
            reading = read_content(file.content, **options, progress=once_a_second(print_progress))
        except Question:
            chooser = _Chooser(penguins, read_content(penguins.content))
            chooser.read(file)
            return chooser.explorer
        chooser = _Chooser(file, reading)
        if path is None:
            chooser.carry_on(call=json.dumps({"x": x, "y": y} | options))
        return chooser.explorer


def _study_of(file: _File, reading: Reading, x: str | None, y: str | None) -> ColumnStudy:
    source = f"{file.title}, sheet {reading.sheet!r}" if reading.sheet else file.title
    return ColumnStudy(reading.table, *first_choice(reading.table, x, y), source)


def _with_sheets(file: _File) -> _File:
    return file if file.sheets is not None else replace(file, sheets=sheet_names(file.content))


class _Chooser:
    """Shows the file and the columns that last worked, whatever is tried next."""

    def __init__(self, file: _File, reading: Reading) -> None:
        self.first = self.shown = self.tried = _with_sheets(file)
        self.reading = reading
        self.study = _study_of(file, reading, *file.names)
        self.first_names = self.study.names
        self.call: str | None = None  # under which the choices are remembered, if they are
        self.problem = ""
        self.is_waiting = False  # for an answer, without which nothing is handed on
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
        self.sheet = widgets.Dropdown(description="sheet", **box)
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
                controls.row(self.upload, self.name, self.decimal, self.rows, self.sheet),
                self.notice,
                self.answers,
                self.report,
                controls.row(self.x, self.y, self.new_x),
                controls.row(rate, steps),
            ],
            css=file_report.STYLE + controls.mark_limit(rate, 1.0),
        )
        self.explorer._chooser = self
        on_upload(
            self.upload, lambda name, content: self.read(_File(name, content, is_unsaved=True))
        )
        self.name.observe(self._on_name, "value")
        for option in (self.decimal, self.rows, self.sheet):
            option.observe(self._on_option, "value")
        for column in (self.x, self.y):
            column.observe(self._on_column, "value")

    def carry_on(self, call: str) -> None:
        """Go back to what was last chosen in an explorer that was called in the same way."""
        self.call, last = call, last_choice.recall(call)
        if last is None:
            return
        file = replace(self.first, names=(last.x, last.y), remark="Carried on from last time.")
        try:
            if last.path is not None:
                content, title = content_of(last.path), Path(last.path).name
                file = replace(file, title=title, content=content, path=last.path, sheets=None)
        except (ValueError, OSError) as error:
            self._say(f"✗ Could not carry on with {last.path}. {error}", is_waiting=True)
            return
        # Once a file has been edited, its rows may have other numbers.
        stale = () if crc32(file.content) == last.checksum else ("rows",)
        options = {name: value for name, value in last.options.items() if name not in stale}
        self.read(replace(file, options=options), is_needed=True)

    def read(self, file: _File, is_needed: bool = False) -> None:
        """Show a file, or ask about it, or say why it cannot be used.

        If it `is_needed`, then the file that is shown so far must not be handed on in its place.
        """

        def show_progress(place: str) -> None:
            self.notice.value = file_report.status(f"Reading {file.title}: {place} ...")

        self.tried = file
        self.notice.value = file_report.status(f"Reading {file.title} ...")
        try:
            self.tried = file = _with_sheets(file)
            progress = once_a_second(show_progress)
            reading = read_content(file.content, **file.options, progress=progress)
            file = self._kept(file)
            known = (name if name in reading.table else None for name in file.names)
            self.study = _study_of(file, reading, *known)
        except Question as question:
            file = self._kept(file)
            self._remember(file, file.names)
            doubt = f"A question about {file.title}. {question.doubt}"
            self._say(doubt, question.answers, is_waiting=True)
        except Exception as error:  # JupyterLab would hide it in a log where no student looks
            # Until a file of the user's own is shown, one that was needed or asked about stays so.
            is_waiting = is_needed or self.is_waiting and self.shown is self.first
            if not is_waiting:
                self._remember(self.shown, self.study.names)
            other = " Or choose another sheet above." if len(file.sheets or ()) > 1 else ""
            self._say(f"✗ Could not use {file.title}. {error}{other}", is_waiting=is_waiting)
        else:
            if lost := [name for name in file.names if name and name not in reading.table]:
                file = replace(file, remark=f"It has no column {lost[0]!r}, so check x and y.")
            self.shown = self.tried = file
            self.reading = reading
            self._remember(file, self.study.names)
            self._show_file()
            self.explorer.redraw()

    def _remember(self, file: _File, names: tuple[str | None, str | None]) -> None:
        is_first = file.content is self.first.content
        if self.call is None or not (is_first or file.path):
            return
        choice = LastChoice(file.path, crc32(file.content), file.options, *names)
        is_as_called = is_first and (names, file.options) == (self.first_names, self.first.options)
        with suppress(OSError):  # then no upload could be saved either, and that has been said
            last_choice.remember(self.call, None if is_as_called else choice)

    def _kept(self, file: _File) -> _File:
        """Save an upload, once it has proved to be a table."""
        if file.is_unsaved:
            file = replace(file, is_unsaved=False)
            try:
                name = uploads.keep(file.title, file.content)
                remark = f"It is beside this notebook, as {name}."
                file = replace(file, title=name, path=name, remark=remark)
            except OSError as error:
                file = replace(file, remark=f"It could not be saved here ({error.strerror}).")
        self.tried = file
        return file

    def chosen(self) -> Choice:
        if self.is_waiting:
            raise ValueError(f"Settle this in the explorer above first. {self.problem}")
        x_name, y_name = self.study.names
        if x_name == y_name:
            raise ValueError("Choose two different columns in the explorer above.")
        if self.problem:
            print(self.problem)
        print(f"Using {self.study.source}, with {x_name!r} as x and {y_name!r} as y.")
        return self.reading.table.copy(), x_name, y_name

    def _on_name(self, change: Any) -> None:
        if name := change.new.strip().strip("\"'"):
            self.name.value = ""  # so that the same name can be tried again
            try:
                self.read(_File(Path(name).name, content_of(name), name))
            except (ValueError, OSError) as error:
                self.tried = self.shown
                is_waiting = self.is_waiting and self.shown is self.first
                self._say(f"✗ Could not use {name}. {error}", is_waiting=is_waiting)

    def _on_option(self, change: Any) -> None:
        if self.settling:
            return
        if not self.tried.path and not self.tried.content:  # a DataFrame is already read
            self._show_options()
        elif change.owner is self.sheet:
            self._answer("sheet", change.new)
        elif change.owner is self.decimal:
            self._answer("decimal", MARKS[change.new])
        else:
            self._answer("rows", change.new.strip().strip('"') or None)

    def _answer(self, option: str, value: str | None, button: Any = None) -> None:
        # What was said about one sheet does not hold for another.
        options = ({} if option == "sheet" else self.tried.options) | {option: value}
        options = {name: given for name, given in options.items() if given is not None}
        names = self.study.names if self.tried is self.shown else self.tried.names
        names = (None, None) if option == "sheet" and self.tried is self.shown else names
        self.read(replace(self.tried, options=options, names=names))

    def _on_column(self, change: Any) -> None:
        if self.settling:
            return
        self.tried = self.shown
        self._show_options()
        old_x = self.study.names[0]
        try:
            self.study = ColumnStudy(
                self.reading.table, self.x.value, self.y.value, self.study.source
            )
        except Exception as error:
            self._say(
                "✗ {} The picture still shows {!r} and {!r}.".format(error, *self.study.names)
            )
            return
        self._remember(self.shown, self.study.names)
        self._report()
        self.explorer.set(new_x=self.new_x.value if self.x.value == old_x else self.study.middle)

    def _show_options(self) -> None:
        self.settling = True
        self.decimal.index = list(MARKS.values()).index(self.tried.options.get("decimal"))
        self.rows.value = self.tried.options.get("rows", "")
        self.sheet.options = sheets = self.tried.sheets or ()
        sheet = self.reading.sheet if self.tried is self.shown else self.tried.options.get("sheet")
        self.sheet.value = sheet if sheet in sheets else None
        self.sheet.layout.display = None if len(sheets) > 1 else "none"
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

    def _say(self, problem: str, answers: Sequence[Answer] = (), is_waiting: bool = False) -> None:
        self.problem, self.is_waiting = problem.removeprefix("✗ "), is_waiting
        self._show_options()
        self.notice.value = file_report.alert(problem)
        self._offer(answers)
        lead = (
            "The cells below wait for this. Meanwhile, here is" if is_waiting else "Still showing"
        )
        self._describe(f"{lead} {self.study.source}")

    def _report(self) -> None:
        self.problem, self.is_waiting = "", False
        self.notice.value = ""
        self._offer(())
        self._describe(self.study.source)

    def _describe(self, title: str) -> None:
        file, options = self.shown, dict(zip("xy", self.study.names, strict=True))
        call = file_report.as_call(file.path, options | file.options) if file.path else ""
        used = f"{self.study.rows_used} {file.remark}"
        self.report.value = file_report.describe(
            title, self.reading.table, used, self.reading.notes, call
        )

    def _offer(self, answers: Sequence[Answer]) -> None:
        actions: dict[str, Callable[[Any], None]] = {
            answer.meaning: partial(self._answer, answer.option, answer.value) for answer in answers
        }
        if self.call and (self.is_waiting or self.shown.content is not self.first.content):
            actions["Back to the penguins"] = lambda button: self.read(self.first)
        old, buttons = self.answers.children, []
        for label, action in actions.items():
            button = widgets.Button(description=label, layout={"width": "auto"})
            button.on_click(action)
            buttons.append(button)
        self.answers.children = buttons
        for button in old:
            for part in (button, button.layout, button.style):
                part.close()
