"""Students who fill in notebooks and hand them in. Their cells run here, for speed."""

import ast
import csv
import io
import json
import linecache
import zipfile
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

import helpers
from helpers.command.copying import for_a_student
from helpers.command.marks import write_marks
from helpers.locations import NOTEBOOKS
from tests.classroom import solving

CLASS = "ML101"
SAMPLES = Path(__file__).parent / "samples"
RIGHT_PREDICT = "def my_predict(x, m, b):\n    return m * x + b\n\n\n"
WRONG_PREDICT = "def my_predict(x, m, b):\n    return m * x\n\n\n"
CHECK_PREDICT = 'helpers.check("predict", my_predict)'


class Notebook:
    """A student's own copy, and the kernel behind it."""

    def __init__(self, name):
        self.json = for_a_student(NOTEBOOKS / name)
        self.variables, self.history = {"np": np, "helpers": helpers}, [""]

    def cell(self, holding):
        cells = [cell for cell in self.json["cells"] if cell["cell_type"] == "code"]
        return next(cell for cell in cells if holding in "".join(cell["source"]))

    def type(self, holding, code):
        self.cell(holding)["source"] = code.splitlines(keepends=True)
        return self

    def enter(self, holding, code):
        return self.type(holding, code).run(code)

    def add(self, code):
        self.json["cells"].append({"cell_type": "code", "source": code, "outputs": []})
        return self._run(self.json["cells"][-1])

    def run(self, holding):
        return self._run(self.cell(holding))

    def shown(self, holding):
        return " ".join(output["data"]["text/plain"] for output in self.cell(holding)["outputs"])

    def without_outputs(self):
        for cell in self.json["cells"]:
            cell.get("outputs", []).clear()
        return self

    def __bytes__(self):
        return json.dumps(self.json, indent=1, ensure_ascii=False).encode()

    def _run(self, cell):
        self.history.append("".join(cell["source"]))
        shell = SimpleNamespace(history_manager=SimpleNamespace(input_hist_raw=self.history))
        shown, cell["outputs"] = [], []
        # As in IPython, the checker can read a cell's source.
        code, file = self.history[-1], f"<cell {hash(self.history[-1])}>"
        linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
        with (
            patch("helpers.records.get_ipython", return_value=shell),
            patch("helpers.classroom.homework.assignment.display", shown.append),
        ):
            try:
                *body, last = ast.parse(code).body
                is_value = isinstance(last, ast.Expr)
                module = ast.Module(body if is_value else [*body, last], [])
                exec(compile(module, file, "exec"), self.variables)
                shown.append(eval(ast.unparse(last), self.variables) if is_value else None)
            except (NameError, SyntaxError) as error:
                cell["outputs"].append({"output_type": "error", "ename": type(error).__name__})
        for value in filter(lambda value: hasattr(value, "_repr_html_"), shown):
            data = {"text/html": value._repr_html_(), "text/plain": repr(value)}
            cell["outputs"].append({"output_type": "display_data", "data": data})
        return self


def lesson(function=RIGHT_PREDICT):
    return Notebook("00_start_here.ipynb").enter(CHECK_PREDICT, function + CHECK_PREDICT)


def start_line(student_id, number=1, code=CLASS):
    return f"homework = helpers.homework({number}, student_id={student_id!r}, class_code={code!r})"


def answer_line(name, answer):
    return f'homework.answer("{name}", {answer!r})'


def right_answers(student_id, number=1, code=CLASS):
    return solving.right_answers(number, student_id, code)


def homework(student_id, number=1, code=CLASS, **changes):
    """Done rightly, but for `changes`. An answer of None is left undone."""
    notebook = Notebook(f"homework_{number}.ipynb")
    notebook.enter("helpers.homework(", start_line(student_id, number, code))
    for name, answer in (right_answers(student_id, number, code) | changes).items():
        if answer is not None:
            notebook.enter(f'answer("{name}"', answer_line(name, answer))
    return notebook


def zipped(files):
    with zipfile.ZipFile(whole := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, bytes(content))
    return whole.getvalue()


@dataclass
class Marks:
    rows: dict
    page: str
    said: str
    folder: Path  # that this run wrote

    @property
    def gradebook(self):
        (path,) = self.folder.glob("gradebook*.csv")
        return path

    def notes(self, student):
        """What was reported of a student, which must be in the terminal too."""
        notes = self.rows[student]["to look at"]
        assert (f"\n{student}: " in f"\n{self.said}") == bool(notes)
        return notes

    def total(self, student, number=1):
        return self.rows[student][f"homework {number} (of 4)"]

    def feedback(self, student):
        return (self.folder / "feedback" / f"feedback_{student}.html").read_text(encoding="utf-8")

    def to_import(self):
        return [row for path in self.folder.glob("grades_to_import*") for row in rows_in(path)]


def mark(scratch, files, as_zip=True, **options):
    source = scratch / ("hand-ins.zip" if as_zip else "hand-ins")
    for name, content in ({"": zipped(files)} if as_zip else files).items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_bytes(bytes(content))
    return marks_of(source, scratch / "marks", **options)


def marks_of(source, marks, **options):
    before = set(marks.glob("*"))
    said = write_marks(source, marks, **options)
    (folder,) = set(marks.glob("*")) - before
    (gradebook,), (report,) = folder.glob("gradebook*.csv"), folder.glob("report*.html")
    rows = rows_in(gradebook)
    assert len({row["student"] for row in rows}) == len(rows)
    page = report.read_text(encoding="utf-8")
    return Marks({row["student"]: row for row in rows}, page, said, folder)


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
