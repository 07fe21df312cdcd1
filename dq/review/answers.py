"""Which questions have an answer that the tables do not show yet."""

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
        self._read_log()

    def add(self, lines: pa.Table) -> None:
        """Take in lines that have just been stored."""
        first, self.log = len(self.log.statements), self.log.extended(lines)
        if {VOID, VALUES} & set(pc.unique(lines["claim"]).to_pylist()):
            self._read_log()
        else:
            self.waiting += len(pc.unique(lines["decision_id"]))
            self._note(lines, np.ones(len(lines), bool), first)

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

    def _read_log(self) -> None:
        vars(self).pop("edits", None)
        statements, undone = self.log.statements, self.log.undone
        counts = ~_among(statements["decision_id"], self.applied | undone)
        # A decision that is undone before it was applied leaves nothing to wait for, and nor does its undoing.
        undoings = len(pc.unique(statements["decision_id"].filter(counts & _among(statements["kind"], {"undo"}))))
        cancelled = min(undoings, len(undone - self.applied))
        self.waiting = len(pc.unique(statements["decision_id"].filter(counts))) - cancelled
        self._line = np.full(len(self.index.rows), -1)
        self._note(statements, counts, 0)

    def _note(self, lines: pa.Table, counts: Mask, first: int) -> None:
        index = self.index
        # The links that a split makes only keep the rest of its group together.
        joins = _among(lines["claim"], {SAME}) & ~_among(lines["kind"], {"split"})
        at = np.flatnonzero(counts & (joins | _among(lines["claim"], {NEW})))
        if len(at):
            ends = lines.select(["source", "record_id", "other_source", "other_id"]).take(at).columns
            (row, stored), (other, other_stored) = index.locate(*ends[:2]), index.locate(*ends[2:])
            # Among thin copies the candidate is one of the rows that wait, and is answered with them.
            question = index.question_of[row]
            fellow = stored & other_stored & joins[at] & (question >= 0) & (index.question_of[other] == question)
            np.maximum.at(self._line, other[fellow], first + at[fellow])
            np.maximum.at(self._line, row[stored], first + at[stored])
        self.is_open = np.zeros(len(index.asker), bool)
        self.is_open[index.question_of[self._asked[self._line[self._asked] < 0]]] = True


def _among(texts: pa.ChunkedArray, wanted: set[str]) -> Mask:
    return pc.is_in(texts, pa.array(list(wanted), pa.string())).to_numpy().astype(bool)
