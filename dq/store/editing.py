"""Operations on single rows, and taking a batch back."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256

from pyspark.sql import functions as F

from dq.errors import InputError
from dq.store.batch import Batch, batch_of, incoming_schema
from dq.store.changes import latest_of, versions
from dq.store.deciding import edit
from dq.store.id_columns import id_columns_of
from dq.store.operation import Work, changing
from dq.store.store import StoreLike, as_store
from dq.store.summary import Summary

BY_HAND = "manual"


def insert(
    store: StoreLike, values: Mapping[str, str | None], record_id: str | None = None, source: str = BY_HAND
) -> Summary:
    """Add one row and match it. Its id is `record_id`, else the value of the store's id column, else derived."""
    store = as_store(store)
    snapshot = store.snapshot()
    layout, header = snapshot.layout, snapshot.header
    row = {layout.slot(layout.find(name)): value or None for name, value in values.items()}
    if not any(text and text.strip() for text in row.values()):
        raise InputError("The row has no values. Give COLUMN=VALUE.")

    def slot_of(name: str | None) -> str:
        return layout.slot(layout.find(name)) if name in layout.originals else ""

    source_slot = slot_of(header.source_column)
    source = row.get(source_slot) or source or BY_HAND
    id_slot = slot_of(next(iter(id_columns_of(snapshot, source) or []), header.id_column))
    if record_id and row.get(id_slot) not in (None, record_id):
        raise InputError(f'The row is given two ids, "{record_id}" and "{row[id_slot]}". Give one.')
    record_id = record_id or row.get(id_slot) or "r" + sha256(repr(sorted(row.items())).encode()).hexdigest()[:20]
    row |= {id_slot: record_id, source_slot: source, "record_id": record_id, "source": source}
    with changing(store) as operation:
        if len(operation.stored.rows(["row_key"], source=[source], record_id=[record_id])):
            raise InputError(f'{source} already has a row "{record_id}". Use `dq edit` to change it.')
        return operation.carry_out(
            Work("insert", operation.header, batch_of(operation.scratch, [row], operation.header.layout))
        )


def update(
    store: StoreLike,
    record_id: str,
    values: Mapping[str, str | None],
    source: str | None = None,
    *,
    by: str | None = None,
) -> Summary:
    """Change some of a row's values and match it again."""
    from dq.store.deduplicating import apply

    edit(store := as_store(store), record_id, values, source, by=by)
    return apply(store)


def delete(store: StoreLike, record_id: str, source: str | None = None) -> Summary:
    """Remove a row. If it was a parent, its most senior child takes its place and keeps the master's id."""
    store = as_store(store)
    row = {"source": store.snapshot().row(record_id, source)["source"], "record_id": record_id, "deleted": True}
    with changing(store) as operation:
        return operation.carry_out(
            Work("delete", operation.header, batch_of(operation.scratch, [row], operation.header.layout))
        )


def rollback(store: StoreLike, operation_number: int | None = None) -> Summary:
    """Take back the rows of an operation, the last batch by default. A row that was sent again later stays."""
    store = as_store(store)
    header = store.snapshot().header
    number = operation_number or max(header.last_batches().values(), default=0)
    undoable = [
        n
        for n, done in enumerate(header.operations, 1)
        if done.sources and done.kind != "rollback" and not done.rolled_back
    ]
    if number not in undoable:
        raise InputError(
            f"Of the operations on {store}, these can be rolled back: {', '.join(map(str, undoable)) or 'none'}."
        )
    with changing(store) as operation:
        header, identity = operation.header.model_copy(deep=True), ["source", "record_id"]
        standing = [
            n for n, done in enumerate(header.operations, 1) if done.kind != "rollback" and not done.rolled_back
        ]
        every = versions(store, header).where(F.col("operation").isin(standing))
        affected = latest_of(every).where(F.col("operation") == number).select(*identity)
        restored = affected.join(latest_of(every.where(F.col("operation") < number)), identity, "left")
        restored = restored.withColumns({"input": F.lit(0), "deleted": F.coalesce("deleted", F.lit(True))})
        frame = operation.scratch.save(restored.select(*incoming_schema(header.layout).names))
        header.operations[number - 1].rolled_back = True
        taken_back = frame.count()
        staying = every.where(F.col("operation") == number).select(*identity).distinct().count() - taken_back
        summary = operation.carry_out(Work("rollback", header, Batch(frame, header.layout, taken_back)))
    note = f"Rows that stay as they are, because a later operation sent or changed them: {staying:,}."
    return replace(summary, notes=[*summary.notes, note]) if staying else summary
