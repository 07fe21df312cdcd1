"""Which column is the description, what the others hold, and how widely to search."""

import re
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.descriptions.atoms import atomize
from dq.matching.descriptions.lexicon import NUMBER, WORD, kind_of, lexicon
from dq.settings import Settings
from dq.text.hashing import mix

Kind = Literal["text", "name", "identifier", "number", "price", "date", "category"]

_LONGEST_TITLE = 25  # words; a longer text is a product's details
_TEMPLATED_SHARE = 0.7
_FEWEST_ROWS = 100  # fewer cannot show that they are listings


class Layout(Settings):
    """What is fixed before any pair is seen."""

    description: str
    others: dict[str, Kind]
    identifying: list[str]
    one_per_source: bool
    # Whether to look for the same item in quite other words. It costs several times more for each row.
    wide_search: bool

    def of_kind(self, *kinds: str) -> list[str]:
        return [column for column, kind in self.others.items() if kind in kinds]

    def about_the_item(self) -> list[str]:
        """The other columns in which two rows for one item should agree."""
        columns = self.of_kind("text", "name", "identifier", "number", "category")
        return [column for column in columns if not _is_bookkeeping(column)]

    def slot(self, column: str) -> str:
        """The name of another column's prepared value, and of the evidence from it."""
        return f"field_{list(self.others).index(column)}"


def draft_layout(
    sample: pa.Table, kinds: dict[str, str], identifying: frozenset[str], total_rows: int, one_per_source: bool
) -> Layout:
    worded = [column for column, kind in kinds.items() if kind == "text"] or list(kinds)
    texts = {column: sample[column].cast(pa.string()) for column in worded}
    description = max(texts, key=lambda column: _fitness(texts[column]))
    # A sample parts most rows from their siblings, so less is asked of it the smaller its share of the rows.
    templated = _TEMPLATED_SHARE * min(len(sample) / max(total_rows, 1), 1) ** 0.1
    return Layout.model_validate(
        {
            "description": description,
            "others": {column: kind for column, kind in kinds.items() if column != description},
            "identifying": sorted(identifying),
            "one_per_source": one_per_source,
            "wide_search": one_per_source
            or (total_rows >= _FEWEST_ROWS and templated_share(texts[description]) < templated),
        }
    )


def _is_bookkeeping(header: str) -> bool:
    words = set(re.findall("[A-Z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", header).upper()))
    words -= set(lexicon().beside_bookkeeping)
    return bool(words) and words <= set(lexicon().bookkeeping)


def _fitness(texts: pa.Array) -> float:
    """A description is filled in, differs from row to row, is short, and often has a size or a code."""
    distinct = texts.drop_null().unique()
    if not len(distinct):
        return 0.0
    words = pc.mean(pc.list_value_length(pc.ascii_split_whitespace(distinct))).as_py()
    with_digits = pc.match_substring_regex(distinct, r"\d").true_count / len(distinct)
    return len(distinct) * (1 + with_digits) / (1 + (words / _LONGEST_TITLE) ** 2)


def templated_share(texts: pa.Array) -> float:
    """The share of distinct texts with a sibling: the same words in the same order, but for numbers and one word.

    A catalogue is written from templates. Titles gathered from many shops are not.
    """
    atoms = atomize(texts.drop_null().unique()).terms
    content = atoms.total(mix(mix(atoms.values) + atoms.rank.astype(np.uint64)))
    atoms = atoms.take(np.unique(content, return_index=True)[1])
    # Letters next to a number are units or part of a code, and vary with it.
    is_number = kind_of(atoms.values) == NUMBER
    words = atoms.where((kind_of(atoms.values) == WORD) & ~np.roll(is_number, 1))
    placed = mix(mix(words.values) + words.rank.astype(np.uint64))
    all_words = words.total(placed)
    long_enough = words.lengths[words.row] > 2
    but_one = np.where(long_enough, all_words[words.row] - placed, all_words[words.row] + words.rank.astype(np.uint64))
    _, template, sizes = np.unique(but_one, return_inverse=True, return_counts=True)
    return float((words.total(sizes[template] > 1) > 0).mean()) if len(words) else 1.0
