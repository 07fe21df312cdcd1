"""Masters with their suppliers' ids, in the columns that another system wants. No engine is needed."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc

from dq.files.columns import find_column
from dq.resolution.schema import Layout, survivor_of
from dq.resolution.tables import RowIndex, numbers, take_or_null
from dq.store import format as form
from dq.store.store import Snapshot, StoreLike, as_store
from dq.text.chunks import flat

if TYPE_CHECKING:
    import pandas as pd

_ID_SEPARATOR = "; "


def master_values(parents: pa.Table, layout: Layout) -> dict[str, Any]:
    return {
        name: pc.coalesce(parents[survivor_of(slot)], parents[slot])
        for name, slot in zip(layout.names, layout.slots, strict=True)
    }


def export(store: StoreLike, columns: Mapping[str, str] | None = None, *, each_row: bool = False) -> "pd.DataFrame":
    """One row for each master or, with `each_row`, for each input row with its own values and its master's id.

    `columns` maps the names wanted to ours: an input column, master_id, status, category, base_description,
    supplier_ids, `ids.SOURCE` or `attributes.NAME`.
    """
    return export_table(as_store(store).snapshot(), columns, each_row).to_pandas()


def export_table(snapshot: Snapshot, columns: Mapping[str, str] | None, each_row: bool) -> pa.Table:
    layout = snapshot.layout
    read = [
        "kind",
        "parent_key",
        "master_id",
        "source",
        "record_id",
        "size",
        "question_id",
        "category",
        "base_description",
    ]
    read += ["attributes", *layout.slots, *layout.survivors.names]
    every = snapshot.rows(read)
    order = pc.sort_indices(every, [("source", "ascending"), ("record_id", "ascending")])
    members = every.select(["parent_key", "source", "record_id"]).take(order)
    rows = every.take(order if each_row else order.filter(flat(pc.equal(every["kind"], form.PARENT).take(order))))
    values = layout.named(rows, layout.names) if each_row else pa.table(master_values(rows, layout))
    plain = {name: rows[name] for name in ("master_id", "source", "record_id")}
    plain["status"] = pc.if_else(rows["question_id"].is_valid(), "pending", "settled")
    plain |= {name: rows[name] for name in ("size", "category", "base_description")}
    plain |= dict(zip(values.column_names, values.columns, strict=True))
    if "supplier_ids" in plain:  # as when an earlier export was an input
        plain["input_supplier_ids"] = plain.pop("supplier_ids")
    sources = pc.unique(members["source"]).to_pylist()
    attributes = sorted({name for chunk in rows["attributes"].chunks for name in pc.unique(chunk.keys).to_pylist()})
    known = [
        *plain,
        "supplier_ids",
        *(f"ids.{name}" for name in sources),
        *(f"attributes.{name}" for name in attributes),
    ]

    def column(name: str) -> Any:
        if name in plain:
            return plain[name]
        if name == "supplier_ids":
            return _joined(rows, members, pc.binary_join_element_wise(members["source"], members["record_id"], ":"))
        family, _, member = name.partition(".")
        if family == "attributes":
            return pc.map_lookup(rows["attributes"], pa.scalar(member), "first")
        theirs = members.filter(pc.field("source") == member)
        return _joined(rows, theirs, theirs["record_id"])

    wanted = columns or {name: name for name in (plain if each_row else [*plain, "supplier_ids"])}
    return pa.table({theirs: column(find_column(ours, known, snapshot.store)) for theirs, ours in wanted.items()})


def view(store: StoreLike, record_id: str, source: str | None = None) -> "pd.DataFrame":
    """The group of a row, or of a master id even if it is retired: the parent first, then its children."""
    snapshot = as_store(store).snapshot()
    is_master = (
        source is None and record_id.startswith("M") and not len(snapshot.rows(["row_key"], record_id=[record_id]))
    )
    master_id = snapshot.current_id(record_id) if is_master else snapshot.row(record_id, source)["master_id"]
    rows = snapshot.rows(master_id=[master_id])
    shown = ["master_id", "source", "record_id", "matched_by", "score"]
    group = rows.select(shown).to_pandas().join(snapshot.layout.named(rows, snapshot.layout.names).to_pandas())
    return group.sort_values(
        ["score", "source", "record_id"], ascending=[False, True, True], na_position="first", ignore_index=True
    )


def _joined(rows: pa.Table, members: pa.Table, texts: pa.ChunkedArray) -> Any:
    lists = (
        pa.table({"group": members["parent_key"], "text": texts})
        .group_by("group", use_threads=False)
        .aggregate([("text", "list")])
    )
    joined = pc.binary_join(lists["text_list"], _ID_SEPARATOR)
    return take_or_null(joined, *RowIndex(numbers(lists, "group")).find(numbers(rows, "parent_key")))
