"""What the page's dialogs show, as plain data: a group, a search, a preview and the history."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.review.bulk import plan_batch
from dq.review.desk import Desk
from dq.review.selection import View
from dq.review.showing import Plain, brief, is_edited, pairs
from dq.store import journal
from dq.store.decision_log import VALUES, RowId

_PAGE = 50


def settings(desk: Desk) -> Plain:
    """What stays the same until the next operation."""
    index, selector = desk.index, desk.selector
    return {
        "columns": index.columns,
        "compared": index.key_columns,
        "titles": index.title_columns,
        "images": index.image_columns,
        "editable": index.editable,
        "threshold": index.threshold,
        "orders": list(selector.orders().items()),
        "category": selector.choices("category"),
        "source": selector.choices("source"),
    }


def group(desk: Desk, row: RowId, first: int, copies: bool) -> Plain:
    """A row's group or, with `copies`, all the rows that wait on its question."""
    index, answers = desk.index, desk.answers
    at = index.position(row)
    question = index.question_of[at]
    members = index.members[question] if copies and question >= 0 else index.groups[index.parent[at]]
    shown = members[first : first + _PAGE]
    rows = [
        brief(desk, record)
        | {name: record[name] for name in ("score", "matched_by")}
        | {"values": answers.values(record), "edited": is_edited(desk, record)}
        | {"waiting": (answers.of_row(member) or {}).get("kind")}
        for member, record in zip(shown.tolist(), index.records(shown), strict=True)
    ]
    return {"total": len(members), "first": first, "page": _PAGE, "rows": rows}


def search(desk: Desk, query: str) -> Plain:
    parents = desk.finder.find(query)
    return {"total": len(parents), "masters": [brief(desk, row) for row in desk.index.records(parents[:_PAGE])]}


def preview(desk: Desk, view: View, doubtful_too: bool) -> Plain:
    """The weakest pairs are the ones shown: if they are right, the rest probably are."""
    index, batch = desk.index, plan_batch(desk, view, doubtful_too)
    weakest = batch.questions[np.argsort(index.scores[index.best[batch.questions]], kind="stable")[:_PAGE]]
    return {"questions": len(batch.questions), "held": list(batch.held.items()), "seal": batch.seal} | {
        "pairs": pairs(desk, weakest)
    }


def history(desk: Desk) -> Plain:
    operations = journal.history(desk.store).drop(columns="key")[::-1].head(_PAGE)
    return {
        "decisions": _decisions(desk),
        "operations": json.loads(operations.to_json(orient="records", date_format="iso")),
    }


def _decisions(desk: Desk) -> list[Plain]:
    answers = desk.answers
    statements = answers.log.statements.filter(pc.field("kind") != "undo")
    latest = pc.unique(statements["decision_id"])[-_PAGE:].to_pylist()
    statements = statements.filter(pc.field("decision_id").isin(pa.array(latest, pa.string())))
    listed = []
    for decision in reversed(latest):
        lines = statements.filter(pc.field("decision_id") == decision)
        line = lines.slice(0, 1).to_pylist()[0]
        joins = line["kind"] in ("accept", "merge")
        state = "undone" if decision in answers.log.undone else "applied" if decision in answers.applied else "waiting"
        rows = lines if line["kind"] != "split" else lines.slice(0, 1)
        listed.append(
            {
                "decision": decision,
                "kind": line["kind"],
                "at": line["decided_at"].isoformat(),
                "by": line["decided_by"],
                "state": state,
                "rows": len(rows.group_by(["source", "record_id"]).aggregate([])),
                "row": _named(desk, line["source"], line["record_id"]),
                "other": _named(desk, line["other_source"], line["other_id"]) if joins else None,
                "before": json.loads(line["details"])["before"] if line["claim"] == VALUES else None,
            }
        )
    return listed


def _named(desk: Desk, source: str, record_id: str) -> Plain:
    at = desk.index.find((source, record_id))
    return {"id": (source, record_id), "title": "(deleted)"} if at is None else brief(desk, desk.index.records([at])[0])
