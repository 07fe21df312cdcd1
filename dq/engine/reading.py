"""Any input as a DataFrame of text: local files, URIs, Delta, catalog tables and JDBC."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from urllib.parse import urlparse

import pyarrow as pa
from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.types import BinaryType, StringType

from dq.engine.columns import neutral_names, spark_schema
from dq.engine.scratch import Scratch, scratch_space
from dq.errors import InputError
from dq.files.columns import distinct_names
from dq.files.locations import FORMAT_BY_ENDING, ending, is_local
from dq.files.options import DEFAULTS, ReadOptions
from dq.files.read import read_batches
from dq.files.text import as_text

_TABLE_AFTER_HASH = re.compile(r"(jdbc:.+)#([\w.$\"`\[\] ]+)")


@contextmanager
def read_input(spark: SparkSession, location: str | Path, options: ReadOptions = DEFAULTS) -> Iterator[DataFrame]:
    """The frame is good until the block ends."""
    with scratch_space(spark) as scratch:
        yield read_frame(scratch, location, options)


def read_frame(scratch: Scratch, location: str | Path, options: ReadOptions = DEFAULTS) -> DataFrame:
    if is_local(location):
        return scratch.upload(read_batches(location, options))
    try:
        return text_frame(_remote(scratch, str(location), options))
    except (PySparkException, Py4JJavaError) as error:
        cause = str(getattr(error, "java_exception", error)).strip().splitlines()[0]
        # A JDBC address may hold a password.
        cause = cause.replace(str(location).rpartition("#")[0] or "\0", "its address")
        raise InputError(f"{name_of(location)} cannot be read: {cause}") from None


def text_frame(frame: DataFrame) -> DataFrame:
    """Typed columns as the same text that a local file of them would give."""
    names = distinct_names(frame.columns)
    frame = frame.toDF(*neutral_names(len(names)))
    if not all(isinstance(field.dataType, StringType | BinaryType) for field in frame.schema):
        kinds = ["binary" if isinstance(field.dataType, BinaryType) else "string" for field in frame.schema]
        schema = ", ".join(f"{name} {kind}" for name, kind in zip(frame.columns, kinds, strict=True))
        frame = frame.mapInArrow(lambda batches: map(as_text, batches), schema)
    return frame.toDF(*names)


def name_of(location: str | Path) -> str:
    """What an input is called when nothing else names its source: `items` for `data/items.csv.gz`."""
    text = str(location)
    if text.startswith("jdbc:"):
        return text.rpartition("#")[2] if "#" in text else "The JDBC table"
    if not is_local(location) and ":" not in text:
        return text.rpartition(".")[2].strip("`")
    path = Path(text).expanduser().absolute() if is_local(location) else PurePosixPath(urlparse(text).path or text)
    plain = [part for part in path.parts if not re.search(r"[*?]", part)]
    name = re.sub(r"(?i)\.gz$", "", plain[-1])
    return name.rpartition(".")[0] if ending(name) in FORMAT_BY_ENDING else name


def _remote(scratch: Scratch, location: str, options: ReadOptions) -> DataFrame:
    spark = scratch.spark
    if location.startswith("jdbc:"):
        if not (parts := _TABLE_AFTER_HASH.fullmatch(location)):
            raise InputError("A JDBC input names its table after a #, as in jdbc:postgresql://host/db#public.items.")
        return spark.read.jdbc(parts[1], parts[2])
    if ":" not in location:
        return spark.read.table(location)
    kind = FORMAT_BY_ENDING.get(options.input_format or ending(location), "delta")
    if kind in ("delta", "parquet"):
        return spark.read.format(kind).load(location)
    return _read_by_executors(
        scratch, spark.read.format("binaryFile").load(location).select("path", "content"), options
    )


def _read_by_executors(scratch: Scratch, files: DataFrame, options: ReadOptions) -> DataFrame:
    """Spark's own text readers pad, cut and garble in silence, so each file goes through ours, in a task."""

    def inspect(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for path, copy in _copies(batches):
            try:
                reader = read_batches(copy, options)
                found = {"names": reader.schema.names, "problem": ""}
                for _ in reader:
                    pass
            except InputError as error:
                found = {"names": [""], "problem": str(error).replace(str(copy), path)}
            yield pa.RecordBatch.from_pylist([found])

    def read(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for _, copy in _copies(batches):
            yield from (batch.rename_columns(neutral_names(batch.num_columns)) for batch in read_batches(copy, options))

    kinds = files.mapInArrow(inspect, "names array<string>, problem string").distinct().limit(5).collect()
    if problems := [kind.problem for kind in kinds if kind.problem]:
        raise InputError(problems[0])
    if len(kinds) != 1:
        raise InputError("Files that are read as one table need the same columns." if kinds else "No file is there.")
    schema = pa.schema((name, pa.string()) for name in neutral_names(len(kinds[0].names)))
    return scratch.save(files.mapInArrow(read, spark_schema(schema))).toDF(*kinds[0].names)


def _copies(batches: Iterator[pa.RecordBatch]) -> Iterator[tuple[str, Path]]:
    for batch in batches:
        for path, content in zip(batch["path"].to_pylist(), batch["content"], strict=True):
            with tempfile.TemporaryDirectory() as folder:
                copy = Path(folder, PurePosixPath(path).name)
                copy.write_bytes(content.as_buffer())
                yield path, copy
