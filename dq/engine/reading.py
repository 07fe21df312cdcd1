"""Any input as a DataFrame of text: local files, URIs, Delta, catalog tables and JDBC."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlparse

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import BinaryType, StringType, StructField, StructType

from dq.engine.columns import neutral_names
from dq.engine.faults import first_line, setup_explained
from dq.engine.remote_files import read_uri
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
        with setup_explained():
            return text_frame(_remote(scratch, str(location), options))
    except (PySparkException, Py4JJavaError) as error:
        # A JDBC address may hold a password.
        cause = first_line(error).replace(str(location).rpartition("#")[0] or "\0", "its address")
        raise InputError(f"{name_of(location)} cannot be read: {cause}") from None


def text_frame(frame: DataFrame) -> DataFrame:
    """Typed columns as the same text that a local file of them would give. A struct's fields become `outer.inner`."""
    by_position = frame.toDF(*neutral_names(len(frame.columns)))
    leaves = [
        leaf
        for name, field in zip(by_position.columns, frame.schema, strict=True)
        for leaf in _leaves(F.col(name), field)
    ]
    names, neutral = distinct_names([field.name for _, field in leaves]), neutral_names(len(leaves))
    frame = by_position.select(*(value.alias(name) for (value, _), name in zip(leaves, neutral, strict=True)))
    if not all(isinstance(field.dataType, StringType | BinaryType) for _, field in leaves):
        kinds = ["binary" if isinstance(field.dataType, BinaryType) else "string" for _, field in leaves]
        schema = ", ".join(f"{name} {kind}" for name, kind in zip(neutral, kinds, strict=True))
        frame = frame.mapInArrow(lambda batches: map(as_text, batches), schema)
    return frame.toDF(*names)


def _leaves(value: Column, field: StructField) -> Iterator[tuple[Column, StructField]]:
    if isinstance(field.dataType, StructType):
        for inner in field.dataType:
            yield from _leaves(value.getField(inner.name), StructField(f"{field.name}.{inner.name}", inner.dataType))
    else:
        yield F.when(F.length(value) > 0, value) if isinstance(field.dataType, StringType) else value, field


def name_of(location: str | Path) -> str:
    """What an input is called when nothing else names its source: `items` for `data/items.csv.gz`."""
    text = str(location)
    if text.startswith("jdbc:"):
        return text.rpartition("#")[2] if "#" in text else "The JDBC table"
    if not is_local(location) and ":" not in text:
        return text.rpartition(".")[2].strip("`")
    path = (
        Path(text).expanduser().absolute()
        if is_local(location)
        else PurePosixPath(unquote(urlparse(text).path or text))
    )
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
    return read_uri(scratch, location, options)
