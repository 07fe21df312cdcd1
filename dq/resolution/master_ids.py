"""Master ids that last.

A row coins an id the first time it heads a group that has none, and owns it for good. A group goes by the oldest id
that its rows own. So a merge retires the younger id, which still leads to the survivor by way of its owner, and a
split gives it back. The ids of a deleted row pass to the most senior row left in its group, and so does the
group's id when its owner alone leaves.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import Indexes, Mask, dense_rank, order_by, run_starts
from dq.resolution.schema import Change
from dq.resolution.tables import among, numbers, scatter
from dq.text.chunks import flat
from dq.text.hashing import Hashes, combine

_HEX = np.frombuffer(b"0123456789ABCDEF", np.uint8)


def assign_ids(rows: pa.Table, parent: Indexes, live: Mask, operation: int) -> dict[str, pa.Array]:
    """`rows` are in order of seniority."""
    own, since, inherited = _bequeathed(rows, parent, live)
    owners = np.flatnonzero(own.is_valid().to_numpy(zero_copy_only=False) & live)
    owners = owners[order_by(parent[owners], since[owners], owners)]
    oldest = owners[run_starts(parent[owners])]
    namer = np.arange(len(rows))
    namer[parent[oldest]] = oldest
    coining = parent == np.arange(len(rows))
    coining[parent[oldest]] = False
    coined = _coin(combine(numbers(rows, "row_key")[coining].view(np.uint64), operation))
    own = pc.coalesce(scatter(coined, np.flatnonzero(coining), len(rows)), own)
    since = np.where(coining, operation, since).astype(np.int32)
    return {
        "master_id": own.take(namer[parent]),
        "own_id": own,
        "own_id_since": pa.array(since, mask=since == 0),
        "inherited_ids": inherited,
    }


def _bequeathed(rows: pa.Table, parent: Indexes, live: Mask) -> tuple[pa.Array, np.ndarray, pa.Array]:
    own, since, inherited = flat(rows["own_id"]), numbers(rows, "own_id_since").copy(), flat(rows["inherited_ids"])
    names_group = flat(pc.equal(own, rows["previous_master_id"]).fill_null(False)).to_numpy(zero_copy_only=False)
    if live.all() and not names_group.any():
        return own, since, inherited
    former, size = numbers(rows, "parent_key"), numbers(rows, "size")
    still_with = dense_rank(combine(former.view(np.uint64), parent.astype(np.uint64)))
    # Of two rows that part, neither has more right to the id, unless one has become another thing.
    outnumbered = (size > 2) | ((size == 2) & (numbers(rows, "change") == Change.CHANGED))
    leaving = ~live | (names_group & outnumbered & (np.bincount(still_with)[still_with] == 1))
    staying = np.flatnonzero(among(former, former[leaving]) & ~leaving & (size > 0))[::-1]
    heirs = dict(zip(former[staying].tolist(), staying.tolist(), strict=True))
    owned, passed = own.to_pylist(), inherited.to_pylist()
    for row in np.flatnonzero(leaving & among(former, former[staying])):
        heir = heirs[former[row]]
        if names_group[row] and not (live[row] and owned[heir]):
            owned[heir], owned[row], since[heir] = owned[row], owned[heir], since[row]
        if not live[row]:
            passed[heir] = ",".join(filter(None, [passed[heir], owned[row], passed[row]])) or None
    return pa.array(owned, pa.string()), since, pa.array(passed, pa.string())


def _coin(hashes: Hashes) -> pa.Array:
    """M and 16 hexadecimal digits: the letter keeps a spreadsheet from reading the id as a number."""
    octets = hashes.astype(">u8").view(np.uint8).reshape(-1, 8)
    letters = np.full((len(hashes), 17), ord("M"), np.uint8)
    letters[:, 1::2], letters[:, 2::2] = _HEX[octets >> 4], _HEX[octets & 15]
    return pa.Array.from_buffers(pa.binary(17), len(hashes), [None, pa.py_buffer(letters.ravel())]).cast(pa.string())
