"""Space that executors can reach, for cutting lineage. Serverless refuses cache, persist and checkpoint."""

import logging
import shutil
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from itertools import chain, count
from pathlib import Path

import pyarrow as pa
from pyarrow import parquet
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from dq.engine.columns import neutral_names, spark_schema
from dq.engine.faults import first_line, setup_explained
from dq.engine.session import shares_our_disk
from dq.errors import SetupError
from dq.files.batches import gathered
from dq.store.location import Location

_ROWS_A_GROUP = 128_000
_UPLOAD_BYTES = 32 << 20
_BYTES_IN_A_PLAN = 512 << 10
# A value may be a whole table, and Parquet would otherwise put thousands in one row group before it looked.
_PARQUET = {"parquet.page.size.row.check.min": "1", "parquet.page.size.row.check.max": "100"}


class Scratch:
    def __init__(self, spark: SparkSession, near: Location | None) -> None:
        self.spark, self._numbers = spark, count()
        self.rows_uploaded = 0
        self.held: list[object] = []  # whatever must last as long as the scratch space
        self._temporary = tempfile.mkdtemp(prefix="dq-scratch-") if shares_our_disk(spark) else None
        local = Location("folder", self._temporary).reached_by(spark) if self._temporary else None
        self.folder, self._place = Path(local.address) if local else None, local or near
        self._name = f"_scratch_{uuid.uuid4().hex[:12]}"
        self._tables: dict[str, str] = {}  # in a catalog, one for each schema: making and dropping a table is slow
        self._has_files = False

    def save(self, frame: DataFrame) -> DataFrame:
        return self._write([frame.toDF(*neutral_names(len(frame.columns)))]).toDF(*frame.columns)

    def upload(self, batches: pa.RecordBatchReader) -> DataFrame:
        """Rows that the driver reads, passed on a few at a time."""
        neutral = batches.schema.empty_table().rename_columns(neutral_names(len(batches.schema))).schema
        schema = spark_schema(neutral)

        def tables() -> Iterator[pa.Table]:
            chunks = gathered(batches, _UPLOAD_BYTES)
            for table in chain([next(chunks, batches.schema.empty_table())], chunks):
                self.rows_uploaded += len(table)
                yield table.rename_columns(neutral.names)

        if not self.folder:
            return self._send(tables()).toDF(*batches.schema.names)
        path = self.folder / f"{next(self._numbers)}.parquet"
        plain = {"compression": "none", "use_dictionary": False, "write_statistics": False}
        with parquet.ParquetWriter(path, neutral, **plain) as writer:
            for table in tables():
                writer.write_table(table, _ROWS_A_GROUP)
        return self.spark.read.schema(schema).parquet(str(path)).toDF(*batches.schema.names)

    def clear(self) -> None:
        """Failing to tidy up must neither fail the work nor hide the reason why it failed."""
        if self._temporary:
            shutil.rmtree(self._temporary, ignore_errors=True)
        elif self._place:
            try:
                self._remove(self._place)
            except Exception as error:
                where = self._place.table(self._name)
                logging.getLogger("dq").warning("%s* is left over and may be deleted: %s", where, first_line(error))

    def _remove(self, place: Location) -> None:
        for name in self._tables.values():
            self.spark.sql(f"DROP TABLE IF EXISTS {place.table(name)}")
        if not self._has_files:
            return
        path = place.table(self._name)
        if place.kind == "folder" and Path(path).is_dir():
            shutil.rmtree(path)
            with suppress(OSError):
                Path(place.address).rmdir()
        else:
            # The DataFrame API cannot delete a folder, but overwriting one empties it.
            self.spark.range(0).write.mode("overwrite").parquet(path)

    def _send(self, tables: Iterator[pa.Table]) -> DataFrame:
        def frame(table: pa.Table) -> DataFrame:
            return self.spark.createDataFrame(table, spark_schema(table.schema))

        first = next(tables)
        if first.nbytes <= _BYTES_IN_A_PLAN:  # then it is the only one
            return frame(first)
        return self._write(map(frame, chain([first], tables)))

    def _write(self, frames: Iterable[DataFrame]) -> DataFrame:
        if self._place is None:
            return reduce(lambda one, other: one.union(other), frames)
        write = self._to_table if self._place.kind == "catalog" else self._to_files
        return write(self._place, frames, next(self._numbers))

    def _to_table(self, place: Location, frames: Iterable[DataFrame], number: int) -> DataFrame:
        for frame in frames:
            name = self._tables.setdefault(frame.schema.simpleString(), f"{self._name}_{number}")
            place.write(frame.select(F.lit(number).alias("piece"), "*"), name, "append")
        return place.read(self.spark, name).where(F.col("piece") == number).drop("piece")

    def _to_files(self, place: Location, frames: Iterable[DataFrame], number: int) -> DataFrame:
        if not self._has_files:
            self._has_files = True
            if place.kind == "folder" and not self.folder:
                self._refuse_unshared(place)
        path = place.table(f"{self._name}/{number}")
        for frame in frames:
            frame.write.mode("append").options(**_PARQUET).parquet(path)
        return self.spark.read.schema(frame.schema).parquet(path)

    def _refuse_unshared(self, place: Location) -> None:
        """Where each machine has its own folder of that name, Spark writes without complaint and reads nothing."""
        path = place.table(f"{self._name}/probe")
        self.spark.range(1, numPartitions=1).write.parquet(path)
        if not self.spark.read.schema("id long").parquet(path).collect():
            raise SetupError(
                f"The executors and the driver do not see the same {place}. On a cluster, keep the store on a disk "
                "that all share, at a URI such as s3a://bucket/store, or in a catalog.schema."
            )


@contextmanager
def scratch_space(spark: SparkSession, near: Location | None = None) -> Iterator[Scratch]:
    """On a local engine, a temporary folder. Elsewhere it lies beside `near`; with no such place, lineage is kept."""
    scratch = Scratch(spark, near)
    try:
        with setup_explained():
            yield scratch
    finally:
        scratch.clear()
