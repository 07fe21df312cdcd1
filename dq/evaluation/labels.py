"""What people know to be true, read from their files: labelled pairs, and the entity of each row."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError
from dq.evaluation.sheets import Sheet, quoted
from dq.files.notes import note
from dq.files.options import ReadOptions
from dq.matching.arrays import Indexes, Mask
from dq.resolution.schema import Keys
from dq.resolution.tables import numbers
from dq.store.decision_log import DecisionLog
from dq.store.store import Snapshot

_IDS = ["id", "record_id", "unique_id"]
_SOURCES = ["source", "source_dataset"]
_LABELS = ["label", "is_match", "match", "same", "is_duplicate", "duplicate", "gold", "clerical_match_score"]
_ENTITIES = ["entity", "entity_id", "cluster", "cluster_id", "group", "group_id", "truth", "master_id", "label"]
_YES = ["1", "yes", "y", "true", "t", "match", "same", "duplicate"]
_NO = ["0", "-1", "no", "n", "false", "f", "no match", "non match", "not a match", "different", "distinct"]
_UNDECIDED = ["", "?", "unsure", "unknown", "skip", "n/a", "#n/a", "na", "nan", "null"]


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
    sheet = Sheet.read(given, options, "The table of pairs")
    ids = sheet.sides(_id_names(snapshot)) or sheet.lacks("the two ids of a pair", '"left_id" and "right_id"')
    label = sheet.find(_LABELS) or sheet.lacks("the answer", '"label"')
    sources = sheet.sides(_source_names(snapshot)) or (None, None)
    said = pc.replace_substring_regex(pc.utf8_lower(sheet.trimmed(label)), r"(\d)(?:[.,]0+)?(?:e\+0+)?$", r"\1")
    answers = pc.index_in(_squeezed(said), _squeezed(pa.array([*_YES, *_NO, *_UNDECIDED]))).fill_null(-1).to_numpy()
    if (answers < 0).any():
        line = int(np.argmin(answers))
        raise InputError(
            f"{sheet.place} has the label {quoted(sheet.table[label][line])} in data row {line + 1}. "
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
        sheet = Sheet.read(file, ReadOptions(), "")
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
    sheet = Sheet.read(given, options, "The truth")
    id = sheet.find(_id_names(snapshot)) or sheet.lacks("the row's id", '"id"')
    entity = sheet.find(_ENTITIES) or sheet.lacks("the thing that each row is", '"entity"')
    lines = np.flatnonzero(pc.invert(pc.is_in(pc.utf8_lower(sheet.trimmed(entity)), pa.array(_UNDECIDED))))
    if not len(lines):
        raise InputError(f'{sheet.place} gives no row a value in "{entity}".')
    rows = snapshot.rows(["row_key", "source", "record_id"])
    keys = sheet.row_keys(rows, lines, id, sheet.find(_source_names(snapshot)), '"source"')
    entities = sheet.trimmed(entity).take(lines).dictionary_encode().indices.to_numpy().astype(np.intp)
    known, first, same_row = np.unique(keys, return_index=True, return_inverse=True)
    if len(clashes := np.flatnonzero(entities != entities[first][same_row])):
        earlier, later = lines[first[same_row[clashes[0]]]], lines[clashes[0]]
        raise InputError(
            f"{sheet.place} gives the id {quoted(sheet.table[id][later])} two entities, in data rows {earlier + 1} and "
            f"{later + 1}. Keep one."
        )
    if len(known) < len(rows):
        note(f"{sheet.place} covers {len(known):,} of the store's {len(rows):,} rows. The others are not counted.")
    return known, entities[first]


def _id_names(snapshot: Snapshot) -> list[str]:
    return ["record_id", *filter(None, [snapshot.header.id_column]), *_IDS]


def _source_names(snapshot: Snapshot) -> list[str]:
    return [*filter(None, [snapshot.header.source_column]), *_SOURCES]


def _squeezed(labels: pa.Array) -> pa.Array:
    """Without spaces and hyphens between letters. The sign of -1 stays."""
    return pc.replace_substring_regex(labels, r"([a-z])[\s_-]+", r"\1")
