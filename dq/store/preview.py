"""What an operation would do, with nothing written."""

from dataclasses import replace

import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from dq.files.columns import distinct_names
from dq.resolution import pipeline
from dq.resolution.schema import Layout
from dq.store.changes import changes_between, versions
from dq.store.decision_log import DecisionLog
from dq.store.operation import Operation, Work
from dq.store.summary import Summary

MOST_LINES = 200_000


def preview_of(operation: Operation, work: Work) -> Summary:
    run = operation.begin(work, DecisionLog.read(operation.store))
    scored = run.score(operation.stage)
    grouped = pipeline.group(run.exchange, scored, operation.stage)
    summary, layout = operation.summarize(work, run, scored, grouped), scored.plan.layout
    shown = ["source", "record_id", "master_id", "previous_master_id", *map(layout.slot, scored.plan.matcher.columns)]
    schema = pa.schema(layout.state.field(name) for name in shown)
    state = run.exchange.frame(lambda placed: placed.select(shown), schema, placed=grouped.placed)
    frames = {"moves": _moves(state, layout)}
    if work.batch:
        sent, before = work.batch.frame, work.header.model_copy(update={"layout": layout})
        nothing = sent.limit(0).withColumn("operation", F.lit(0))
        earlier = versions(operation.store, before) if operation.base else nothing
        frames["changes"] = changes_between(earlier, sent, before, scored.plan.matcher.description_column, True)
    tables = {name: frame.limit(MOST_LINES).toArrow().to_pandas() for name, frame in frames.items()}
    cut = [
        f"The preview lists only the first {MOST_LINES:,} {name}." for name in tables if len(tables[name]) == MOST_LINES
    ]
    return replace(summary, notes=[*summary.notes, *cut], **tables)


def _moves(state: DataFrame, layout: Layout) -> DataFrame:
    """Every stored row of a master that would merge with another, or split."""
    stored = state.where(F.col("previous_master_id").isNotNull())

    def several(of: str, within: str) -> F.Column:
        whole = Window.partitionBy(within)
        return F.min(of).over(whole) != F.max(of).over(whole)

    merges, splits = several("previous_master_id", "master_id"), several("master_id", "previous_master_id")
    move = F.when(merges & splits, "split and merge").when(merges, "merge").when(splits, "split")
    own = ["move", "master_id", "previous_master_id", "source", "record_id"]
    names = distinct_names([*own, *layout.names])[len(own) :]
    values = [F.col(slot).alias(name) for slot, name in zip(layout.slots, names, strict=True) if slot in state.columns]
    moves = stored.select(move.alias("move"), *own[1:], *values)
    return moves.where(F.col("move").isNotNull()).orderBy("move", "master_id", "source", "record_id")
