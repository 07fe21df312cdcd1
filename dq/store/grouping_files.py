"""The grouping of a local store, read and written as Parquet by the tasks themselves and committed by deltalake.

Its rows are wide and already in Arrow. Passing them through the JVM costs more than all of the matching.
"""

import json
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from deltalake import DeltaTable, Schema
from deltalake.transaction import AddAction, create_table_with_add_actions
from pyarrow import parquet

from dq.engine.file_exchange import FileExchange
from dq.resolution.exchange import Gathered, Output, Parcels, Routed
from dq.resolution.reconcile import address_previous
from dq.resolution.tables import conform
from dq.store import format as form

_FILE = pa.schema([("path", pa.string()), ("size", pa.int64()), ("stats", pa.string())])
_SEARCHED = ["kind", "source", "record_id", "master_id"]


def load_rows(exchange: FileExchange, files: list[str], state: pa.Schema) -> Parcels:
    def read(listed: pa.Table) -> Output:
        rows = [
            conform(parquet.read_table(path, filters=[("kind", "in", [form.PARENT, form.CHILD])]), state)
            for path in listed["path"].to_pylist()
        ]
        return address_previous(pa.concat_tables([state.empty_table(), *rows]))

    largest_first = pa.table({"path": sorted(files, key=lambda path: -Path(path).stat().st_size)})
    listed = exchange.deal({"listed": Routed(largest_first, np.arange(len(files)))})
    return exchange.step(read, **listed)["previous"]


def overwrite(
    exchange: FileExchange,
    table: Path,
    schema: pa.Schema,
    header: pa.Table,
    parts: Callable[..., Iterator[pa.Table]],
    **inputs: Parcels,
) -> None:
    """Each of the `parts` is of one kind and becomes one file, so that a reader skips the kinds it does not want."""
    existing = DeltaTable(table.as_uri()) if any((table / "_delta_log").glob("[0-9]*.json")) else None
    table.mkdir(exist_ok=True)
    written = exchange.collect(exchange.step(_WriteFiles(table, parts), **inputs)["files"]).to_pylist()
    now = int(time.time() * 1000)
    actions = [
        AddAction(file["path"], file["size"], {}, now, True, file["stats"])
        for file in [*written, _write(table, header)]
    ]
    if existing:
        existing.create_write_transaction(list(actions), "overwrite", schema)
    else:
        configuration = {"delta.dataSkippingNumIndexedCols": "3"}
        create_table_with_add_actions(table.as_uri(), Schema.from_arrow(schema), actions, configuration=configuration)


@dataclass(frozen=True)
class _WriteFiles:
    table: Path
    parts: Callable[..., Iterator[pa.Table]]

    def __call__(self, **inputs: pa.Table) -> Output:
        files = [_write(self.table, part) for part in self.parts(**inputs) if len(part)]
        return {"files": Gathered(pa.Table.from_pylist(files, _FILE))}


def _write(table: Path, rows: pa.Table) -> dict[str, Any]:
    path = table / f"part-{uuid.uuid4()}.snappy.parquet"
    repeating = ["kind", "source", "category", "matched_by", "arrival", "updated_in", "last_seen", "change", "size"]
    parquet.write_table(rows, path, use_dictionary=repeating, write_statistics=_SEARCHED, store_schema=False)
    kind = {"kind": rows["kind"][0].as_py()}
    stats = {"numRecords": len(rows), "minValues": kind, "maxValues": kind, "nullCount": {"kind": 0}}
    return {"path": path.name, "size": path.stat().st_size, "stats": json.dumps(stats)}
