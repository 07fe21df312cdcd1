"""A store, and one consistent view of it."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from dq.engine.session import given_session, session, shares_our_disk
from dq.errors import InputError, did_you_mean
from dq.matching.counts import TermCounts
from dq.matching.keys import Key, matcher_from
from dq.resolution.schema import Layout
from dq.store import format as form
from dq.store.format import Header
from dq.store.location import Location
from dq.store.tables import EngineTables, FolderTables, Table, Tables

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession


class Store:
    """A folder, URI or `catalog.schema`. Nothing is opened, and no engine started, until it is needed."""

    def __init__(self, location: str | Path, spark: "SparkSession | None" = None, engine: str | None = None) -> None:
        self.location, self._spark, self._engine = Location.of(location), spark, engine
        self._name = str(location)

    def __str__(self) -> str:
        return self._name

    @property
    def spark(self) -> "SparkSession":
        return self.start()

    def start(self, rows: int | None = None) -> "SparkSession":
        """An engine that has yet to start is set up for about that many rows."""
        self._spark = self._spark or session(self._engine, rows)
        return self._spark

    @cached_property
    def folder(self) -> Path | None:
        """The store's folder, if this process and the engine both see it on this machine's disk."""
        elsewhere = self.location.kind != "folder" or (
            (self._spark or given_session()) and not shares_our_disk(self.spark)
        )
        return None if elsewhere else Path(self.location.address)

    @cached_property
    def tables(self) -> Tables:
        return FolderTables(self.folder) if self.folder else EngineTables(self.location, self.spark)

    def latest(self) -> "Snapshot | None":
        grouping = self.tables.open(form.GROUPING)
        headers = grouping.read(["header"], {"kind": [form.HEADER]})["header"] if grouping else []
        return Snapshot(self, grouping, Header.parse(headers[0].as_py(), self)) if grouping and len(headers) else None

    def snapshot(self) -> "Snapshot":
        if (snapshot := self.latest()) is None:
            raise InputError(f"{self} is not a dq store. Make one with: dq run INPUT --store {self}")
        return snapshot

    @property
    def masters(self) -> "DataFrame":
        return self._public(form.MASTERS)

    @property
    def children(self) -> "DataFrame":
        return self._public(form.CHILDREN)

    @property
    def review_queue(self) -> "DataFrame":
        return self._public(form.REVIEW_QUEUE)

    def _public(self, name: str) -> "DataFrame":
        """Projected from the committed grouping, so never from half a run."""
        from dq.store.projections import project

        snapshot = self.snapshot()
        return project(snapshot.frame(), snapshot.layout)[name]


StoreLike = Store | str | Path


def as_store(store: StoreLike) -> Store:
    return store if isinstance(store, Store) else Store(store)


@dataclass(frozen=True)
class Snapshot:
    """One committed grouping. Its methods give Arrow tables, and need no JVM on a local store."""

    store: Store
    grouping: Table
    header: Header

    @property
    def layout(self) -> Layout:
        return self.header.layout

    def rows(self, columns: list[str] | None = None, **where: Collection[Any]) -> pa.Table:
        """Parents and children, with the columns of `Layout.state`."""
        return self.grouping.read(columns or self.layout.state.names, {"kind": [form.PARENT, form.CHILD]} | where)

    def queue(self, columns: list[str] | None = None, **where: Collection[Any]) -> pa.Table:
        return self.grouping.read(columns or form.QUEUE_COLUMNS, {"kind": [form.CANDIDATE]} | where)

    def frame(self) -> "DataFrame":
        if self.grouping.frame is not None:
            return self.grouping.frame
        # deltalake has read the log already; Spark would take seconds to read it again.
        schema = form.grouping_schema(self.layout)
        return self.store.location.read_files(self.store.spark, self.grouping.files or [], schema)

    def row(self, record_id: str, source: str | None = None) -> dict[str, Any]:
        """The source may be left out when only one has that id."""
        found = self.rows(record_id=[record_id]).to_pylist()
        sources = sorted(row["source"] for row in found)
        if not found:
            raise InputError(f'{self.store} has no row with the id "{record_id}".')
        if source is None and len(found) > 1:
            raise InputError(f'Several sources have the id "{record_id}". Name one: {", ".join(sources)}.')
        if source is not None and source not in sources:
            raise InputError(f'The id "{record_id}" is not from "{source}". {did_you_mean(source, sources)}')
        return next(row for row in found if source in (None, row["source"]))

    def current_id(self, master_id: str) -> str:
        """The master that an id leads to today, though a merge or a deletion may have retired it."""
        owners = self.rows(["master_id"], own_id=[master_id])["master_id"].to_pylist()
        if not owners:
            heirs = self.rows(["master_id", "inherited_ids"]).drop_null().to_pylist()
            owners = [heir["master_id"] for heir in heirs if master_id in heir["inherited_ids"].split(",")]
        if not owners:
            raise InputError(f'{self.store} has no master "{master_id}".')
        return owners[0]

    def key(self) -> Key:
        table = self.store.tables.open(form.TERM_COUNTS)
        stored = table.read(where={"operation_id": [self.header.counts_id]}).to_pylist() if table else []
        if not stored:
            raise InputError(f"{self.store} has lost its {form.TERM_COUNTS} table. Run: dq dedupe {self.store} --refit")
        counts = TermCounts.unpack(stored[0]["counts"], stored[0]["slots"], stored[0]["rows"])
        return Key(matcher_from(self.header.key), counts, calibrated=True)


def freeze_counts(store: Store, operation_id: str, counts: TermCounts) -> None:
    row = {"format_version": form.FORMAT_VERSION, "operation_id": operation_id, "rows": counts.rows}
    row |= {"slots": len(counts.slots), "counts": counts.packed}
    store.tables.append(form.TERM_COUNTS, pa.Table.from_pylist([row]))
