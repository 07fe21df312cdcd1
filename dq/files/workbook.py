"""Workbooks for people to open. Text goes in text cells, so nothing a user wrote can become a formula or a link."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal

import xlsxwriter

from dq.errors import InputError
from dq.files.replacing import Inputs, replacing
from dq.files.text import value_text

MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384
MOST_CHARACTERS = 32_767

Mark = Literal["good", "changed", "warning", "bad"]
_FILLS = {"good": "#D5EBD3", "changed": "#D9E8F7", "warning": "#FFF0B3", "bad": "#F8CFCB"}


@dataclass(frozen=True)
class Marked:
    """A cell with a coloured background, and perhaps a note that shows on hovering."""

    value: object
    mark: Mark
    note: str | None = None


@contextmanager
def writing_workbook(path: str | Path, inputs: Inputs = ()) -> Iterator["Workbook"]:
    """A workbook that appears at `path`, whole, when the block ends."""
    with replacing(path, inputs) as draft:
        options = {"constant_memory": True, "tmpdir": str(draft.parent), "use_zip64": True}
        with xlsxwriter.Workbook(draft, options) as book:
            yield Workbook(book, path)


class Workbook:
    def __init__(self, book: Any, place: object) -> None:
        self._book, self._place = book, place
        self._formats: dict[tuple[str | None, str], Any] = {}

    def add_sheet(
        self,
        name: str,
        columns: Sequence[str],
        rows: Iterable[Sequence[object]],
        number_formats: Mapping[str, str] | None = None,
    ) -> None:
        """A table under a frozen header. Numbers become number cells, None an empty one, and all else text."""
        if len(columns) > MOST_COLUMNS:
            raise _too_much(self._place, f"{MOST_COLUMNS:,} columns")
        sheet = self._book.add_worksheet(re.sub(r"[\[\]:*?/\\]", " ", name)[:31].strip("' ") or None)
        formats = [(number_formats or {}).get(column, "General") for column in columns]
        rows = iter(rows)
        first = list(islice(rows, 200))
        heading = self._book.add_format({"bold": True, "bottom": 1, "bg_color": "#EEF1F4", "num_format": "@"})
        for index, column in enumerate(columns):
            widest = max((len(value_text(_value(row[index]))) for row in first), default=0)
            sheet.set_column(index, index, min(max(widest + 2, len(column) + 4), 70))
            self._write_text(sheet, 0, index, column, heading)
        number = 0
        for number, row in enumerate(chain(first, rows), 1):
            check_rows(number, self._place)
            for index, cell in enumerate(row):
                if cell is not None:
                    self._write(sheet, number, index, cell, formats[index])
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, number, max(len(columns) - 1, 0))
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})

    def _write(self, sheet: Any, row: int, column: int, cell: object, number_format: str) -> None:
        mark, value = cell.mark if isinstance(cell, Marked) else None, _value(cell)
        if isinstance(cell, Marked) and cell.note:
            sheet.write_comment(row, column, cell.note[:MOST_CHARACTERS], {"x_scale": 2})
        if _is_exact_number(value):
            sheet.write_number(row, column, value, self._format(mark, number_format))
        elif text := value_text(value):
            # The text format keeps `=1+1` and `007` as they are even when a person edits the cell.
            self._write_text(sheet, row, column, text, self._format(mark, "@"))
        elif mark:
            sheet.write_blank(row, column, None, self._format(mark, "@"))

    def _write_text(self, sheet: Any, row: int, column: int, text: str, style: Any) -> None:
        if len(text) > MOST_CHARACTERS // 2 and len(text.encode("utf-16-le")) // 2 > MOST_CHARACTERS:
            raise _too_much(
                self._place, f"{MOST_CHARACTERS:,} characters in a cell (row {row + 1}, column {column + 1})"
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter takes such a string for its own rich-text markup and writes it unescaped.
            sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:], style)
        else:
            sheet.write_string(row, column, text, style)

    def _format(self, mark: str | None, number_format: str) -> Any:
        if (mark, number_format) not in self._formats:
            fill = {"bg_color": _FILLS[mark]} if mark else {}
            self._formats[mark, number_format] = self._book.add_format({"num_format": number_format} | fill)
        return self._formats[mark, number_format]


def check_rows(count: int, place: object) -> None:
    if count >= MOST_ROWS:
        raise _too_much(place, f"{MOST_ROWS - 1:,} rows below its header")


def _too_much(place: object, limit: str) -> InputError:
    return InputError(f"{place} was not written: a sheet holds at most {limit}. Write .csv or .parquet.")


def _value(cell: object) -> object:
    value = cell.value if isinstance(cell, Marked) else cell
    return None if isinstance(value, float) and math.isnan(value) else value


def _is_exact_number(value: object) -> bool:
    """Excel keeps 15 digits, so a longer whole number, such as an id, must be text."""
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, int | Decimal) and not isinstance(value, bool):
        return abs(float(value)) < 1e15 and Decimal(f"{float(value):.15g}") == value
    return False
