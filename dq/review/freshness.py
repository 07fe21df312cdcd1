"""Noticing, cheaply, what other commands have written to a store; and keeping its decision table quick."""

from contextlib import suppress
from threading import Thread

import pyarrow.compute as pc
from deltalake import DeltaTable
from deltalake.exceptions import DeltaError

from dq.store import format as form
from dq.store.store import Store

_CHECKPOINT_INTERVAL = 100  # deltalake's default


class Watch:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._handles: dict[str, DeltaTable] = {}
        self._version, self._count = -1, 0  # of the decision table, when last counted

    def grouping(self) -> int:
        """A number that changes whenever the grouping does."""
        delta = self._delta(form.GROUPING)
        return delta.version() if delta else self._store.snapshot().header.operation

    def statements(self) -> int:
        """How many the decision table holds. It is append-only, so the same count means the same content."""
        if delta := self._delta(form.DECISIONS):
            if delta.version() != self._version:
                self._version, self._count = delta.version(), delta.count()
            return self._count
        table = self._store.tables.open(form.DECISIONS)
        return pc.count(table.read(["claim"])["claim"]).as_py() if table else 0

    def appended(self, count: int) -> None:
        """Note a commit of our own."""
        if delta := self._delta(form.DECISIONS):
            if delta.version() == self._version + 1:
                self._version, self._count = delta.version(), self._count + count
            self._tidy(delta)

    def _tidy(self, delta: DeltaTable) -> None:
        """Each decision is a file. Merge them in the background, in the commit that is due to write a checkpoint,
        so that no decision waits for either."""
        if (delta.version() + 2) % _CHECKPOINT_INTERVAL == 0:
            Thread(target=_compact, name="dq-compact", args=[delta.table_uri]).start()

    def _delta(self, name: str) -> DeltaTable | None:
        folder = self._store.folder
        if name in self._handles:
            self._handles[name].update_incremental()
        elif folder and any((folder / name / "_delta_log").glob("[0-9]*.json")):
            self._handles[name] = DeltaTable((folder / name).as_uri())
        return self._handles.get(name)


def _compact(uri: str) -> None:
    with suppress(DeltaError):  # another page got there first
        DeltaTable(uri).optimize.compact()
