"""Scored pairs. Each is kept with its left row, so that a later run need not score it again."""

import numpy as np
import pyarrow as pa

from dq.matching.arrays import Indexes, Mask, ascending
from dq.resolution.tables import numbers
from dq.text.chunks import flat

VETO, THIN, COPIES = 1, 2, 4

_STORED = np.dtype([("right", "<i8"), ("similarity", "<f4"), ("score", "<f4"), ("flags", "u1")])
COLUMNS = ["left", "right", "similarity", "score", "flags"]


def accepted(links: pa.Table, threshold: float) -> Mask:
    return (numbers(links, "score") >= np.float32(threshold)) & (numbers(links, "flags") & (VETO | THIN) == 0)


def pack(links: pa.Table, owner: Indexes, rows: int) -> pa.Array:
    """One binary value for each of `rows` rows; a list of structs would cost the JVM several times as much."""
    order = ascending(owner)
    stored = np.empty(len(links), _STORED)
    for name in COLUMNS[1:]:
        stored[name] = numbers(links, name)[order]
    offsets = np.append(0, np.cumsum(np.bincount(owner, minlength=rows)) * _STORED.itemsize).astype(np.int32)
    return pa.Array.from_buffers(pa.binary(), rows, [None, pa.py_buffer(offsets), pa.py_buffer(stored.view(np.uint8))])


def unpack(rows: pa.Table) -> pa.Table:
    packed = flat(rows["links"].fill_null(b""))
    offsets = np.frombuffer(packed.buffers()[1], np.int32, len(packed) + 1, packed.offset * 4) if len(packed) else [0]
    stored = np.frombuffer(memoryview(packed.buffers()[2] or b"")[offsets[0] : offsets[-1]], _STORED)
    left = np.repeat(numbers(rows, "row_key"), np.diff(offsets) // _STORED.itemsize)
    return pa.table({"left": left} | {name: np.ascontiguousarray(stored[name]) for name in COLUMNS[1:]})
