"""A list of hashed terms for each row, in Arrow."""

import numpy as np
import pyarrow as pa

from dq.matching.arrays import Indexes, expand, find
from dq.matching.matcher import Positions
from dq.text.hashing import combine

Features = dict[str, pa.Array]


def shared_items(lists: pa.Array, left: Positions, right: Positions) -> tuple[Indexes, Indexes, Indexes]:
    """(pair, place on the left, place on the right) for each item that both rows of a pair hold."""
    items, lengths = lists.flatten().to_numpy(), lists.value_lengths().to_numpy()
    starts = np.cumsum(lengths) - lengths
    (pair, one), (other_pair, other) = (expand(starts[side], lengths[side]) for side in (left, right))
    codes = combine(items[other], other_pair.astype(np.uint64))
    order = np.argsort(codes)
    at, found = find(codes[order], combine(items[one], pair.astype(np.uint64)))
    return pair[found], one[found], other[order[at[found]]]


def digest_of(terms: pa.Array) -> pa.Array:
    digest = np.zeros(len(terms), np.uint64)
    np.add.at(digest, row_of_items(terms), terms.flatten().to_numpy())
    return pa.array(digest)


def row_of_items(lists: pa.Array) -> Indexes:
    return np.repeat(np.arange(len(lists)), lists.value_lengths().fill_null(0).to_numpy())


def listed(row: Indexes, items: np.ndarray | pa.Array, size: int) -> pa.Array:
    return pa.ListArray.from_arrays(np.searchsorted(row, np.arange(size + 1)).astype(np.int32), items)
