"""Rows that each name their own fields, as in JSON and XML, gathered into one table."""

from collections.abc import Callable, Iterator
from itertools import islice

import pyarrow as pa

from dq.errors import InputError
from dq.files.columns import distinct_names
from dq.files.limits import MEGABYTE, check_columns

Record = dict[str, str | None]

_BATCH_ROWS = 8_192
_HELD_BYTES = 256 * MEGABYTE


def gather(records: Callable[[], Iterator[Record]], place: object) -> pa.RecordBatchReader:
    """Any row may bring a new field, so all are seen first. Rows too many to hold are then read again."""
    fields: dict[str, None] = {}
    held: list[pa.RecordBatch] = []
    size = 0
    for batch in _batches(records(), fields, place):
        size += batch.nbytes
        held = [*held, batch] if size <= _HELD_BYTES else []
    if not fields:
        raise InputError(f"{place} is empty: it has no rows.")
    schema = pa.schema([(name, pa.string()) for name in distinct_names(list(fields))])
    batches = held or _batches(records(), fields, place)
    return pa.RecordBatchReader.from_batches(schema, (_widened(batch, schema) for batch in batches))


def _batches(records: Iterator[Record], fields: dict[str, None], place: object) -> Iterator[pa.RecordBatch]:
    while rows := list(islice(records, _BATCH_ROWS)):
        for row in rows:
            if not row.keys() <= fields.keys():
                fields.update(dict.fromkeys(row))
                check_columns(len(fields), place)
        try:
            columns = [pa.array([row.get(field) or None for row in rows], pa.string()) for field in fields]
            yield pa.record_batch(columns or [pa.nulls(len(rows), pa.string())], names=list(fields) or [""])
        except UnicodeEncodeError as error:
            raise InputError(f"{place} holds half of a surrogate pair, which is no character: {error}.") from error


def _widened(batch: pa.RecordBatch, schema: pa.Schema) -> pa.RecordBatch:
    absent = [pa.nulls(len(batch), pa.string())] * (len(schema) - batch.num_columns)
    return pa.record_batch(batch.columns + absent, schema=schema)
