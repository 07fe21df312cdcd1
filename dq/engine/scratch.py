"""Space that executors can reach, for cutting lineage. Serverless refuses cache, persist and checkpoint."""

import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pyarrow as pa
from pyarrow import parquet
from pyspark.sql import DataFrame, SparkSession

from dq.engine.columns import neutral_names, spark_schema
from dq.engine.session import shares_our_disk
from dq.store.location import Location

_ROWS_A_GROUP = 128_000
_UPLOAD_BYTES = 32 << 20


class Scratch:
    def __init__(self, spark: SparkSession, near: Location | None) -> None:
        self.spark, self._near, self._numbers = spark, near, count()
        self._name = f"_scratch_{uuid.uuid4().hex[:12]}"
        self._tables: list[str] = []
        self.rows_uploaded = 0
        self.folder = Path(tempfile.mkdtemp(prefix="dq-scratch-")) if shares_our_disk(spark) else None

    def save(self, frame: DataFrame) -> DataFrame:
        return self._write([frame.toDF(*neutral_names(len(frame.columns)))]).toDF(*frame.columns)

    def upload(self, batches: pa.RecordBatchReader) -> DataFrame:
        """Rows that the driver reads, passed on a few at a time."""
        neutral = batches.schema.empty_table().rename_columns(neutral_names(len(batches.schema))).schema
        schema = spark_schema(neutral)

        def tables() -> Iterator[pa.Table]:
            for table in _chunks(batches):
                self.rows_uploaded += len(table)
                yield table.rename_columns(neutral.names)

        if not self.folder:
            return self._write(self.spark.createDataFrame(table, schema) for table in tables()).toDF(
                *batches.schema.names
            )
        path = self.folder / f"{next(self._numbers)}.parquet"
        with parquet.ParquetWriter(path, neutral, compression="none", use_dictionary=False) as writer:
            for table in tables():
                writer.write_table(table, _ROWS_A_GROUP)
        return self.spark.read.schema(schema).parquet(str(path)).toDF(*batches.schema.names)

    def clear(self) -> None:
        if self.folder:
            shutil.rmtree(self.folder, ignore_errors=True)
        elif self._near and self._near.kind == "catalog":
            for table in self._tables:
                self.spark.sql(f"DROP TABLE IF EXISTS {table}")
        elif self._near and self._tables:
            # The DataFrame API cannot delete a folder, but overwriting one empties it.
            self.spark.range(0).write.mode("overwrite").parquet(self._near.table(self._name))
            if self._near.kind == "folder":
                shutil.rmtree(self._near.table(self._name), ignore_errors=True)

    def _write(self, frames: Iterator[DataFrame] | list[DataFrame]) -> DataFrame:
        place = Location("folder", str(self.folder)) if self.folder else self._near
        if place is None:
            return _union(list(frames))
        in_catalog = place.kind == "catalog"
        name = f"{self._name}{'_' if in_catalog else '/'}{next(self._numbers)}"
        self._tables.append(place.table(name))
        for frame in frames:
            if in_catalog:
                place.write(frame, name, "append")
            else:
                frame.write.mode("append").parquet(place.table(name))
        return (
            place.read(self.spark, name)
            if in_catalog
            else self.spark.read.schema(frame.schema).parquet(place.table(name))
        )


@contextmanager
def scratch_space(spark: SparkSession, near: Location | None = None) -> Iterator[Scratch]:
    """On a local engine, a temporary folder. Elsewhere it lies beside `near`; with no such place, lineage is kept."""
    scratch = Scratch(spark, near)
    try:
        yield scratch
    finally:
        scratch.clear()


def _chunks(batches: pa.RecordBatchReader) -> Iterator[pa.Table]:
    """At least one, even if it is empty."""
    held: list[pa.RecordBatch] = []
    for batch in batches:
        if sum(part.nbytes for part in held) > _UPLOAD_BYTES:
            yield pa.Table.from_batches(held)
            held = []
        held.append(batch)
    yield pa.Table.from_batches(held, batches.schema)


def _union(frames: list[DataFrame]) -> DataFrame:
    return frames[0] if len(frames) == 1 else frames[0].union(_union(frames[1:]))
