"""What people have decided, in the form that grouping obeys."""

from dataclasses import dataclass, field

import numpy as np

from dq.matching.arrays import Indexes, Mask, find, lowest_connected
from dq.resolution.schema import Keys


def _none() -> Keys:
    return np.zeros(0, np.int64)


@dataclass(frozen=True)
class Constraints:
    """Row keys. No pair that is `apart` is connected by pairs that are `together`."""

    together: tuple[Keys, Keys] = field(default_factory=lambda: (_none(), _none()))  # (the row decided, its match)
    apart: tuple[Keys, Keys] = field(default_factory=lambda: (_none(), _none()))
    # Rows that a person has answered for, in order; the last operation that they could see; whether kept as new.
    answered: Keys = field(default_factory=_none)
    answered_after: Keys = field(default_factory=_none)
    kept: Mask = field(default_factory=lambda: np.zeros(0, bool))
    reconsidered: Keys = field(default_factory=_none)  # rows whose decisions changed since the last grouping

    def answers(self, keys: Keys) -> tuple[Keys, Mask]:
        """For each row: the operation after which it was answered for (or -1), and whether it was kept as new."""
        if not len(self.answered):
            return np.full(len(keys), -1), np.zeros(len(keys), bool)
        places, found = find(self.answered, keys)
        return np.where(found, self.answered_after[places], -1), found & self.kept[places]


def honour(automatic: Indexes, together: tuple[Indexes, Indexes], apart: tuple[Indexes, Indexes]) -> Indexes:
    """Join the groups that people linked. Where that would join a rejected pair, the linked rows move alone."""
    if not len(together[0]):
        return automatic
    from scipy.cluster.hierarchy import DisjointSet  # slow to import

    size = len(automatic)
    decided = np.unique(np.concatenate(together))
    piece = automatic + size
    piece[decided] = lowest_connected(size, *together)[decided]
    pieces = DisjointSet(np.unique(np.concatenate([piece[decided], automatic[decided] + size])).tolist())
    rejected: dict[int, set[int]] = {name: set() for name in pieces}
    for one, other in zip(piece[apart[0]].tolist(), piece[apart[1]].tolist(), strict=True):
        if one in rejected and other in rejected:
            rejected[one].add(other)
            rejected[other].add(one)
    joined = []
    for row in decided.tolist():
        one, other = pieces[int(piece[row])], pieces[int(automatic[row] + size)]
        if one != other and not any(pieces[name] == other for name in rejected[one]):
            pieces.merge(one, other)
            root, absorbed = (one, other) if pieces[one] == one else (other, one)
            rejected[root] |= rejected[absorbed]
            joined.append((piece[row], automatic[row] + size))
    bridges = np.array(joined, np.intp).reshape(-1, 2)
    left, right = np.concatenate([np.arange(size), bridges[:, 0]]), np.concatenate([piece, bridges[:, 1]])
    return lowest_connected(2 * size, left, right)[:size]
