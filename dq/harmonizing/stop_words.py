"""The commonest words of a column, and the file in which a user keeps the ones to ignore."""

import re
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError
from dq.files.columns import find_column
from dq.files.read import read_table
from dq.matching.names.cleaning import known, legal_forms, words_of

COLUMN = "stop_words"


def commonest_words(names: pa.ChunkedArray, most: int) -> pa.Table:
    """`word`, `count` and whether it is `suggested`: a legal form or filler, and never a word for a trade or place."""
    words = pc.ascii_split_whitespace(words_of(names.combine_chunks())).flatten()
    counted = pa.table(pc.value_counts(words.filter(pc.not_equal(words, ""))).flatten(), ["word", "count"])
    counted = counted.sort_by([("count", "descending"), ("word", "ascending")]).slice(0, most)
    fillers = legal_forms() + known("aliases") + known("linking_words") + known("generic_words")
    return counted.append_column("suggested", pc.is_in(counted["word"], pa.array(fillers)))


def chosen_indices(answer: str, count: int) -> list[int]:
    """`0, 2 5-7` as 0, 2, 5, 6, 7."""
    chosen: set[int] = set()
    for part in re.findall(r"[^\s,;]+", answer):
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise InputError(f'"{part}" is not an index from 0 to {count - 1}, or a range such as 0-5.')
        chosen.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return sorted(chosen)


def read_stop_words(path: str | Path) -> list[str]:
    table = read_table(path)
    return table[find_column(COLUMN, table.column_names, path)].drop_null().to_pylist()
