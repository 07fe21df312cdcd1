"""Precision, recall and F1 of a grouping or of verdicts on pairs, and what answering a queue would add."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import DisjointSet

from dq.matching.arrays import Indexes, Mask, dense_rank, order_by, place_in_run, run_starts


@dataclass(frozen=True)
class Accuracy:
    """Finding nothing is fully precise, and where there is nothing to find, recall is full."""

    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / ((self.precision + self.recall) or 1)

    @classmethod
    def of_counts(cls, right: int, found: int, true: int) -> "Accuracy":
        return cls(right / found if found else 1.0, right / true if true else 1.0)

    @classmethod
    def of_verdicts(cls, verdict: Mask, is_match: Mask) -> "Accuracy":
        return cls.of_counts(int((verdict & is_match).sum()), int(verdict.sum()), int(is_match.sum()))

    def named(self, prefix: str = "") -> dict[str, float]:
        return {f"{prefix}precision": self.precision, f"{prefix}recall": self.recall, f"{prefix}f1": self.f1}


@dataclass(frozen=True)
class Truth:
    """The entity of each row. With `source`, two rows of one source never count as a pair."""

    entity: Indexes
    source: Indexes | None = None

    @property
    def true_pairs(self) -> int:
        return self.pairs_within(self.entity)

    @property
    def possible_pairs(self) -> int:
        """The most true pairs that any grouping can hold, given that a group takes one row of each source."""
        if self.source is None:
            return self.true_pairs
        listing = _both(self.entity, self.source)
        order = np.argsort(listing)
        # The best grouping joins each source's first listing of an entity, then each source's second, and so on.
        nth = np.empty(len(order), np.intp)
        nth[order] = place_in_run(run_starts(listing[order]))
        return self.pairs_within(_both(self.entity, nth))

    def pairs_within(self, group: NDArray) -> int:
        return int(self._companions(group).sum()) // 2

    def right_pairs(self, group: NDArray) -> int:
        return self.pairs_within(_both(group, self.entity))

    def pairwise(self, group: NDArray) -> Accuracy:
        return Accuracy.of_counts(self.right_pairs(group), self.pairs_within(group), self.true_pairs)

    def b_cubed(self, group: NDArray) -> Accuracy:
        """Each row's own precision and recall, averaged (Bagga and Baldwin 1998). A large group weighs less so."""
        right, found, true = (1 + self._companions(each) for each in (_both(group, self.entity), group, self.entity))
        return Accuracy(float((right / found).mean()), float((right / true).mean()))

    def are_pairs(self, left: Indexes, right: Indexes) -> Mask:
        same = self.entity[left] == self.entity[right]
        return same if self.source is None else same & (self.source[left] != self.source[right])

    def answered(self, group: NDArray, asker: Indexes, candidate: Indexes, rank: NDArray) -> Indexes:
        """The groups after each asking group accepts its first true candidate, if it has one that it may join."""
        group = dense_rank(group)
        true = np.flatnonzero(self.entity[asker] == self.entity[candidate])
        true = true[order_by(rank[true], asker[true], candidate[true])]
        involved = np.isin(group, group[np.concatenate([asker[true], candidate[true]])])
        merged = DisjointSet(np.unique(group[involved]).tolist())
        sources: dict[int, set[int]] = {name: set() for name in merged}
        if self.source is not None:
            for name, source in zip(group[involved].tolist(), self.source[involved].tolist(), strict=True):
                sources[name].add(source)
        done: set[int] = set()
        for asking, chosen in zip(group[asker[true]].tolist(), group[candidate[true]].tolist(), strict=True):
            one, other = merged[asking], merged[chosen]
            if asking not in done and one != other and sources[one].isdisjoint(sources[other]):
                merged.merge(one, other)
                sources[merged[one]] = sources[one] | sources[other]
                done.add(asking)
        group[involved] = [merged[name] for name in group[involved].tolist()]
        return group

    def _companions(self, group: NDArray) -> Indexes:
        """For each row, how many others in its group it makes a pair with."""
        return _sizes(group) - (1 if self.source is None else _sizes(_both(group, self.source)))


def _both(one: NDArray, other: NDArray) -> Indexes:
    return dense_rank(one) << 32 | dense_rank(other)


def _sizes(group: NDArray) -> Indexes:
    ranks = dense_rank(group)
    return np.bincount(ranks)[ranks]
