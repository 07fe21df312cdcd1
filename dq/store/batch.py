"""Inputs as one frame of rows that are known by (source, id)."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F
from pyspark.sql.types import BinaryType

from dq.engine.columns import column, conformed
from dq.engine.reading import name_of, read_frame, text_frame
from dq.engine.scratch import Scratch
from dq.errors import InputError
from dq.files.columns import distinct_names, find_column, name_key
from dq.files.locations import files_at, is_local
from dq.files.options import DEFAULTS, ReadOptions
from dq.files.read import read_batches
from dq.files.text import as_text
from dq.resolution.schema import Layout

_BYTES_A_ROW = 60
_ADDRESS = [("source", pa.string()), ("record_id", pa.string()), ("input", pa.int32()), ("deleted", pa.bool_())]


@dataclass(frozen=True)
class Input:
    """A file, table name, or Spark, pandas or Arrow table, and how to read it."""

    data: Any
    id: str | None = None
    source: str | None = None  # a column
    source_name: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # the input's name: the store's name
    options: ReadOptions = DEFAULTS
    keeps_address: bool = True  # whether the id and source columns are values too

    @property
    def is_named(self) -> bool:
        return isinstance(self.data, str | Path)

    @property
    def place(self) -> str:
        if self.is_named:
            return name_of(self.data) if str(self.data).startswith("jdbc:") else str(self.data)
        return self.source_name or "The DataFrame"

    @property
    def name(self) -> str:
        return self.source_name or (name_of(self.data) if self.is_named else "dataframe")

    def renamed(self, names: Sequence[str]) -> list[str]:
        mapping = {find_column(theirs, names, self.place): ours for theirs, ours in self.columns.items()}
        renamed = [mapping.get(name, name) for name in names]
        if blank := [theirs for theirs, ours in mapping.items() if not ours.strip()]:
            raise InputError(f'The column "{blank[0]}" is mapped to no name. Write THEIRS=OURS.')
        for name, times in Counter(name.casefold() for name in renamed).items():
            if times > 1:
                raise InputError(f'Once its columns are mapped, {self.place} has two that are called "{name}".')
        return renamed

    def column(self, name: str | None, names: Sequence[str]) -> str | None:
        """A column that the user may have named as it was before the mapping, or after."""
        mapped = {name_key(theirs): ours for theirs, ours in self.columns.items()}
        return None if name is None else find_column(mapped.get(name_key(name), name), names, self.place)

    def rough_rows(self) -> int:
        """A guess that reads nothing. What cannot be seen from here is taken to be large."""
        if self.is_named and is_local(self.data):
            files = [
                file for found in files_at(self.data, self.options.input_format) for file in (found, *found.rglob("*"))
            ]
            return sum(file.stat().st_size for file in files) // _BYTES_A_ROW
        return 10**9 if self.is_named or isinstance(self.data, DataFrame) else len(self.data)

    def peek(self) -> list[str] | None:
        """The columns of a local file, so that a slip is refused before any engine starts."""
        local = self.is_named and is_local(self.data)
        return self.renamed(read_batches(self.data, self.options).schema.names) if local else None


@dataclass(frozen=True)
class Batch:
    frame: DataFrame  # of `incoming_schema`
    layout: Layout
    rows: int
    columns: list[list[str]] = field(default_factory=list)  # each input's public names, but for its id and source
    slots: list[dict[str, str]] = field(default_factory=list)  # each input's own names, and where each went
    addresses: list[list[str | None]] = field(default_factory=list)  # each input's id and source, as stored columns


def incoming_schema(layout: Layout) -> pa.Schema:
    return pa.schema([*_ADDRESS, *layout.values])


def batch_of(scratch: Scratch, rows: list[dict[str, Any]], layout: Layout) -> Batch:
    """A few rows from the driver, each with source, record_id, deleted and value slots."""
    table = pa.Table.from_pylist([{"input": 0, "deleted": False} | row for row in rows], incoming_schema(layout))
    return Batch(scratch.upload(table.to_reader()), layout, len(rows))


def read_batch(
    scratch: Scratch,
    inputs: Sequence[Input],
    layout: Layout,
    complete: Callable[[Input, list[str]], Input] = lambda given, names: given,
) -> Batch:
    """`complete` may settle an input's id and source, once its columns are known."""
    frames, compared, own_slots, rows = [], [], [], 0
    addresses: list[list[str | None]] = []
    for number, given in enumerate(inputs):
        frame, size = _read(scratch, given)
        if not size:
            raise InputError(f"{given.place} has no rows.")
        names = given.renamed(frame.columns)
        given = complete(given, names)
        address = [given.column(name, names) for name in (given.id, given.source)]
        binary = {name: isinstance(field.dataType, BinaryType) for name, field in zip(names, frame.schema, strict=True)}
        layout, slots = layout.admit(
            {name: binary[name] for name in names if given.keeps_address or name not in address}
        )
        own_slots.append({own: slots[name] for own, name in zip(frame.columns, names, strict=True) if name in slots})
        compared.append([layout.names[layout.slots.index(slots[name])] for name in slots if name not in address])
        addresses.append([layout.originals[layout.slots.index(slots[n])] if n in slots else None for n in address])
        inside = {name: slots.get(name, f"address_{at}") for at, name in enumerate(names)}
        frame = frame.toDF(*inside.values())
        id_column, source_column = ((F.col(inside[name]) if name else F.lit(None)).cast("string") for name in address)
        source = F.coalesce(F.nullif(source_column, F.lit("")), F.lit(given.name))
        frame = frame.withColumns({"source": source, "input": F.lit(number), "deleted": F.lit(False)})
        frames.append(frame.withColumn("record_id", id_column if address[0] else _derived_id(slots)))
        rows += size
    together = reduce(
        lambda one, other: one.union(other), (conformed(each, incoming_schema(layout)) for each in frames)
    )
    return Batch(together, layout, rows, compared, own_slots, addresses)


def _read(scratch: Scratch, given: Input) -> tuple[DataFrame, int]:
    uploaded_before = scratch.rows_uploaded
    if given.is_named:
        frame = read_frame(scratch, given.data, given.options)
    elif isinstance(given.data, DataFrame):
        frame = text_frame(given.data)
    else:
        frame = scratch.upload(arrow_text(given.data).to_reader())
    if uploaded := scratch.rows_uploaded - uploaded_before:
        return frame, uploaded
    # Saved once, because a table or a frame may give other rows each time it is read.
    frame = scratch.save(frame)
    return frame, frame.count()


def arrow_text(data: Any) -> pa.Table:
    """A pandas or Arrow table as text."""
    table = data if isinstance(data, pa.Table) else pa.Table.from_pandas(data, preserve_index=False)
    return as_text(table.rename_columns(distinct_names([str(name) for name in table.column_names])))


def _derived_id(slots: dict[str, str]) -> Column:
    """A digest of the row's values, so the same whatever the order of rows and columns. Copies get -2, -3..."""
    by_name = sorted(slots, key=name_key)
    digests = [F.coalesce(F.hex(column(slots[name]).cast("binary")), F.lit("")) for name in by_name]
    digest = F.concat(F.lit("r"), F.substring(F.sha2(F.concat_ws(",", *digests), 256), 1, 20))
    copy = F.row_number().over(Window.partitionBy("source", digest).orderBy("input"))
    return F.when(copy == 1, digest).otherwise(F.concat(digest, F.lit("-"), copy.cast("string")))
