"""Find where a table starts: past any title, at the row of names, before any row of units."""

import re
from dataclasses import dataclass
from itertools import islice
from statistics import mode

from helpers.tables.cells import DASHES, UNIT, is_gap, is_value, is_word, quoted
from helpers.tables.decoding import EMPTY
from helpers.tables.source import MAX_COLUMNS, Row, Source, too_many_columns

NO_DATA = "This file has no rows of data. Check that the table was saved in full."

_UNITS = re.compile(
    rf"\(.*\)|\[.*\]|:?-+:?|=+|(?:in )?(?:{UNIT})[23]?(?:[/^]\S+)?"
    r"|(?i:(?:year|month|week|day|hour|minute|second|dollar|euro|pound|point|degree|unit|mile"
    r"|thousand|million|(?:kilo|centi|milli)?(?:gram|met(?:er|re)|lit(?:er|re)))s?"
    r"|feet|inches|percent|count)"
)


@dataclass(frozen=True)
class Layout:
    """What the first rows of a file tell about its table."""

    names: list[str] | None  # as written, so perhaps blank or repeated
    width: int
    value_columns: list[int]  # the positions that hold numbers or dates
    sample: list[Row]  # the first rows of data


def find_layout(source: Source, notes: list[str]) -> Layout:
    """Tell the names and the data from what stands above them, and note what is left out."""
    rows = [_stripped(row) for row in islice(source.rows(), 200)]
    if not rows:
        raise ValueError(EMPTY)
    columns = _value_columns(rows)
    header = _find_header(rows, columns)
    if header is None:
        start = next(i for i, row in enumerate(rows) if not _is_title(row, columns))
        _note_rows_above(rows[:start], notes)
        notes.append(
            f"Row {rows[start].line} looks like data, not names, "
            "so the columns are called column_1, column_2 and so on."
        )
        return Layout(None, mode(len(row.cells) for row in rows[start:]), columns, rows[start:])

    _note_rows_above(rows[:header], notes)
    names, data = rows[header].cells, rows[header + 1 :]
    if source.aligned and names[0] == "#" and data and len(names) > len(data[0].cells):
        names = names[1:]  # NumPy writes its header as a comment
    if any(map(is_value, names)):
        notes.append(f"Took row {rows[header].line} ({quoted(*names)}) as the column names.")
    while data and _is_units(data[0], columns):
        units = data.pop(0)
        notes.append(f"Left out row {units.line} ({quoted(*units.cells)}): units, not data.")
    if not data:
        raise ValueError(NO_DATA)
    return Layout(names, len(names), columns, data)


def pick(cells: list[str], columns: list[int]) -> list[str]:
    """Take the cells at some positions, as far as the row reaches."""
    return [cells[column] for column in columns if column < len(cells)]


def _stripped(row: Row) -> Row:
    if len(row.cells) > MAX_COLUMNS:
        raise too_many_columns(f"Row {row.line}")
    return row._replace(cells=[cell.strip() for cell in row.cells])


def _value_columns(rows: list[Row]) -> list[int]:
    """Find the columns that mostly hold numbers or dates, at least below any long preamble."""
    columns = []
    for column in range(max(len(row.cells) for row in rows)):
        cells = (cell for row in rows for cell in pick(row.cells, [column]))
        values = [is_value(cell) for cell in cells if not (is_gap(cell) or cell in DASHES)]
        lower = values[len(values) // 2 :]
        if any(values) and (2 * sum(values) >= len(values) or 2 * sum(lower) > len(lower)):
            columns.append(column)
    return columns


def _find_header(rows: list[Row], columns: list[int]) -> int | None:
    """Choose, of the rows above the data, the one that names the most columns."""
    top = _end_of_export_details(rows, columns)
    width = mode(_filled(row) for row in reversed(rows))
    is_data = [_is_data(row, columns) and 2 * _filled(row) > width for row in rows]
    if True not in is_data[top:]:
        return next(i for i, row in enumerate(rows) if _filled(row) >= width)
    first_data = is_data.index(True, top)
    used = sorted({i for row in rows[first_data:] for i, cell in enumerate(row.cells) if cell})

    def rank(index: int) -> tuple[int, bool]:
        row = rows[index]
        return len(set(filter(is_word, pick(row.cells, used)))), not _is_units(row, columns)

    candidates = [i for i in range(top, first_data) if _could_be_names(rows[i], columns, used)]
    if not candidates:
        return first_data if _has_numbers_as_names(rows[first_data:], columns) else None
    best = max(reversed(candidates), key=rank)
    # With one column of numbers, "Ann,absent" looks like names too. The upper row is the safer.
    while len(columns) == 1 and best - 1 in candidates and rank(best - 1) == rank(best):
        above, row = rows[best - 1], rows[best]
        if above.last_line + 1 < row.line or len(above.cells) != len(row.cells):
            break
        best -= 1
    return best


def _end_of_export_details(rows: list[Row], columns: list[int]) -> int:
    """Skip lines such as "Rows,200", if a blank line and then a row of names follow them."""
    end = 0
    for index, (above, row) in enumerate(zip(rows, rows[1:-1], strict=False), start=1):
        if _filled(above) > 2 or not is_word(above.cells[0]):
            break
        is_names = _filled(row) > 1 and all(map(is_word, pick(row.cells, columns)))
        if is_names and above.last_line + 1 < row.line and not _is_units(row, columns):
            end = index
    return end if columns else 0


def _has_numbers_as_names(rows: list[Row], columns: list[int]) -> bool:
    """Recognise a header of years, or the ",0,1,2" that pandas writes for unnamed columns."""
    first = rows[0].cells
    if len(first) > 2 and first == ["", *map(str, range(len(first) - 1))]:
        return True
    years = [
        len(cells) > 1 and all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells)
        for cells in (pick(row.cells, columns) for row in rows)
    ]
    return is_word(first[0]) and years[0] and not any(years[1:])


def _could_be_names(row: Row, columns: list[int], used: list[int]) -> bool:
    is_title = len(used) > 1 and _filled(row) == 1 and pick(row.cells, used[:1]) != [""]
    cells = pick(row.cells, columns)
    has_fraction = any(re.fullmatch(r"-?\d+[.,]\d+", cell) for cell in cells)
    return any(map(is_word, cells)) and not is_title and not has_fraction


def _is_data(row: Row, columns: list[int]) -> bool:
    cells = pick(row.cells, columns)
    return any(map(is_value, cells)) and not any(map(is_word, cells))


def _is_title(row: Row, columns: list[int]) -> bool:
    is_lone_word = _filled(row) == 1 and any(map(is_word, row.cells))
    return is_lone_word and not _is_data(row, columns)


def _is_units(row: Row, columns: list[int]) -> bool:
    cells = [cell for cell in pick(row.cells, columns) if cell]
    units = [cell for cell in cells if _UNITS.fullmatch(cell)]
    if len(cells) < min(2, _filled(row)) and DASHES.issuperset(cells):
        return False  # in "Ann,-" the dash is a gap
    return 2 * len(units) > len(cells) and not any(map(is_value, cells))


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _note_rows_above(rows: list[Row], notes: list[str]) -> None:
    if rows:
        first, last = rows[0].line, rows[-1].last_line
        where = f"row {first}" if first == last else f"rows {first} to {last}"
        notes.append(f"Left out {where} ({quoted(*rows[0].cells)}), above the table.")
