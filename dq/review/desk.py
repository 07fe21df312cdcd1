"""The one place where a page's decisions are checked against what is known by now, and stored."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import RLock

import pyarrow.compute as pc

from dq.errors import DqError, InputError
from dq.review.answers import Answers
from dq.review.freshness import Watch
from dq.review.index import Index
from dq.review.search import Finder
from dq.review.selection import Selector
from dq.store import deciding
from dq.store.decision_log import SAME, VALUES, DecisionLog, RowId, Statement, append_lines
from dq.store.store import StoreLike, as_store


class Overtaken(DqError):
    """Someone else acted first, so nothing was stored."""


class Desk:
    """Use it inside `with desk.current():`, which lets one request in at a time."""

    index: Index
    answers: Answers
    _loaded: int

    def __init__(self, store: StoreLike, by: str | None = None) -> None:
        self.store, self.by = as_store(store), by
        self._lock, self._watch = RLock(), Watch(self.store)
        self._load()

    def warm_up(self) -> None:
        """Read what the first question will need."""
        with self._lock:
            len(self.index.reasons)

    @contextmanager
    def current(self, operation: int | None = None) -> Iterator[None]:
        """`operation` is the one whose grouping the person was looking at."""
        with self._lock:
            if self._watch.grouping() != self._loaded:
                self._load()
            elif self._watch.statements() != len(self.answers.log.statements):
                self.answers = Answers(self.index, DecisionLog.read(self.store))
            if operation not in (None, self.index.operation):
                raise Overtaken("The store has changed since this was shown. Nothing was stored; have another look.")
            yield

    def accept(self, row: RowId, candidate: RowId) -> str:
        """Answer the question that `row` waits on. The candidate may be any stored row."""
        index, question = self.index, self._open_question(row)
        if index.parent[index.position(candidate)] == index.parent[index.asker[question]]:
            raise InputError("That is the group in question. Choose another.")
        return self.store_one("accept", self.accepting(question, candidate))

    def keep(self, row: RowId) -> str:
        return self.store_one("keep", self.keeping(self._open_question(row)))

    def accepting(self, question: int, candidate: RowId) -> list[Statement]:
        return deciding.accepting(self.index.ids(self.answers.open_members(question)), candidate)

    def keeping(self, question: int) -> list[Statement]:
        index = self.index
        candidates = index.ids(index.candidate[index.candidates[question]])
        return deciding.keeping(index.ids(self.answers.open_members(question)), candidates)

    def split(self, row: RowId) -> str:
        index, at = self.index, self.index.position(row)
        group, waiting = index.groups[index.parent[at]], self.answers.of_row(at)
        if len(group) == 1:
            raise InputError(f'The row "{row[1]}" is already alone in its group.')
        if waiting and waiting["kind"] == "split":
            raise Overtaken(f"{waiting['decided_by']} has already split this row off.")
        if waiting and waiting["claim"] == SAME:
            raise Overtaken("This group has been accepted into another. Undo or apply that first.")
        return self.store_one("split", deciding.splitting(row, index.ids(group), self.answers.log))

    def edit(self, row: RowId, values: Mapping[str, str | None], seen: Mapping[str, str | None]) -> str:
        """`seen` holds the values that the person set out to change."""
        record = self.index.records([self.index.position(row)])[0]
        statements = deciding.editing(self.index.snapshot, row, record, values, self.answers.log)
        self._refuse_if_changed(row, {name: seen.get(name) for name in statements[0].details["after"]})
        return self.store_one("edit", statements)

    def undo(self, decision_id: str) -> str:
        log = self.answers.log
        if decision_id in log.undone:
            raise Overtaken("That decision has already been undone.")
        statements = deciding.undoing(log, decision_id)
        edits = log.statements.filter((pc.field("decision_id") == decision_id) & (pc.field("claim") == VALUES))
        for line in edits.to_pylist():
            self._refuse_if_changed((line["source"], line["record_id"]), json.loads(line["details"])["after"])
        return self.store_one("undo", statements)

    def store_one(self, kind: str, statements: list[Statement]) -> str:
        if not statements:
            raise InputError("That leaves nothing to decide.")
        return self.store_all([(kind, statements)])[0]

    def store_all(self, decisions: list[tuple[str, list[Statement]]]) -> list[str]:
        """When this returns, they are in Delta."""
        lines = append_lines(self.index.snapshot, decisions, self.by)
        self.answers.add(lines)
        self._watch.appended(len(lines))
        return pc.unique(lines["decision_id"]).to_pylist()

    def _load(self) -> None:
        grouping = self._watch.grouping()  # first, so that a commit in between only costs another load
        index = Index(self.store.snapshot())
        self.answers = Answers(index, DecisionLog.read(self.store))
        self.index, self.selector, self.finder = index, Selector(index), Finder(index)
        self._loaded = grouping

    def _open_question(self, row: RowId) -> int:
        question = int(self.index.question_of[self.index.position(row)])
        if question < 0:
            raise Overtaken(f'The row "{row[1]}" is not in the queue.')
        if answer := self.answers.of_question(question):
            raise Overtaken(f"{answer['decided_by']} has already answered this. Undo that answer to change it.")
        return question

    def _refuse_if_changed(self, row: RowId, seen: Mapping[str, str | None]) -> None:
        values = self.answers.values(self.index.records([self.index.position(row)])[0])
        for name, value in seen.items():
            if (values[name] or None) != (value or None):
                raise Overtaken(f'"{name}" has since been changed to "{values[name] or ""}". Nothing was stored.')
