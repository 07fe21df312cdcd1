"""The three public tables, in a form that can be compared."""

from pathlib import Path

from dq.files.typed import delta_batches

PUBLIC = ("masters", "children", "review_queue")


def in_folder(store):
    """As deltalake reads them."""
    return {name: _in_order(delta_batches(Path(store, name)).read_all()) for name in PUBLIC}


def in_catalog(spark, schema):
    return {name: _in_order(spark.read.table(f"{schema}.{name}").toArrow()) for name in PUBLIC}


def _in_order(table):
    return sorted(table.to_pylist(), key=lambda row: (row["source"], row["record_id"], row.get("rank")))
