"""`harmonize`: the same four columns for a pandas DataFrame, an Arrow table or a Spark DataFrame."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dq.files.columns import find_column
from dq.harmonizing.method import ADDED, Method, added_names
from dq.harmonizing.steps import HARMONIZED, harmonize_names, loader
from dq.matching.arrays import place_in_run, run_starts
from dq.parsing.frames import text_column, texts_of
from dq.resolution.exchange import LocalExchange
from dq.resolution.tables import numbers, with_columns
from dq.text.chunks import flat

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

Frame = TypeVar("Frame", pd.DataFrame, pa.Table, "DataFrame")


def harmonize(
    frame: Frame,
    column: str,
    threshold: float = 0.85,
    stop_words: Iterable[str] | None = None,
    *,
    method: str = "words",
    roll_up: bool = False,
    scratch: str | None = None,
) -> Frame:
    """Add `<column>_harmonizer_cleaned`, `_score`, `_id` and `_standardized`, or replace them if they are there.

    Without `stop_words`, legal forms are ignored. `method` is "words" or "previous". On Spark the distinct names are
    grouped in one task, or in many if `scratch` names a folder, URI or `catalog.schema` that executors can write to.
    """
    chosen = Method.of(method, threshold, stop_words, roll_up)
    if isinstance(frame, pa.Table):
        column = text_column(column, frame.schema, "The table")
        return with_columns(frame, added_columns(frame[column], chosen).rename_columns(added_names(column)))
    if isinstance(frame, pd.DataFrame):
        column = find_column(column, map(str, frame.columns), "The DataFrame")
        added = added_columns(texts_of(frame, column), chosen)
        return frame.assign(
            **{name: added[part].to_numpy() for name, part in zip(added_names(column), ADDED, strict=True)}
        )
    from dq.harmonizing.on_spark import harmonize_on_spark

    return harmonize_on_spark(frame, column, chosen, scratch)


def added_columns(texts: pa.Array | pa.ChunkedArray, method: Method) -> pa.Table:
    encoded = flat(texts.fill_null("")).dictionary_encode()
    which = encoded.indices.to_numpy()
    names = pa.table({"name": encoded.dictionary, "rows": np.bincount(which, minlength=len(encoded.dictionary))})
    found = harmonize_distinct(names, method)
    found = found.take(pc.index_in(encoded.dictionary, flat(found["name"])).take(which))
    order, earlier = np.argsort(which, kind="stable"), np.empty(len(which), np.int64)
    earlier[order] = place_in_run(run_starts(which[order]))
    blank = pc.equal(found["cleaned"], "").to_numpy()
    repeats = (earlier > 0) & ~blank & (method.name == "previous")
    by_row = {
        "score": np.where(repeats, 100.0, numbers(found, "score")),
        "id": numbers(found, "id") + earlier * blank,
        "standardized": pc.if_else(blank, texts, found["standardized"]),
    }
    return with_columns(found, by_row).select(ADDED)


def harmonize_distinct(names: pa.Table, method: Method, buckets: int = 1) -> pa.Table:
    if not len(names):
        return HARMONIZED.empty_table()
    exchange = LocalExchange(buckets)
    return exchange.collect(harmonize_names(exchange, exchange.load(loader(method), names)["names"], method))
