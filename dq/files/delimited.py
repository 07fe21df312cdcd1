"""CSV and its kin, read by Arrow a block at a time."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import chain, islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from dq.errors import InputError
from dq.files.columns import distinct_names
from dq.files.decoding import utf8_pieces
from dq.files.dialect import WHOLE_LINES, declared_separator, find_separator, first_rows, numbered_rows
from dq.files.header import header_index, is_empty, report_titles
from dq.files.limits import MEGABYTE, check_columns
from dq.files.options import ReadOptions
from dq.files.quoting import sound_blocks
from dq.files.text import as_text

_LINE_OF_SPACES = re.compile(rb"[\r\n][ \t]+[\r\n]")
_SPACES_OUTSIDE_QUOTES = re.compile(rb'(?<![^\r\n])(?:("(?:[^"]++|"")*+")|[ \t]+(?=[\r\n]))')


def read(path: Path, options: ReadOptions) -> pa.RecordBatchReader:
    file = _File(path, options)
    rows = file.first_rows()
    header = header_index(rows, options.header_row, path)
    report_titles(rows, header, options.header_row, path)
    headers = _headers(rows, header)
    check_columns(len(headers), path)
    names = distinct_names(headers)
    # Spreadsheets export their empty margins as columns with no header.
    margins = {name for name, written in zip(names, headers, strict=True) if not written.strip()}
    for batch in file.batches(names, header) if margins else ():
        margins = {name for name in margins if batch[name].null_count == len(batch)}
        if not margins:
            break
    kept = [name for name in names if name not in margins]
    batches = (batch.select(kept) for batch in file.batches(names, header))
    if header >= 0 and len(kept) > 1 and all(written.startswith(" ") for written in headers[1:] if written):
        batches = (_without_leading_spaces(batch) for batch in batches)
    return pa.RecordBatchReader.from_batches(pa.schema([(name, pa.string()) for name in kept]), batches)


def grid(path: Path, options: ReadOptions) -> list[list[str]]:
    file = _File(path, options)
    return [row for _, block in file.blocks() for _, row in numbered_rows(block.decode(), file.separator)]


def _headers(rows: list[list[str]], header: int) -> list[str]:
    body = [row for row in rows[header + 1 :] if not is_empty(row)]
    if header < 0:
        return [""] * len(body[0])
    headers = rows[header]
    widths = {len(row) for row in body}
    # Some programs end every row with a separator but not the header, or the other way round.
    if len(widths) == 1 and all(is_empty(row[len(headers) :]) for row in body):
        (width,) = widths
        if is_empty(headers[width:]):
            return (headers + [""] * width)[:width]
    return headers


class _File:
    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path, self.options = path, options
        head = next(utf8_pieces(path, options.encoding), b"")[: MEGABYTE // 4].decode(errors="ignore")
        self.declared = declared_separator(head)
        self.separator = options.separator or self.declared or find_separator(head, options.header_row, path)

    def blocks(self) -> Iterator[tuple[int, bytes]]:
        pieces = utf8_pieces(self.path, self.options.encoding)
        if self.declared:
            first = next(pieces)
            pieces = chain([first[len(first[:9].splitlines()[0]) :]], pieces)
        return sound_blocks(pieces, self.separator, self.path)

    def first_rows(self) -> list[list[str]]:
        _, block = next(self.blocks(), (1, b""))
        return first_rows(block.decode(), self.separator, self.options.header_row)

    def batches(self, names: list[str], header: int) -> Iterator[pa.RecordBatch]:
        for number, (line, block) in enumerate(self.blocks()):
            if number == 0:
                body = next(islice(numbered_rows(block.decode(), self.separator), header + 1, None), None)
                if body is None:
                    continue
                line += body[0]
                block = block[sum(map(len, block.splitlines(keepends=True)[: body[0]])) :]
            if len(names) > 1:
                yield from map(_without_empty_rows, self._parse(block, line, names).to_batches())
            else:
                # With one column, `""` is how programs write a row with no value, so only bare lines are empty.
                block = _SPACES_OUTSIDE_QUOTES.sub(rb"\1", block) if _LINE_OF_SPACES.search(b"\n" + block) else block
                yield from self._parse(block, line, names).to_batches()

    def _parse(self, block: bytes, line: int, names: list[str]) -> pa.Table:
        try:
            # Arrow takes no zero byte for a separator. A line that does hold its stand-in is parsed slowly.
            return csv.read_csv(
                pa.BufferReader(block),
                csv.ReadOptions(column_names=names, block_size=len(block) + 1, use_threads=False),
                csv.ParseOptions(delimiter=self.separator.replace(WHOLE_LINES, "\x01"), newlines_in_values=True),
                csv.ConvertOptions(
                    column_types=dict.fromkeys(names, pa.string()),
                    null_values=[""],
                    strings_can_be_null=True,
                    check_utf8=False,
                ),
            )
        except pa.ArrowInvalid:
            return self._parse_slowly(block, line, names)

    def _parse_slowly(self, block: bytes, line: int, names: list[str]) -> pa.Table:
        """Pass over empty rows of any width, and name the first other row that does not fit."""
        rows = []
        for lines_before, row in numbered_rows(block.decode(), self.separator):
            if len(row) == len(names):
                rows.append(row)
            elif not is_empty(row):
                cure = (
                    f"Put quotes around a value that holds {self.separator!r}"
                    if len(row) > len(names)
                    else "Complete or remove the line"
                )
                raise InputError(
                    f"{self.path}, line {line + lines_before}, has {len(row)} value{'s' * (len(row) > 1)} "
                    f"where the header has {len(names)}. {cure}, or see --separator and --header-row."
                )
        columns = [pa.array([row[index] or None for row in rows], pa.string()) for index in range(len(names))]
        return pa.table(columns, names=names)


def _without_empty_rows(batch: pa.RecordBatch) -> pa.RecordBatch:
    if any(column.null_count == 0 for column in batch.columns):
        return batch
    return batch.filter(reduce(pc.or_, (column.is_valid() for column in batch.columns)))


def _without_leading_spaces(batch: pa.RecordBatch) -> pa.RecordBatch:
    """For files typed as `id, name, price`, where the space belongs to the separator."""
    return as_text(pa.record_batch([pc.ascii_ltrim(column, " ") for column in batch.columns], schema=batch.schema))
