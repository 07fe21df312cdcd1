"""Steps on a cluster, or through Spark Connect."""

from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, GroupedData
from pyspark.sql import functions as F

from dq.engine.columns import spark_schema
from dq.engine.exchange import Batches, EngineExchange, bucketfuls, in_batches, write_stream
from dq.resolution.exchange import Kernel, Output, Parcels, address, merge

_BYTES_A_PAYLOAD = 4 << 20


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
            for table in bucketfuls(batches):
                yield from pack(kernel(table), 0).to_batches(1)

        return self._save(frame.mapInArrow(task, spark_schema(self._PAYLOAD)))

    def step(self, kernel: Kernel, **inputs: Parcels) -> defaultdict[str, Parcels]:
        pack = self._packer()

        def task(payloads: pa.Table) -> pa.Table:
            return pack(kernel(**_unpacked(payloads)), payloads["bucket"][0].as_py())

        return self._save(self._by_bucket(inputs).applyInArrow(task, spark_schema(self._PAYLOAD)))

    def frame(self, kernel: Callable[..., pa.Table], schema: pa.Schema, **inputs: Parcels) -> DataFrame:
        def task(payloads: pa.Table) -> pa.Table:
            return pa.Table.from_batches(in_batches(kernel(**_unpacked(payloads))), schema)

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
                    write_stream(piece, sink)
                    values = kind, bucket, part, len(piece), sink.getvalue().to_pybytes()
                    payloads.append(pa.RecordBatch.from_arrays([[value] for value in values], schema=schema))
            return pa.Table.from_batches(payloads, schema)

        return pack

    def _save(self, frame: DataFrame) -> defaultdict[str, Parcels]:
        saved = self.scratch.save(frame)
        kinds = [row.kind for row in saved.select("kind").distinct().collect()]
        return defaultdict(list, {kind: [_Stored(saved, kind)] for kind in kinds})


def _unpacked(payloads: pa.Table) -> dict[str, pa.Table]:
    """A table that stayed in its bucket keeps its order, since other tables line up with it."""
    held = defaultdict(list)
    for at in pc.sort_indices(payloads["part"]).to_pylist():
        held[payloads["kind"][at].as_py()].append(pa.ipc.open_stream(payloads["data"][at].as_py()).read_all())
    return {kind: merge(tables) for kind, tables in held.items()}
