"""What an engine costs before any matching: start, store a CSV, and join it into the three public tables.

    python -m bench.floor RECORDS.csv STORE

It runs on Spark's own reader and writer with dq's session settings; DQ_ENGINE picks the engine.
"""

import sys

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from dq.engine.session import session


def main(records: str, store: str) -> None:
    spark = session()

    def stored(frame: DataFrame, name: str) -> DataFrame:
        frame.write.format("delta").option("delta.columnMapping.mode", "name").save(f"{store}/{name}")
        return spark.read.format("delta").load(f"{store}/{name}")

    rows = stored(spark.read.csv(records, header=True, escape='"'), "rows")
    grouping = stored(rows.select("id", F.pmod(F.xxhash64("id"), 5).alias("group")), "grouping")
    placed = rows.join(grouping, "id", "inner")
    stored(placed.where(F.col("group") < 3), "masters")
    stored(placed.where(F.col("group") >= 3), "children")
    stored(grouping.limit(10), "review_queue")


if __name__ == "__main__":
    main(*sys.argv[1:])
