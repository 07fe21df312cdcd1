"""How far the columns beside the description agree: from 0 to 1, or NaN where a side is blank."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from dq.matching.descriptions.codes import Haystacks
from dq.matching.matcher import Positions, Scores
from dq.text.chunks import flat

_SHORTEST_TO_FIND = {"identifier": 4, "name": 2, "category": 2}


def agreement(values: pa.ChunkedArray, kind: str, left: Positions, right: Positions, texts: Haystacks | None) -> Scores:
    if kind in ("number", "price"):
        numbers = flat(values).to_numpy(zero_copy_only=False)
        if kind == "price":
            prices = np.where(numbers > 0, numbers, np.nan)
            return (np.minimum(prices[left], prices[right]) / np.maximum(prices[left], prices[right])).astype("f4")
        return np.where(np.isnan(numbers[left] + numbers[right]), np.nan, numbers[left] == numbers[right]).astype("f4")
    encoded = flat(values).dictionary_encode()
    numbered = encoded.indices.fill_null(-1).to_numpy().astype(np.int64)
    ours, theirs = numbered[left], numbered[right]
    agreed = np.where((ours < 0) | (theirs < 0), np.nan, ours == theirs).astype(np.float32)
    if kind == "name":
        differing = np.flatnonzero(agreed == 0)
        agreed[differing] = _one_shortens_other(encoded.dictionary, ours[differing], theirs[differing])
    if texts is not None and kind in _SHORTEST_TO_FIND:
        findable = np.append(pc.utf8_length(encoded.dictionary).to_numpy() >= _SHORTEST_TO_FIND[kind], False)
        for value, row in ((ours, right), (theirs, left)):
            asked = np.flatnonzero((agreed != 1) & findable[value])
            agreed[asked[texts.hold(row[asked], encoded.dictionary, value[asked])]] = 0.9
    return agreed


def _one_shortens_other(names: pa.Array, ours: Positions, theirs: Positions) -> Scores:
    """HP and HEWLETTPACKARD, or SONY and SONYELECTRONICS."""
    distinct, which = np.unique(ours.astype(np.int64) << 32 | theirs, return_inverse=True)
    first, second = names.take(distinct >> 32), names.take(distinct & 0xFFFFFFFF)
    common = cpdist(first.to_pylist(), second.to_pylist(), scorer=LCSseq.similarity)
    shorter = pc.min_element_wise(pc.utf8_length(first), pc.utf8_length(second)).to_numpy()
    initials = pc.equal(*(pc.utf8_slice_codeunits(side, 0, 1) for side in (first, second)))
    return (0.9 * ((common == shorter) & initials.to_numpy(zero_copy_only=False))).astype(np.float32)[which]
