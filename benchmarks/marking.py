"""Marking a class of 300 and writing its feedback, against running the notebooks handed in."""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks.lessons import PEAK_MEGABYTES
from benchmarks.results import Result, faster, medians
from helpers.locations import NOTEBOOKS

STUDENTS = 300
ID = "id-of-the-student"
ANSWERS = {
    "rate": 0.01,
    "one_step": 0.02,
    "curves": dict.fromkeys("ABCDEF", "rate too low"),
    "arrived": dict.fromkeys("ABCDEF", "stalled"),
    "why_faster": f"The words of {ID}, " + "and more of them " * 15,
    "why_flat": f"More words of {ID}, " + "and more of them " * 15,
}
COMMAND = "from helpers.command.launch import main; main()\n"


def homework() -> nbformat.NotebookNode:
    notebook = nbformat.read(NOTEBOOKS / "homework_1.ipynb", as_version=4)
    for cell in notebook.cells:
        cell.source = cell.source.replace('id="", class_code=""', f'id="{ID}", class_code="ML101"')
        for name, answer in ANSWERS.items():
            if f'homework.answer("{name}"' in cell.source:
                cell.source = f'homework.answer("{name}", {answer!r})'
    return notebook


def run(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    return NotebookClient(notebook).execute(stderr=subprocess.DEVNULL)


def export(notebook: nbformat.NotebookNode, target: Path, spare_bytes: int = 0) -> Path:
    """A zip as Moodle makes it. The ID differs in each copy's records, so its problems do too."""
    notebook.metadata.spare = "x" * spare_bytes
    text = nbformat.writes(notebook)
    with zipfile.ZipFile(
        target, "w", zipfile.ZIP_STORED if spare_bytes else zipfile.ZIP_DEFLATED
    ) as archive:
        for number in range(STUDENTS):
            own = text.replace(f"{ID}&quot;", f"s{number}&quot;")
            archive.writestr(f"Student {number}_{number}_assignsubmission_file/work.ipynb", own)
    return target


def mark(source: Path, afterwards: str = "") -> str:
    """The whole command, with Python's start, as a first run. Return the last line printed."""
    shutil.rmtree(marks := source.with_name("marks"), ignore_errors=True)
    command = [sys.executable, "-c", COMMAND + afterwards, "--mark", source.name]
    said = subprocess.run(command, cwd=source.parent, check=True, capture_output=True, text=True)
    pages = [path.read_text(encoding="utf-8") for path in marks.glob("*/feedback/*.html")]
    if sum("How to work it out" in page for page in pages) != STUDENTS or "No mark" in said.stdout:
        raise RuntimeError(f"The class was not marked in full:\n{said.stdout}")
    return said.stdout.splitlines()[-1]


def measure() -> Iterator[Result]:
    notebook = run(homework())
    with tempfile.TemporaryDirectory() as scratch:
        small = export(notebook, Path(scratch, "small.zip"))
        ours, one = medians(lambda: mark(small), lambda: run(homework()), rounds=3)
        yield faster(f"marking {STUDENTS}, with feedback / running each", ours, STUDENTS * one, 200)
        if sys.platform == "linux":
            large = export(notebook, Path(scratch, "large.zip"), spare_bytes=2_000_000)
            low, high = (float(mark(source, PEAK_MEGABYTES)) for source in (small, large))
            sizes = " against ".join(f"{one.stat().st_size / 1e6:.0f} MB" for one in (large, small))
            detail = f"{high:.0f} MB against {low:.0f} MB, for zips of {sizes}"
            yield Result("    its peak memory, large zip / small", high / low, "×", 1.1, detail)
