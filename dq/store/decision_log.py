"""People's decisions, as an append-only table of statements about rows, and what they come to."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.resolution.constraints import Constraints
from dq.resolution.schema import row_keys
from dq.store import format as form
from dq.store.journal import current_user, new_id
from dq.store.store import Snapshot, Store

SCHEMA = pa.schema(
    [
        ("format_version", pa.int32()),
        ("decision_id", pa.string()),
        ("kind", pa.string()),  # accept, keep, split, merge, edit or undo
        ("decided_at", pa.timestamp("us", "UTC")),
        ("decided_by", pa.string()),
        ("after_operation", pa.int32()),
        ("claim", pa.string()),
        ("source", pa.string()),
        ("record_id", pa.string()),
        ("other_source", pa.string()),
        ("other_id", pa.string()),
        ("details", pa.string()),
    ]
)
# What a statement claims: two rows are the same or differ; a row is none of the others; it has new values;
# an earlier decision is void.
SAME, DIFFERENT, NEW, VALUES, VOID = "same", "different", "new", "values", "void"

_MOST_CHUNKS = 16

RowId = tuple[str, str]  # source, record id


class Statement(NamedTuple):
    claim: str
    row: RowId | tuple[None, None]
    other: RowId | tuple[None, None] = (None, None)
    details: Any = None


def append(snapshot: Snapshot, decisions: Iterable[tuple[str, Iterable[Statement]]], by: str | None) -> list[str]:
    """Store some (kind, statements) in one commit, and give their ids."""
    return pc.unique(append_lines(snapshot, decisions, by)["decision_id"]).to_pylist()


def append_lines(snapshot: Snapshot, decisions: Iterable[tuple[str, Iterable[Statement]]], by: str | None) -> pa.Table:
    """As `append`, but gives the lines that were stored."""
    rows = []
    by, after = by or current_user(), snapshot.header.operation
    for kind, statements in decisions:
        decision_id, now = new_id(), datetime.now(UTC)
        for claim, row, other, details in statements:
            plain = None if details is None else json.dumps(details)
            rows.append((form.FORMAT_VERSION, decision_id, kind, now, by, after, claim, *row, *other, plain))
    if not rows:
        return SCHEMA.empty_table()
    lines = pa.Table.from_arrays(list(zip(*rows, strict=True)), schema=SCHEMA)
    snapshot.store.tables.append(form.DECISIONS, lines)
    return lines


@dataclass(frozen=True)
class DecisionLog:
    statements: pa.Table  # oldest first

    @classmethod
    def read(cls, store: Store) -> "DecisionLog":
        table = store.tables.open(form.DECISIONS)
        statements = table.read() if table else SCHEMA.empty_table()
        form.refuse_newer(pc.max(statements["format_version"]).as_py() or 0, store)
        order = ["decided_at", "decision_id", "claim", "source", "record_id", "other_source", "other_id"]
        return cls(statements.sort_by([(name, "ascending") for name in order]))

    def extended(self, lines: pa.Table) -> "DecisionLog":
        statements = pa.concat_tables([self.statements, lines.cast(self.statements.schema)])
        return DecisionLog(statements.combine_chunks() if statements["claim"].num_chunks > _MOST_CHUNKS else statements)

    @cached_property
    def ids(self) -> list[str]:
        return pc.unique(self.statements["decision_id"]).to_pylist()

    @cached_property
    def edit_ids(self) -> set[str]:
        return set(self.statements.filter(pc.field("claim") == VALUES)["decision_id"].to_pylist())

    @cached_property
    def undone(self) -> set[str]:
        return {json.loads(text) for text in self.statements.filter(pc.field("claim") == VOID)["details"].to_pylist()}

    @cached_property
    def standing(self) -> pa.Table:
        """The statements of decisions that have not been undone."""
        return self.statements.filter(~_among(self.undone) & (pc.field("claim") != VOID))

    def waiting_edits(self, seen: list[str]) -> dict[RowId, dict[str, str | None]]:
        """Undoing an edit is another edit, so every one counts, in order."""
        edits: dict[RowId, dict[str, str | None]] = {}
        for line in self.statements.filter((pc.field("claim") == VALUES) & ~_among(seen)).to_pylist():
            edits.setdefault((line["source"], line["record_id"]), {}).update(json.loads(line["details"])["after"])
        return edits

    def constraints(self, seen: list[str]) -> Constraints:
        """Where decisions contradict each other, the later one holds."""
        claims = self.standing["claim"].to_pylist()
        rows, others = _keys(self.standing)
        together, apart = _consistent(claims, rows.tolist(), others.tolist())
        after = self.standing["after_operation"].to_pylist()
        answers = {int(rows[at]): (after[at], claims[at] == NEW) for at in sorted([*together, *_where(claims, NEW)])}
        answered = sorted(answers)
        # A decision can revive or overrule any other that touches its rows, so all decided rows are looked at again.
        stirred = self.statements if set(self.ids) - set(seen) else self.statements.slice(0, 0)
        return Constraints(
            together=(rows[together], others[together]),
            apart=(rows[apart], others[apart]),
            answered=np.array(answered, np.int64),
            answered_after=np.array([answers[row][0] for row in answered], np.int64),
            kept=np.array([answers[row][1] for row in answered], bool),
            reconsidered=np.unique(np.concatenate(_keys(stirred))),
        )


def _consistent(claims: list[str], rows: list[int], others: list[int]) -> tuple[list[int], list[int]]:
    """The positions of the SAME and DIFFERENT statements that no later one contradicts."""
    if not claims:
        return [], []
    from scipy.cluster.hierarchy import DisjointSet  # slow to import

    linked = DisjointSet(rows + others)
    rejected: dict[int, set[int]] = {}
    together, apart = [], []
    for at in reversed(range(len(claims))):
        one, other = linked[rows[at]], linked[others[at]]
        if claims[at] == DIFFERENT and one != other:
            rejected.setdefault(one, set()).add(other)
            rejected.setdefault(other, set()).add(one)
            apart.append(at)
        elif claims[at] == SAME and not any(linked[row] == other for row in rejected.get(one, ())):
            enemies = rejected.pop(one, set()) | rejected.pop(other, set())
            linked.merge(one, other)
            rejected[linked[one]] = enemies
            together.append(at)
    return together, apart


def _where(claims: list[str], wanted: str) -> list[int]:
    return [at for at, claim in enumerate(claims) if claim == wanted]


def _keys(statements: pa.Table) -> tuple[np.ndarray, np.ndarray]:
    return (
        row_keys(statements["source"], statements["record_id"]),
        row_keys(statements["other_source"], statements["other_id"]),
    )


def _among(decision_ids: Iterable[str]) -> pc.Expression:
    return pc.field("decision_id").isin(pa.array(list(decision_ids), pa.string()))
