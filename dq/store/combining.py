"""Record linkage: one store or file into another."""

from collections.abc import Callable, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

from pyspark.sql import functions as F

from dq.errors import InputError
from dq.files.locations import is_local
from dq.store import decision_log
from dq.store import format as form
from dq.store.adding import run
from dq.store.batch import Input
from dq.store.decision_log import DecisionLog, Statement
from dq.store.store import Snapshot, Store, StoreLike, as_store
from dq.store.summary import Summary

_SOURCE, _ID = "(source in the other store)", "(id in the other store)"


def combine(
    store: StoreLike,
    other: Any,
    columns: Mapping[str, str] | None = None,
    *,
    on_stage: Callable[[str], None] | None = None,
    **settings: Any,
) -> Summary:
    """Match another store's rows, or any input, into this store under its key. `columns` maps their names to ours.

    Rows of another store keep their sources and ids, and bring along what people decided about them. Where both
    stores have a source of one name, `source_name` keeps them apart: theirs becomes NAME/source.
    """
    store = as_store(store)
    store.snapshot()
    theirs = _as_snapshot(other, store)
    if theirs is None:
        return run(other, store, columns=columns and dict(columns), on_stage=on_stage, **settings)
    if theirs.store.location == store.location:
        raise InputError("A store cannot be combined into itself.")
    layout = theirs.layout
    values = [F.col(slot).alias(name) for slot, name in zip(layout.slots, layout.originals, strict=True)]
    rows = theirs.frame().where(F.col("kind").isin(form.PARENT, form.CHILD))
    if settings.get("id"):
        raise InputError(f"The rows of the store {theirs.store} keep their ids. Leave out --id.")
    prefix = f"{name}/" if (name := settings.pop("source_name", None)) else ""
    rows = rows.select(F.concat(F.lit(prefix), "source").alias(_SOURCE), F.col("record_id").alias(_ID), *values)
    given = Input(rows, _ID, _SOURCE, str(theirs.store), columns or {}, keeps_address=False)
    summary = run(given, store, on_stage=on_stage, **settings)
    if settings.get("preview") or not _copy_decisions(theirs, store.snapshot(), prefix):
        return summary
    from dq.store.deduplicating import apply

    return apply(store, on_stage)


def _as_snapshot(other: Any, store: Store) -> Snapshot | None:
    if isinstance(other, Store):
        return other.snapshot()
    if not isinstance(other, str | Path) or str(other).startswith("jdbc:"):
        return None
    if is_local(other):
        return Store(other, store.spark).latest() if Path(other, form.GROUPING).is_dir() else None
    if ":" not in str(other) and store.spark.catalog.tableExists(str(other)):
        return None
    return Store(other, store.spark).latest()


def _copy_decisions(theirs: Snapshot, ours: Snapshot, prefix: str) -> bool:
    """What was said of pairs holds here too. That a row was new there says nothing of the rows that are here."""

    def statement(line: dict[str, Any], prefix: str = prefix) -> Statement:
        row, other = (line["source"], line["record_id"]), (line["other_source"], line["other_id"])
        return Statement(line["claim"], *((f"{prefix}{source}", record_id) for source, record_id in (row, other)))

    # Copied a second time, a statement would overrule what people have said here since.
    known = {statement(line, "") for line in DecisionLog.read(ours.store).statements.to_pylist()}
    lines = [
        line
        for line in DecisionLog.read(theirs.store).standing.to_pylist()
        if line["claim"] in (decision_log.SAME, decision_log.DIFFERENT) and statement(line) not in known
    ]
    for by, theirs_in_a_row in groupby(lines, lambda line: line["decided_by"]):
        decisions = [
            (kind, list(map(statement, same)))
            for (_, kind), same in groupby(theirs_in_a_row, lambda line: (line["decision_id"], line["kind"]))
        ]
        decision_log.append(ours, decisions, by)
    return bool(lines)
