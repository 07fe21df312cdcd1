"""What people know to be true, read from their files: labelled pairs, and the entity of each row."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError, did_you_mean
from dq.files.columns import distinct_names, name_key
from dq.files.notes import note
from dq.files.options import ReadOptions
from dq.files.read import read_batches
from dq.files.text import as_text
from dq.matching.arrays import Indexes, Mask
from dq.resolution.schema import Keys, row_keys
from dq.resolution.tables import RowIndex, flat, numbers
from dq.store.decision_log import DecisionLog
from dq.store.store import Snapshot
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
_IDS = ["id", "record_id", "unique_id"]
_SOURCES = ["source", "source_dataset"]
_LABELS = ["label", "is_match", "match", "same", "is_duplicate", "duplicate", "gold", "clerical_match_score"]
_ENTITIES = ["entity", "entity_id", "cluster", "cluster_id", "group", "group_id", "truth", "master_id", "label"]
_YES = ["1", "yes", "y", "true", "t", "match", "same", "duplicate"]
_NO = ["0", "-1", "no", "n", "false", "f", "no match", "non match", "not a match", "different", "distinct"]
_UNDECIDED = ["", "?", "unsure", "unknown", "skip"]


@dataclass(frozen=True)
class LabelledPairs:
    left: Keys
    right: Keys
    is_match: Mask

    def __len__(self) -> int:
        return len(self.is_match)

    def filter(self, kept: Mask | Indexes) -> "LabelledPairs":
        return LabelledPairs(self.left[kept], self.right[kept], self.is_match[kept])

    @classmethod
    def joined(cls, parts: Sequence["LabelledPairs"]) -> "LabelledPairs":
        return cls(
            np.concatenate([np.zeros(0, np.int64), *(part.left for part in parts)]),
            np.concatenate([np.zeros(0, np.int64), *(part.right for part in parts)]),
            np.concatenate([np.zeros(0, bool), *(part.is_match for part in parts)]),
        )


def read_pairs(snapshot: Snapshot, given: Any, options: ReadOptions) -> LabelledPairs:
    """From a file or DataFrame, or a list of them. A line with no answer is passed over."""
    if isinstance(given, list | tuple):
        return LabelledPairs.joined([read_pairs(snapshot, each, options) for each in given])
    sheet = _Sheet.read(given, options, "The table of pairs")
    ids = sheet.sides(_id_names(snapshot)) or _lacks(sheet, "the two ids of a pair", '"left_id" and "right_id"')
    label = sheet.find(_LABELS) or _lacks(sheet, "the answer", '"label"')
    sources = sheet.sides(_source_names(snapshot)) or (None, None)
    said = pc.replace_substring_regex(pc.utf8_lower(sheet.trimmed(label)), r"[.,]0+$", "")
    answers = pc.index_in(_squeezed(said), _squeezed(pa.array([*_YES, *_NO, *_UNDECIDED]))).fill_null(-1).to_numpy()
    if (answers < 0).any():
        line = int(np.argmin(answers))
        raise InputError(
            f'{sheet.place} has the label "{sheet.table[label][line]}" in data row {line + 1}. '
            "Write 1 or yes for a match, 0 or no for different things, or leave it blank."
        )
    lines = np.flatnonzero(answers < len(_YES) + len(_NO))
    rows = snapshot.rows(["row_key", "source", "record_id"])
    left, right = (
        sheet.row_keys(rows, lines, id, source, '"left_source" and "right_source"')
        for id, source in zip(ids, sources, strict=True)
    )
    if (left == right).any():
        raise InputError(f"{sheet.place} pairs a row with itself in data row {lines[left == right][0] + 1}.")
    return LabelledPairs(left, right, answers[lines] < len(_YES))


def holds_answers(file: str | Path) -> bool:
    """Whether it is a file of pairs in which somebody has written a label."""
    try:
        sheet = _Sheet.read(file, ReadOptions(), "")
    except InputError:
        # A sheet saved in another encoding may hold answers too.
        return Path(file).expanduser().is_file() and Path(file).expanduser().stat().st_size > 0
    label = sheet.find(_LABELS)
    return label is not None and sheet.table[label].null_count < len(sheet.table)


def decided_pairs(snapshot: Snapshot) -> LabelledPairs:
    """The pairs that standing decisions join or part, whether or not the tables show them yet."""
    decided = DecisionLog.read(snapshot.store).constraints(snapshot.header.decisions)
    sides = ((decided.together, True), (decided.apart, False))
    pairs = LabelledPairs.joined([LabelledPairs(*keys, np.full(len(keys[0]), same)) for keys, same in sides])
    stored = numbers(snapshot.rows(["row_key"]), "row_key")
    return pairs.filter(np.isin(pairs.left, stored) & np.isin(pairs.right, stored))


def read_truth(snapshot: Snapshot, given: Any, options: ReadOptions) -> tuple[Keys, Indexes]:
    """The rows whose entity is known, and a number for each one's entity."""
    sheet = _Sheet.read(given, options, "The truth")
    id = sheet.find(_id_names(snapshot)) or _lacks(sheet, "the row's id", '"id"')
    entity = sheet.find(_ENTITIES) or _lacks(sheet, "the thing that each row is", '"entity"')
    lines = np.flatnonzero(pc.binary_length(sheet.trimmed(entity)).to_numpy())
    if not len(lines):
        raise InputError(f'{sheet.place} gives no row a value in "{entity}".')
    rows = snapshot.rows(["row_key", "source", "record_id"])
    keys = sheet.row_keys(rows, lines, id, sheet.find(_source_names(snapshot)), '"source"')
    entities = sheet.trimmed(entity).take(lines).dictionary_encode().indices.to_numpy().astype(np.intp)
    known, first, same_row = np.unique(keys, return_index=True, return_inverse=True)
    if len(clashes := np.flatnonzero(entities != entities[first][same_row])):
        earlier, later = lines[first[same_row[clashes[0]]]], lines[clashes[0]]
        raise InputError(
            f'{sheet.place} gives the id "{sheet.table[id][later]}" two entities, in data rows {earlier + 1} and '
            f"{later + 1}. Keep one."
        )
    if len(known) < len(rows):
        note(f"{sheet.place} covers {len(known):,} of the store's {len(rows):,} rows. The others are not counted.")
    return known, entities[first]


@dataclass(frozen=True)
class _Sheet:
    table: pa.Table
    place: str

    @classmethod
    def read(cls, given: Any, options: ReadOptions, otherwise: str) -> "_Sheet":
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
                f'{self.place} has the id "{self.table[id][unclear[0]]}" in data row {unclear[0] + 1}, and several '
                f"sources have that id. Say which, under {source_names}."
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
            return f'{self.place} has the source "{named}" in {where}, and the store does not. {advice}'
        padded = rows["record_id"].filter(pc.equal(pc.utf8_ltrim(rows["record_id"], "0"), record_id))
        lost_zeros = [text for text in padded.to_pylist() if text != record_id]
        cure = (
            f'The store has "{lost_zeros[0]}": a spreadsheet may have dropped the zeros. Keep ids as text.'
            if lost_zeros
            else "Correct or remove such lines."
        )
        whose = f' of "{named}"' if named else ""
        more = f" (and {len(lines) - 1:,} more like it)" if len(lines) > 1 else ""
        return f'{self.place} has the id "{record_id}"{whose} in {where}{more}, which is not in the store. {cure}'


def _lacks(sheet: _Sheet, what: str, names: str) -> Any:
    present = ", ".join(f'"{name}"' for name in sheet.table.column_names[:30])
    raise InputError(f"{sheet.place} has no column for {what}. Use the heading {names}. It has: {present}.")


def _id_names(snapshot: Snapshot) -> list[str]:
    return ["record_id", *filter(None, [snapshot.header.id_column]), *_IDS]


def _source_names(snapshot: Snapshot) -> list[str]:
    return [*filter(None, [snapshot.header.source_column]), *_SOURCES]


def _squeezed(labels: pa.Array) -> pa.Array:
    """Without spaces and hyphens between letters. The sign of -1 stays."""
    return pc.replace_substring_regex(labels, r"([a-z])[\s_-]+", r"\1")
