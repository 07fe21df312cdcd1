"""One committed grouping in memory, indexed so that any row, group or question is found at once."""

from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError
from dq.matching.arrays import Indexes, Mask
from dq.matching.keys import matcher_from
from dq.resolution.schema import row_keys
from dq.resolution.tables import RowIndex, numbers
from dq.store.deciding import editable_columns, identity_columns
from dq.store.decision_log import RowId
from dq.store.store import Snapshot
from dq.text.chunks import flat

_STANDING = ["row_key", "parent_key", "question_key", "source", "record_id", "master_id", "updated_in"]
_SHOWN = ["size", "score", "matched_by", "category", "attributes", "standard_text"]
_GLANCE = 1_000  # rows that show whether a column says the same for all


class _Lists:
    """For each label, the positions that carry it, by `rank`."""

    def __init__(self, labels: Indexes, rank: np.ndarray) -> None:
        self.order = np.lexsort((rank, labels))
        self._labels = labels[self.order]

    def start(self, labels: Any) -> Any:
        return np.searchsorted(self._labels, labels)

    def __getitem__(self, label: int) -> Indexes:
        return self.order[self.start(label) : self.start(label + 1)]


class Index:
    """Rows, questions and candidates are known by their positions. Binary columns stay on disk."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, layout = snapshot, snapshot.layout
        self.text_columns = [name for name, binary in zip(layout.names, layout.binary, strict=True) if not binary]
        self.rows = snapshot.rows([*_STANDING, *_SHOWN, *map(layout.slot, self.text_columns)]).combine_chunks()
        self.keys = numbers(self.rows, "row_key")
        self.by_key = RowIndex(self.keys)
        self.parent = self.by_key.of(numbers(self.rows, "parent_key"))

        self.queue = snapshot.queue(["source", "record_id", "rank", "candidate_source", "candidate_id", "score"])
        rank, self.scores = numbers(self.queue, "rank"), numbers(self.queue, "score")
        asker = self._locate_many(self.queue["source"], self.queue["record_id"])
        self.candidate = self._locate_many(self.queue["candidate_source"], self.queue["candidate_id"])
        self.best = np.flatnonzero(rank == 1)  # each question's first candidate
        self.asker = asker[self.best]
        asked_by = np.full(len(self.rows), -1)
        asked_by[self.asker] = np.arange(len(self.asker))
        head, known = self.by_key.find(numbers(self.rows, "question_key"))
        self.question_of = np.where(known, asked_by[head], -1)  # for each row, or -1
        self.candidates = _Lists(asked_by[asker], rank)
        self.members = _Lists(self.question_of, asked_by < 0)
        self.groups = _Lists(self.parent, -numbers(self.rows, "score", null=2))

        matcher = matcher_from(snapshot.header.key)
        self.key_columns, self.description_column = list(dict.fromkeys(matcher.columns)), matcher.description_column
        self.threshold = matcher.threshold

    @property
    def operation(self) -> int:
        return self.snapshot.header.operation

    @cached_property
    def reasons(self) -> pa.ChunkedArray:
        """For each line of the queue. They are most of its bytes, and only a page's detail needs them."""
        if self.snapshot.store.folder:
            return self.snapshot.queue(["reasons"])["reasons"]
        # An engine promises no order.
        ids = ["source", "record_id", "candidate_source", "candidate_id"]
        again = self.snapshot.queue([*ids, "reasons"])
        ours, theirs = (
            pc.sort_indices(table, [(name, "ascending") for name in ids]).to_numpy() for table in (self.queue, again)
        )
        return again["reasons"].take(theirs[np.argsort(ours)])

    @cached_property
    def columns(self) -> list[str]:
        """The columns to show: the key's first, and not those that only repeat a row's id or source."""
        hidden = identity_columns(self.snapshot)
        return list(dict.fromkeys([*self.key_columns, *(n for n in self.snapshot.layout.names if n not in hidden)]))

    @cached_property
    def editable(self) -> list[str]:
        editable = editable_columns(self.snapshot)
        return [name for name in self.columns if name in editable]

    @cached_property
    def image_columns(self) -> list[str]:
        key = self.snapshot.header.policy.key
        layout = self.snapshot.layout
        paths = {layout.find(field.column) for field in (key.fields if key else []) if field.method.startswith("image")}
        return [name for name in self.columns if name in paths or name not in self.text_columns]

    @cached_property
    def title_columns(self) -> list[str]:
        """The columns that name a row in a list."""
        texts = [name for name in self.columns if name not in self.image_columns]
        compared = [name for name in texts if name in self.key_columns]
        compared = [name for name in compared if len(self.column(name)[:_GLANCE].unique()) > 1] or compared
        return [self.description_column] if self.description_column else (compared or texts)[:3]

    def locate(self, sources: Any, record_ids: Any) -> tuple[Indexes, Mask]:
        return self.by_key.find(row_keys(flat(sources), flat(record_ids)))

    def find(self, row: RowId) -> int | None:
        at, found = self.locate(pa.array([row[0]]), pa.array([row[1]]))
        return int(at[0]) if found[0] else None

    def position(self, row: RowId) -> int:
        if (at := self.find(row)) is None:
            raise InputError(f'{row[0]} has no row "{row[1]}" in {self.snapshot.store}.')
        return at

    def ids(self, rows: Any) -> list[RowId]:
        chosen = self.rows.select(["source", "record_id"]).take(np.asarray(rows, np.intp))
        return list(zip(*chosen.to_pydict().values(), strict=True))

    def records(self, rows: Any) -> list[dict[str, Any]]:
        return self.rows.take(np.asarray(rows, np.intp)).to_pylist()

    def column(self, name: str) -> pa.ChunkedArray:
        return self.rows[self.snapshot.layout.slot(name)]

    def _locate_many(self, sources: pa.ChunkedArray, record_ids: pa.ChunkedArray) -> Indexes:
        """The queue names a row many times, and each need be hashed only once."""
        source, record = (flat(texts).dictionary_encode() for texts in (sources, record_ids))
        count = max(len(record.dictionary), 1)
        pairs = pa.array(
            source.indices.to_numpy().astype(np.int64) * count + record.indices.to_numpy()
        ).dictionary_encode()
        which_source, which_record = np.divmod(pairs.dictionary.to_numpy(), count)
        distinct = self.locate(source.dictionary.take(which_source), record.dictionary.take(which_record))[0]
        return distinct[pairs.indices.to_numpy()]
