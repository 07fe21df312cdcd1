"""A list of numbers for each row, held flat."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from dq.matching.arrays import expand
from dq.matching.matcher import Positions
from dq.text.chunks import flat

Values = NDArray[Any]


@dataclass(frozen=True)
class Ragged:
    offsets: Positions
    values: Values

    @classmethod
    def from_arrow(cls, lists: pa.Array | pa.ChunkedArray) -> "Ragged":
        lists = flat(lists)
        return cls.from_lengths(lists.value_lengths().to_numpy(), lists.flatten().to_numpy())

    @classmethod
    def from_lengths(cls, lengths: Positions, values: Values) -> "Ragged":
        offsets = np.zeros(len(lengths) + 1, np.int64)
        np.cumsum(lengths, out=offsets[1:])
        return cls(offsets, values)

    @classmethod
    def distinct(cls, row: Positions, terms: Values, rows: int) -> "Ragged":
        """Each row's 31-bit terms in order, once each."""
        keys = np.sort(row.astype(np.int64) << 31 | terms)
        keys = keys[np.diff(keys, prepend=-1) != 0]
        return cls.from_lengths(np.bincount(keys >> 31, minlength=rows), (keys & (1 << 31) - 1).astype(np.int32))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def lengths(self) -> Positions:
        return np.diff(self.offsets)

    @cached_property
    def row(self) -> Positions:
        """The row of each value."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    @property
    def rank(self) -> Positions:
        """The place of each value in its row."""
        return np.arange(len(self.values)) - self.offsets[self.row]

    def to_arrow(self) -> pa.ListArray:
        return pa.ListArray.from_arrays(self.offsets.astype(np.int32), self.values)

    def holding(self, values: Values) -> "Ragged":
        return Ragged(self.offsets, values)

    def where(self, keep: NDArray[np.bool_]) -> "Ragged":
        before = np.zeros(len(keep) + 1, np.int32)
        np.cumsum(keep, out=before[1:])
        return Ragged(before[self.offsets].astype(np.int64), self.values.compress(keep))

    def places(self, rows: Positions) -> "Ragged":
        """Where the values of `rows` are."""
        return spans(self.offsets[rows], self.lengths[rows])

    def take(self, rows: Positions) -> "Ragged":
        places = self.places(rows)
        return places.holding(self.values[places.values])

    def reduce(self, operation: np.ufunc, values: Values, empty: float = 0) -> Values:
        """One result a row, from values that line up with ours."""
        result = np.full(len(self), empty, values.dtype)
        filled = self.lengths > 0
        result[filled] = operation.reduceat(values, self.offsets[:-1][filled])
        return result

    def total(self, values: Values) -> Values:
        return self.reduce(np.add, values.astype(np.int32) if values.dtype == bool else values)

    def matrix(self, data: Values) -> sparse.csr_array:
        """A sparse matrix whose columns are our values. Repeats add up."""
        parts = (data.copy(), self.values.copy(), self.offsets.astype(self.values.dtype))
        matrix = sparse.csr_array(parts, shape=(len(self), np.iinfo(self.values.dtype).max))
        matrix.sum_duplicates()
        return matrix


def spans(starts: Positions, lengths: Positions) -> Ragged:
    """For each start, that many consecutive positions."""
    return Ragged.from_lengths(lengths, expand(starts, lengths)[1])


def bytes_of(texts: pa.Array) -> Ragged:
    """The UTF-8 of each string. None may be null."""
    if not len(texts):
        return Ragged(np.zeros(1, np.int64), np.zeros(0, np.uint8))
    offsets = np.frombuffer(texts.buffers()[1], np.int32, len(texts) + 1, texts.offset * 4)
    return Ragged(offsets - offsets[0], np.frombuffer(texts.buffers()[2] or b"", np.uint8)[offsets[0] : offsets[-1]])
