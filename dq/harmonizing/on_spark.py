"""The wiring for a Spark DataFrame: harmonize its distinct names, and join them back."""

import uuid

import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from dq.engine.buckets import exchange_for
from dq.engine.columns import column, spark_schema
from dq.engine.scratch import scratch_space
from dq.files.columns import find_column
from dq.harmonizing.frames import harmonize_distinct
from dq.harmonizing.method import Method, added_names
from dq.harmonizing.steps import HARMONIZED, harmonize_names, loader
from dq.store.location import Location

_NAME, _EARLIER = "_harmonizer_name", "_harmonizer_earlier"


def harmonize_on_spark(frame: DataFrame, name: str, method: Method, scratch: str | None) -> DataFrame:
    name = find_column(name, frame.columns, "The DataFrame")
    text = column(name).cast("string")
    rows = frame.drop(*added_names(name)).withColumn(_NAME, F.coalesce(text, F.lit("")))
    names = rows.groupBy(F.col(_NAME).alias("name")).agg(F.count("*").alias("rows"))
    found = _in_many_tasks(names, method, scratch) if scratch else _in_one_task(names, method)
    found = found.toDF(*[f"_harmonizer_{part}" for part in HARMONIZED.names])
    cleaned, score, first_id, standardized = (F.col(part) for part in found.columns[1:])
    # Rows of one name differ only in other columns, so these settle which of them comes first.
    order = F.xxhash64(*(column(each).cast("string") for each in frame.columns if each in rows.columns))
    numbered = rows.withColumn(_EARLIER, F.row_number().over(Window.partitionBy(_NAME).orderBy(order)) - 1)
    blank, earlier = cleaned == "", F.col(_EARLIER)
    added = [
        cleaned,
        F.when((earlier > 0) & ~blank & F.lit(method.name == "previous"), 100.0).otherwise(score),
        first_id + F.when(blank, earlier).otherwise(0),
        F.when(blank, text).otherwise(standardized),
    ]
    return numbered.join(found, _NAME, "left").select(
        *(column(each) for each in rows.columns if each != _NAME),
        *(values.alias(label) for values, label in zip(added, added_names(name), strict=True)),
    )


def _in_one_task(names: DataFrame, method: Method) -> DataFrame:
    def task(table: pa.Table) -> pa.Table:
        return harmonize_distinct(pa.table({"name": table["name"].cast(pa.string()), "rows": table["rows"]}), method)

    return names.withColumn("task", F.lit(0)).groupBy("task").applyInArrow(task, spark_schema(HARMONIZED))


def _in_many_tasks(names: DataFrame, method: Method, place: str) -> DataFrame:
    """The result is left in `place`, since the returned frame reads it after the working files are gone."""
    spark, location, table = names.sparkSession, Location.of(place), f"harmonized_{uuid.uuid4().hex[:12]}"
    if not (total := names.count()):
        return _in_one_task(names, method)
    with scratch_space(spark, location) as scratch:
        exchange = exchange_for(scratch, total)
        found = harmonize_names(exchange, exchange.load(loader(method), names)["names"], method)
        location.write(exchange.frame(lambda names: names, HARMONIZED, names=found), table, "overwrite")
    return location.read(spark, table)
