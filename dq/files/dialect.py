"""Which separator a CSV file uses, judged from its first lines."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from dq.files.header import SAMPLE_ROWS, Row, header_index, is_empty
from dq.files.limits import ROW_BYTES

# Stands for "no separator": text that holds a zero byte has been refused already.
WHOLE_LINES = "\0"
# Commas come last, since they turn up inside values far more often than the others.
_USUAL = "\t;|,"
_EXCEL_HINT = re.compile(r'"?sep=([ -~\t])"?(?:\r\n|\r|\n)', re.IGNORECASE)


def declared_separator(head: str) -> str | None:
    """The separator that a first line such as `sep=;` names, as Excel reads it."""
    hint = _EXCEL_HINT.match(head)
    return hint[1] if hint else None


def numbered_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of lines that come before it."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * ROW_BYTES))
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
    lines_before = 0
    for row in rows:
        yield lines_before, row
        lines_before = rows.line_num


def first_rows(text: str, separator: str, header_row: int | None) -> list[list[str]]:
    return [row for _, row in islice(numbered_rows(text, separator), SAMPLE_ROWS + (header_row or 0))]


def find_separator(head: str, header_row: int | None, place: object) -> str:
    """The separator under which most rows are as wide as the header."""
    fits = {}
    for separator in _USUAL:
        if separator in head:
            rows = first_rows(head, separator, header_row)
            if all(is_empty(row) for row in rows):
                return separator
            if fit := _fit(rows, max(header_index(rows, header_row, place), 0)):
                fits[separator] = fit
    return max(fits, key=fits.__getitem__, default=WHOLE_LINES)


def _fit(rows: list[list[str]], header: int) -> tuple[bool, int, float, int] | None:
    names = rows[header]
    if len(names) < 2:
        return None
    body = [row for row in rows[header + 1 :] if not is_empty(row)]
    agreeing = sum(_is_as_wide(row, names) for row in body) / len(body) if body else 0.5
    only_below_first_line = any(len(row) == 1 and not is_empty(row) for row in rows[:header])
    # One column of "Smith, John" or "BOLT,HEX" is no table under a title.
    if only_below_first_line and (agreeing <= 0.5 or all(name.startswith(" ") for name in names[1:])):
        return None
    # A sound header on an earlier line wins, so that one ragged row is refused rather than read another way.
    sound = agreeing > 0.5 and _is_as_wide(body[0], names)
    return sound, -header if sound else 0, agreeing, len(names)


def _is_as_wide(row: Row, names: Row) -> bool:
    return len(row) >= len(names) and is_empty(row[len(names) :])
