"""How data moves between the steps of the job: as Arrow tables addressed to buckets.

A kernel gets one bucket's tables and returns tables, each either kept in that bucket or routed by key. Moving whole
tables costs an engine far less than shuffling their rows one by one.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


class Routed(NamedTuple):
    """Send each row to the bucket of its key. With `rows`, send those rows, once for each time they are named."""

    table: pa.Table
    keys: NDArray[np.integer]
    rows: NDArray[np.integer] | None = None


class Gathered(NamedTuple):
    """Send everything to the first bucket."""

    table: pa.Table


Output = Mapping[str, pa.Table | Routed | Gathered]
Kernel = Callable[..., Output]
Parcels = list[Any]  # references to stored tables, which only their exchange understands; join them with +


def bucket_of(keys: NDArray[np.integer], buckets: int) -> NDArray[np.int32]:
    return (keys % buckets).astype(np.int32)


def address(output: Output, here: int, buckets: int) -> Iterator[tuple[str, int, pa.Table]]:
    """(kind, bucket, table) for a kernel's output. A routed table reaches every bucket, if only with its schema."""
    for kind, sent in output.items():
        table = _shrunk(sent if isinstance(sent, pa.Table) else sent.table)
        if not isinstance(sent, Routed):
            yield kind, 0 if isinstance(sent, Gathered) else here, table
        elif buckets == 1:
            yield kind, 0, table if sent.rows is None else table.take(sent.rows)
        else:
            targets = bucket_of(sent.keys, buckets)
            order = np.argsort(targets.astype(np.uint16), kind="stable")
            table = table.take(order if sent.rows is None else sent.rows[order])
            sizes = np.bincount(targets, minlength=buckets)
            for bucket, (end, size) in enumerate(zip(np.cumsum(sizes), sizes, strict=True)):
                yield kind, bucket, table.slice(end - size, size)


def merge(tables: Iterable[pa.Table]) -> pa.Table:
    return pa.concat_tables(tables, promote_options="permissive").combine_chunks()


def receive(parcels: Iterable[pa.Table]) -> pa.Table:
    """One table from what `address` sent."""
    tables = list(parcels)
    table = merge(part.replace_schema_metadata() for part in tables)
    types: dict[str, pa.DataType] = {}
    for described in {part.schema.metadata[b"schema"] for part in tables if part.schema.metadata}:
        types |= {
            field.name: field.type for field in pa.ipc.read_schema(pa.py_buffer(described)) if field.type != pa.null()
        }
    for at, field in enumerate(table.schema):
        if field.type == pa.null() and field.name in types:
            table = table.set_column(at, field.name, pa.nulls(len(table), types[field.name]))
    return table


def _shrunk(table: pa.Table) -> pa.Table:
    """A column that is all null travels as its type alone. Most of a new row's columns are."""
    columns = [pa.nulls(len(table)) if 0 < len(table) == column.null_count else column for column in table.columns]
    return pa.table(columns, table.column_names, metadata={b"schema": table.schema.serialize().to_pybytes()})


class Exchange(ABC):
    """Runs kernels over buckets: in this process, or on an engine."""

    buckets: int

    @abstractmethod
    def step(self, kernel: Kernel, **inputs: Parcels) -> defaultdict[str, Parcels]:
        """Call the kernel on each bucket that has any input. An input that a bucket lacks is not passed."""

    @abstractmethod
    def collect(self, parcels: Parcels) -> pa.Table:
        """Bring tables to the driver, in any order. The caller sees to it that they are small."""

    @abstractmethod
    def count(self, parcels: Parcels) -> int:
        """How many rows they hold."""


class LocalExchange(Exchange):
    """Everything in this process's memory, for the tools that answer at once on a local file."""

    def __init__(self, buckets: int = 1) -> None:
        self.buckets = buckets

    def load(self, kernel: Callable[[pa.Table], Output], table: pa.Table) -> defaultdict[str, Parcels]:
        return self._deliver([(0, kernel(table))])

    def step(self, kernel: Kernel, **inputs: Parcels) -> defaultdict[str, Parcels]:
        held: dict[int, dict[str, list[pa.Table]]] = defaultdict(lambda: defaultdict(list))
        for name, parcels in inputs.items():
            for bucket, table in parcels:
                held[bucket][name].append(table)
        return self._deliver(
            (bucket, kernel(**{name: receive(tables) for name, tables in named.items()}))
            for bucket, named in held.items()
        )

    def collect(self, parcels: Parcels) -> pa.Table:
        return receive(table for _, table in parcels)

    def count(self, parcels: Parcels) -> int:
        return sum(len(table) for _, table in parcels)

    def _deliver(self, outputs: Iterable[tuple[int, Output]]) -> defaultdict[str, Parcels]:
        delivered: defaultdict[str, Parcels] = defaultdict(list)
        for here, output in outputs:
            for kind, bucket, table in address(output, here, self.buckets):
                delivered[kind].append((bucket, table))
        return delivered
