"""How much of a column the rules understand, and what they leave: the starting point for new rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dq.parsing.abbreviations import likely_abbreviations
from dq.parsing.frames import texts_of
from dq.parsing.parser import Parser, load_parser

UNCLASSIFIED = "(none)"
_LONGEST_PHRASE = 3


@dataclass(frozen=True)
class Coverage:
    categories: pd.DataFrame
    """category, rows, with_attributes, fully_read (rows with nothing left) and words_read (a share)."""
    attributes: pd.DataFrame
    """category, attribute, rows and share."""
    leftovers: pd.DataFrame
    """category, phrase and rows, the commonest first."""
    abbreviations: pd.DataFrame
    """category, short, word, short_rows, word_rows and shared_contexts."""


def coverage(frame: pd.DataFrame, text: str, *, rules: Sequence[Path | str] = (), top: int = 10) -> Coverage:
    """Measure the rules on the column `text`. `top` limits the phrases left over, for each category."""
    return measure_coverage(texts_of(frame, text), load_parser(rules), top)


def measure_coverage(texts: pa.Array | pa.ChunkedArray, parser: Parser, top: int) -> Coverage:
    parsed = parser.parse(texts)
    labels = parsed["category"].fill_null(UNCLASSIFIED)
    categories, attributes, leftovers, abbreviations = [], [], [], []
    for name, _ in Counter(labels.to_pylist()).most_common():
        chosen = pc.equal(labels, name)
        rows = parsed.filter(chosen).combine_chunks()
        maps = rows["attributes"].chunk(0)
        left, total = _word_count(rows["remaining"]), _word_count(texts.filter(chosen))
        with_attributes = int(np.count_nonzero(np.diff(maps.offsets.to_numpy())))
        categories.append(
            (name, len(rows), with_attributes, rows["remaining"].null_count, max(1 - left / (total or 1), 0))
        )
        attributes += [(name, key, n, n / len(rows)) for key, n in Counter(maps.keys.to_pylist()).most_common()]
        leftovers += [(name, *phrase) for phrase in _commonest_phrases(rows["remaining"], top)]
        known = parser.rulebook.known_words(name)
        abbreviations += [(name, *pair) for pair in likely_abbreviations(rows["base_description"], known)]
    return Coverage(
        pd.DataFrame(categories, columns=["category", "rows", "with_attributes", "fully_read", "words_read"]),
        pd.DataFrame(attributes, columns=["category", "attribute", "rows", "share"]),
        pd.DataFrame(leftovers, columns=["category", "phrase", "rows"]),
        pd.DataFrame(
            abbreviations, columns=["category", "short", "word", "short_rows", "word_rows", "shared_contexts"]
        ),
    )


def _word_count(texts: pa.ChunkedArray) -> int:
    return pc.sum(pc.count_substring_regex(texts, r"\S+")).as_py() or 0


def _commonest_phrases(texts: pa.ChunkedArray, top: int) -> list[tuple[str, int]]:
    """A phrase is left out when a longer one accounts for nearly all its rows."""
    rows: Counter[tuple[str, ...]] = Counter()
    for text, count in Counter(texts.drop_null().to_pylist()).items():
        for phrase in dict.fromkeys(_phrases(tuple(text.split()))):
            rows[phrase] += count
    parts = {
        part
        for phrase, count in rows.items()
        for part in (phrase[1:], phrase[:-1])
        if part and count >= 0.9 * rows[part]
    }
    common = [phrase for phrase, _ in rows.most_common() if phrase not in parts and max(map(len, phrase)) > 1]
    return [(" ".join(phrase), rows[phrase]) for phrase in common[:top]]


def _phrases(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for length in range(1, _LONGEST_PHRASE + 1):
        yield from (words[start : start + length] for start in range(len(words) - length + 1))
