"""The one way out: a table to a local file, in the format that its name ends in."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError
from dq.files.locations import ending, is_delta
from dq.files.replacing import Inputs, check_output, replacing
from dq.files.text import column_text, value_text
from dq.files.typed import DELTA_IN_ORDER

__all__ = ["check_table_output", "replacing", "write_table"]

_SEPARATORS = {"csv": ",", "tsv": "\t"}
_TEXT_ENDINGS = (*_SEPARATORS, "json", "jsonl")
_ENDINGS = (*_TEXT_ENDINGS, "xlsx", "parquet", "delta")


def check_table_output(path: str | Path, inputs: Inputs = ()) -> str:
    """Refuse a name that `write_table` would refuse, before the work is done. Returns the format."""
    kind = "delta" if is_delta(check_output(path, inputs)) else ending(path)
    if kind not in (_TEXT_ENDINGS if str(path).lower().endswith(".gz") else _ENDINGS):
        raise InputError(f"The name {path} does not say what to write. End it in .{', .'.join(_ENDINGS)}.")
    return kind


def write_table(table: pa.Table | pa.RecordBatchReader, path: str | Path, inputs: Inputs = ()) -> None:
    """Write all of `table` or nothing, and never over one of `inputs`."""
    kind = check_table_output(path, inputs)
    batches = table.to_reader(65_536) if isinstance(table, pa.Table) else table
    if kind == "xlsx":
        _write_excel(batches, path, len(table) if isinstance(table, pa.Table) else 0)
    elif kind == "delta":
        _write_delta(batches, Path(path).expanduser())
    else:
        with replacing(path) as draft:
            if kind == "parquet":
                _write_parquet(batches, draft)
                return
            pieces = _csv(batches, _SEPARATORS[kind]) if kind in _SEPARATORS else _json(batches, kind == "jsonl")
            with gzip.open(draft, "wb", 6) if draft.suffix.lower() == ".gz" else draft.open("wb") as file:
                for piece in pieces:
                    file.write(piece)


def _csv(batches: pa.RecordBatchReader, separator: str) -> Iterator[Any]:
    """Arrow's own writer quotes every text; this one quotes only what needs it."""
    yield _csv_rows([pa.array([name]) for name in batches.schema.names], separator)
    for batch in batches:
        if len(batch):
            yield _csv_rows([_text(column) for column in batch.columns], separator)


def _csv_rows(columns: list[pa.Array], separator: str) -> pa.Buffer:
    # In a file of one column, a bare empty value would read as an empty line, and a bare `;` as a separator.
    special = f'["\r\n{separator}]' if len(columns) > 1 else '["\r\n\t,;|]|^ *$'
    cells = []
    for column in columns:
        texts = column.fill_null("")
        if len(columns) == 1 or _holds_any(texts, f'"\r\n{separator}'):
            needs_quotes = pc.match_substring_regex(texts, special)
            quoted = pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', '""'), '"', "")
            texts = pc.if_else(needs_quotes, quoted, texts)
        cells.append(texts)
    lines = pc.binary_join_element_wise(pc.binary_join_element_wise(*cells, separator), "", "\n")
    return lines.buffers()[2][: pc.sum(pc.binary_length(lines)).as_py()]


def _holds_any(texts: pa.Array, signs: str) -> bool:
    """Far quicker than a regex on each value. For a slice it may say yes wrongly."""
    data = bytes(texts.buffers()[2] or b"")
    return any(sign in data for sign in signs.encode())


def _json(batches: pa.RecordBatchReader, as_lines: bool) -> Iterator[bytes]:
    before = b"" if as_lines else b"[\n"
    for batch in batches:
        for row in zip(*map(_json_values, batch.columns), strict=True):
            record = dict(zip(batch.schema.names, row, strict=True))
            yield before + json.dumps(record, ensure_ascii=False, default=value_text).encode() + b"\n" * as_lines
            before = b"" if as_lines else b",\n"
    if not as_lines:
        yield b"\n]\n" if before == b",\n" else b"[]\n"


def _json_values(column: pa.Array) -> list[Any]:
    if pa.types.is_nested(column.type):
        return [text and json.loads(text) for text in column_text(column).to_pylist()]
    if pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_finite(column), column, None)
    return column.to_pylist()


def _text(column: pa.Array) -> pa.Array:
    texts = column_text(column)
    if texts.type == pa.binary():
        return pa.array([value and value_text(value) for value in texts.to_pylist()], pa.string())
    return texts


def _write_excel(batches: pa.RecordBatchReader, path: str | Path, known_rows: int) -> None:
    from dq.files.workbook import check_rows, writing_workbook

    check_rows(known_rows, path)

    def cells(column: pa.Array) -> list[object]:
        is_number = pa.types.is_integer(column.type) or pa.types.is_floating(column.type)
        return (column if is_number or pa.types.is_decimal(column.type) else _text(column)).to_pylist()

    rows = (row for batch in batches for row in zip(*map(cells, batch.columns), strict=True))
    with writing_workbook(path) as workbook:
        workbook.add_sheet("Sheet1", batches.schema.names, rows)


def _write_parquet(batches: pa.RecordBatchReader, path: Path) -> None:
    from pyarrow import parquet

    with parquet.ParquetWriter(path, batches.schema) as writer:
        for batch in batches:
            writer.write_batch(batch)


def _write_delta(batches: pa.RecordBatchReader, path: Path) -> None:
    """A table that exists gets a new version, in one commit; a new one is built aside and moved into place."""
    from deltalake import write_deltalake
    from deltalake.exceptions import DeltaError

    failures: list[Exception] = []

    def watched() -> Iterator[pa.RecordBatch]:
        try:
            yield from (batch.cast(schema) for batch in batches)
        except Exception as error:
            failures.append(error)
            raise

    schema = pa.schema([field.with_type(pa.string()) if field.type == pa.null() else field for field in batches.schema])
    rows = pa.RecordBatchReader.from_batches(schema, watched())
    try:
        if is_delta(path):
            write_deltalake(
                path.resolve().as_uri(), rows, mode="overwrite", schema_mode="overwrite", session_config=DELTA_IN_ORDER
            )
        else:
            with replacing(path) as draft:
                write_deltalake(draft.resolve().as_uri(), rows, session_config=DELTA_IN_ORDER)
    except Exception as error:
        # deltalake wraps whatever the source of the rows raised.
        if failures:
            raise failures[0] from None
        if isinstance(error, DeltaError):
            raise InputError(f"{path} cannot be written as a Delta table: {error}") from error
        raise
