"""Steps on an engine that runs on this machine."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
from pyspark.sql import DataFrame

from dq.engine.columns import spark_schema
from dq.engine.exchange import Batches, EngineExchange, bucketfuls, in_batches, write_stream
from dq.engine.session import cores
from dq.resolution.exchange import Kernel, Output, Parcels, address, merge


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
        return self._run(frame, lambda batches: (store(kernel(table), 0) for table in bucketfuls(batches)))

    def step(self, kernel: Kernel, **inputs: Parcels) -> defaultdict[str, Parcels]:
        store = self._storer()
        return self._run(
            self._tasks(), lambda batches: (store(kernel(**held), here) for here, held in _opened(batches, inputs))
        )

    def frame(self, kernel: Callable[..., pa.Table], schema: pa.Schema, **inputs: Parcels) -> DataFrame:
        def rows(batches: Batches) -> Batches:
            for _, held in _opened(batches, inputs):
                yield from in_batches(kernel(**held))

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
                    write_stream(table, file)
                    sections.append(_Section(kind, bucket, path, start, file.tell() - start, len(table))._asdict())
            return pa.RecordBatch.from_pylist(sections, schema)

        return store

    def _run(self, frame: DataFrame, task: Callable[[Batches], Batches]) -> defaultdict[str, Parcels]:
        delivered: defaultdict[str, Parcels] = defaultdict(list)
        for row in frame.mapInArrow(task, spark_schema(self._SECTION)).collect():
            delivered[row.kind].append(_Section(*row))
        return delivered


def _read_section(section: _Section) -> pa.Table:
    with pa.memory_map(section.path) as file:
        file.seek(section.start)
        return pa.ipc.open_stream(file.read_buffer(section.size)).read_all()


def _opened(tasks: Iterable[pa.RecordBatch], inputs: dict[str, Parcels]) -> Iterator[tuple[int, dict[str, pa.Table]]]:
    for bucket in (number for batch in tasks for number in batch["id"].to_pylist()):
        mine = {name: [part for part in parcels if part.bucket == bucket] for name, parcels in inputs.items()}
        if held := {name: merge(map(_read_section, parts)) for name, parts in mine.items() if parts}:
            yield bucket, held
