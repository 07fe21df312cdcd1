"""Small operations on Arrow tables that the steps share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import Indexes, Mask
from dq.resolution.schema import Keys
from dq.text.chunks import flat
from dq.text.hashing import mix

_FAR_FEWER = 8


def numbers(table: pa.Table, name: str, null: int = 0) -> np.ndarray:
    column = table[name]
    return (column.fill_null(null) if column.null_count else column).to_numpy()


def as_struct(table: pa.Table) -> pa.StructArray:
    """pyarrow 18's `to_struct_array` fails on an empty table."""
    return pa.StructArray.from_arrays([flat(column) for column in table.columns], fields=list(table.schema))


def with_columns(table: pa.Table, columns: Mapping[str, Any] | pa.Table) -> pa.Table:
    """Add or replace columns."""
    added = columns if isinstance(columns, Mapping) else dict(zip(columns.column_names, columns.columns, strict=True))
    return pa.table(dict(zip(table.column_names, table.columns, strict=True)) | dict(added))


def conform(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """Exactly the schema's columns, null where the table lacks one."""
    present = set(table.column_names)
    columns = [table[f.name].cast(f.type) if f.name in present else pa.nulls(len(table), f.type) for f in schema]
    return pa.Table.from_arrays(columns, schema=schema)


def take_or_null(column: pa.Array | pa.ChunkedArray | pa.Table, positions: Indexes, present: Mask) -> Any:
    return column.take(pa.array(positions, mask=~present))


def scatter(values: pa.Array, positions: Indexes, size: int) -> pa.Array:
    """An array of `size` nulls, but for the values at those positions."""
    origin = np.full(size, -1)
    origin[positions] = np.arange(len(positions))
    return take_or_null(values, origin, origin >= 0)


def drawn(keys: np.ndarray, share: float) -> Mask:
    """A repeatable random sample that does not depend on the order of the rows."""
    return (mix(keys) >> np.uint64(11)) < min(share, 1.0) * 2.0**53


def among(keys: Keys, others: Keys) -> Mask:
    """As np.isin, which sorts both sides however few the keys."""
    if not len(keys):
        return np.zeros(0, bool)
    return pc.is_in(keys, pa.array(others)).to_numpy(zero_copy_only=False)


class RowIndex:
    """Finds rows by their key."""

    def __init__(self, keys: Keys) -> None:
        self._keys = keys

    def find(self, wanted: Keys) -> tuple[Indexes, Mask]:
        """Where each key stands, or 0, and whether it is there at all."""
        if len(wanted) * _FAR_FEWER < len(self._keys):  # a small hash table is quick to build, and to search
            hits = np.flatnonzero(among(self._keys, wanted))
            if len(hits) < len(self._keys):
                places, found = RowIndex(self._keys[hits]).find(wanted)
                return (hits[places] if len(hits) else places), found
        places = pc.index_in(wanted, pa.array(self._keys))
        return places.fill_null(0).to_numpy().astype(np.intp), places.is_valid().to_numpy(zero_copy_only=False)

    def of(self, wanted: Keys) -> Indexes:
        return self.find(wanted)[0]
