"""A person's decisions. Each is stored at once, with no engine, and shows in the tables after the next operation."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError
from dq.store.decision_log import DIFFERENT, NEW, SAME, VALUES, VOID, DecisionLog, RowId, Statement, append
from dq.store.id_columns import id_columns_of
from dq.store.store import Snapshot, StoreLike, as_store

if TYPE_CHECKING:
    import pandas as pd


def accepting(members: Sequence[RowId], candidate: RowId) -> list[Statement]:
    return [Statement(SAME, row, candidate) for row in members if row != candidate]


def keeping(members: Sequence[RowId], candidates: Sequence[RowId]) -> list[Statement]:
    rejected = [Statement(DIFFERENT, row, other) for row in members for other in candidates if row != other]
    return [*(Statement(NEW, row) for row in members), *rejected]


def splitting(row: RowId, group: Sequence[RowId], log: DecisionLog) -> list[Statement]:
    """Rows that a person had linked by way of this one stay with each other."""
    about_it = (pc.field("record_id") == row[1]) | (pc.field("other_id") == row[1])
    linked = [
        pair[pair[0] == row]
        for line in log.standing.filter((pc.field("claim") == SAME) & about_it).to_pylist()
        if row in (pair := ((line["source"], line["record_id"]), (line["other_source"], line["other_id"])))
    ]
    members = set(group)
    linked = [other for other in dict.fromkeys(linked) if other in members]
    return [*keeping([row], group), *(accepting(linked[1:], linked[0]) if linked else [])]


def identity_columns(snapshot: Snapshot) -> set[str]:
    """The input columns that a row's id and source came from."""
    layout, header = snapshot.layout, snapshot.header
    return {layout.find(name) for name in (header.id_column, header.source_column) if name in layout.originals}


def editable_columns(snapshot: Snapshot) -> list[str]:
    layout, fixed = snapshot.layout, identity_columns(snapshot)
    return [name for name, binary in zip(layout.names, layout.binary, strict=True) if not binary and name not in fixed]


def editing(
    snapshot: Snapshot, row: RowId, stored: Mapping[str, object], values: Mapping[str, str | None], log: DecisionLog
) -> list[Statement]:
    """`stored` is the row as it stands, by slot."""
    layout, header, editable = snapshot.layout, snapshot.header, editable_columns(snapshot)
    after = {layout.find(name): value or None for name, value in values.items()}
    for name in after:
        is_id = stored[layout.slot(name)] == row[1] and name in map(
            layout.find, (id_columns_of(snapshot, row[0]) or [])[:1]
        )
        if name not in editable or is_id:
            raise InputError(f'"{name}" cannot be edited. Delete the row and insert it again.')
    if not after:
        raise InputError("There is nothing to change. Give COLUMN=VALUE.")
    before = {name: stored[layout.slot(name)] for name in after}
    waiting = log.waiting_edits(header.decisions).get(row, {})
    before |= {name: waiting[name] for name in after if name in waiting}
    return [Statement(VALUES, row, details={"before": before, "after": after})]


def undoing(log: DecisionLog, decision_id: str) -> list[Statement]:
    lines = log.standing.filter(pc.field("decision_id") == decision_id).to_pylist()
    if not lines or lines[0]["kind"] == "undo":
        raise InputError(f'No standing decision has the id "{decision_id}". `dq decisions` lists them.')
    reverted = [
        Statement(
            VALUES, (line["source"], line["record_id"]), details={"before": edit["after"], "after": edit["before"]}
        )
        for line in lines
        if line["claim"] == VALUES and (edit := json.loads(line["details"]))
    ]
    return [Statement(VOID, (None, None), details=decision_id), *reverted]


def accept(
    store: StoreLike,
    record_id: str,
    source: str | None = None,
    *,
    rank: int = 1,
    row_only: bool = False,
    by: str | None = None,
) -> str:
    """Answer a row's question with its candidate of that rank, for all who wait on it. Gives the decision's id."""
    snapshot = as_store(store).snapshot()
    members, candidates = _question(snapshot, record_id, source, row_only)
    if not 1 <= rank <= len(candidates):
        raise InputError(f'The row "{record_id}" has {len(candidates) or "no"} candidates in the review queue.')
    chosen = candidates[rank - 1]
    if members == [chosen]:
        raise InputError(f'Candidate {rank} is the row "{record_id}" itself. Choose another.')
    return append(snapshot, [("accept", accepting(members, chosen))], by)[0]


def keep(
    store: StoreLike, record_id: str, source: str | None = None, *, row_only: bool = False, by: str | None = None
) -> str:
    """Say that a row, and all who wait on its question, are none of the rows stored so far."""
    snapshot = as_store(store).snapshot()
    return append(snapshot, [("keep", keeping(*_question(snapshot, record_id, source, row_only)))], by)[0]


def split(store: StoreLike, record_id: str, source: str | None = None, *, by: str | None = None) -> str:
    """Take a row out of its group."""
    snapshot = as_store(store).snapshot()
    row = snapshot.row(record_id, source)
    group = _ids(snapshot, master_id=[row["master_id"]])
    if len(group) == 1:
        raise InputError(f'The row "{record_id}" is already alone in its group.')
    statements = splitting((row["source"], record_id), group, DecisionLog.read(snapshot.store))
    return append(snapshot, [("split", statements)], by)[0]


def merge(store: StoreLike, master_id: str, other_master_id: str, *, by: str | None = None) -> str:
    """Make two masters one. The older id survives, and the other leads to it."""
    snapshot = as_store(store).snapshot()
    first, second = snapshot.current_id(master_id), snapshot.current_id(other_master_id)
    if first == second:
        raise InputError(f"{master_id} and {other_master_id} are already one master.")
    parents = snapshot.rows(kind=["parent"], master_id=[first, second]).sort_by([("arrival", "ascending")]).to_pylist()
    senior, junior = parents
    statements = accepting(_ids(snapshot, master_id=[junior["master_id"]]), (senior["source"], senior["record_id"]))
    return append(snapshot, [("merge", statements)], by)[0]


def edit(
    store: StoreLike,
    record_id: str,
    values: Mapping[str, str | None],
    source: str | None = None,
    *,
    by: str | None = None,
) -> str:
    snapshot = as_store(store).snapshot()
    row = snapshot.row(record_id, source)
    statements = editing(snapshot, (row["source"], record_id), row, values, DecisionLog.read(snapshot.store))
    return append(snapshot, [("edit", statements)], by)[0]


def undo(store: StoreLike, decision_id: str | None = None, *, by: str | None = None) -> str:
    """Void a decision, the latest by default. Gives the id of the one that was undone."""
    snapshot = as_store(store).snapshot()
    log = DecisionLog.read(snapshot.store)
    if decision_id is None:
        standing = log.standing.filter(pc.field("kind") != "undo")["decision_id"]
        if not len(standing):
            raise InputError(f"{snapshot.store} has no decision to undo.")
        decision_id = standing[-1].as_py()
    append(snapshot, [("undo", undoing(log, decision_id))], by)
    return decision_id


def decisions(store: StoreLike) -> "pd.DataFrame":
    """One line for each decision, oldest first: who, when, about which row, and whether it is in force."""
    snapshot = as_store(store).snapshot()
    log = DecisionLog.read(snapshot.store)
    lines = log.statements.to_pandas()
    rows = lines.drop_duplicates(["decision_id", "source", "record_id"]).groupby("decision_id")["record_id"].count()
    first = lines.drop_duplicates("decision_id").reset_index(drop=True)
    state = first["decision_id"].isin(snapshot.header.decisions).map({True: "applied", False: "waiting"})
    shown = ["decision_id", "kind", "decided_at", "decided_by", "source", "record_id", "other_source", "other_id"]
    return first[shown].assign(
        rows=first["decision_id"].map(rows), state=state.mask(first["decision_id"].isin(log.undone), "undone")
    )


def _question(
    snapshot: Snapshot, record_id: str, source: str | None, row_only: bool
) -> tuple[list[RowId], list[RowId]]:
    """The rows that an answer covers, and the candidates in order."""
    row = snapshot.row(record_id, source)
    asked = row["question_id"]
    queue = snapshot.queue(["rank", "candidate_source", "candidate_id"], master_id=[asked or ""]).sort_by("rank")
    if row_only:
        members = [(row["source"], record_id)]
    else:
        members = _ids(snapshot, question_id=[asked]) if asked else _ids(snapshot, master_id=[row["master_id"]])
    return members, _pairs(queue.drop_columns("rank"))


def _ids(snapshot: Snapshot, **where: list[str]) -> list[RowId]:
    return sorted(_pairs(snapshot.rows(["source", "record_id"], **where)))


def _pairs(table: pa.Table) -> list[RowId]:
    return list(zip(*table.to_pydict().values(), strict=True))
