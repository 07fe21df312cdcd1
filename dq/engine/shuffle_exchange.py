"""Steps on a cluster, or through Spark Connect."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from dq.engine.columns import spark_schema
from dq.engine.exchange import Batches, EngineExchange, bucketfuls, in_batches, write_stream
from dq.resolution.exchange import Gathered, Kernel, Output, Parcels, address, receive

_BYTES_A_PAYLOAD = 1 << 20
_BYTES_WITH_RECEIPTS = 16 << 20  # for each kind, from all tasks together
_RECEIPT = -1  # the bucket of the row that tells the driver what a task sent


class _Payload(NamedTuple):
    bucket: int
    kind: str
    part: int
    rows: int
    data: bytes | None


_PAYLOAD = pa.schema(zip(_Payload._fields, [pa.int32(), pa.string(), pa.int32(), pa.int64(), pa.binary()], strict=True))


@dataclass
class _Stored:
    frame: DataFrame
    kind: str
    rows: int = 0
    copies: list[bytes | None] = field(default_factory=list)  # one from each task, or None if it was too large


class ShuffleExchange(EngineExchange):
    """Tables are binary values that Spark shuffles and scratch space keeps.

    A step is two actions: a write, and a read of its receipts. These hold the row counts and a copy of any small
    gathered table, so counting and collecting seldom need another.
    """

    def load(self, kernel: Callable[[pa.Table], Output], frame: DataFrame) -> defaultdict[str, Parcels]:
        buckets = self.buckets

        def task(batches: Batches) -> Batches:
            for table in bucketfuls(batches):
                yield from _packed(kernel(table), 0, buckets)

        return self._save(frame.mapInArrow(task, spark_schema(_PAYLOAD)))

    def step(self, kernel: Kernel, **inputs: Parcels) -> defaultdict[str, Parcels]:
        buckets = self.buckets
        if not any(inputs.values()):
            return defaultdict(list)
        return self._save(
            self._each_bucket(lambda here, held: _packed(kernel(**held), here, buckets), _PAYLOAD, inputs)
        )

    def frame(self, kernel: Callable[..., pa.Table], schema: pa.Schema, **inputs: Parcels) -> DataFrame:
        return self._each_bucket(lambda _, held: in_batches(kernel(**held)), schema, inputs)

    def collect(self, parcels: Parcels) -> pa.Table:
        copies = [copy for stored in parcels for copy in stored.copies]
        if None in copies:
            payloads, names = _payloads({"table": parcels})
            return _unpacked(payloads.toArrow(), names)["table"]
        return receive(map(_table, copies))

    def count(self, parcels: Parcels) -> int:
        return sum(stored.rows for stored in parcels)

    def _each_bucket(
        self, work: Callable[[int, dict[str, pa.Table]], Batches], schema: pa.Schema, inputs: dict[str, Parcels]
    ) -> DataFrame:
        payloads, names = _payloads(inputs)

        def task(held: pa.Table) -> pa.Table:
            return pa.Table.from_batches(work(held["bucket"][0].as_py(), _unpacked(held, names)), schema)

        # Buckets are hashed to partitions, so spare partitions keep two from queueing in one.
        spread = payloads.repartition(2 * self.buckets - 1, "bucket")
        return spread.groupBy("bucket").applyInArrow(task, spark_schema(schema))

    def _save(self, frame: DataFrame) -> defaultdict[str, Parcels]:
        saved = self.scratch.save(frame)
        kinds: dict[str, _Stored] = {}
        for receipt in saved.where(F.col("bucket") == _RECEIPT).toArrow().to_pylist():
            stored = kinds.setdefault(receipt["kind"], _Stored(saved, receipt["kind"]))
            stored.rows += receipt["rows"]
            stored.copies.append(receipt["data"])
        return defaultdict(list, {kind: [stored] for kind, stored in kinds.items()})


_Names = list[tuple[int, str, str]]  # which stored frame, the kind there, and the input that it is


def _payloads(inputs: dict[str, Parcels]) -> tuple[DataFrame, _Names]:
    """Each stored frame is scanned once, however many of its kinds are wanted."""
    frames = {id(stored.frame): stored.frame for parcels in inputs.values() for stored in parcels}
    origins = list(frames)
    names = [(origins.index(id(stored.frame)), stored.kind, name) for name in inputs for stored in inputs[name]]
    scans = [
        frame.where(F.col("bucket") != _RECEIPT)
        .where(F.col("kind").isin([kind for at, kind, _ in names if at == origin]))
        .select(F.lit(origin).alias("origin"), "bucket", "kind", "part", "data")
        for origin, frame in enumerate(frames.values())
    ]
    return reduce(lambda one, other: one.union(other), scans), names


def _packed(output: Output, here: int, buckets: int) -> Batches:
    for payload in _split(output, here, buckets):
        yield pa.RecordBatch.from_arrays([[value] for value in payload], schema=_PAYLOAD)


def _split(output: Output, here: int, buckets: int) -> Iterator[_Payload]:
    sent, copies = dict.fromkeys(output, 0), {}
    for kind, bucket, table in address(output, here, buckets):
        sent[kind] += len(table)
        if isinstance(output[kind], Gathered) and table.nbytes <= _BYTES_WITH_RECEIPTS // buckets:
            copies[kind] = _bytes(table)
        step = max(1, len(table) * _BYTES_A_PAYLOAD // max(table.nbytes, 1))
        for part, start in enumerate(range(0, max(len(table), 1), step)):
            piece = table.slice(start, step)
            yield _Payload(bucket, kind, part, len(piece), _bytes(piece))
    for kind, rows in sent.items():
        yield _Payload(_RECEIPT, kind, 0, rows, copies.get(kind))


def _unpacked(payloads: pa.Table, names: _Names) -> dict[str, pa.Table]:
    """A table that stayed in its bucket keeps its order, since other tables line up with it."""
    labels = zip(*(payloads[name].to_pylist() for name in ("part", "origin", "kind")), strict=True)
    tables = defaultdict(list)
    for at, (_, origin, kind) in sorted(enumerate(labels), key=lambda numbered: numbered[1]):
        tables[origin, kind].append(_table(payloads["data"][at].as_py()))
    held: dict[str, list[pa.Table]] = defaultdict(list)
    for origin, kind, name in names:
        held[name] += tables[origin, kind]
    return {name: receive(parts) for name, parts in held.items() if parts}


def _bytes(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    write_stream(table, sink)
    return sink.getvalue().to_pybytes()


def _table(data: bytes) -> pa.Table:
    return pa.ipc.open_stream(data).read_all()
