"""How many rows hold each term, in an array of fixed size whatever the vocabulary."""

from dataclasses import dataclass

import numpy as np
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
