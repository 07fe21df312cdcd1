"""The profiling kernels. Every figure of a profile counts the rows that share a key, such as a pattern."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dq.errors import InputError
from dq.files.text import column_text
from dq.text.hashing import combine, hash_texts
from dq.text.values import to_dates, to_numbers

FIGURES = ("empty", "filled", "prose", "value", "length", "pattern", "shape", "phrase")
MOST_WORDS = 10
EXAMPLES = 5
SHOWN_CHARACTERS = 200
_LONGEST_READ = 40  # characters of a number or a date
_ASCII_PATTERN = bytes.maketrans(
    (ascii_uppercase + ascii_lowercase + digits).encode(), b"A" * 26 + b"a" * 26 + b"9" * 10
)

Rows = NDArray[np.int64]
# The keys to find examples of, by column number and figure.
Wanted = Mapping[tuple[int, str], Collection[str]]


@dataclass(frozen=True)
class Phrasing:
    """Phrases are runs of 1 to `words` words. White space ends a word, and so does any character of `delimiters`."""

    words: int = 3
    delimiters: str = ","

    def __post_init__(self) -> None:
        if not 1 <= self.words <= MOST_WORDS:
            raise InputError(f"--words must be from 1 to {MOST_WORDS}, not {self.words}.")

    def spaced(self, texts: pa.Array) -> pa.Array:
        """Every delimiter as a space, but for a comma inside a number such as 1,000."""
        others = "".join(rf"\x{{{ord(sign):x}}}" for sign in self.delimiters.replace(",", ""))
        if "," in self.delimiters:
            texts = pc.replace_substring_regex(texts, r",+(\D|$)", r" \1")
            texts = pc.replace_substring_regex(texts, r"(^|\D),", r"\1 ")
        return pc.replace_substring_regex(texts, rf"[^\PZ ]|[{others}\t]", " ")


class Values:
    """One batch of a column. What several figures need is worked out once."""

    def __init__(self, values: pa.Array, phrasing: Phrasing) -> None:
        texts, self._phrasing = texts_of(values), phrasing
        is_empty = pc.utf8_is_space(texts).fill_null(True).to_numpy(zero_copy_only=False)
        self._empty, self._filled = np.flatnonzero(is_empty), np.flatnonzero(~is_empty)
        self._texts = texts.take(self._filled)

    def keys(self, figure: str) -> Iterator[tuple[int, Rows, pa.Array]]:
        """(words in the phrase or 0, row numbers, their keys). A row may have a phrase more than once."""
        rows = self._empty if figure == "empty" else self._filled
        match figure:
            case "phrase":
                yield from _phrases(self._texts, rows, self._phrasing)
            case "value":
                yield 0, rows, self._texts
            case "length":
                yield 0, rows, pc.utf8_length(self._texts).cast(pa.string())
            case "pattern" | "shape":
                patterns = self._patterns.dictionary
                yield 0, rows, (_shape(patterns) if figure == "shape" else patterns).take(self._patterns.indices)
            case _:
                rows = rows[self._is_prose()] if figure == "prose" else rows
                yield 0, rows, pa.repeat("", len(rows))

    def having(self, figure: str, wanted: Collection[str]) -> dict[str, Rows]:
        """The rows that have each wanted key."""
        choices = pa.array(list(wanted), pa.string())
        found = {}
        for _, rows, keys in self.keys(figure):
            choice = pc.index_in(keys, choices).fill_null(-1).to_numpy()
            rows, choice = rows[choice >= 0], choice[choice >= 0]
            for index in np.flatnonzero(np.bincount(choice)):
                own = rows[choice == index]
                found[choices[index].as_py()] = own[np.diff(own, prepend=-1) > 0]
        return found

    @cached_property
    def _patterns(self) -> pa.DictionaryArray:
        """`A` for a capital, `a` for any other letter and `9` for a digit. Accents do not count."""
        # ASCII goes by table, since a regex is slow. That leaves it few distinct texts.
        validity, offsets, content = self._texts.buffers()
        translated = pa.py_buffer(content.to_pybytes().translate(_ASCII_PATTERN))
        rough = pa.Array.from_buffers(
            pa.string(), len(self._texts), [validity, offsets, translated]
        ).dictionary_encode()
        patterns = rough.dictionary
        for characters, sign in ((r"\pM+", ""), (r"[^\P{Lu}A]", "A"), (r"[^\PL\p{Lu}a]", "a"), (r"[^\P{Nd}9]", "9")):
            patterns = pc.replace_substring_regex(patterns, characters, sign)
        return pa.DictionaryArray.from_arrays(rough.indices, patterns)

    def _is_prose(self) -> NDArray[np.bool_]:
        distinct = self._texts.dictionary_encode()
        wordy = pc.match_substring_regex(self._phrasing.spaced(distinct.dictionary), r"\pL\S*\s+\S|\S\s+\pL")
        return wordy.take(distinct.indices).to_numpy(zero_copy_only=False)


def count(
    batch: pa.RecordBatch, figures: Mapping[int, Collection[str]], phrasing: Phrasing
) -> Iterator[pa.RecordBatch]:
    """How many of the batch's rows have each key, for the figures asked of each column."""
    for position, asked in figures.items():
        values = Values(batch.column(position), phrasing)
        for figure in asked:
            for words, rows, keys in values.keys(figure):
                if not len(rows):
                    continue
                encoded = keys.dictionary_encode()
                codes, size = encoded.indices.to_numpy(), len(encoded.dictionary)
                if figure == "phrase":
                    pairs = np.sort(rows * size + codes)
                    codes = pairs[np.diff(pairs, prepend=-1) > 0] % size
                constants = [pa.scalar(position, pa.int32()), pa.scalar(figure), pa.scalar(words, pa.int32())]
                yield pa.record_batch(
                    [*(pa.repeat(one, size) for one in constants), encoded.dictionary, np.bincount(codes)],
                    names=["position", "figure", "words", "key", "rows"],
                )


def examples(batch: pa.RecordBatch, wanted: Wanted, context: Collection[int], phrasing: Phrasing) -> pa.RecordBatch:
    """A few rows for each wanted key: those of lowest hash, so that the partitioning does not change the choice."""
    found = []
    positions = {position for position, _ in wanted}
    texts = {index: texts_of(batch.column(index)).fill_null("") for index in {*positions, *context}}
    hashes = {index: hash_texts(column) for index, column in texts.items()}
    for position in positions:
        shown, values = shown_columns(position, context), Values(batch.column(position), phrasing)
        lots = (combine(*(hashes[index] for index in shown)) >> np.uint64(1)).astype(np.int64)
        for figure in [figure for at, figure in wanted if at == position]:
            for key, rows in values.having(figure, wanted[position, figure]).items():
                for row in rows[np.argpartition(lots[rows], min(EXAMPLES, len(rows)) - 1)[:EXAMPLES]]:
                    cells = [texts[index][row].as_py()[: SHOWN_CHARACTERS + 1] for index in shown]
                    found.append((position, figure, key, lots[row], cells))
    types = [pa.int32(), pa.string(), pa.string(), pa.int64(), pa.list_(pa.string())]
    columns = [pa.array([one[index] for one in found], kind) for index, kind in enumerate(types)]
    return pa.record_batch(columns, names=["position", "figure", "key", "lot", "cells"])


def shown_columns(position: int, context: Collection[int]) -> list[int]:
    return sorted({position, *context})


def with_readings(counts: pa.RecordBatch) -> pa.RecordBatch:
    """Add what each key is as a number and as a date, for ordering."""
    keys = counts["key"]
    keys = pc.if_else(pc.less_equal(pc.utf8_length(keys), _LONGEST_READ), keys, None)
    keys = pc.if_else(pc.match_substring_regex(keys, r"\d"), keys, None)
    readings = [pa.array(to_numbers(keys), from_pandas=True), to_dates(keys), to_dates(keys, day_first=True)]
    return pa.record_batch([*counts.columns, *readings], [*counts.schema.names, "number", "month_first", "day_first"])


def texts_of(values: pa.Array) -> pa.Array:
    """Binary values, such as images, stand in as their size and hash."""
    texts = column_text(values)
    if texts.type == pa.string():
        return texts
    sizes = pc.binary_length(texts).to_pylist()
    labels = [
        f"{size}-byte:{hashed:016x}" if size else None for size, hashed in zip(sizes, hash_texts(texts), strict=True)
    ]
    return pa.array(labels, pa.string())


def _shape(patterns: pa.Array) -> pa.Array:
    """A pattern in which a run of letters is one `A`, and a run of digits one `9`."""
    return pc.replace_substring_regex(pc.replace_substring_regex(patterns, "[Aa]+", "A"), "9+", "9")


def _phrases(texts: pa.Array, rows: Rows, phrasing: Phrasing) -> Iterator[tuple[int, Rows, pa.Array]]:
    split = pc.ascii_split_whitespace(pc.utf8_upper(phrasing.spaced(texts)))
    words = split.flatten()
    real = pc.match_substring_regex(words, r"[\pL\pN]")
    words, owners = words.filter(real), rows[pc.list_parent_indices(split).filter(real).to_numpy()]
    phrases, starts = words, np.arange(len(words))
    yield 1, owners, words
    for extra in range(1, phrasing.words):
        goes_on = np.append(owners, np.full(extra, -1))[starts + extra] == owners[starts]
        starts = starts[goes_on]
        phrases = pc.binary_join_element_wise(phrases.filter(goes_on), words.take(starts + extra), " ")
        yield extra + 1, owners[starts], phrases
