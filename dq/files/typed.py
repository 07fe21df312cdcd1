"""Parquet files and Delta tables, whose typed columns are turned into text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from dq.errors import InputError
from dq.files.columns import distinct_names
from dq.files.limits import check_columns
from dq.files.options import ReadOptions
from dq.files.text import as_text

# With several threads, deltalake shuffles the rows that it reads or writes.
DELTA_IN_ORDER = {"datafusion.execution.target_partitions": "1"}


def read_parquet(path: Path, options: ReadOptions) -> pa.RecordBatchReader:
    from pyarrow import parquet

    with _refusing(path, "Parquet file", pa.ArrowException):
        file = parquet.ParquetFile(path)
        return _text_reader(file.schema_arrow, file.iter_batches(), path, "Parquet file")


def read_delta(path: Path, options: ReadOptions) -> pa.RecordBatchReader:
    from deltalake.exceptions import DeltaError

    with _refusing(path, "Delta table", DeltaError):
        batches = delta_batches(path)
        return _text_reader(batches.schema, batches, path, "Delta table")


def delta_batches(path: Path) -> pa.RecordBatchReader:
    """A Delta table with its types. Only deltalake's query engine reads column mapping and deletion vectors."""
    from deltalake import DeltaTable, QueryBuilder

    rows = QueryBuilder(DELTA_IN_ORDER).register("t", DeltaTable(path.resolve().as_uri())).execute("select * from t")
    return pa.RecordBatchReader.from_stream(rows)


@contextmanager
def _refusing(path: Path, kind: str, failure: type[Exception]) -> Iterator[None]:
    try:
        yield
    except (failure, OSError) as error:
        raise InputError(f"{path} is not a {kind} that can be read: {str(error).strip().splitlines()[0]}") from error


def _text_reader(schema: pa.Schema, batches: Iterable[pa.RecordBatch], path: Path, kind: str) -> pa.RecordBatchReader:
    def as_read(table: pa.Table) -> pa.Table:
        while any(pa.types.is_struct(field.type) for field in table.schema):
            table = table.flatten()
        return as_text(table.rename_columns(distinct_names(table.column_names)))

    def converted() -> Iterator[pa.RecordBatch]:
        with _refusing(path, kind, pa.ArrowException):
            for batch in batches:
                yield from as_read(pa.Table.from_batches([batch])).to_batches()

    text_schema = as_read(pa.Table.from_batches([], schema)).schema
    check_columns(len(text_schema), path)
    return pa.RecordBatchReader.from_batches(text_schema, converted())
