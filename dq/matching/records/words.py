"""All the words of a row in one list, so that a word is found even when it stands in another field."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dq.matching.arrays import Indexes, expand, find, place_in_run, run_starts
from dq.matching.counts import TermCounts
from dq.matching.matcher import Positions
from dq.matching.records.fields import BYTE, STEPS_A_NAT, USUAL_CHANCE, rarity_of
from dq.text.hashing import Hashes, hash_texts

MOST_FIELDS = 60  # whose words are listed: each takes a bit of a mask
_MOST_WORDS = 64  # of one value
# A word holds, from the top: its hash (32 bits), its length (8), whether it is a numeral (8), its field (8) and its
# rarity (8).
_HALF, _LENGTH_SHIFT, _NUMERAL_SHIFT, _FIELD_SHIFT = (np.uint64(bits) for bits in (32, 24, 16, 8))
_NUMERAL = r"^(?:\d+(?:ST|ND|RD|TH)?|X{0,2}(?:I{1,3}|IV|VI{0,3}|IX))$"


@dataclass(frozen=True)
class Words:
    """Sorted by row and then by hash."""

    row: Indexes
    packed: Hashes
    rows: int

    @classmethod
    def split(cls, texts: dict[int, pa.Array], rows: int) -> "Words":
        owners, packs = [], []
        for number, cleaned in texts.items():
            lists = pc.ascii_split_whitespace(cleaned)
            row, encoded = pc.list_parent_indices(lists).to_numpy(), lists.flatten().dictionary_encode()
            hashes = hash_texts(pc.replace_substring_regex(encoded.dictionary, r"^0+(\d)", r"\1"))
            numeral = pc.match_substring_regex(encoded.dictionary, _NUMERAL).to_numpy(zero_copy_only=False)
            packed = hashes << _HALF | numeral.astype(np.uint64) << _NUMERAL_SHIFT | np.uint64(number) << _FIELD_SHIFT
            packed |= np.minimum(pc.utf8_length(encoded.dictionary).to_numpy(), 255).astype(np.uint64) << _LENGTH_SHIFT
            which = encoded.indices.to_numpy()
            kept = (hashes != 0)[which] & (place_in_run(run_starts(row)) < _MOST_WORDS)
            owners.append(row[kept])
            packs.append(packed[which[kept]])
        found = cls(np.concatenate(owners).astype(np.intp), np.concatenate(packs), rows)
        order = np.argsort(found.keys, kind="stable")
        order = order[run_starts(found.row[order], found.packed[order])]
        return cls(found.row[order], found.packed[order], rows)

    @classmethod
    def from_arrow(cls, lists: pa.ChunkedArray) -> "Words":
        whole = lists.combine_chunks()
        return cls(pc.list_parent_indices(whole).to_numpy(), whole.flatten().to_numpy(), len(whole))

    def to_arrow(self) -> pa.ListArray:
        return pa.ListArray.from_arrays(self.offsets.astype(np.int32), self.packed)

    @property
    def offsets(self) -> Indexes:
        return np.append(0, np.cumsum(np.bincount(self.row, minlength=self.rows)))

    @property
    def terms(self) -> Hashes:
        return self.packed >> _HALF

    @property
    def keys(self) -> Hashes:
        return self.row.astype(np.uint64) << _HALF | self.terms

    def distinct(self) -> "Words":
        first = run_starts(self.keys)
        return Words(self.row[first], self.packed[first], self.rows)

    def weighed(self, counts: TermCounts) -> "Words":
        return Words(self.row, self.packed & ~BYTE | rarity_of(self.terms, counts, USUAL_CHANCE["name"]), self.rows)


@dataclass(frozen=True)
class Overlap:
    """What became of one row's words in the other row. Sums of rarity, by field and pair."""

    here: NDArray[np.float64]  # in the same field
    elsewhere: NDArray[np.float64]  # only in another field
    absent: NDArray[np.float64]
    absent_numerals: NDArray[np.float64]
    absent_letters: NDArray[np.number]  # a count, as is the next
    words: NDArray[np.intp]


def overlaps(words: Words, fields: int, left: Positions, right: Positions) -> tuple[Overlap, Overlap]:
    keys, offsets = words.keys, words.offsets
    field = (words.packed >> _FIELD_SHIFT & BYTE).astype(np.int64)
    numeral = (words.packed >> _NUMERAL_SHIFT & np.uint64(1)).astype(np.int64)
    rarity = ((words.packed & BYTE) + 1) / STEPS_A_NAT
    length = (words.packed >> _LENGTH_SHIFT & BYTE).astype(np.float64)
    firsts = np.flatnonzero(run_starts(keys))
    holders = np.append(np.bitwise_or.reduceat(1 << field, firsts), 0) if len(keys) else np.zeros(1, np.int64)

    def fate(mine: Positions, theirs: Positions) -> Overlap:
        pair, word = expand(offsets[mine], offsets[mine + 1] - offsets[mine])
        at, found = find(keys[firsts], theirs[pair].astype(np.uint64) << _HALF | words.packed[word] >> _HALF)
        outcome = np.where(found, 1 - (holders[at] >> field[word] & 1), 2 + numeral[word])
        cell, cells = field[word] * len(mine) + pair, fields * len(mine)
        sums = np.bincount(outcome * cells + cell, rarity[word], 4 * cells).reshape(4, fields, len(mine))
        letters = np.bincount(cell, length[word] * ~found, cells).reshape(fields, len(mine))
        counted = np.bincount(cell, minlength=cells).reshape(fields, len(mine))
        return Overlap(sums[0], sums[1], sums[2] + sums[3], sums[3], letters, counted)

    return fate(left, right), fate(right, left)
