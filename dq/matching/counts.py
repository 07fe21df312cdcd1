"""How many rows hold each term, in an array of fixed size whatever the vocabulary."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from dq.text.hashing import Hashes

MOST_SLOTS = 1 << 24
_SLOTS_A_ROW = 128


@dataclass(frozen=True)
class TermCounts:
    """Counts by hash. Terms that share a slot add up, so a count is never too low."""

    slots: NDArray[np.uint32]
    rows: int

    @classmethod
    def tally(cls, terms: Hashes, rows: int) -> "TermCounts":
        size = slots_for(rows)
        return cls(np.bincount(slot_of(terms, size), minlength=size).astype(np.uint32), rows)

    @classmethod
    def unpack(cls, packed: bytes, size: int, rows: int) -> "TermCounts":
        return cls(np.frombuffer(pa.decompress(packed, 4 * size, codec="zstd"), "<u4"), rows)

    @cached_property
    def packed(self) -> bytes:
        return pa.compress(self.slots.astype("<u4", copy=False).data, codec="zstd", asbytes=True)

    def __reduce__(self) -> tuple[Callable[..., "TermCounts"], tuple[bytes, int, int]]:
        """Every task gets a copy, and most slots are empty."""
        return self.unpack, (self.packed, len(self.slots), self.rows)

    def of(self, terms: Hashes) -> NDArray[np.uint32]:
        return self.slots[slot_of(terms, len(self.slots))]

    def idf(self, terms: Hashes) -> NDArray[np.float32]:
        """Inverse document frequency, always above 0. An unseen term counts as seen once."""
        seen = np.clip(self.of(terms), 1, max(self.rows, 1)).astype(np.float32)
        return np.log1p(np.float32(max(self.rows, 1)) / seen)


def slots_for(rows: int) -> int:
    return min(MOST_SLOTS, 1 << max(rows * _SLOTS_A_ROW, 1 << 16).bit_length())


def slot_of(terms: Hashes, size: int) -> NDArray[np.int64]:
    return (terms & np.uint64(size - 1)).view(np.int64)
