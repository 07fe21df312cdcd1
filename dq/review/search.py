"""Finding masters by words in any of their rows."""

from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import Indexes
from dq.review.index import Index
from dq.text.normalize import fold

_MOST_WORDS = 12


class Finder:
    def __init__(self, index: Index) -> None:
        self._index = index

    def find(self, query: str) -> Indexes:
        """The parents of the groups in which one row holds every word. Whole words and short rows come first."""
        words = (fold(pa.array([query]))[0].as_py() or "").split()[:_MOST_WORDS]
        if not words:
            return np.zeros(0, np.intp)
        rows, texts = np.arange(len(self._texts)), self._texts
        for word in sorted(words, key=len, reverse=True):
            holds = pc.match_substring(texts, word).to_numpy(zero_copy_only=False)
            rows, texts = rows[holds], texts.filter(holds)
        whole = sum(pc.match_substring(texts, f" {word} ").to_numpy(zero_copy_only=False).astype(int) for word in words)
        order = np.lexsort((self._index.keys[rows], pc.binary_length(texts).to_numpy(), -np.asarray(whole)))
        by_id = pc.equal(self._index.rows["master_id"], words[0]).to_numpy().astype(bool)
        parents = self._index.parent[np.concatenate([np.flatnonzero(by_id), rows[order]])]
        return parents[np.sort(np.unique(parents, return_index=True)[1])]

    @cached_property
    def _texts(self) -> pa.Array:
        index = self._index
        columns = [index.column(name) for name in index.text_columns if name not in index.image_columns]
        columns += [index.rows[name] for name in ("standard_text", "source", "record_id")]
        folded = [fold(column).fill_null("").cast(pa.large_string()) for column in columns]
        edge, space = (pa.scalar(text, pa.large_string()) for text in ("", " "))
        return pc.binary_join_element_wise(edge, *folded, edge, space)
