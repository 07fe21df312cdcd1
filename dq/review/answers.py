"""Which questions have an answer that the tables do not show yet."""

import json
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import Indexes, Mask
from dq.review.index import Index
from dq.store.decision_log import NEW, SAME, VALUES, VOID, DecisionLog, RowId


class Answers:
    def __init__(self, index: Index, log: DecisionLog) -> None:
        self.index, self.log = index, log
        self.applied = set(index.snapshot.header.decisions)
        self._asked = np.flatnonzero(index.question_of >= 0)
        self._waiting: set[str] = set()
        self._placed = np.zeros((2, 0), np.intp)  # lines of the log that wait, and the row that each one places
        self._take_in(log.statements, 0)

    def add(self, lines: pa.Table) -> None:
        """Take in lines that have just been stored."""
        first, self.log = len(self.log.statements), self.log.extended(lines)
        self._take_in(lines, first)

    @property
    def waiting(self) -> int:
        """How many decisions the tables do not show."""
        return len(self._waiting)

    @property
    def undecided(self) -> Mask:
        """For each row, whether no decision waits to place it."""
        return self._line < 0

    def open_members(self, question: int) -> Indexes:
        """The rows that an answer would cover: a row that was decided on its own is left as it is."""
        members = self.index.members[question]
        return members[self._line[members] < 0]

    def of_row(self, row: int) -> dict[str, Any] | None:
        """The statement that waits to place this row."""
        return None if self._line[row] < 0 else self.log.statements.slice(int(self._line[row]), 1).to_pylist()[0]

    def of_question(self, question: int) -> dict[str, Any] | None:
        members = self.index.members[question]
        return None if self.is_open[question] else self.of_row(members[np.argmax(self._line[members])])

    def values(self, record: dict[str, Any]) -> dict[str, str | None]:
        """A row's text, with the edits that wait."""
        layout = self.index.snapshot.layout
        stored = {name: record[layout.slot(name)] for name in self.index.text_columns}
        return stored | self.edits.get((record["source"], record["record_id"]), {})

    def title(self, record: dict[str, Any]) -> str:
        values = self.values(record)
        return " · ".join(filter(None, map(values.get, self.index.title_columns))) or record["record_id"]

    @cached_property
    def edits(self) -> dict[RowId, dict[str, str | None]]:
        return self.log.waiting_edits(self.index.snapshot.header.decisions)

    def _take_in(self, lines: pa.Table, first: int) -> None:
        index, fresh = self.index, ~_among(lines["decision_id"], self.applied)
        self._waiting.update(pc.unique(lines["decision_id"].filter(fresh)).to_pylist())
        self._placed = np.hstack([self._placed, self._placings(lines, fresh) + np.array([[first], [0]])])
        if undone := self._cancel(lines.filter(fresh & _among(lines["claim"], {VOID}))):
            self._placed = self._placed[:, ~_among(self.log.statements["decision_id"], undone)[self._placed[0]]]
        if _among(lines["claim"], {VALUES}).any():
            vars(self).pop("edits", None)
        self._line = np.full(len(index.rows), -1)
        np.maximum.at(self._line, self._placed[1], self._placed[0])
        self.is_open = np.zeros(len(index.asker), bool)
        self.is_open[index.question_of[self._asked[self._line[self._asked] < 0]]] = True

    def _cancel(self, voids: pa.Table) -> set[str]:
        """A decision that is undone before it was applied leaves nothing to wait for, and nor does its undoing."""
        undone = set()
        for undoing, details in zip(voids["decision_id"].to_pylist(), voids["details"].to_pylist(), strict=True):
            if (decision := json.loads(details)) not in self.applied:
                self._waiting -= {decision, undoing}
                undone.add(decision)
        return undone

    def _placings(self, lines: pa.Table, fresh: Mask) -> Indexes:
        index = self.index
        # The links that a split makes only keep the rest of its group together.
        joins = _among(lines["claim"], {SAME}) & ~_among(lines["kind"], {"split"})
        at = np.flatnonzero(fresh & (joins | _among(lines["claim"], {NEW})))
        if not len(at):
            return np.zeros((2, 0), np.intp)
        ends = lines.select(["source", "record_id", "other_source", "other_id"]).take(at).columns
        (row, stored), (other, other_stored) = index.locate(*ends[:2]), index.locate(*ends[2:])
        # Among thin copies the candidate is one of the rows that wait, and is answered with them.
        question = index.question_of[row]
        fellow = stored & other_stored & joins[at] & (question >= 0) & (index.question_of[other] == question)
        return np.hstack([np.stack([at, row])[:, stored], np.stack([at, other])[:, fellow]])


def _among(texts: pa.ChunkedArray, wanted: set[str]) -> Mask:
    return pc.is_in(texts, pa.array(list(wanted), pa.string())).to_numpy().astype(bool)
