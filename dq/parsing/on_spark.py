"""The parsing kernel on Spark, as a pandas UDF."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import dataset
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import ArrayType, BinaryType, StringType, StructField, StructType

from dq.engine.reading import name_of, read_frame
from dq.engine.scratch import Scratch, scratch_space
from dq.errors import InputError
from dq.files.columns import find_column
from dq.files.options import ReadOptions
from dq.files.text import column_text
from dq.files.write import write_table
from dq.parsing.layout import Layout


def parse_on_spark(frame: DataFrame, text: str, layout: Layout, place: object) -> DataFrame:
    position = frame.columns.index(find_column(text, frame.columns, place))
    if isinstance(frame.schema[position].dataType, BinaryType):
        raise InputError(f'"{text}" of {place} holds binary data, not text.')
    listed = ["attribute", "value"] if layout.shape == "rows" else []
    fields = [StructField(name, ArrayType(StringType()) if name in listed else StringType()) for name in layout.names]

    def read(texts: pd.Series) -> pd.DataFrame:
        return layout.read(column_text(pa.array(texts, from_pandas=True))).to_pandas()

    # By position, since the user's names may hold anything, or be ours.
    own = [f"column_{number}" for number in range(len(frame.columns))]
    read_texts = F.pandas_udf(read, StructType(fields))  # type: ignore[call-overload]
    parsed = frame.toDF(*own).select(*own, read_texts(F.col(own[position])).alias("parsed"))
    added = [F.col("parsed")[name] for name in layout.names if name not in listed]
    if listed:
        pairs = F.arrays_zip(*(F.col("parsed")[name].alias(name) for name in listed))
        parsed = parsed.select("*", F.explode_outer(pairs).alias("pair"))
        added += [F.col("pair")[name] for name in listed]
    named = [value.alias(f"added_{number}") for number, value in enumerate(added)]
    return parsed.select(*own, *named).toDF(*layout.input_names(frame.columns), *layout.names)


def parse_table_to_file(
    spark: SparkSession, source: str, options: ReadOptions, text: str, layout: Layout, output: Path, inputs: list[Path]
) -> None:
    """Parse anything that the engine can read, and write it to a local file."""
    with scratch_space(spark) as scratch:
        parsed = parse_on_spark(read_frame(scratch, source, options), text, layout, name_of(source))
        kinds = [pa.binary() if isinstance(field.dataType, BinaryType) else pa.string() for field in parsed.schema]
        schema = pa.schema(zip(parsed.columns, kinds, strict=True))
        batches = (batch.rename_columns(schema.names).cast(schema) for batch in _downloaded(parsed, scratch))
        write_table(pa.RecordBatchReader.from_batches(schema, batches), output, inputs)


def _downloaded(frame: DataFrame, scratch: Scratch) -> Iterator[pa.RecordBatch]:
    """By way of the disk where the engine shares it, so that the rows need not fit in memory."""
    frame = frame.toDF(*(f"column_{number}" for number in range(len(frame.columns))))
    if scratch.folder is None:
        yield from frame.toArrow().to_batches()
        return
    frame.write.parquet(str(scratch.folder / "parsed"))
    if (scratch.folder / "parsed").exists():
        yield from dataset.dataset(scratch.folder / "parsed", format="parquet").to_batches(batch_readahead=1)
