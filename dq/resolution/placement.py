"""Who belongs with whom, inside the components that something has changed."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import Indexes, Mask, find, in_pairs, order_by, run_starts
from dq.matching.grouping import Links, Rules, form_groups
from dq.matching.matcher import Scores
from dq.resolution import links
from dq.resolution.blocking import pair_codes
from dq.resolution.constraints import honour
from dq.resolution.plan import Plan, from_sources
from dq.resolution.schema import INPUT_BITS, Change, Keys
from dq.resolution.scoring import compare
from dq.resolution.tables import RowIndex, numbers
from dq.text.hashing import hash_texts

_LONGEST_PATH = 8


def seniority(plan: Plan, rows: pa.Table) -> pa.Table:
    """Columns to sort by: the authority first, then the earliest arrival, then the id (9 before 10)."""
    return pa.table(
        {
            "subordinate": ~from_sources(rows, plan.policy.authority),
            "arrival": rows["arrival"],
            "length": pc.binary_length(rows["record_id"]),
            "record_id": rows["record_id"],
            "source": rows["source"],
        }
    )


def sort_order(columns: pa.Table) -> Indexes:
    return pc.sort_indices(columns, [(name, "ascending") for name in columns.column_names]).to_numpy().astype(np.intp)


@dataclass(frozen=True)
class Placement:
    parent: Indexes
    score: np.ndarray  # NaN for a parent
    matched_by: pa.Array
    question: Indexes  # the row whose question this row waits on
    compared: int


class Placer:
    """`rows` are whole components, in order of seniority. `prepared` covers those that have any edge."""

    def __init__(self, plan: Plan, rows: pa.Table, prepared: pa.Table, scored: pa.Table) -> None:
        self.plan, self.rows, self.prepared, self.size = plan, rows, prepared, len(rows)
        self.keys = numbers(rows, "row_key")
        self.index = RowIndex(self.keys)
        self.live = numbers(rows, "change") != Change.DELETED
        self.features, self.has_features = RowIndex(numbers(prepared, "row_key")).find(self.keys)
        self.arrived = numbers(rows, "arrival") >> INPUT_BITS
        self.former = np.where(rows["parent_key"].is_valid().to_numpy(), numbers(rows, "parent_key"), self.keys)
        self.answered_after, self.kept = plan.constraints.answers(self.keys)
        self.left, self.right, inside = self._positions(numbers(scored, "left"), numbers(scored, "right"))
        self.links = scored.filter(inside)
        self.known = RowIndex(self._codes(self.left, self.right))
        self.compared = 0

    def place(self) -> Placement:
        matcher, policy = self.plan.matcher, self.plan.policy
        together, apart = (
            self._positions(*pairs)[:2] for pairs in (self.plan.constraints.together, self.plan.constraints.apart)
        )
        verified = np.zeros(self.size, bool)
        verified[together[0]] = True
        content = self._feature("content")
        identity = np.where((content == 0) | (self.answered_after >= 0), self.keys.view(np.uint64), content)
        once_only = policy.one_per_source | from_sources(self.rows, policy.part_numbers)
        exclusive = np.where(once_only, hash_texts(self.rows["source"]), 0) if once_only.any() else content * 0
        usable = self._usable(verified, content)
        rules = Rules(
            identity, exclusive, apart, self._judge, matcher.threshold, matcher.transitive, matcher.least_agreement
        )
        automatic = form_groups(usable, rules)
        parent = honour(automatic, together, apart)

        child = np.flatnonzero(parent != np.arange(self.size))
        score = np.full(self.size, np.nan)
        score[child] = self._judge(parent[child], child)[0]
        indirect = score < np.float32(matcher.threshold)
        manual = verified | (automatic != automatic[parent])
        indirect &= ~manual
        score[indirect] = self._best_products(usable, parent, score, indirect)[indirect]
        same = (content == content[parent]) & (content != 0)
        score[child[same[child] & ~manual[child]]] = 1
        how = np.select([manual, score >= 1, indirect], [0, 1, 2], 3)
        names = pa.array(["manual", "identical", "transitive", "auto"])
        matched_by = names.take(pa.array(how, mask=np.isnan(score)))
        return Placement(parent, score.round(6), matched_by, self._questions(parent, content), self.compared)

    def _usable(self, verified: Mask, content: np.ndarray) -> Links:
        """Accepted links, best first. A row that a person has placed takes no new partner but its own copy."""
        left, right, score = self.left, self.right, numbers(self.links, "score")
        strangers = (self.former[left] != self.former[right]) & (content[left] != content[right])
        allowed = links.accepted(self.links, self.plan.matcher.threshold) & ~self._barred(left, right)
        usable = np.flatnonzero(allowed & ~((verified[left] | verified[right]) & strangers))
        copies = self._between_copies(content)
        left, right = np.append(left[usable], copies.left), np.append(right[usable], copies.right)
        score, similarity = (
            np.append(values[usable], copies.score) for values in (score, numbers(self.links, "similarity"))
        )
        merit = [-score, -similarity, pair_codes(self.keys[left], self.keys[right])]
        if self.plan.matcher.transitive:
            # A declared key works one arrival at a time: a newcomer does not break up an earlier match.
            merit.insert(0, np.maximum(self.arrived[left], self.arrived[right]))
        order = order_by(*merit)
        return Links(left[order], right[order], score[order])

    def _between_copies(self, content: np.ndarray) -> Links:
        """Copies are linked only as a chain, which a deletion or a rejection may have broken since."""
        stored = self.rows["parent_key"].is_valid().to_numpy() & self.live & ~self.kept
        rows = np.flatnonzero(stored & (content != 0) & ~self._feature("thin"))
        rows = rows[order_by(self.former[rows], content[rows], self.keys[rows])]
        again = np.flatnonzero(~run_starts(self.former[rows], content[rows]))
        score, veto = self._judge(rows[again - 1], rows[again])
        good = ~veto & (score >= np.float32(self.plan.matcher.threshold))
        return Links(rows[again[good] - 1], rows[again[good]], score[good])

    def _barred(self, left: Indexes, right: Indexes) -> Mask:
        """A row kept as new is none of the rows that were there when a person said so."""
        barred = self.kept[left] & (self.answered_after[left] >= self.arrived[right])
        barred |= self.kept[right] & (self.answered_after[right] >= self.arrived[left])
        return barred & (self.former[left] != self.former[right])

    def _judge(self, left: Indexes, right: Indexes) -> tuple[Scores, Mask]:
        at, known = self.known.find(self._codes(left, right))
        score, veto = np.zeros(len(left), np.float32), np.zeros(len(left), bool)
        score[known] = numbers(self.links, "score")[at[known]]
        veto[known] = numbers(self.links, "flags")[at[known]] & links.VETO > 0
        if not known.all():
            one, other = left[~known], right[~known]
            swap = self.keys[one] > self.keys[other]
            one, other = self.features[np.where(swap, other, one)], self.features[np.where(swap, one, other)]
            needed, *ends = in_pairs(one, other)
            evidence = compare(self.plan.matcher, self.prepared.take(needed), *ends)
            score[~known], veto[~known] = self.plan.matcher.judge(evidence), numbers(evidence, "veto")
            self.compared += len(one)
        return score, veto | self._barred(left, right)

    def _best_products(self, usable: Links, parent: Indexes, direct: np.ndarray, indirect: Mask) -> np.ndarray:
        """The best product of scores along a path to the parent."""
        strength = np.nan_to_num(direct, nan=1.0)
        inside = parent[usable.left] == parent[usable.right]
        near = np.concatenate([usable.left[inside], usable.right[inside]])
        far = np.concatenate([usable.right[inside], usable.left[inside]])
        near, far, score = (values[indirect[near]] for values in (near, far, np.tile(usable.score[inside], 2)))
        for _ in range(_LONGEST_PATH):
            np.maximum.at(strength, near, strength[far] * score)
        return strength

    def _questions(self, parent: Indexes, content: np.ndarray) -> Indexes:
        """Unanswered rows with the same thin text share the question of the first of them."""
        alone = np.bincount(parent, minlength=self.size)[parent] == 1
        thin = np.flatnonzero(self._feature("thin") & (content != 0) & alone & self.live & (self.answered_after < 0))
        label = content[thin] ^ numbers(self.rows, "component")[thin].view(np.uint64)
        labels, first = np.unique(label, return_index=True)
        question = parent.copy()
        question[thin] = thin[first][find(labels, label)[0]]
        return question

    def _feature(self, name: str) -> np.ndarray:
        known = numbers(self.prepared, name)
        values = np.zeros(self.size, known.dtype)
        values[self.has_features] = known[self.features[self.has_features]]
        return values

    def _positions(self, left: Keys, right: Keys) -> tuple[Indexes, Indexes, Mask]:
        (one, has_one), (other, has_other) = self.index.find(left), self.index.find(right)
        inside = has_one & has_other
        component = numbers(self.rows, "component")
        one, other = one[inside], other[inside]
        usable = self.live[one] & self.live[other] & (component[one] == component[other])
        inside[inside] = usable
        return one[usable], other[usable], inside

    def _codes(self, left: Indexes, right: Indexes) -> Keys:
        return np.minimum(left, right) * self.size + np.maximum(left, right)
