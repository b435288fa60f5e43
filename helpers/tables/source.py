"""Text with a known separator, and the rows in it."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

MAX_COLUMNS = 1000


class Row(NamedTuple):
    """One row of a file. It covers several lines if a quoted cell holds a line break."""

    line: int  # counting from 1, as an editor does
    last_line: int
    cells: list[str]


@dataclass(frozen=True)
class Source:
    """A table as UTF-8 text, line for line as the file has it."""

    content: bytes
    separator: str
    aligned: bool = False  # spaces part the columns, so an empty cell leaves no trace

    def rows(self) -> Iterator[Row]:
        """Yield each row that is not empty."""
        lines = map(bytes.decode, io.BytesIO(self.content))
        # Only a quotation that never ends can swallow the blank line added here.
        reader = csv.reader(chain(lines, ["\n"]), delimiter=self.separator, skipinitialspace=True)
        line, line_count = 1, self.content.count(b"\n")
        try:
            for cells in reader:
                if cells and reader.line_num > line_count:
                    raise _quotation_error(line)
                if "".join(cells).strip():
                    yield Row(line, reader.line_num, cells)
                line = reader.line_num + 1
        except csv.Error:
            if reader.line_num > line:
                raise _quotation_error(line) from None
            raise ValueError(
                f"Row {line} has a cell of over {csv.field_size_limit():,} characters. "
                "Shorten it, or check that this file is a table."
            ) from None


def too_many_columns(where: str) -> ValueError:
    return ValueError(
        f"{where} goes past the limit of {MAX_COLUMNS:,} columns. "
        "Copy the columns that you need into a new file."
    )


def _quotation_error(line: int) -> ValueError:
    return ValueError(
        f'Row {line} opens a quotation mark (") that is never closed. Close it or delete it.'
    )
