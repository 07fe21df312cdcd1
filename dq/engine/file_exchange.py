"""Steps on an engine that runs on this machine."""

import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
from pyspark.sql import DataFrame

from dq.engine.columns import spark_schema
from dq.engine.exchange import Batches, EngineExchange, bucketfuls, in_batches
from dq.engine.scratch import Scratch
from dq.engine.session import cores, is_our_sail
from dq.engine.shelf import Shelf, Spot, discard, fetch
from dq.resolution.exchange import Kernel, Output, Parcels, address, receive


class _Section(NamedTuple):
    kind: str
    bucket: int
    path: str
    start: int
    size: int
    rows: int
    lease: object = None


class _Lease:
    """The driver deletes a file once nothing refers to it, so scratch space holds little more than the current step."""

    def __init__(self, path: str) -> None:
        weakref.finalize(self, discard, path)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return object, ()


class FileExchange(EngineExchange):
    """For an engine on this machine. Tasks leave tables on a shelf, and only their addresses pass through Spark.

    A task that fails leaves a file that nobody is told of, so a retry is safe.
    """

    _SECTION = pa.schema(
        zip(_Section._fields[:-1], [pa.string(), pa.int64(), pa.string(), *[pa.int64()] * 3], strict=True)
    )

    def __init__(self, scratch: Scratch, buckets: int) -> None:
        super().__init__(scratch, buckets)
        self._shelf = Shelf(Path(str(scratch.folder)), one_process=is_our_sail(scratch.spark))
        weakref.finalize(scratch, self._shelf.clear)

    def load(self, kernel: Callable[[pa.Table], Output], frame: DataFrame) -> defaultdict[str, Parcels]:
        store = self._storer()
        return self._run(frame, lambda batches: (store(kernel(table), 0) for table in bucketfuls(batches)))

    def deal(self, output: Output) -> defaultdict[str, Parcels]:
        """Send a small table from the driver."""
        return _delivered(tuple(section.values()) for section in self._storer()(output, 0).to_pylist())

    def step(self, kernel: Kernel, **inputs: Parcels) -> defaultdict[str, Parcels]:
        store = self._storer()
        return self._run(
            self._tasks(), lambda batches: (store(kernel(**held), here) for here, held in _opened(batches, inputs))
        )

    def frame(self, kernel: Callable[..., pa.Table], schema: pa.Schema, **inputs: Parcels) -> DataFrame:
        self.scratch.held.append(inputs)  # the frame reads them later

        def rows(batches: Batches) -> Batches:
            for _, held in _opened(batches, inputs):
                yield from in_batches(kernel(**held))

        return self._tasks().mapInArrow(rows, spark_schema(schema))

    def collect(self, parcels: Parcels) -> pa.Table:
        return receive(map(_read_section, parcels))

    def count(self, parcels: Parcels) -> int:
        return sum(section.rows for section in parcels)

    def _tasks(self) -> DataFrame:
        return self.spark.range(self.buckets, numPartitions=min(self.buckets, cores()))

    def _storer(self) -> Callable[[Output, int], pa.RecordBatch]:
        shelf, buckets, schema = self._shelf, self.buckets, self._SECTION

        def store(output: Output, here: int) -> pa.RecordBatch:
            sections = []
            for kind, parcels in groupby(address(output, here, buckets), itemgetter(0)):
                _, targets, tables = zip(*parcels, strict=True)
                for bucket, spot, table in zip(targets, shelf.put(tables), tables, strict=True):
                    sections.append((kind, bucket, *spot, len(table)))
            return pa.RecordBatch.from_arrays(list(zip(*sections, strict=True)), schema=schema)

        return store

    def _run(self, frame: DataFrame, task: Callable[[Batches], Batches]) -> defaultdict[str, Parcels]:
        return _delivered(frame.mapInArrow(task, spark_schema(self._SECTION)).collect())


def _delivered(sections: Iterable[Any]) -> defaultdict[str, Parcels]:
    delivered: defaultdict[str, Parcels] = defaultdict(list)
    lease = cache(_Lease)
    for section in (_Section(*fields) for fields in sections):
        delivered[section.kind].append(section._replace(lease=lease(section.path)))
    return delivered


def _read_section(section: _Section) -> pa.Table:
    return fetch(Spot(section.path, section.start, section.size))


def _opened(tasks: Iterable[pa.RecordBatch], inputs: dict[str, Parcels]) -> Iterator[tuple[int, dict[str, pa.Table]]]:
    for bucket in (number for batch in tasks for number in batch["id"].to_pylist()):
        mine = {name: [part for part in parcels if part.bucket == bucket] for name, parcels in inputs.items()}
        if held := {name: receive(map(_read_section, parts)) for name, parts in mine.items() if parts}:
            yield bucket, held
