"""A supplier's file against a store, leaving the store as it is."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from dq.errors import InputError
from dq.files.columns import distinct_names
from dq.files.options import DEFAULTS, ReadOptions
from dq.files.read import is_local, read_table
from dq.resolution.answers import ANSWER, ASKING_SOURCE, NOT_FOUND, answer
from dq.resolution.drafting import key_columns
from dq.resolution.progress import Stages
from dq.resolution.schema import survivor_of
from dq.store import format as form
from dq.store.adding import refuse_unmatchable
from dq.store.batch import Input, arrow_text, read_batch
from dq.store.decision_log import DecisionLog
from dq.store.operation import Work, reading
from dq.store.store import StoreLike, as_store

_LINE = "(line)"


def match(
    store: StoreLike,
    data: Any,
    columns: Mapping[str, str] | None = None,
    *,
    options: ReadOptions = DEFAULTS,
    on_stage: Callable[[str], None] | None = None,
) -> pd.DataFrame:
    """One row for each line: its own columns, `match_status`, `match_score`, and the store's item.

    The status is matched, ambiguous (the item is then only the best candidate) or not found. The lines of a local
    file or a pandas frame keep their order.
    """
    store = as_store(store)
    given = _numbered(Input(data, columns=columns or {}, options=options))
    store.snapshot()
    with reading(store, Stages(on_stage)) as operation:
        header = operation.header
        batch = read_batch(operation.scratch, [replace(given, source_name=ASKING_SOURCE)], header.layout)
        refuse_unmatchable([Input(data)], batch, key_columns(header.policy, header.layout))
        run = operation.begin(Work("match", header, batch, probing=True), DecisionLog.read(store))
        answers = answer(run.exchange, run.score(operation.stage))
        best = run.exchange.frame(lambda answers: answers, ANSWER, answers=answers).where(F.col("rank") == 1)
        shown = run.plan.matcher.columns
        items = (
            operation.stored.frame()
            .where(F.col("kind") == form.PARENT)
            .select(
                "master_id",
                F.col("source").alias("item_source"),
                F.col("record_id").alias("item_id"),
                *[F.coalesce(survivor_of(slot), slot).alias(f"item_{slot}") for slot in map(header.layout.slot, shown)],
            )
        )
        lines = batch.frame.join(best, "record_id", "left").join(items, "master_id", "left").orderBy("record_id")
        own = batch.slots[0]
        found = lines.select(
            *own.values(), F.coalesce("status", F.lit(NOT_FOUND)).alias("status"), "score", *items.columns
        )
        names = [*own, "match_status", "match_score", *items.columns[:3], *(f"item_{name}" for name in shown)]
        return found.toArrow().rename_columns(distinct_names(names)).to_pandas()


def _numbered(given: Input) -> Input:
    """A supplier's own ids may repeat, so lines are told apart by number."""
    if isinstance(given.data, DataFrame) or (given.is_named and not is_local(given.data)):
        return given
    table = read_table(given.data, given.options) if given.is_named else arrow_text(given.data)
    given.renamed(table.column_names)
    if not len(table):
        raise InputError(f"{given.place} has no rows.")
    lines = pa.array(np.arange(len(table)) + 10**12).cast(pa.string())
    return replace(given, data=table.append_column(_LINE, lines), id=_LINE, keeps_address=False)
