"""Taking the report's tally: in this process for a local store, and otherwise on the engine."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from dq.reporting.tally import COLUMNS, Tallier, Tally
from dq.store import format as form
from dq.store.store import Snapshot

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

MOST_SOURCES = 12
_ROWS_A_BUCKET = 250_000

Sources = list[tuple[str, int]]  # the largest, with their rows


def gather(snapshot: Snapshot, threshold: float, title_slots: list[str]) -> tuple[Tally, Sources]:
    taking = _locally if snapshot.store.folder else _on_engine
    return taking(snapshot, [*COLUMNS, *title_slots], lambda names: Tallier(threshold, names, title_slots))


def _locally(snapshot: Snapshot, columns: list[str], tallier: Callable[[list[str]], Tallier]) -> tuple[Tally, Sources]:
    rows = snapshot.rows(columns)
    counts = [(line["values"], line["counts"]) for line in pc.value_counts(rows["source"]).to_pylist()]
    sources = sorted(counts, key=lambda line: (-line[1], line[0]))[:MOST_SOURCES]
    return tallier([name for name, _ in sources])(rows), sources


def _on_engine(
    snapshot: Snapshot, columns: list[str], tallier: Callable[[list[str]], Tallier]
) -> tuple[Tally, Sources]:
    """The driver receives one small tally for each bucket of whole groups."""
    from pyspark.sql import functions as F

    rows: DataFrame = snapshot.frame().where(F.col("kind").isin(form.PARENT, form.CHILD)).select(*columns)
    largest = rows.groupBy("source").count().orderBy(F.desc("count"), "source").limit(MOST_SOURCES)
    sources = [(line[0], line[1]) for line in largest.collect()]
    kernel = tallier([name for name, _ in sources])

    def tally_bucket(bucket: pa.Table) -> pa.Table:
        return pa.table({"tally": [kernel(bucket).model_dump_json()]})

    buckets = snapshot.header.totals["rows"] // _ROWS_A_BUCKET + 1
    bucketed = rows.withColumn("bucket", F.pmod("parent_key", F.lit(buckets))).groupBy("bucket")
    tallies = bucketed.applyInArrow(tally_bucket, "tally string").collect()
    return sum((Tally.model_validate_json(line[0]) for line in tallies), Tally()), sources
