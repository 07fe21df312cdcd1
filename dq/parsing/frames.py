"""`parse`: the same columns for a pandas DataFrame, a Spark DataFrame or a stream of Arrow batches."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import pyarrow as pa

from dq.errors import InputError
from dq.files.batches import gathered
from dq.files.columns import find_column
from dq.files.text import column_text, value_text
from dq.parsing.layout import Layout
from dq.parsing.parser import Fallback, load_parser

if TYPE_CHECKING:
    import pandas as pd
    from pyspark.sql import DataFrame

Frame = TypeVar("Frame", "pd.DataFrame", "DataFrame")

_ROWS_AT_ONCE = 200_000


def parse(
    frame: Frame,
    text: str,
    *,
    rules: Sequence[Path | str] = (),
    fallback: Fallback | None = None,
    layout: str = "columns",
    attributes: Sequence[str] = (),
    value_delimiter: str = "^",
    pair_delimiter: str = "|",
) -> Frame:
    """Add `category`, `base_description`, `remaining` and the attributes found in the column `text`.

    `layout` is "columns" (one for each attribute), "rows" (one for each name and value) or "pairs" (all in one field).
    `attributes` chooses and orders them. A pandas DataFrame needs no JVM.
    """
    import pandas as pd

    chosen = Layout(load_parser(rules, fallback), layout, attributes, value_delimiter, pair_delimiter)
    if isinstance(frame, pd.DataFrame):
        return _parse_pandas(frame, text, chosen)
    from dq.parsing.on_spark import parse_on_spark

    return parse_on_spark(frame, text, chosen, "The DataFrame")


def parse_batches(batches: pa.RecordBatchReader, text: str, layout: Layout, place: object) -> pa.RecordBatchReader:
    """As `parse`, in bounded memory."""
    column = text_column(text, batches.schema, place)
    names = layout.input_names(batches.schema.names)
    own = [field.with_name(name) for field, name in zip(batches.schema, names, strict=True)]
    schema = pa.schema([*own, *((name, pa.string()) for name in layout.names)])

    def parsed() -> Iterator[pa.RecordBatch]:
        # The kernel works once for each distinct word of a batch.
        for table in gathered(batches, 64 << 20, _ROWS_AT_ONCE):
            rows, added = layout.unrolled(table[column])
            yield from (
                pa.table([*table.take(rows).columns, *added.columns], schema=schema).combine_chunks().to_batches()
            )

    return pa.RecordBatchReader.from_batches(schema, parsed())


def text_column(name: str, schema: pa.Schema, place: object) -> str:
    column = find_column(name, schema.names, place)
    if schema.field(column).type != pa.string():
        raise InputError(f'"{column}" of {place} holds binary data, not text.')
    return column


def texts_of(frame: "pd.DataFrame", text: str) -> pa.Array:
    """A pandas column as Arrow text, whatever its type."""
    names = list(map(str, frame.columns))
    values = frame.iloc[:, names.index(find_column(text, names, "The DataFrame"))]
    try:
        return column_text(pa.array(values, from_pandas=True))
    except (pa.ArrowInvalid, pa.ArrowTypeError):
        return pa.array(values.map(value_text, na_action="ignore"), pa.string(), from_pandas=True)


def _parse_pandas(frame: "pd.DataFrame", text: str, layout: Layout) -> "pd.DataFrame":
    import pandas as pd

    rows, added = layout.unrolled(texts_of(frame, text))
    names = list(map(str, frame.columns))
    renamed = {old: new for old, new in zip(names, layout.input_names(names), strict=True) if old != new}
    own = frame.iloc[rows].rename(columns=renamed)
    return pd.concat([own.reset_index(drop=True), added.to_pandas()], axis="columns").set_axis(own.index)
