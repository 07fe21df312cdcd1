"""Sort keys and signatures: by whole values when a row has enough short fields, else by its rarest words."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dq.matching.arrays import Indexes, place_in_run, run_starts
from dq.matching.counts import TermCounts
from dq.matching.matcher import Blocking, Scores
from dq.matching.records.fields import BYTE, HEAD_SHIFT, INITIAL_SHIFT, TAIL_SHIFT, terms_of
from dq.matching.records.words import Words
from dq.settings import Settings
from dq.text.hashing import Hashes, mix

MANY_ROWS = 200_000  # from here on, keys and windows are rationed
_HALF = np.uint64(32)
_BIT_COUNTS = (
    np.unpackbits(np.arange(1 << 16, dtype=np.uint16).view(np.uint8)).reshape(-1, 16).sum(axis=1, dtype=np.uint8)
)
_WORDS_IN_A_SIGNATURE = 16
_DISAGREEMENT = 0.7  # nats against a pair, for each head or tail that differs


class Pass(Settings):
    """Rows with one value in a field, ordered by how the values of other fields begin."""

    field: int
    then: list[int]


class Sign(Settings):
    """A field in the signature, and the nats of evidence when its head, its tail or both agree."""

    field: int
    nats: tuple[float, float, float]
    group: int  # of the fields in one group, such as town and postcode, only the best counts


class ByValues(Settings):
    passes: list[Pass]
    signs: list[Sign]
    least_nats: float

    def block(self, codes: list[Hashes], counts: TermCounts) -> Blocking:
        leads = np.array([terms_of(codes[each.field], each.field) for each in self.passes])
        seen = counts.of(leads).astype(np.int64)
        # A value that no other row holds finds nothing, so a typo makes room for the next field.
        usable = (seen > 1) & np.array([codes[each.field] != 0 for each in self.passes])
        usable &= np.cumsum(usable, axis=0, dtype=np.uint8) <= (4 if counts.rows > MANY_ROWS else 10)
        rows, keys = [], []
        for each, lead, used in zip(self.passes, leads, usable, strict=True):
            rows.append(np.flatnonzero(used))
            keys.append(mix(lead[used]) << _HALF | _order([codes[other][used] for other in each.then]))
        signature = np.zeros((len(codes[0]), 16), np.uint8)
        for slot, sign in enumerate(self.signs):
            signature[:, 2 * slot] = codes[sign.field] >> HEAD_SHIFT & BYTE
            signature[:, 2 * slot + 1] = codes[sign.field] >> TAIL_SHIFT & BYTE
        return Blocking(np.concatenate(rows), np.concatenate(keys), signature.view(np.uint64))

    def likeness(self, left: Hashes, right: Hashes) -> Scores:
        one, other = (np.ascontiguousarray(side).view(np.uint8) for side in (left, right))
        equal, filled = _mask(one == other), _mask(one != 0) & _mask(other != 0)
        return self._nats.take(equal & filled) - np.float32(_DISAGREEMENT) * _BIT_COUNTS.take(filled & ~equal)

    @cached_property
    def _nats(self) -> Scores:
        masks = np.arange(1 << 16)
        best: dict[int, np.ndarray] = {}
        for slot, sign in enumerate(self.signs):
            nats = np.array([0, *sign.nats])[masks >> 2 * slot & 3]
            best[sign.group] = np.maximum(best.get(sign.group, 0), nats) + 0.2 * np.minimum(
                best.get(sign.group, 0), nats
            )
        return (sum(best.values(), np.zeros(1 << 16)) - self.least_nats).astype(np.float32)


class ByWords(Settings):
    least_shared: float  # of the bits of the signature that has fewer

    def block(self, words: Words, counts: TermCounts) -> Blocking:
        """Each of a row's rarest words leads a key, and the other rarest follow it."""
        words = words.distinct()
        seen = counts.of(words.terms)
        row, term, seen = words.row[seen > 1], words.terms[seen > 1], seen[seen > 1]
        order = np.argsort(row << 32 | np.minimum(seen, 1 << 31), kind="stable")
        row, term = row[order], mix(term[order])
        rank = place_in_run(run_starts(row))
        rarest = np.zeros((words.rows, 4), np.uint64)
        rarest[row[rank < 4], rank[rank < 4]] = term[rank < 4] >> np.uint64(54)
        leads = rank < (6 if counts.rows > MANY_ROWS else 10)
        keys = term[leads] << _HALF
        for place in range(3):
            keys |= rarest[row[leads], place + (rank[leads] <= place)] << np.uint64(20 - 10 * place)
        signed = rank < _WORDS_IN_A_SIGNATURE
        bits = np.zeros((words.rows, 128), bool)
        bits[row[signed], (term[signed] >> np.uint64(40) & np.uint64(127)).astype(np.intp)] = True
        return Blocking(row[leads], keys, np.packbits(bits, axis=1).view(np.uint64))

    def likeness(self, left: Hashes, right: Hashes) -> Scores:
        shared, one, other = count_bits(left & right), count_bits(left), count_bits(right)
        enough = shared >= self.least_shared * np.minimum(one, other)
        return (enough * (shared + 0.1) / (one + other + 2)).astype(np.float32)


def alphabetical(codes: Hashes, rows: int) -> tuple[Indexes, Hashes]:
    """One more pass for a small file, where twins may have no whole value or word in common."""
    filled = np.flatnonzero(codes) if rows <= MANY_ROWS else np.zeros(0, np.intp)
    return filled, np.uint64(1) << _HALF | codes[filled] >> _HALF


def _order(codes: list[Hashes]) -> Hashes:
    """32 bits: the first letter and head of two fields, and a little of a third."""
    order = np.zeros(len(codes[0]), np.uint64)
    for code, (keep, shift) in zip(codes, ((HEAD_SHIFT, 18), (HEAD_SHIFT, 4), (INITIAL_SHIFT + 2, 0)), strict=False):
        order = order | code >> np.uint64(keep) << np.uint64(shift)
    return order


def _mask(slots: NDArray[np.bool_]) -> NDArray[np.uint16]:
    return np.packbits(slots.ravel(), bitorder="little").view("<u2")


def count_bits(signatures: Hashes) -> NDArray[np.float32]:
    counts = _BIT_COUNTS.take(np.ascontiguousarray(signatures).view(np.uint16)).view(np.uint64).ravel()
    return (counts * np.uint64(0x0101010101010101) >> np.uint64(56)).astype(np.float32)
