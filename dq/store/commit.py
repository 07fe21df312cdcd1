"""The writes of an operation. Only the one to the grouping makes it part of the store."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from deltalake import DeltaTable, Field
from deltalake.exceptions import CommitFailedError
from filelock import FileLock, Timeout
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from dq.engine.columns import conformed, spark_schema
from dq.engine.exchange import EngineExchange
from dq.engine.faults import is_conflict
from dq.engine.file_exchange import FileExchange
from dq.errors import DqError, InputError, SetupError
from dq.matching.keys import as_yaml
from dq.resolution.pipeline import Grouped
from dq.resolution.tables import conform, numbers, with_columns
from dq.store import format as form
from dq.store import grouping_files, journal
from dq.store.format import Header
from dq.store.projections import publish
from dq.store.store import Snapshot, Store

_OVERTAKEN = "DQ_OVERTAKEN"
_TRY_AGAIN = "Nothing was lost. Run the command again when it has finished."


@contextmanager
def sole_writer(store: Store) -> Iterator[None]:
    """In a local folder a second writer is refused at once. Elsewhere it is refused when it comes to commit."""
    if not store.folder:
        yield
        return
    created = [folder for folder in (store.folder, *store.folder.parents) if not folder.exists()]
    store.folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(store.folder / "_lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise DqError(f"Another dq command is writing to {store}. {_TRY_AGAIN}") from None
    try:
        yield
    finally:
        if not (store.folder / form.OPERATIONS).exists():
            (store.folder / "_lock").unlink(missing_ok=True)
            for folder in created:
                with suppress(OSError):
                    folder.rmdir()
        lock.release()


def refuse_to_take_over(store: Store) -> None:
    for name in (form.MASTERS, form.CHILDREN, form.REVIEW_QUEUE):
        if (store.folder / name).exists() if store.folder else store.location.exists(store.spark, name):
            raise InputError(f'{store} already holds a "{name}" that is not part of a dq store. Choose another place.')


def append_rows(store: Store, incoming: DataFrame, operation_id: str) -> None:
    stamps = [F.lit(operation_id).alias("operation_id"), F.lit(form.FORMAT_VERSION).alias("format_version")]
    # Sail 0.7 ignores mergeSchema, and silently leaves out any column that the table does not have yet.
    if store.folder:
        _widen(store.folder / form.ROWS, incoming)
    store.location.write(incoming.select(*stamps, *incoming.columns), form.ROWS, "append")
    if not store.folder and set(incoming.columns) - set(store.location.read(store.spark, form.ROWS).columns):
        raise SetupError(
            f"This engine cannot add a column to {store}. Run this batch on Apache Spark, or map its new columns to "
            "ones that the store has. The store is unchanged."
        )


def commit_grouping(
    store: Store, exchange: EngineExchange, grouped: Grouped, header: Header, base: Snapshot | None
) -> None:
    schema = form.grouping_schema(header.layout)
    parts, inputs = (
        _GroupingRows(schema),
        {"placed": grouped.placed, "questions": grouped.questions, "queue": grouped.queue},
    )
    first = conform(pa.table({"kind": [form.HEADER], "header": [header.model_dump_json()]}), schema)
    overtaken = DqError(f"Another dq command changed {store} while this one ran. {_TRY_AGAIN}")
    if store.folder and isinstance(exchange, FileExchange):
        # A cluster that shares the folder does not heed its lock.
        if (latest := store.latest()) and latest.header.operation >= header.operation:
            raise overtaken
        try:
            grouping_files.overwrite(exchange, store.folder / form.GROUPING, schema, first, parts, **inputs)
        except CommitFailedError:
            raise overtaken from None
        return
    frame = exchange.frame(lambda **held: pa.concat_tables(parts(**held)), schema, **inputs)
    frame = frame.union(store.spark.createDataFrame(first, spark_schema(schema)))
    if base:
        frame = frame.union(conformed(_still_at(store, base), schema))
    try:
        # Of two writers that each find no store, only one can create it.
        store.location.write_once(frame, form.GROUPING, "overwrite" if base else "error")
    except Exception as error:
        if _OVERTAKEN in str(error) or is_conflict(error):
            raise overtaken from None
        raise


def refresh(snapshot: Snapshot, counts: dict[str, int] | None = None, began: float | None = None) -> None:
    """Make the public tables show the latest grouping, even if another writer commits meanwhile."""
    publish(snapshot)
    done, header = snapshot.header.operations[-1], snapshot.header
    details = {"counts": counts or header.totals, "seconds": began and round(time.perf_counter() - began, 1)}
    journal.record(snapshot.store, done.id, "finished", done.kind, as_yaml(header.key), **details)
    if not snapshot.store.folder and (latest := snapshot.store.snapshot()).header.operation != header.operation:
        refresh(latest)


def _widen(table: Path, frame: DataFrame) -> None:
    if any((table / "_delta_log").glob("[0-9]*.json")):
        delta = DeltaTable(table.as_uri())
        known = {field.name for field in delta.schema().fields}
        new = [field for field in frame.schema if field.name not in known]
        if new:
            delta.alter.add_columns([Field.from_json(field.json()) for field in new])


@dataclass(frozen=True)
class _GroupingRows:
    schema: pa.Schema

    def __call__(self, placed: pa.Table, questions: pa.Table, queue: pa.Table) -> Iterator[pa.Table]:
        state = with_columns(placed, questions)
        state = state.select([name for name in state.column_names if state[name].null_count < len(state)])
        is_parent = numbers(placed, "row_key") == numbers(placed, "parent_key")
        parts = {form.PARENT: state.filter(is_parent), form.CHILD: state.filter(~is_parent)} if len(state) else {}
        for kind, rows in (parts | {form.CANDIDATE: queue.select(form.QUEUE_COLUMNS)}).items():
            yield conform(with_columns(rows, {"kind": pa.repeat(kind, len(rows))}), self.schema)


def _still_at(store: Store, base: Snapshot) -> DataFrame:
    """No rows, or an error if the grouping has moved on. Delta reads it inside the write's own transaction, so a
    commit that comes later still is a conflict."""
    latest = F.get_json_object("header", f"$.operations[{base.header.operation}].id")
    headers = store.location.read(store.spark, form.GROUPING).where(F.col("kind") == form.HEADER)
    checked = headers.select(F.when(latest.isNotNull(), F.raise_error(_OVERTAKEN).cast("string")).alias("kind"))
    return checked.where(F.col("kind").isNotNull())
