"""Two stored rows with the rest of their groups: what the run recorded of them, and what people decided."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.evaluation.replay import keys_of_pairs, pair_keys, run_kernel
from dq.matching.arrays import Indexes
from dq.matching.grouping import MOST_SPOKESMEN
from dq.matching.keys import Key
from dq.resolution import blocking, links, scoring
from dq.resolution.constraints import Constraints
from dq.resolution.drafting import parser_for
from dq.resolution.features import Describe
from dq.resolution.plan import Plan
from dq.resolution.schema import INPUT_BITS, row_keys
from dq.resolution.tables import RowIndex, numbers, with_columns
from dq.store.decision_log import DIFFERENT, NEW, SAME, DecisionLog
from dq.store.store import Snapshot

Row = dict[str, Any]


def name_of(row: Row) -> str:
    return f"{row['source']} {row['record_id']}"


@dataclass(frozen=True)
class TwoGroups:
    """Only these rows are read, so the size of the store does not matter."""

    snapshot: Snapshot
    row: Row
    other: Row

    @cached_property
    def key(self) -> Key:
        return self.snapshot.key()

    @cached_property
    def plan(self) -> Plan:
        header = self.snapshot.header
        return Plan(header.layout, header.policy, self.key.matcher, header.operation, buckets=1)

    @cached_property
    def rows(self) -> pa.Table:
        rows = self.snapshot.rows(master_id=[self.row["master_id"], self.other["master_id"]]).combine_chunks()
        return with_columns(rows, {"change": np.zeros(len(rows), np.int32)})

    @cached_property
    def prepared(self) -> pa.Table:
        assert self.key.counts is not None
        describe = Describe(self.plan, parser_for(self.plan.policy), self.snapshot.header.totals["rows"])
        return blocking.weigh(self.plan, run_kernel(describe, rows=self.rows)["prepared"], self.key.counts)

    @cached_property
    def ends(self) -> Indexes:
        """The positions of the two rows."""
        return RowIndex(numbers(self.rows, "row_key")).of(np.array([self.row["row_key"], self.other["row_key"]]))

    @cached_property
    def link(self) -> pa.Table | None:
        """The pair's score as the run stored it. It keeps none under the review floor."""
        stored = links.unpack(self.rows.take(self.ends))
        found = stored.filter(keys_of_pairs(stored) == pair_keys(*numbers(self.rows, "row_key")[self.ends, None]))
        return found if len(found) else None

    def at(self, position: int) -> Row:
        return self.rows.slice(int(position), 1).to_pylist()[0]

    def members(self, row: Row) -> Indexes:
        return np.flatnonzero(pc.equal(self.rows["master_id"], row["master_id"]).to_numpy())

    def compare(self, one: Indexes, other: Indexes) -> pa.Table:
        """As grouping compares any pair: with no rivals."""
        keys = numbers(self.rows, "row_key")
        swap = keys[one] > keys[other]
        return scoring.compare(self.plan.matcher, self.prepared, np.where(swap, other, one), np.where(swap, one, other))

    def vetoed_members(self) -> tuple[int, int] | None:
        """A row of each group that cannot share a master."""
        content = numbers(self.prepared, "content")
        sides = [self.members(self.row), self.members(self.other)]
        sides = [side[np.unique(content[side], return_index=True)[1]][: 4 * MOST_SPOKESMEN] for side in sides]
        one, other = (each.ravel() for each in np.meshgrid(*sides))
        vetoed = np.flatnonzero(numbers(self.compare(one, other), "veto"))
        return (int(one[vetoed[0]]), int(other[vetoed[0]])) if len(vetoed) else None

    def shared_sources(self) -> list[str]:
        one, other = (set(self.rows["source"].take(self.members(row)).to_pylist()) for row in (self.row, self.other))
        return sorted(one & other)

    def rejection(self, anywhere: bool) -> Row | None:
        """The standing statement that parts the two rows or, with `anywhere`, any rows of their two groups."""
        keys = numbers(self.rows, "row_key")
        one, other = (keys[self.members(row)] if anywhere else [row["row_key"]] for row in (self.row, self.other))
        first, second = self._constraints.apart
        across = (np.isin(first, one) & np.isin(second, other)) | (np.isin(first, other) & np.isin(second, one))
        return self._latest(DIFFERENT, np.isin(pair_keys(*self._named), pair_keys(first[across], second[across])))

    def acceptance(self, rows: list[Row]) -> Row | None:
        """The latest standing statement that puts one of these rows with another."""
        keys = [row["row_key"] for row in rows]
        standing = np.isin(pair_keys(*self._named), pair_keys(*self._constraints.together))
        return self._latest(SAME, standing & (np.isin(self._named[0], keys) | np.isin(self._named[1], keys)))

    def closing_answer(self) -> Row | None:
        """The statement after which a row of one group takes no row of the other: it was kept as new, or placed."""
        keys, arrived = numbers(self.rows, "row_key"), numbers(self.rows, "arrival") >> INPUT_BITS
        after, kept = self._constraints.answers(keys)
        for row, other in ((self.row, self.other), (self.other, self.row)):
            ours = self.members(row)
            barring = ours[kept[ours] & (after[ours] >= arrived[self.members(other)].min())]
            if len(barring):
                return self._latest(NEW, np.isin(self._named[0], keys[barring]))
        placed = np.intersect1d(self._constraints.together[0], keys[self.ends])
        return self._latest(SAME, np.isin(self._named[0], placed))

    @cached_property
    def _log(self) -> DecisionLog:
        """Only the decisions that the grouping has seen."""
        seen = pa.array(self.snapshot.header.decisions, pa.string())
        return DecisionLog(DecisionLog.read(self.snapshot.store).statements.filter(pc.field("decision_id").isin(seen)))

    @cached_property
    def _constraints(self) -> Constraints:
        return self._log.constraints(self.snapshot.header.decisions)

    @cached_property
    def _named(self) -> tuple[np.ndarray, np.ndarray]:
        said = self._log.standing
        return row_keys(said["source"], said["record_id"]), row_keys(said["other_source"], said["other_id"])

    def _latest(self, claim: str, among: np.ndarray) -> Row | None:
        found = self._log.standing.filter(pa.array(among, pa.bool_())).filter(pc.field("claim") == claim)
        return found.slice(len(found) - 1).to_pylist()[0] if len(found) else None
