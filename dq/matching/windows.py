"""Multi-pass sorted neighbourhood (Hernández and Stolfo 1995), cut into ranges that overlap by the window.

All passes share one order, by (sort key, row key), so the pairs are the same wherever the cuts fall.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dq.matching.arrays import Indexes, Mask, ascending, order_by, run_starts
from dq.text.hashing import Hashes

_ORDER_BITS = np.uint64(32)


class Places(NamedTuple):
    """Places in the sorted order."""

    key: Hashes
    row_key: NDArray[np.int64]


def choose_cuts(sample: Places, ranges: int) -> Places:
    """Cuts that share the places evenly, even when most of them hold one key."""
    order = order_by(*sample)
    chosen = order[np.arange(1, ranges) * len(order) // ranges] if len(order) else order
    return Places(sample.key[chosen], sample.row_key[chosen])


def assign_ranges(places: Places, cuts: Places, window: int) -> tuple[Indexes, Indexes, Mask]:
    """Which place goes to which range, and whether only as overlap: the last few before a cut also go after it."""
    ranges = np.searchsorted(cuts.key, places.key)
    near = np.flatnonzero(np.isin(places.key >> _ORDER_BITS, cuts.key >> _ORDER_BITS))
    near = near[order_by(places.key[near], places.row_key[near])]
    keys, row_keys = places.key[near], places.row_key[near]
    sent, targets = [np.arange(len(ranges))], [ranges]
    for number, (key, row_key) in enumerate(zip(cuts.key, cuts.row_key, strict=True), start=1):
        first, last = np.searchsorted(keys, key), np.searchsorted(keys, key, side="right")
        cut = int(first + np.searchsorted(row_keys[first:last], row_key))
        ranges[near[cut:last]] = number
        sent.append(near[max(cut - window, 0) : cut])
        targets.append(np.full(len(sent[-1]), number))
    everything = np.concatenate(sent)
    return everything, np.concatenate(targets), np.arange(len(everything)) >= len(ranges)


def sort_places(places: Places, wanted: Mask) -> Indexes:
    """The places in order, without the blocks that hold one row, or no row that is wanted."""
    order = ascending(places.key)
    block = np.cumsum(run_starts(places.key[order] >> _ORDER_BITS)) - 1
    useful = (np.bincount(block) > 1) & (np.bincount(block, wanted[order]) > 0)
    order = order[useful[block]]
    return order[order_by(places.key[order], places.row_key[order])]


def slide(keys: Hashes, window: int) -> Iterator[tuple[Indexes, Indexes]]:
    """Pairs of places in one block, at each distance up to the window. `keys` are in order."""
    block = keys >> _ORDER_BITS
    first = np.arange(len(keys))
    for distance in range(1, window + 1):
        first = first[: np.searchsorted(first, len(keys) - distance)]
        first = first[block[first] == block[first + distance]]
        if not len(first):
            return
        yield first, first + distance


def reach(keys: Hashes, asking: Mask, window: int) -> Iterator[tuple[Indexes, Indexes]]:
    """Each asking place with the nearest others in its block, on either side. Askers do not crowd each other out."""
    block = keys >> _ORDER_BITS
    askers, others = np.flatnonzero(asking), np.flatnonzero(~asking)
    following = np.searchsorted(others, askers)
    for offset in range(-window, window):
        exists = (following + offset >= 0) & (following + offset < len(others))
        first, second = askers[exists], others[following[exists] + offset]
        yield first[block[first] == block[second]], second[block[first] == block[second]]


def at_block_starts(cuts: Places) -> Places:
    return Places(cuts.key >> _ORDER_BITS << _ORDER_BITS, np.full(len(cuts.key), np.iinfo(np.int64).min))
