"""What the page shows of the queue, as plain data."""

from typing import Any, Literal

import numpy as np

from dq.matching.arrays import Indexes
from dq.review.desk import Desk
from dq.review.marking import marked
from dq.review.selection import View
from dq.store.decision_log import SAME, RowId

Plain = dict[str, Any]
Seek = Literal["here", "open"]

_LISTED_BEFORE, _LISTED = 8, 40
_TITLE_LENGTH = 160


def overview(desk: Desk) -> Plain:
    index, answers = desk.index, desk.answers
    return {
        "operation": index.operation,
        "revision": f"{index.operation}.{len(answers.log.statements)}",
        "totals": index.snapshot.header.totals,
        "questions": len(index.asker),
        "open": int(answers.is_open.sum()),
        "waiting": answers.waiting,
    }


def queue(desk: Desk, view: View, at: int, seek: Seek, row: RowId | None = None) -> Plain:
    """The question at a position in the view, or the one that `row` waits on, and its neighbours in the list."""
    index, questions = desk.index, desk.selector.select(view)
    asked = index.find(row) if row else None
    if asked is not None and len(found := np.flatnonzero(questions == index.question_of[asked])):
        at, seek = int(found[0]), "here"
    unanswered = np.flatnonzero(desk.answers.is_open[questions])
    if seek == "open":
        at = int(unanswered[np.searchsorted(unanswered, at) % len(unanswered)]) if len(unanswered) else len(questions)
    else:
        at = min(max(at, 0), max(len(questions) - 1, 0))
    first = max(min(at - _LISTED_BEFORE, len(questions) - _LISTED), 0)
    return {
        "at": at,
        "total": len(questions),
        "open": len(unanswered),
        "first": first,
        "lines": _lines(desk, questions[first : first + _LISTED], view.order),
        "question": _question(desk, int(questions[at])) if at < len(questions) else None,
    }


def brief(desk: Desk, record: Plain) -> Plain:
    """A row in a list."""
    shown = {name: record[name] for name in ("master_id", "size", "category")}
    return shown | {"id": (record["source"], record["record_id"]), "title": desk.answers.title(record)[:_TITLE_LENGTH]}


def pairs(desk: Desk, questions: Indexes) -> list[Plain]:
    """Some questions, each beside its first candidate."""
    index, title = desk.index, desk.answers.title
    best = index.best[questions]
    lines = []
    for row, other, score in zip(
        index.records(index.asker[questions]), index.records(index.candidate[best]), index.scores[best], strict=True
    ):
        ours, theirs = title(row), title(other)
        standard = row["standard_text"], other["standard_text"]
        marks = {"row": marked(ours, theirs, *standard), "candidate": marked(theirs, ours, *standard[::-1])}
        lines.append(marks | {"score": score})
    return lines


def _lines(desk: Desk, questions: Indexes, order: str) -> list[Plain]:
    index, answers = desk.index, desk.answers
    extra = order in index.text_columns and order not in index.title_columns
    lines = []
    for question, record in zip(questions.tolist(), index.records(index.asker[questions]), strict=True):
        answer = answers.of_question(question)
        line = {
            "score": index.scores[index.best[question]],
            "rows": len(index.members[question]),
            "value": answers.values(record)[order] if extra else None,
            "state": "open" if not answer else "accepted" if answer["claim"] == SAME else "kept",
        }
        lines.append(brief(desk, record) | line)
    return lines


def _question(desk: Desk, question: int) -> Plain:
    index, answers = desk.index, desk.answers
    lines, answer = index.candidates[question], answers.of_question(question)
    members = index.members[question] if answer else answers.open_members(question)
    row, *others = index.records([index.asker[question], *index.candidate[lines]])
    candidates = [
        _side(desk, other)
        | _compared(desk, row, other)
        | {
            "score": index.scores[line],
            "reasons": index.reasons[line].as_py() or [],
            "is_copy": bool(index.question_of[index.candidate[line]] == question),
        }
        for line, other in zip(lines.tolist(), others, strict=True)
    ]
    return {
        "row": _side(desk, row),
        "candidates": candidates,
        "rows": len(members),
        "masters": len(np.unique(index.parent[members])),
        "answer": answer and _answer(answer),
    }


def _answer(line: Plain) -> Plain:
    return {
        "decision": line["decision_id"],
        "by": line["decided_by"],
        "at": line["decided_at"].isoformat(),
        "accepted": (line["other_source"], line["other_id"]) if line["claim"] == SAME else None,
    }


def _side(desk: Desk, record: Plain) -> Plain:
    return brief(desk, record) | {
        "values": desk.answers.values(record),
        "attributes": dict(record["attributes"] or []),
        "edited": is_edited(desk, record),
    }


def is_edited(desk: Desk, record: Plain) -> bool:
    slot, edits = desk.index.snapshot.layout.slot, desk.answers.edits.get((record["source"], record["record_id"]), {})
    return any(record[slot(name)] != value for name, value in edits.items())


def _compared(desk: Desk, row: Plain, other: Plain) -> Plain:
    """Both sides of each compared column, marked against each other."""
    index = desk.index
    ours, theirs = desk.answers.values(row), desk.answers.values(other)
    parsed = not is_edited(desk, row) and not is_edited(desk, other)
    marks: Plain = {"row_marks": {}, "marks": {}}
    for name in (name for name in index.key_columns if name not in index.image_columns):
        known = parsed and name == index.description_column
        standard = (row["standard_text"], other["standard_text"]) if known else (None, None)
        marks["row_marks"][name] = marked(ours[name], theirs[name], *standard)
        marks["marks"][name] = marked(theirs[name], ours[name], *standard[::-1])
    return marks
