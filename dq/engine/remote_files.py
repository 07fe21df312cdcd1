"""Files and folders at a URI, read by the executors to the same result as a local copy would give."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

import pyarrow as pa
from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import StringType, StructField, StructType

from dq.engine.columns import neutral_names, spark_schema
from dq.engine.exchange import Batches
from dq.engine.scratch import Scratch
from dq.errors import InputError
from dq.files.locations import FORMAT_BY_ENDING, ending, format_of
from dq.files.notes import note
from dq.files.options import ReadOptions
from dq.files.read import aligned, common_schema, read_batches

_NOT_DELTA = re.compile("DELTA_TABLE_NOT_FOUND|MISSING_DELTA_TABLE|No commit files")
_TABLE_FILE = rf"(?i)\.({'|'.join(FORMAT_BY_ENDING)})(\.gz)?$"


def read_uri(scratch: Scratch, uri: str, options: ReadOptions) -> DataFrame:
    spark, is_glob = scratch.spark, "*" in uri
    # Hadoop takes %20 literally, though it is how every other program spells a space in a file's URI.
    uri = unquote(uri) if uri.startswith("file:") else uri
    kind = format_of(Path(uri), options.input_format) if options.input_format else FORMAT_BY_ENDING.get(ending(uri))
    # A Delta table may be called items.parquet. Read as Parquet, it would show rows that were deleted.
    if kind in ("delta", "parquet", None) and not is_glob:
        try:
            if (table := spark.read.format("delta").load(uri)).columns:
                return table
        except (PySparkException, Py4JJavaError) as error:
            if kind == "delta" or (kind is None and not _NOT_DELTA.search(str(error))):
                raise
    if kind == "parquet":
        return _parquet(spark, uri)
    files = spark.read.format("binaryFile").option("recursiveFileLookup", "true").load(uri)
    files = files.where((F.col("length") > 0) & ~F.col("path").rlike(r"/~\$[^/]*$"))
    if kind is None:
        names = [PurePosixPath(unquote(path)).name for path in files.inputFiles()]
        kinds = {FORMAT_BY_ENDING.get(ending(name)) for name in names}
        if kinds == {"parquet"}:
            return _parquet(spark, uri)
        if others := sorted(name for name in names if ending(name) not in FORMAT_BY_ENDING):
            note(f"{uri}: passed over {len(others)} other files, such as {others[0]}.")
        files = files.where(F.col("path").rlike(_TABLE_FILE))
    return _by_our_readers(scratch, files.select("path", "content"), uri, options)


def _parquet(spark: SparkSession, uri: str) -> DataFrame:
    """Left alone, Spark keeps only one file's columns, and reads the folder `part=007` as the number 7."""
    frame = spark.read.option("mergeSchema", "true").parquet(uri)
    partitions: set[str] = set()
    with suppress(PySparkException):  # Sail cannot list a frame's files, and guesses no types
        for path in frame.inputFiles()[:1]:
            partitions = {part.partition("=")[0] for part in _below(uri, unquote(path)).parent.parts if "=" in part}
    if not partitions:
        return frame
    fields = [StructField(field.name, StringType()) if field.name in partitions else field for field in frame.schema]
    return spark.read.schema(StructType(fields)).parquet(uri)


def _by_our_readers(scratch: Scratch, files: DataFrame, uri: str, options: ReadOptions) -> DataFrame:
    """Spark's own text readers pad, cut and garble in silence, so each file goes through ours, in a task."""

    def inspect(batches: Batches) -> Batches:
        for path, content in _each_file(batches):
            found = {"path": path, "names": [""], "binary": [False], "problem": ""}
            try:
                with _opened(uri, path, content, options) as reader:
                    found |= {"names": reader.schema.names, "binary": [t == pa.binary() for t in reader.schema.types]}
                    for _ in reader:
                        pass
            except InputError as error:
                found["problem"] = str(error)
            yield pa.RecordBatch.from_pylist([found])

    inspected = files.mapInArrow(inspect, "path string, names array<string>, binary array<boolean>, problem string")
    layouts = inspected.groupBy("names", "binary", F.col("problem") == "").agg(
        F.min("path").alias("path"), F.min("problem").alias("problem")
    )
    found = sorted(layouts.collect(), key=lambda layout: layout.path)
    if not found:
        raise InputError(f"{uri} holds no file that dq can read as a table.")
    if problems := [layout.problem for layout in found if layout.problem]:
        raise InputError(problems[0])
    schemas = [
        pa.schema(zip(each.names, (pa.binary() if binary else pa.string() for binary in each.binary), strict=True))
        for each in found
    ]
    schema = common_schema(schemas, [Path(_below(uri, layout.path)) for layout in found], options)
    neutral = schema.empty_table().rename_columns(neutral_names(len(schema))).schema

    def read(batches: Batches) -> Batches:
        for path, content in _each_file(batches):
            with _opened(uri, path, content, options) as reader:
                yield from (aligned(batch, {}, schema).rename_columns(neutral.names) for batch in reader)

    return files.mapInArrow(read, spark_schema(neutral)).toDF(*schema.names)


def _each_file(batches: Batches) -> Iterator[tuple[str, pa.Buffer]]:
    for batch in batches:
        yield from zip(batch["path"].to_pylist(), (content.as_buffer() for content in batch["content"]), strict=True)


@contextmanager
def _opened(uri: str, path: str, content: pa.Buffer, options: ReadOptions) -> Iterator[pa.RecordBatchReader]:
    """A local copy keeps the folders above the file, whose names may hold columns."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, _below(uri, path))
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content)
        try:
            yield read_batches(Path(folder), options)
        except InputError as error:
            raise InputError(str(error).replace(str(copy), path)) from None


def _below(uri: str, path: str) -> PurePosixPath:
    """A file's place in the folder that `uri` names, or else its name."""
    root, file = (PurePosixPath(re.sub(r"^[\w+.-]+:(//[^/]*)?", "", address)) for address in (uri, path))
    return file.relative_to(root) if root in file.parents else PurePosixPath(file.name)
