"""The shapes in which attributes are written: a column each, a row each, or all in one field."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError, did_you_mean
from dq.parsing.parser import Parser

SHAPES = ("columns", "rows", "pairs")
_TEXTS = ("category", "base_description", "remaining")


@dataclass(frozen=True)
class Layout:
    parser: Parser
    shape: str = "columns"
    chosen: Sequence[str] = ()
    value_delimiter: str = "^"
    pair_delimiter: str = "|"

    def __post_init__(self) -> None:
        if self.shape not in SHAPES:
            raise InputError(f'The layout "{self.shape}" is unknown. {did_you_mean(self.shape, SHAPES)}')
        for name in self.chosen:
            if name not in self.parser.attributes:
                raise InputError(f'No rule gives the attribute "{name}". {did_you_mean(name, self.parser.attributes)}')
        inner, outer = self.value_delimiter, self.pair_delimiter
        if inner in outer or outer in inner or "\\" in inner + outer:
            raise InputError(
                "The two delimiters must differ, and neither may be empty or hold the other or a backslash."
            )

    @property
    def attributes(self) -> list[str]:
        return list(dict.fromkeys(self.chosen or self.parser.attributes))

    @property
    def names(self) -> list[str]:
        """The columns that are added to the input's."""
        return [
            *_TEXTS,
            *{"columns": self.attributes, "rows": ["attribute", "value"], "pairs": ["attributes"]}[self.shape],
        ]

    def input_names(self, names: Sequence[str]) -> list[str]:
        """An input column with a name of ours becomes `input_<name>`."""
        ours, taken, renamed = set(self.names), {name.casefold() for name in names}, []
        for name in names:
            if name.casefold() in ours:
                while name.casefold() in ours | taken:
                    name = f"input_{name}"
                taken.add(name.casefold())
            renamed.append(name)
        return renamed

    def read(self, texts: pa.Array | pa.ChunkedArray) -> pa.Table:
        """One row for each text. In the shape `rows`, `attribute` and `value` are lists, still to be unrolled."""
        parsed = self.parser.parse(texts)
        row, column, values = self._pairs(parsed["attributes"].combine_chunks())
        names = pa.array(self.attributes, pa.string()).take(column)
        offsets = np.searchsorted(row, np.arange(len(parsed) + 1)).astype(np.int32)
        if self.shape == "columns":
            added = [_scattered(values, row, column == at, len(parsed)) for at in range(len(self.attributes))]
        elif self.shape == "rows":
            added = [pa.ListArray.from_arrays(offsets, names), pa.ListArray.from_arrays(offsets, values)]
        else:
            pairs = pc.binary_join_element_wise(self._escaped(names), self._escaped(values), self.value_delimiter)
            lists = pa.ListArray.from_arrays(offsets, pairs, mask=pa.array(np.diff(offsets) == 0))
            added = [pc.binary_join(lists, self.pair_delimiter)]
        return pa.table([*(parsed[name] for name in _TEXTS), *added], self.names)

    def unrolled(self, texts: pa.Array | pa.ChunkedArray) -> tuple[np.ndarray, pa.Table]:
        """The added columns, and the input row of each of their rows. A text with no attribute keeps one row."""
        table = self.read(texts)
        if self.shape != "rows":
            return np.arange(len(table)), table
        counts = pc.list_value_length(table["value"]).to_numpy()
        rows = np.repeat(np.arange(len(table)), np.maximum(counts, 1))
        filled = counts[rows] > 0
        pair = pa.array(np.cumsum(filled) - 1, mask=~filled)
        pairs = [pc.list_flatten(table[name]).take(pair) for name in ("attribute", "value")]
        return rows, pa.table([*table.select(_TEXTS).take(rows).columns, *pairs], self.names)

    def _pairs(self, maps: pa.MapArray) -> tuple[np.ndarray, np.ndarray, pa.Array]:
        """The row, the attribute's position and the value of each chosen pair, in that order."""
        row = np.repeat(np.arange(len(maps)), np.diff(maps.offsets.to_numpy()))
        column = pc.index_in(maps.keys, pa.array(self.attributes, pa.string())).fill_null(-1).to_numpy()
        order = np.lexsort((column, row))
        order = order[column[order] >= 0]
        return row[order], column[order], maps.items.take(order)

    def _escaped(self, texts: pa.Array) -> pa.Array:
        for sign in ("\\", self.value_delimiter, self.pair_delimiter):
            texts = pc.replace_substring(texts, sign, "\\" + sign)
        return texts


def _scattered(values: pa.Array, row: np.ndarray, chosen: np.ndarray, rows: int) -> pa.Array:
    if not chosen.any():
        return pa.nulls(rows, pa.string())
    at = np.full(rows, -1)
    at[row[chosen]] = np.flatnonzero(chosen)
    return values.take(pa.array(at, mask=at < 0))
