"""Which column a source's ids come from. A later file that took them from another would store every row twice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from dq.errors import InputError
from dq.files.columns import name_key
from dq.store import format as form
from dq.store.store import Snapshot

if TYPE_CHECKING:
    from dq.store.batch import Input

_SAMPLE_ROWS = 200


def id_columns_of(snapshot: Snapshot, source: str) -> list[str] | None:
    """The input columns that hold a source's ids: none if the ids were derived, and None if it has no rows."""
    layout = snapshot.layout
    if not any(source in done.sources for done in snapshot.header.operations):
        return None
    where = {"kind": [form.PARENT, form.CHILD], "source": [source]}
    rows = snapshot.grouping.read(["record_id", *layout.slots], where, limit=_SAMPLE_ROWS).to_pylist()
    holding = Counter(
        name
        for row in rows
        for name, slot in zip(layout.originals, layout.slots, strict=True)
        if row[slot] == row["record_id"]
    )
    # Not every row: some may have been inserted by hand.
    found = [name for name, count in holding.most_common() if count > len(rows) / 2]
    return sorted(found, key=lambda name: name != snapshot.header.id_column) if rows else None


def as_before(given: "Input", names: Sequence[str], snapshot: Snapshot | None, trusted: bool) -> "Input":
    """An input with the id and source columns that it leaves to the store. `names` are its columns, once mapped."""
    if snapshot is None:
        return given
    header, present = snapshot.header, {name_key(name) for name in names}

    def held(*columns: str | None) -> list[str]:
        return [name for name in columns if name and name_key(name) in present]

    if not given.source and not given.source_name and held(header.source_column):
        given = replace(given, source=header.source_column)
    earlier = None if given.source else id_columns_of(snapshot, given.name)
    if earlier is None:
        return replace(given, id=given.id or next(iter(held(header.id_column)), None))
    if given.id is None and (held(*earlier) or not earlier):
        return replace(given, id=next(iter(held(*earlier)), None))
    if trusted:
        return given
    if (stated := given.column(given.id, names)) is None:
        raise InputError(
            f'The ids of {given.name} came from "{earlier[0]}", and {given.place} has no such column. If it calls '
            f'it something else, add --map "THEIRS={earlier[0]}". If it is another list, give it a new --source-name.'
        )
    if name_key(stated) not in map(name_key, earlier) and (held(*earlier) or not earlier):
        were = f'came from "{earlier[0]}"' if earlier else "were derived"
        raise InputError(
            f'The ids of {given.name} {were}, so with ids from "{stated}" its rows would be stored twice. Leave out '
            "--id, or first take its batches back with `dq rollback`. To store them even so, add --accept-changes."
        )
    return given
