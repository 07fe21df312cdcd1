"""The few NumPy idioms that stand in for joins and window functions inside a bucket."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

Mask = NDArray[np.bool_]
Indexes = NDArray[np.intp]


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


def find(ordered: NDArray, wanted: NDArray) -> tuple[Indexes, Mask]:
    """Where each wanted value stands in a sorted array, and whether it is there at all."""
    if not len(ordered):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), bool)
    # Searching in sorted order keeps the haystack in the processor's cache.
    order = np.argsort(wanted)
    places = np.empty(len(wanted), np.intp)
    places[order] = np.minimum(np.searchsorted(ordered, wanted[order]), len(ordered) - 1)
    return places, ordered[places] == wanted


def dense_rank(values: NDArray) -> Indexes:
    order = np.argsort(values)
    ranks = np.empty(len(values), np.intp)
    ranks[order] = np.cumsum(run_starts(values[order])) - 1
    return ranks


def order_by(*columns: NDArray) -> Indexes:
    """Sort by the first column, then the second and so on. Several times faster than np.lexsort, but not stable."""
    code = columns[0]
    for column in columns[1:]:
        code = dense_rank(code) << 32 | dense_rank(column)
    return np.argsort(code)


def lowest_connected(size: int, left: NDArray[np.integer], right: NDArray[np.integer]) -> Indexes:
    """For each of `size` nodes, the lowest node that it is connected to."""
    ends = left.astype(np.int32), right.astype(np.int32)  # SciPy 1.11 finds no components with wider ones
    graph = coo_array((np.ones(len(left), bool), ends), shape=(size, size))
    count, component = connected_components(graph, directed=False)
    lowest = np.empty(count, np.intp)
    lowest[component[::-1]] = np.arange(size)[::-1]
    return lowest[component]
