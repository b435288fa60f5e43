"""Find what the instructor has typed into earlier gradebooks.

A cell was typed if it differs from what was last seen in it. So each run leaves a history, with
every gradebook's cells as they were written or last read, and with what had been typed in them.
"""

import html
import json
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from helpers.classroom.marking import gradebook
from helpers.classroom.marking.gradebook import CANVAS_ID, NAME, STUDENT_ID, answer_digest
from helpers.classroom.marking.hand_ins import Refused
from helpers.classroom.marking.row_matching import Identity, match_saved_rows, survives_as
from helpers.classroom.marking.spreadsheets import WORKBOOKS, as_number, id_key, read_rows

HISTORY_NAME = "history.json"
VERSION = 1


@dataclass
class Row:
    who: Identity
    cells: dict[str, str]  # less the empty ones
    answers: dict[str, str] = field(default_factory=dict)  # a digest of the work, by column
    typed: dict[str, int] = field(default_factory=dict)  # the columns, with when: later is larger
    is_guess: bool = False  # nothing says what the marker wrote, so its marks may look typed


@dataclass
class Sheet:
    columns: list[str]
    rows: list[Row]


@dataclass
class History:
    sheets: dict[str, Sheet] = field(default_factory=dict)  # by path within marks/, oldest first
    clock: int = 0  # counts the gradebooks that have been read or written

    def as_json(self) -> bytes:
        sheets = {
            name: {"columns": sheet.columns, "rows": [_as_dict(row) for row in sheet.rows]}
            for name, sheet in self.sheets.items()
        }
        return json.dumps({"version": VERSION, "clock": self.clock, "sheets": sheets}).encode()


def read_history(folder: Path) -> History:
    """The latest history in `folder`, with whatever has been typed in any gradebook since."""
    histories = {path.parent: _load(path) for path in folder.glob(f"*/{HISTORY_NAME}")}
    latest = max(histories, key=lambda place: histories[place].clock, default=None)
    # A run's own history ends with its gradebook as it was written.
    as_written = {place: list(found.sheets.values())[-1:] for place, found in histories.items()}
    history = _load(latest / HISTORY_NAME) if latest else History()
    paths = [p for p in folder.rglob("gradebook*") if p.suffix.lower() in (".csv", *WORKBOOKS)]
    paths = [p for p in paths if not any(s.startswith(".") for s in p.relative_to(folder).parts)]
    for path in sorted(paths, key=lambda path: (path.stat().st_mtime, path)):
        name = path.relative_to(folder).as_posix()
        known = [history.sheets[name]] if name in history.sheets else as_written.get(path.parent)
        history.clock += 1
        saved = _read_sheet(path)
        baseline = known[0] if known else _from_version_1_report(path, saved)
        history.sheets[name] = _with_edits(baseline, saved, history.clock)
    present = {path.relative_to(folder).as_posix() for path in paths}
    history.sheets = {
        name: sheet
        for name, sheet in history.sheets.items()
        if name in present or any(row.typed for row in sheet.rows)
    }
    return history


def _as_dict(row: Row) -> dict[str, object]:
    return vars(row) | {"who": asdict(row.who)}


def _load(path: Path) -> History:
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] != VERSION:
            raise Refused(f"{path} is from a newer release of the course. Mark with that one.")
        history = History(clock=int(stored["clock"]))
        for name, sheet in stored["sheets"].items():
            history.sheets[name] = Sheet(sheet["columns"], [])
            for row in sheet["rows"]:
                who = row.pop("who")
                identity = Identity(tuple(who["names"]), who["number"], tuple(who["ids"]))
                history.sheets[name].rows.append(Row(identity, **row))
    except Refused:
        raise
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Refused(f"{path} is damaged. Delete it, and mark again.") from None
    return history


def _read_sheet(path: Path) -> Sheet:
    headings, *lines = read_rows(path) or [[]]
    usual = {column.casefold(): column for column in gradebook.FIRST_COLUMNS}
    columns = [usual.get(heading.casefold(), heading) for heading in headings]
    if NAME not in columns:
        raise Refused(
            f"{path} has no column called {NAME}, so the marks typed in it cannot be carried "
            "forward. Put the heading back, or move the file out of the folder."
        )
    rows = []
    for line in lines:
        cells = {
            column: cell for column, cell in zip(columns, line, strict=False) if column and cell
        }
        who = Identity(
            (cells.get(NAME, ""),), cells.get(CANVAS_ID, ""), (cells.get(STUDENT_ID, ""),)
        )
        if NAME in cells or STUDENT_ID in cells:  # unlike a row of averages
            rows.append(Row(who, cells))
    return Sheet([column for column in columns if column], rows)


def _with_edits(baseline: Sheet, saved: Sheet, now: int) -> Sheet:
    places = match_saved_rows([row.who for row in saved.rows], [row.who for row in baseline.rows])
    rows = [Row(r.who, dict(r.cells), r.answers, dict(r.typed)) for r in baseline.rows]
    editable = [c for c in saved.columns if c == STUDENT_ID or c not in gradebook.FIRST_COLUMNS]
    for place, seen in enumerate(saved.rows):
        if place not in places:
            typed = {column: now for column in editable if column in seen.cells}
            typed.pop(STUDENT_ID, None)
            rows.append(Row(seen.who, seen.cells, typed=typed, is_guess=True))
            continue
        row = rows[places[place]]
        for column in editable:
            if not _is_unchanged(column, row.cells.get(column, ""), seen.cells.get(column, "")):
                row.cells[column], row.typed[column] = seen.cells.get(column, ""), now
    return Sheet(list(dict.fromkeys([*baseline.columns, *saved.columns])), rows)


def _is_unchanged(column: str, before: str, after: str) -> bool:
    if column == STUDENT_ID and id_key(after) in ("", id_key(before)):
        return True
    numbers = as_number(before), as_number(after)
    return numbers[0] == numbers[1] if None not in numbers else survives_as(before, after)


def _from_version_1_report(path: Path, saved: Sheet) -> Sheet:
    """The first release left no history, but its report says what it found for each student."""
    sheet, page = Sheet(saved.columns, []), ""
    run = re.match(r"gradebook(-\d+)?", path.stem)
    with suppress(OSError, UnicodeError):
        page = path.with_name(f"report{(run and run[1]) or ''}.html").read_text(encoding="utf-8")
    writing, _, each = page.partition("Written answers</h2>")[2].partition("Each student</h2>")
    written: dict[str, dict[str, str]] = {}
    for question, table in re.findall(r"(?s)<h3>(.*?)</h3>(.*?)</table>", writing):
        for name, answer in re.findall(r"(?s)<tr><td>(.*?)</td><td>(.*?)</td></tr>", table):
            written.setdefault(name, {})[f"{question} (to mark)"] = _version_1_answer(answer)
    student = r"(?s)<details><summary>(.*?)<small> (.*?)</small></summary>(.*?)</details>"
    for name, student_id, results in re.findall(student, each):
        cells, answers = _version_1_results(results)
        digests = {c: answer_digest(text) for c, text in (answers | written.get(name, {})).items()}
        name, student_id = html.unescape(name), html.unescape(student_id)
        plain, number = re.fullmatch(r"(?s)(.*?)(?: \((\d{2,})\))?", name).groups("")  # type: ignore[union-attr]
        who = Identity((name, plain), number, (student_id,))
        digests[STUDENT_ID] = answer_digest(student_id)
        sheet.rows.append(Row(who, cells | {STUDENT_ID: student_id}, digests))
    return sheet


def _version_1_results(results: str) -> tuple[dict[str, str], dict[str, str]]:
    """The cells that the marker wrote in a student's row, and the answers behind them."""
    cells: dict[str, str] = {}
    answers: dict[str, str] = {}
    marks = {"Right": "1", "Wrong": "0"}
    for number, table in re.findall(r"(?s)<th>Homework (\d+)</th>(.*?)</table>", results):
        found = re.findall(r"(?s)<tr><td>(\w+)</td><td>(.*?)</td><td>([\w ]+)", table)
        given = {f"homework {number} {name}": _version_1_answer(text) for name, text, _ in found}
        cells |= {f"homework {number} {name}": marks.get(said, "") for name, _, said in found}
        verdicts, total = [said for *_, said in found], f"homework {number} (of {len(found)})"
        if set(verdicts) <= {*marks, "Not tried"}:
            cells[total] = str(verdicts.count("Right"))
        answers |= given | {total: " ".join(given.values())}
    exercises = dict(re.findall(r"<p><b>([\w ]+): </b>([\w, ]+)</p>", results))
    for said, names in exercises.items():
        cells |= {gradebook.exercise_column(n): marks.get(said, "") for n in names.split(", ")}
    if exercises and "In doubt" not in exercises:
        right = exercises.get("Right", "").split()
        cells[gradebook.EXERCISES_TOTAL] = str(len(right))
    return cells, answers


def _version_1_answer(cell: str) -> str:
    pattern = r"(?s)<span>(?:<b>.*?</b>(?:\nRecorded: )?)?(.*?)(?:\nThe cell now holds:.*)?</span>"
    return html.unescape(found[1]) if (found := re.fullmatch(pattern, cell)) else ""
