"""The columns of a resolved row, and how the user's columns sit beside them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from dq.errors import InputError
from dq.files.columns import find_column, name_key
from dq.text.hashing import combine, hash_texts

Keys = NDArray[np.int64]


class Change(IntEnum):
    """What the latest operation did to a row."""

    ABSENT = 0
    TOUCHED = 1
    NEW = 2
    CHANGED = 3
    DELETED = 4


# `arrival` is the operation that first brought the row, and in its low bits which of that operation's inputs.
INPUT_BITS = 20
IDENTITY = pa.schema(
    [
        ("row_key", pa.int64()),
        ("source", pa.string()),
        ("record_id", pa.string()),
        ("arrival", pa.int64()),
        ("updated_in", pa.int32()),
        ("last_seen", pa.int32()),
        ("change", pa.int32()),
    ]
)
PARSED = pa.schema(
    [
        ("category", pa.string()),
        ("base_description", pa.string()),
        ("remaining", pa.string()),
        ("attributes", pa.map_(pa.string(), pa.string())),
        ("standard_text", pa.string()),
    ]
)
ORIGIN = pa.struct([("column", pa.string()), ("source", pa.string()), ("record_id", pa.string())])
PLACEMENT = pa.schema(
    [
        ("master_id", pa.string()),
        ("parent_key", pa.int64()),
        ("size", pa.int64()),
        ("score", pa.float64()),
        ("matched_by", pa.string()),
        ("differences", pa.string()),
        ("value_origins", pa.list_(ORIGIN)),
        ("own_id", pa.string()),
        ("own_id_since", pa.int32()),
        ("inherited_ids", pa.string()),
        ("question_key", pa.int64()),
        ("links", pa.binary()),
    ]
)
OUTCOME = pa.schema([("previous_master_id", pa.string()), ("question_id", pa.string())])

_OUR_NAMES = {"source", "record_id", "master_id", "status", "size", "score", "matched_by", "differences"}
_OUR_NAMES |= {"value_origins", "question_id", *PARSED.names}


@dataclass(frozen=True)
class Layout:
    """The input columns of a store, in order of first appearance. Inside, column n is `value_n`, whatever its name."""

    names: tuple[str, ...] = ()  # as in the public tables
    originals: tuple[str, ...] = ()  # as in the first input that had them
    binary: tuple[bool, ...] = ()

    def admit(self, columns: Mapping[str, bool]) -> tuple["Layout", dict[str, str]]:
        """Room for an input's columns (name: is binary), and the slot of each. Case and spacing do not count."""
        names, originals, binary = list(self.names), list(self.originals), list(self.binary)
        positions = {name: originals.index(name) for name in columns if name in originals}
        for original in (name for name in columns if name not in positions):
            alike = [at for at, known in enumerate(originals) if name_key(known) == name_key(original)]
            positions[original] = next((at for at in alike if at not in positions.values()), len(names))
            if positions[original] == len(names):
                name = original
                while name.casefold() in _OUR_NAMES | {taken.casefold() for taken in names}:
                    name = f"input_{name}"
                names.append(name)
                originals.append(original)
                binary.append(columns[original])
        for original, at in positions.items():
            if binary[at] != columns[original]:
                raise InputError(f'"{original}" holds text in one input and binary data in another. Rename one.')
        layout = Layout(tuple(names), tuple(originals), tuple(binary))
        return layout, {original: layout.slots[at] for original, at in positions.items()}

    def find(self, name: str, place: str = "The store") -> str:
        """The public name of the column that a user means."""
        if name in self.names and name not in self.originals:
            return name
        return self.names[self.originals.index(find_column(name, list(self.originals), place))]

    def slot(self, name: str) -> str:
        return self.slots[self.names.index(name)]

    @property
    def slots(self) -> list[str]:
        return [f"value_{position}" for position in range(len(self.names))]

    @property
    def values(self) -> pa.Schema:
        return pa.schema(zip(self.slots, (pa.binary() if flag else pa.string() for flag in self.binary), strict=True))

    @property
    def survivors(self) -> pa.Schema:
        """On a parent, the master's value where it is not the parent's own."""
        return pa.schema(field.with_name(survivor_of(field.name)) for field in self.values)

    @property
    def state(self) -> pa.Schema:
        return pa.schema([*IDENTITY, *self.values, *PARSED, *PLACEMENT, *self.survivors, *OUTCOME])

    def named(self, rows: pa.Table, names: Iterable[str]) -> pa.Table:
        return pa.table({name: rows[self.slot(name)] for name in names})


def survivor_of(slot: str) -> str:
    return f"master_{slot}"


def row_keys(sources: pa.Array, record_ids: pa.Array) -> Keys:
    return combine(hash_texts(sources), hash_texts(record_ids)).view(np.int64)
