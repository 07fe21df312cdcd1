"""The job's steps on an engine: each bucket is one task, and tables travel between tasks in Arrow's IPC format."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator

import pyarrow as pa
from pyspark.sql import DataFrame

from dq.engine.scratch import Scratch
from dq.files.batches import gathered
from dq.resolution.exchange import Exchange, Output, Parcels

ROWS_A_BUCKET = 250_000
_ROWS_A_BATCH = 50_000

Batches = Iterator[pa.RecordBatch]


class EngineExchange(Exchange):
    def __init__(self, scratch: Scratch, buckets: int) -> None:
        self.scratch, self.spark, self.buckets = scratch, scratch.spark, buckets

    @abstractmethod
    def load(self, kernel: Callable[[pa.Table], Output], frame: DataFrame) -> defaultdict[str, Parcels]:
        """Call the kernel on a frame's rows, a bucket's worth at a time."""

    @abstractmethod
    def frame(self, kernel: Callable[..., pa.Table], schema: pa.Schema, **inputs: Parcels) -> DataFrame:
        """The rows that the kernel gives for each bucket."""


def bucketfuls(batches: Batches) -> Iterator[pa.Table]:
    return map(_plain, gathered(batches, 128 << 20, ROWS_A_BUCKET))


def enlarged(batches: Batches) -> Batches:
    """For a kernel that works on distinct values, or compiles a regex for each batch."""
    return (batch for table in bucketfuls(batches) for batch in table.to_batches())


def _plain(table: pa.Table) -> pa.Table:
    """Engines differ in which of Arrow's several text and binary types they send."""
    text, binary = (pa.large_string(), pa.string_view()), (pa.large_binary(), pa.binary_view())
    kinds = [pa.string() if kind in text else pa.binary() if kind in binary else kind for kind in table.schema.types]
    return table.cast(pa.schema(zip(table.column_names, kinds, strict=True))).combine_chunks()


def in_batches(table: pa.Table) -> Batches:
    return iter(table.to_batches(_ROWS_A_BATCH))


def write_stream(table: pa.Table, sink: pa.NativeFile) -> None:
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
