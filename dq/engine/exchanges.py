"""The job's steps on an engine: each bucket is one task, and tables travel between tasks in Arrow's IPC format."""

import math
import uuid
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, GroupedData
from pyspark.sql import functions as F

from dq.engine.columns import spark_schema
from dq.engine.scratch import Scratch
from dq.engine.session import cores
from dq.resolution.exchange import Exchange, Kernel, Output, Parcels, address, merge

ROWS_A_BUCKET = 250_000
_ROWS_WORTH_A_TASK = 15_000
_ROWS_A_BATCH = 50_000
_BYTES_A_PAYLOAD = 4 << 20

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


def exchange_for(scratch: Scratch, rows: int, buckets: int | None = None) -> EngineExchange:
    if buckets is None:
        tasks_at_once = cores() if scratch.folder else 16
        waves = math.ceil(rows / ROWS_A_BUCKET / tasks_at_once)
        buckets = max(1, min(waves * tasks_at_once, rows // _ROWS_WORTH_A_TASK))
    return FileExchange(scratch, buckets) if scratch.folder else ShuffleExchange(scratch, buckets)


class _Section(NamedTuple):
    kind: str
    bucket: int
    path: str
    start: int
    size: int
    rows: int


class FileExchange(EngineExchange):
    """For an engine on this machine. Tasks leave tables in files, and only their addresses pass through Spark.

    A task that fails leaves a file that nobody is told of, so a retry is safe.
    """

    _SECTION = pa.schema(zip(_Section._fields, [pa.string(), pa.int64(), pa.string(), *[pa.int64()] * 3], strict=True))

    def load(self, kernel: Callable[[pa.Table], Output], frame: DataFrame) -> defaultdict[str, Parcels]:
        store = self._storer()
        return self._run(frame, lambda batches: (store(kernel(table), 0) for table in _bucketfuls(batches)))

    def step(self, kernel: Kernel, **inputs: Parcels) -> defaultdict[str, Parcels]:
        store = self._storer()
        return self._run(
            self._tasks(), lambda batches: (store(kernel(**held), here) for here, held in _opened(batches, inputs))
        )

    def frame(self, kernel: Callable[..., pa.Table], schema: pa.Schema, **inputs: Parcels) -> DataFrame:
        def rows(batches: Batches) -> Batches:
            for _, held in _opened(batches, inputs):
                yield from _batches(kernel(**held))

        return self._tasks().mapInArrow(rows, spark_schema(schema))

    def collect(self, parcels: Parcels) -> pa.Table:
        return merge(map(_read_section, parcels))

    def count(self, parcels: Parcels) -> int:
        return sum(section.rows for section in parcels)

    def _tasks(self) -> DataFrame:
        return self.spark.range(self.buckets, numPartitions=min(self.buckets, cores()))

    def _storer(self) -> Callable[[Output, int], pa.RecordBatch]:
        folder, buckets, schema = self.scratch.folder, self.buckets, self._SECTION

        def store(output: Output, here: int) -> pa.RecordBatch:
            path, sections = str(Path(str(folder), f"{uuid.uuid4().hex}.arrow")), []
            with pa.OSFile(path, "wb") as file:
                for kind, bucket, table in address(output, here, buckets):
                    start = file.tell()
                    _write_stream(table, file)
                    sections.append(_Section(kind, bucket, path, start, file.tell() - start, len(table))._asdict())
            return pa.RecordBatch.from_pylist(sections, schema)

        return store

    def _run(self, frame: DataFrame, task: Callable[[Batches], Batches]) -> defaultdict[str, Parcels]:
        delivered: defaultdict[str, Parcels] = defaultdict(list)
        for row in frame.mapInArrow(task, spark_schema(self._SECTION)).collect():
            delivered[row.kind].append(_Section(*row))
        return delivered


class _Stored(NamedTuple):
    frame: DataFrame
    kind: str


class ShuffleExchange(EngineExchange):
    """For a cluster or Spark Connect. Tables are binary values that Spark shuffles and scratch space keeps."""

    _PAYLOAD = pa.schema(
        [
            ("kind", pa.string()),
            ("bucket", pa.int32()),
            ("part", pa.int32()),
            ("rows", pa.int64()),
            ("data", pa.binary()),
        ]
    )

    def load(self, kernel: Callable[[pa.Table], Output], frame: DataFrame) -> defaultdict[str, Parcels]:
        pack = self._packer()

        def task(batches: Batches) -> Batches:
            for table in _bucketfuls(batches):
                yield from pack(kernel(table), 0).to_batches(1)

        return self._save(frame.mapInArrow(task, spark_schema(self._PAYLOAD)))

    def step(self, kernel: Kernel, **inputs: Parcels) -> defaultdict[str, Parcels]:
        pack = self._packer()

        def task(payloads: pa.Table) -> pa.Table:
            return pack(kernel(**_unpacked(payloads)), payloads["bucket"][0].as_py())

        return self._save(self._by_bucket(inputs).applyInArrow(task, spark_schema(self._PAYLOAD)))

    def frame(self, kernel: Callable[..., pa.Table], schema: pa.Schema, **inputs: Parcels) -> DataFrame:
        def task(payloads: pa.Table) -> pa.Table:
            return pa.Table.from_batches(_batches(kernel(**_unpacked(payloads))), schema)

        return self._by_bucket(inputs).applyInArrow(task, spark_schema(schema))

    def collect(self, parcels: Parcels) -> pa.Table:
        return _unpacked(self._named({"table": parcels}).toArrow())["table"]

    def count(self, parcels: Parcels) -> int:
        return (self._named({"table": parcels}).agg(F.sum("rows")).collect()[0][0] or 0) if parcels else 0

    def _by_bucket(self, inputs: dict[str, Parcels]) -> GroupedData:
        # Buckets are hashed to partitions, so spare partitions keep two from queueing in one.
        return self._named(inputs).repartition(2 * self.buckets - 1, "bucket").groupBy("bucket")

    def _named(self, inputs: dict[str, Parcels]) -> DataFrame:
        frames = [
            stored.frame.where(F.col("kind") == stored.kind).select(F.lit(name).alias("kind"), *self._PAYLOAD.names[1:])
            for name, parcels in inputs.items()
            for stored in parcels
        ]
        return reduce(lambda one, other: one.union(other), frames)

    def _packer(self) -> Callable[[Output, int], pa.Table]:
        buckets, schema = self.buckets, self._PAYLOAD

        def pack(output: Output, here: int) -> pa.Table:
            payloads = []
            for kind, bucket, table in address(output, here, buckets):
                step = max(1, len(table) * _BYTES_A_PAYLOAD // max(table.nbytes, 1))
                for part, start in enumerate(range(0, max(len(table), 1), step)):
                    piece, sink = table.slice(start, step), pa.BufferOutputStream()
                    _write_stream(piece, sink)
                    values = kind, bucket, part, len(piece), sink.getvalue().to_pybytes()
                    payloads.append(pa.RecordBatch.from_arrays([[value] for value in values], schema=schema))
            return pa.Table.from_batches(payloads, schema)

        return pack

    def _save(self, frame: DataFrame) -> defaultdict[str, Parcels]:
        saved = self.scratch.save(frame)
        kinds = [row.kind for row in saved.select("kind").distinct().collect()]
        return defaultdict(list, {kind: [_Stored(saved, kind)] for kind in kinds})


def _bucketfuls(batches: Batches) -> Iterator[pa.Table]:
    held: list[pa.RecordBatch] = []
    for batch in batches:
        held.append(batch)
        if sum(map(len, held)) >= ROWS_A_BUCKET or sum(part.nbytes for part in held) > 128 << 20:
            yield _plain(pa.Table.from_batches(held))
            held = []
    if held:
        yield _plain(pa.Table.from_batches(held))


def _plain(table: pa.Table) -> pa.Table:
    """Engines differ in which of Arrow's several text and binary types they send."""
    text, binary = (pa.large_string(), pa.string_view()), (pa.large_binary(), pa.binary_view())
    kinds = [pa.string() if kind in text else pa.binary() if kind in binary else kind for kind in table.schema.types]
    return table.cast(pa.schema(zip(table.column_names, kinds, strict=True))).combine_chunks()


def _batches(table: pa.Table) -> Batches:
    return iter(table.to_batches(_ROWS_A_BATCH))


def _write_stream(table: pa.Table, sink: pa.NativeFile) -> None:
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)


def _read_section(section: _Section) -> pa.Table:
    with pa.memory_map(section.path) as file:
        file.seek(section.start)
        return pa.ipc.open_stream(file.read_buffer(section.size)).read_all()


def _opened(tasks: Iterable[pa.RecordBatch], inputs: dict[str, Parcels]) -> Iterator[tuple[int, dict[str, pa.Table]]]:
    for bucket in (number for batch in tasks for number in batch["id"].to_pylist()):
        mine = {name: [part for part in parcels if part.bucket == bucket] for name, parcels in inputs.items()}
        if held := {name: merge(map(_read_section, parts)) for name, parts in mine.items() if parts}:
            yield bucket, held


def _unpacked(payloads: pa.Table) -> dict[str, pa.Table]:
    """A table that stayed in its bucket keeps its order, since other tables line up with it."""
    held = defaultdict(list)
    for at in pc.sort_indices(payloads["part"]).to_pylist():
        held[payloads["kind"][at].as_py()].append(pa.ipc.open_stream(payloads["data"][at].as_py()).read_all())
    return {kind: merge(tables) for kind, tables in held.items()}
