"""Tell a student what the marker will find in their homework.

The marker reads a saved file. A kernel knows what it has run, but it sees an edit that was not run
only once the edit is saved. So the summary starts from the saved file, puts in the cells that have
been run since, and asks the marker's own function about the result.
"""

import os
import re
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from helpers.classroom.homework.catalogue import start_name
from helpers.classroom.outline import outline
from helpers.classroom.paper import MISSING_CELL, Key, Paper, read_paper
from helpers.classroom.saved import MOST_BYTES, Cell, Unreadable, read_cells, read_notebook
from helpers.message_box import BLUE, GREY, ORANGE
from helpers.plurals import counted
from helpers.run_log import RUN_LOG, Run

IF_YOU_EDIT = "If you edit an answer or its working, run those cells again before you save."


@dataclass(frozen=True)
class Summary:
    heading: str
    text: str  # plain, with line breaks
    colour: str
    unanswered: list[str]  # the questions' names


def summarise(key: Key) -> Summary:
    runs = [run for run in RUN_LOG.runs if run.ended is not None]
    path, saved_at, cells = _saved_notebook(runs)
    unsaved = [run for run in runs if not path or (run.ended or 0) > saved_at]
    paper = _paper(key, _with_runs(cells, unsaved))
    states = {name: task.state for name, task in paper.answers.items()}
    # To a student, a question whose cell has never been seen is one that is still to answer.
    unanswered = [
        name
        for name, task in paper.answers.items()
        if task.state == "untried" or task.remark == MISSING_CELL
    ]
    if any(state == "doubtful" and name not in unanswered for name, state in states.items()):
        return _doubts(paper, unanswered, path)
    if unanswered:
        return Summary("○ Still to answer:", f"{', '.join(unanswered)}.", GREY, unanswered)

    everything = f"✎ All {counted(len(states), 'answer')} are recorded"
    hand_in = f"They are for {paper.id}. Save this notebook, and hand in the file. {IF_YOU_EDIT}"
    if _is_end_of_run_all(key):
        return Summary(f"{everything}.", hand_in, BLUE, [])
    if not path:
        return Summary(f"{everything}, as you last ran them.", hand_in, BLUE, [])
    if _answers(_paper(key, cells)) == _answers(paper):
        when = time.strftime("%H:%M:%S", time.localtime(saved_at))
        words = (
            f"They are for {paper.id}, in {path.name} as it was saved at {when}. This cell cannot "
            "see an edit made since then. If you have made one, save, and run this cell again. "
            "Otherwise, hand in the file."
        )
        return Summary(f"{everything} in the saved file.", words, BLUE, [])
    words = (
        "You have run an answer to every question, but the saved file does not hold them all yet. "
        "This cell can see an edit that you have not run only after you save."
    )
    return Summary("○ Save this notebook, and run this cell again.", words, GREY, [])


def _doubts(paper: Paper, unanswered: list[str], path: Path | None) -> Summary:
    alike = defaultdict(list)
    for name, task in paper.answers.items():
        if task.state == "doubtful" and name not in unanswered:
            alike[task.remark].append(name)
    lines = [f"{', '.join(names)}: {why}." for why, names in alike.items()]
    if unanswered:
        lines.append(f"Still to answer: {', '.join(unanswered)}.")
    lines.append("Put right any error, restart the kernel and run all the cells. Then save.")
    if path:
        lines.append(f"(This is from {path.name} as last saved, and the cells run since.)")
    heading = f"! {counted(sum(map(len, alike.values())), 'answer')} would get no mark."
    return Summary(heading, "\n" + "\n".join(lines), ORANGE, unanswered)


def _paper(key: Key, cells: list[Cell]) -> Paper:
    return read_paper(key, read_cells(cells, outline().given))


def _answers(paper: Paper) -> list[object]:
    return [paper.ids, *((task.state, task.answer) for task in paper.answers.values())]


def _is_end_of_run_all(key: Key) -> bool:
    """Whether the whole homework has just been run, with no time in which to edit it."""
    since_pause: list[Run] = []
    for run in RUN_LOG.runs:
        since_pause = [run] if run.follows_a_pause else [*since_pause, run]
    saved = read_cells(_with_runs([], since_pause), outline().given)
    answers = read_paper(key, saved).answers.values()
    return ("start", start_name(key)) in saved.tasks and all(t.state == "answered" for t in answers)


def _saved_notebook(runs: list[Run]) -> tuple[Path | None, float, list[Cell]]:
    """This notebook's file, when it was saved, and its cells. Colab, for one, has no file."""
    if RUN_LOG.folder is None:
        return None, 0, []
    # Jupyter tells a kernel its notebook's name, but not a later change of name. The times in
    # the records are unique, so a file that has one of them is this notebook.
    told = os.environ.get("JPY_SESSION_NAME") or RUN_LOG.shell.user_ns.get("__vsc_ipynb_file__", "")
    records = [record for run in runs for record in _as_cell(run).records if record]
    stamps = [repr(record.time).encode() for record in records if record.time]
    candidates = []
    for path in RUN_LOG.folder.glob("*.ipynb"):
        with suppress(OSError, Unreadable), path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
            has_stamp = any(stamp in content for stamp in stamps)
            if has_stamp or path.name == Path(told).name:
                _, cells = read_notebook(content, set())
                candidates.append(((has_stamp, path.stat().st_mtime), path, cells))
    if not candidates:
        return None, 0, []
    (_, saved_at), path, cells = max(candidates, key=lambda candidate: candidate[0])
    return path, saved_at, cells


def _with_runs(cells: list[Cell], runs: list[Run]) -> list[Cell]:
    """The cells as they would be saved now, if none has been edited without being run."""
    for newer in map(_as_cell, runs):
        has_ids = newer.id is not None and all(cell.id is not None for cell in cells)
        cells = [
            c for c in cells if not (c.id == newer.id if has_ids else _does_the_same(c, newer))
        ]
        cells.append(newer)
    return cells


def _does_the_same(cell: Cell, other: Cell) -> bool:
    """Where cells have no IDs, one takes the place of another that has the same job."""

    def job(cell: Cell) -> object:
        return cell.task_names or set(re.findall(r"(?m)^(\w+) *=(?!=)", cell.code)) or cell.code

    return job(cell) == job(other)


def _as_cell(run: Run) -> Cell:
    outputs = [{"output_type": "display_data", "data": {"text/html": r}} for r in run.records]
    failure = [{"output_type": "error"}] if run.has_failed else []
    return Cell(run.code, [*outputs, *failure], run.cell_id)
