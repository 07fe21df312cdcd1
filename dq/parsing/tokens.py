"""A batch of descriptions as flat arrays of word numbers, so that work on a word is done once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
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
_PAST_ANY_END = 2**31


class Lexicon:
    """Numbers the distinct texts of one batch. The punctuation marks come first."""

    def __init__(self, texts: pa.Array) -> None:
        """`texts` are distinct, and begin with the marks."""
        self.texts: list[str] = texts.to_pylist()
        self.numbers = dict(zip(self.texts, range(len(texts)), strict=True))
        self._array, self._spaced = texts, pa.array([], pa.string())

    @classmethod
    def of(cls, texts: pa.Array) -> tuple["Lexicon", Indices]:
        """A lexicon of the texts, and the number of each."""
        coded = pa.concat_arrays([pa.array(MARKS), texts]).dictionary_encode()
        return cls(coded.dictionary), coded.indices.to_numpy()[len(MARKS) :].astype(np.int64)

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
        return pc.take(self._whole_array(), numbers, boundscheck=False)

    def _whole_array(self) -> pa.Array:
        if len(self._array) < len(self):
            self._array = pa.concat_arrays([self._array, pa.array(self.texts[len(self._array) :], pa.string())])
        return self._array

    def widths(self, numbers: Indices) -> Indices:
        """The bytes of each text."""
        return pc.binary_length(self._whole_array()).to_numpy().take(numbers).astype(np.int64)

    def among(self, texts: Iterable[str]) -> Mask:
        """For each number, whether it stands for one of `texts`."""
        found = np.zeros(len(self), bool)
        found[[self.numbers[text] for text in texts if text in self.numbers]] = True
        return found

    def join(self, numbers: Indices, counts: Indices) -> pa.Array:
        """One text for each run of `counts` numbers, with spaces between."""
        if len(self._spaced) < len(self):
            new = pc.binary_replace_slice(self._whole_array()[len(self._spaced) :], _PAST_ANY_END, _PAST_ANY_END, " ")
            self._spaced = pa.concat_arrays([self._spaced, new])
        # Words that carry their own space already lie in the buffer as the joined texts do.
        _, offsets, data = pc.take(self._spaced, numbers, boundscheck=False).buffers()
        edges = np.frombuffer(offsets, np.int32, len(numbers) + 1)[np.concatenate([[0], np.cumsum(counts)])]
        return pc.ascii_rtrim(pa.Array.from_buffers(pa.string(), len(counts), [None, pa.py_buffer(edges), data]), " ")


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
        if (self.start[1:] >= self.stop[:-1]).all():
            return self
        ordered = self if (np.diff(self.start) > 0).all() else self[np.lexsort((-self.stop, self.start))]
        clashes = ordered.start[1:] < np.maximum.accumulate(ordered.stop)[:-1]
        involved = np.flatnonzero(np.append(clashes, False) | np.append(False, clashes))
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
    """Each token's row and word. Where asked for, `edges` holds the bytes of `source` that it came from."""

    lexicon: Lexicon
    rows: int
    row: Indices
    word: Indices
    source: pa.Buffer | None = None
    edges: Indices | None = None

    def __len__(self) -> int:
        return len(self.word)

    @cached_property
    def lengths(self) -> Indices:
        return np.diff(np.searchsorted(self.row, np.arange(self.rows + 1)))

    def positions_of(self, rows: Indices) -> Indices:
        return ranges((np.cumsum(self.lengths) - self.lengths)[rows], self.lengths[rows])

    def of_rows(self, rows: Indices) -> "Tokens":
        """These rows alone, numbered from 0."""
        at, row = self.positions_of(rows), np.repeat(np.arange(len(rows)), self.lengths[rows])
        edges = None if self.edges is None else self.edges.take(at, axis=0)
        return Tokens(self.lexicon, len(rows), row, self.word.take(at), self.source, edges)

    @cached_property
    def word_counts(self) -> Indices:
        """Each row's length without its punctuation."""
        return self.lengths - np.bincount(self.row.compress(self.word < len(MARKS)), minlength=self.rows)

    @cached_property
    def distinct(self) -> Indices:
        present = np.zeros(len(self.lexicon), bool)
        present[self.word] = True
        return np.flatnonzero(present)

    def where(self, wanted: Mask) -> Indices:
        """The positions of the words that a mask over the lexicon chooses."""
        return np.flatnonzero(wanted.take(self.word))

    def rows_with(self, at: Indices | Mask) -> Mask:
        found = np.zeros(self.rows, bool)
        found[self.row[at]] = True
        return found

    def texts(self, spans: Spans) -> pa.Array:
        return self.lexicon.join(self.word[spans.positions()], spans.stop - spans.start)

    def written(self, spans: Spans) -> pa.Array:
        """The spans before any replacement, with their own spacing."""
        assert self.edges is not None
        edges = np.column_stack([self.edges[spans.start, 0], self.edges[spans.stop - 1, 1]])
        edges = np.maximum.accumulate(edges.ravel())
        pieces = pa.Array.from_buffers(pa.large_string(), len(edges) - 1, [None, pa.py_buffer(edges), self.source])
        return pieces.take(np.arange(0, len(edges), 2)).cast(pa.string())

    def replaced(self, spans: Spans, phrases: Sequence[Sequence[str]]) -> "Tokens":
        """Each span becomes the words of the phrase that its label names."""
        if not len(spans):
            return self
        used, label = renumbered(spans.label)
        return self._spliced(Spans(spans.start, spans.stop, label), [phrases[index] for index in used])[0]

    def cut(self, cuts_of: Callable[[pa.Array], Mapping[str, Sequence[str]]], chosen: Mask | None = None) -> "Tokens":
        """Cut the chosen tokens, or all. `cuts_of` gives the pieces of those distinct words that come apart."""
        words = self.distinct if chosen is None else np.flatnonzero(np.bincount(self.word[chosen]))
        cuts = cuts_of(self.lexicon.take(words))
        if not cuts:
            return self
        label = np.full(len(self.lexicon), -1)
        label[self.lexicon.add(cuts)] = np.arange(len(cuts))
        start = self.where(label >= 0)
        start = start if chosen is None else start[chosen[start]]
        changed, at, piece = self._spliced(Spans(start, start + 1, label[self.word[start]]), list(cuts.values()))
        if changed.edges is not None:
            edges = np.array([edge for text, pieces in cuts.items() for edge in byte_edges(text, pieces)])
            changed.edges[at] = changed.edges[at, :1] + edges.reshape(-1, 2)[piece]
        return changed

    def _spliced(self, spans: Spans, phrases: Sequence[Sequence[str]]) -> tuple["Tokens", Indices, Indices]:
        """The new tokens, where the new words stand in them, and which of the phrases' words each is."""
        lengths = np.array([len(phrase) for phrase in phrases])
        counts = lengths[spans.label]
        growth = counts - (spans.stop - spans.start)
        at = ranges(spans.start + np.cumsum(growth) - growth, counts)
        piece = ranges((np.cumsum(lengths) - lengths)[spans.label], counts)
        stays, is_old = np.ones(len(self), bool), np.ones(len(self) + growth.sum(), bool)
        stays[spans.positions()] = is_old[at] = False

        def merged(old: Indices, new: Indices) -> Indices:
            both = np.empty(len(is_old), np.int64)
            both[is_old], both[at] = old[stays], new
            return both

        row = merged(self.row, np.repeat(self.row[spans.start], counts))
        word = merged(self.word, self.lexicon.add(chain.from_iterable(phrases))[piece])
        if self.edges is None:
            return replace(self, row=row, word=word), at, piece
        sides = zip(self.edges.T, (spans.start, spans.stop - 1), strict=True)
        edges = np.column_stack([merged(side, np.repeat(side[end], counts)) for side, end in sides])
        return replace(self, row=row, word=word, edges=edges), at, piece


def ranges(starts: Indices, counts: Indices) -> Indices:
    """`counts` consecutive numbers from each start."""
    numbers = np.repeat(starts - np.cumsum(counts) + counts, counts)
    numbers += np.arange(len(numbers))
    return numbers


def renumbered(numbers: Indices) -> tuple[Indices, Indices]:
    """The distinct numbers in order, and which of them each one is. For small numbers this beats a sort."""
    present = np.bincount(numbers) > 0
    return np.flatnonzero(present), (np.cumsum(present) - 1).take(numbers)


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
