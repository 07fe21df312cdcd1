"""The three public tables, each a projection of the committed grouping."""

from concurrent.futures import ThreadPoolExecutor

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from dq.resolution.schema import Layout, survivor_of
from dq.store import format as form
from dq.store.store import Snapshot


def project(grouping: DataFrame, layout: Layout) -> dict[str, DataFrame]:
    named = list(zip(layout.slots, layout.names, strict=True))
    status = F.when(F.col("question_id").isNull(), "settled").otherwise("pending")
    masters = grouping.where(F.col("kind") == form.PARENT).select(
        "master_id",
        "source",
        "record_id",
        status.alias("status"),
        "size",
        *[F.coalesce(survivor_of(slot), slot).alias(name) for slot, name in named],
        "category",
        "base_description",
        "attributes",
        "value_origins",
        "question_id",
    )
    children = grouping.where(F.col("kind") == form.CHILD).select(
        "source",
        "record_id",
        "master_id",
        "score",
        "matched_by",
        *[F.col(slot).alias(name) for slot, name in named],
        "differences",
    )
    queue = grouping.where(F.col("kind") == form.CANDIDATE).select(*form.QUEUE_COLUMNS)
    return {form.MASTERS: masters, form.CHILDREN: children, form.REVIEW_QUEUE: queue}


def publish(snapshot: Snapshot) -> None:
    """Each table is replaced atomically. Most of a small write is waiting, so the three go side by side."""
    tables = project(snapshot.frame(), snapshot.layout)

    def write(name: str) -> None:
        snapshot.store.location.write(tables[name], name, "overwrite", any_names=name != form.REVIEW_QUEUE)

    with ThreadPoolExecutor(len(tables)) as threads:
        list(threads.map(write, tables))
