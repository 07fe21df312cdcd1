"""A user's table that names stored rows by their ids."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError, did_you_mean
from dq.files.columns import distinct_names, name_key
from dq.files.options import ReadOptions
from dq.files.read import read_batches
from dq.files.text import as_text
from dq.matching.arrays import Indexes
from dq.resolution.schema import Keys, row_keys
from dq.resolution.tables import RowIndex, numbers
from dq.text.chunks import flat
from dq.text.hashing import hash_texts

MOST_LINES = 200_000

# How the two sides of a pair are named: our own way, our review queue's, DeepMatcher's, Splink's and plain ones.
_SIDES = [
    ("left_{}", "right_{}"),
    ("{}_left", "{}_right"),
    ("ltable_{}", "rtable_{}"),
    ("ltable.{}", "rtable.{}"),
    ("{}_l", "{}_r"),
    ("l_{}", "r_{}"),
    ("{}_1", "{}_2"),
    ("{}_a", "{}_b"),
    ("{}", "other_{}"),
    ("{}", "candidate_{}"),
]


@dataclass(frozen=True)
class Sheet:
    table: pa.Table
    place: str

    @classmethod
    def read(cls, given: Any, options: ReadOptions, otherwise: str) -> "Sheet":
        is_file = isinstance(given, str | Path)
        place = str(given) if is_file else otherwise
        if isinstance(given, pd.DataFrame):
            given = pa.Table.from_pandas(given.astype("string"), preserve_index=False)
        elif not is_file and not isinstance(given, pa.Table):
            given = given.limit(MOST_LINES + 1).toArrow()
        reader, batches, lines = read_batches(given, options) if is_file else given.to_reader(), [], 0
        for batch in reader:
            batches.append(batch)
            if (lines := lines + len(batch)) > MOST_LINES:
                raise InputError(f"{place} has more than {MOST_LINES:,} rows, which is the limit.")
        table = pa.Table.from_batches(batches, reader.schema)
        return cls(as_text(table.rename_columns(distinct_names(table.column_names))), place)

    def find(self, names: Sequence[str]) -> str | None:
        present = {
            name_key(field.name): field.name for field in reversed(self.table.schema) if field.type == pa.string()
        }
        return next((present[name_key(name)] for name in names if name_key(name) in present), None)

    def sides(self, stems: Sequence[str]) -> tuple[str, str] | None:
        for forms in _SIDES:
            left, right = (self.find([form.format(stem) for stem in stems]) for form in forms)
            if left and right:
                return left, right
        return None

    def lacks(self, what: str, headings: str) -> NoReturn:
        present = ", ".join(map(quoted, self.table.column_names[:30]))
        raise InputError(f"{self.place} has no column for {what}. Use the heading {headings}. It has: {present}.")

    def trimmed(self, column: str) -> pa.Array:
        return pc.utf8_trim_whitespace(flat(self.table[column]).fill_null(""))

    def row_keys(self, rows: pa.Table, lines: Indexes, id: str, source: str | None, source_names: str) -> Keys:
        """The stored row that each line names. Spaces around an id count only where the store has them too."""
        by_both, by_id = RowIndex(numbers(rows, "row_key")), hash_texts(rows["record_id"]).view(np.int64)
        sourced = pc.binary_length(self.trimmed(source)).to_numpy()[lines] > 0 if source else np.zeros(len(lines), bool)
        at = np.full(len(lines), -1)
        for spelled in (self.trimmed, self.table.column):
            ids = spelled(id).take(lines)
            places, found = RowIndex(by_id).find(hash_texts(ids).view(np.int64))
            at = np.where(found & ~sourced, places, at)
            if source:
                places, found = by_both.find(row_keys(spelled(source).take(lines), ids))
                at = np.where(found & sourced, places, at)
        if (at < 0).any():
            raise InputError(self._unknown(rows, lines[at < 0], id, source))
        distinct, counts = np.unique(by_id, return_counts=True)
        if len(unclear := lines[~sourced & np.isin(by_id[at], distinct[counts > 1])]):
            raise InputError(
                f"{self.place} has the id {quoted(self.table[id][unclear[0]])} in data row {unclear[0] + 1}, and "
                f"several sources have that id. Say which, under {source_names}."
            )
        return numbers(rows, "row_key")[at]

    def _unknown(self, rows: pa.Table, lines: Indexes, id: str, source: str | None) -> str:
        line, where = int(lines[0]), f"data row {lines[0] + 1}"
        record_id, named = self.trimmed(id)[line].as_py(), self.trimmed(source)[line].as_py() if source else ""
        if not record_id:
            return f'{self.place} has no "{id}" in {where}.'
        sources = sorted(pc.unique(rows["source"]).to_pylist())
        if named and named not in sources:
            advice = did_you_mean(named, sources)
            return f"{self.place} has the source {quoted(named)} in {where}, and the store does not. {advice}"
        padded = rows["record_id"].filter(pc.equal(pc.utf8_ltrim(rows["record_id"], "0"), record_id))
        lost_zeros = [text for text in padded.to_pylist() if text != record_id]
        cure = (
            f'The store has "{lost_zeros[0]}": a spreadsheet may have dropped the zeros. Keep ids as text.'
            if lost_zeros
            else "Correct or remove such lines."
        )
        whose = f" of {quoted(named)}" if named else ""
        more = f" (and {len(lines) - 1:,} more like it)" if len(lines) > 1 else ""
        return f"{self.place} has the id {quoted(record_id)}{whose} in {where}{more}, which is not in the store. {cure}"


def quoted(value: object) -> str:
    """With any control character spelled out, since one may be all that is wrong with an id."""
    return json.dumps(str(value)[:200], ensure_ascii=False)
