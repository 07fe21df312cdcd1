"""The few NumPy idioms that stand in for joins and window functions inside a bucket."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

Mask = NDArray[np.bool_]
Indexes = NDArray[np.intp]

_WORTH_PACKING = 2_000


def run_starts(*ordered: NDArray) -> Mask:
    """True where a run of equal values begins, in arrays that are sorted together."""
    starts = np.zeros(len(ordered[0]), bool)
    starts[:1] = True
    for values in ordered:
        starts[1:] |= values[1:] != values[:-1]
    return starts


def place_in_run(starts: Mask) -> Indexes:
    """0, 1, 2... within each run."""
    places = np.arange(len(starts))
    return places - np.maximum.accumulate(np.where(starts, places, 0))


def expand(starts: NDArray[np.integer], lengths: NDArray[np.integer]) -> tuple[Indexes, Indexes]:
    """Every index of every range, and before it the number of its range."""
    owner = np.repeat(np.arange(len(lengths)), lengths)
    return owner, np.arange(len(owner)) + (starts - (np.cumsum(lengths) - lengths))[owner]


def ascending(values: NDArray) -> Indexes:
    """As np.argsort. Whole numbers carry their positions in their lowest bits, since a plain sort is much faster."""
    if values.dtype.kind not in "iu" or len(values) < _WORTH_PACKING:
        return np.argsort(values)
    least = values.min()
    position_bits = len(values).bit_length()
    lost_bits = max((int(values.max()) - int(least)).bit_length() + position_bits - 64, 0)
    packed = values.astype(np.uint64)
    packed -= least.astype(np.uint64)
    packed >>= np.uint64(lost_bits)
    packed <<= np.uint64(position_bits)
    packed |= np.arange(len(values), dtype=np.uint64)
    packed.sort()
    packed &= np.uint64((1 << position_bits) - 1)
    order = packed.view(np.int64)
    if lost_bits:
        ordered = values[order]
        if (ordered[1:] < ordered[:-1]).any():
            return order[np.argsort(ordered, kind="stable")]  # quick on what is nearly in order
    return order


def find(ordered: NDArray, wanted: NDArray) -> tuple[Indexes, Mask]:
    """Where each wanted value stands in a sorted array, and whether it is there at all."""
    if not len(ordered):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), bool)
    # Searching in sorted order keeps the haystack in the processor's cache.
    order = ascending(wanted)
    places = np.empty(len(wanted), np.intp)
    places[order] = np.minimum(np.searchsorted(ordered, wanted[order]), len(ordered) - 1)
    return places, ordered[places] == wanted


def dense_rank(values: NDArray) -> Indexes:
    order = ascending(values)
    ranks = np.empty(len(values), np.intp)
    ranks[order] = np.cumsum(run_starts(values[order])) - 1
    return ranks


def order_by(*columns: NDArray) -> Indexes:
    """Sort by the first column, then the second and so on. Several times faster than np.lexsort, but not stable."""
    code = columns[0]
    for column in columns[1:]:
        code = dense_rank(code) * len(code) + dense_rank(column)
    return ascending(code)


def in_pairs(left: NDArray[np.integer], right: NDArray[np.integer]) -> tuple[Indexes, Indexes, Indexes]:
    """The positions that some pair names, in order, and each pair's two places among them."""
    named = np.bincount(np.concatenate([left, right])) > 0
    place = np.cumsum(named) - 1
    return np.flatnonzero(named), place[left], place[right]


def lowest_connected(size: int, left: NDArray[np.integer], right: NDArray[np.integer]) -> Indexes:
    """For each of `size` nodes, the lowest node that it is connected to."""
    ends = left.astype(np.int32), right.astype(np.int32)  # SciPy 1.11 finds no components with wider ones
    graph = coo_array((np.ones(len(left), bool), ends), shape=(size, size))
    count, component = connected_components(graph, directed=False)
    lowest = np.empty(count, np.intp)
    lowest[component[::-1]] = np.arange(size)[::-1]
    return lowest[component]
