"""A batch of descriptions as flat arrays of word numbers, so that work on a word is done once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]

MARKS = (",", "-", "/")


class Lexicon:
    """Numbers the distinct texts of one batch. The punctuation marks come first."""

    def __init__(self) -> None:
        self.texts: list[str] = list(MARKS)
        self.numbers = {text: number for number, text in enumerate(MARKS)}
        self._array = pa.array([], pa.string())

    def __len__(self) -> int:
        return len(self.texts)

    def add(self, texts: Iterable[str]) -> Indices:
        texts = list(texts)
        new = [text for text in dict.fromkeys(texts) if text not in self.numbers]
        self.numbers.update(zip(new, range(len(self), len(self) + len(new)), strict=True))
        self.texts += new
        return np.fromiter(map(self.numbers.__getitem__, texts), np.int64, len(texts))

    def spell(self, numbers: Indices) -> list[str]:
        return list(map(self.texts.__getitem__, numbers.tolist()))

    def take(self, numbers: Indices) -> pa.Array:
        if len(self._array) < len(self):
            self._array = pa.concat_arrays([self._array, pa.array(self.texts[len(self._array) :], pa.string())])
        return pc.take(self._array, numbers, boundscheck=False)

    def among(self, texts: Iterable[str]) -> Mask:
        """For each number, whether it stands for one of `texts`."""
        found = np.zeros(len(self), bool)
        found[[self.numbers[text] for text in texts if text in self.numbers]] = True
        return found

    def join(self, numbers: Indices, counts: Indices, separator: str = " ") -> pa.Array:
        """One text for each run of `counts` numbers."""
        offsets = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
        return pc.binary_join(pa.ListArray.from_arrays(offsets, self.take(numbers)), separator)


@dataclass(frozen=True)
class Spans:
    """Stretches of tokens in reading order. `label` says what was found in each."""

    start: Indices
    stop: Indices
    label: Indices

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, chosen: Mask | Indices) -> "Spans":
        return Spans(self.start[chosen], self.stop[chosen], self.label[chosen])

    def positions(self) -> Indices:
        return ranges(self.start, self.stop - self.start)

    def without_overlaps(self) -> "Spans":
        """The leftmost wins, and then the longest."""
        ordered = self[np.lexsort((-self.stop, self.start))]
        clashes = np.flatnonzero(ordered.start[1:] < np.maximum.accumulate(ordered.stop)[:-1])
        involved = np.union1d(clashes, clashes + 1)
        kept, reached = np.ones(len(self), bool), 0
        for index, start, stop in zip(
            involved.tolist(), ordered.start[involved].tolist(), ordered.stop[involved].tolist(), strict=True
        ):
            if start < reached:
                kept[index] = False
            else:
                reached = stop
        return ordered[kept]


NO_SPANS = Spans(*np.zeros((3, 0), np.int64))


@dataclass(frozen=True)
class Tokens:
    """Each token's row, its word, and the bytes of `source` that it came from."""

    lexicon: Lexicon
    source: pa.Buffer
    rows: int
    row: Indices
    word: Indices
    begin: Indices
    end: Indices

    def __len__(self) -> int:
        return len(self.word)

    def __getitem__(self, at: Indices) -> "Tokens":
        return replace(self, **{name: getattr(self, name).take(at) for name in ("row", "word", "begin", "end")})

    @cached_property
    def lengths(self) -> Indices:
        return np.bincount(self.row, minlength=self.rows)

    def positions_of(self, rows: Indices) -> Indices:
        return ranges((np.cumsum(self.lengths) - self.lengths)[rows], self.lengths[rows])

    def of_rows(self, rows: Indices) -> "Tokens":
        """These rows alone, numbered from 0."""
        row = np.repeat(np.arange(len(rows)), self.lengths[rows])
        return replace(self[self.positions_of(rows)], rows=len(rows), row=row)

    @cached_property
    def word_counts(self) -> Indices:
        """Each row's length without its punctuation."""
        return self.lengths - np.bincount(self.row[self.word < len(MARKS)], minlength=self.rows)

    @cached_property
    def distinct(self) -> Indices:
        present = np.zeros(len(self.lexicon), bool)
        present[self.word] = True
        return np.flatnonzero(present)

    def rows_with(self, at: Indices | Mask) -> Mask:
        found = np.zeros(self.rows, bool)
        found[self.row[at]] = True
        return found

    def texts(self, spans: Spans) -> pa.Array:
        return self.lexicon.join(self.word[spans.positions()], spans.stop - spans.start)

    def written(self, spans: Spans) -> pa.Array:
        """The spans before any replacement, with their own spacing."""
        edges = np.maximum.accumulate(np.column_stack([self.begin[spans.start], self.end[spans.stop - 1]]).ravel())
        pieces = pa.Array.from_buffers(pa.large_string(), len(edges) - 1, [None, pa.py_buffer(edges), self.source])
        return pieces.take(np.arange(0, len(edges), 2)).cast(pa.string())

    def replaced(self, spans: Spans, phrases: Sequence[Sequence[str]]) -> "Tokens":
        """Each span becomes the words of the phrase that its label names."""
        if not len(spans):
            return self
        used, label = np.unique(spans.label, return_inverse=True)
        return self._spliced(Spans(spans.start, spans.stop, label), [phrases[index] for index in used])[0]

    def cut(self, pieces_of: Callable[[str], Sequence[str]], chosen: Mask | None = None) -> "Tokens":
        """Cut the chosen tokens, or all, into pieces that their word itself holds."""
        words = self.distinct if chosen is None else np.unique(self.word[chosen])
        texts = self.lexicon.spell(words)
        cuts = {number: (text, pieces) for number, text in zip(words.tolist(), texts, strict=True)
                if len(pieces := pieces_of(text)) > 1}  # fmt: skip
        if not cuts:
            return self
        label = np.full(len(self.lexicon), -1)
        label[list(cuts)] = np.arange(len(cuts))
        start = np.flatnonzero((label >= 0)[self.word])
        start = start if chosen is None else start[chosen[start]]
        changed, at, piece = self._spliced(
            Spans(start, start + 1, label[self.word[start]]), [pieces for _, pieces in cuts.values()]
        )
        edges = np.array([edge for text, pieces in cuts.values() for edge in byte_edges(text, pieces)]).reshape(-1, 2)
        changed.end[at] = changed.begin[at] + edges[piece, 1]
        changed.begin[at] += edges[piece, 0]
        return changed

    def _spliced(self, spans: Spans, phrases: Sequence[Sequence[str]]) -> tuple["Tokens", Indices, Indices]:
        """The new tokens, where the new words stand in them, and which of the phrases' words each is."""
        lengths = np.array([len(phrase) for phrase in phrases])
        counts = lengths[spans.label]
        copies = np.ones(len(self), np.int64)
        copies[spans.positions()] = 0
        copies[spans.start] = counts
        changed = self[np.repeat(np.arange(len(self)), copies)]
        growth = counts - (spans.stop - spans.start)
        at = ranges(spans.start + np.cumsum(growth) - growth, counts)
        piece = ranges((np.cumsum(lengths) - lengths)[spans.label], counts)
        changed.word[at] = self.lexicon.add(chain.from_iterable(phrases))[piece]
        changed.end[at] = np.repeat(self.end[spans.stop - 1], counts)
        return changed, at, piece


def ranges(starts: Indices, counts: Indices) -> Indices:
    """`counts` consecutive numbers from each start."""
    return np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())


def encoded(texts: pa.Array) -> tuple[list[str], Indices]:
    """The distinct texts, and which of them each one is."""
    coded = texts.dictionary_encode()
    return coded.dictionary.to_pylist(), coded.indices.to_numpy().astype(np.int64)


def byte_edges(text: str, pieces: Iterable[str]) -> list[int]:
    """Where each piece begins and ends in the text's UTF-8 bytes."""
    data, end = text.encode(), 0
    edges: list[int] = []
    for piece in pieces:
        begin = data.index(wanted := piece.encode(), end)
        end = begin + len(wanted)
        edges += (begin, end)
    return edges
