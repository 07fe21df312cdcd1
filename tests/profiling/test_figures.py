from collections import Counter

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.errors import InputError
from dq.profiling import figures
from dq.profiling.figures import Phrasing


def counted(values, figure, **phrasing):
    batch = pa.record_batch([pa.array(values, None if any(values) else pa.string())], ["text"])
    parts = figures.count(batch, {0: [figure]}, Phrasing(**phrasing))
    return {row["key"]: row["rows"] for part in parts for row in part.to_pylist()}


def test_a_pattern_keeps_each_place_and_a_shape_only_the_runs():
    assert counted(["M8x20 É-螺"], "pattern") == {"A9a99 A-a": 1}
    assert counted([None], "pattern") == {}
    assert counted(["M8x20 ZINC", "M10X5 raw"], "shape") == {"A9A9 A": 2}


def test_white_space_alone_is_empty():
    assert counted(["a", " ", "\xa0", "", None], "empty") == {"": 4}


def test_a_phrase_counts_once_a_row_and_never_spans_rows():
    assert counted(["cap cap", None, "Cap, screw"], "phrase") == {"CAP": 2, "SCREW": 1, "CAP CAP": 1, "CAP SCREW": 1}


def test_delimiters_are_plain_characters():
    assert counted(["a-b]c^d,e"], "phrase", words=1, delimiters="^]-") == {"A": 1, "B": 1, "C": 1, "D,E": 1}


def test_a_comma_in_a_number_ends_no_word_and_a_lone_dash_is_none():
    assert set(counted(["1,000',M8,,2 - A\xa0B,"], "phrase", words=1)) == {"1,000'", "M8", "2", "A", "B"}


def test_equal_images_count_as_one_value():
    assert sorted(counted([b"\xff\0", b"\xff\0", b"\xfe\0"], "value").values()) == [1, 2]


def test_phrases_have_a_longest_length():
    with pytest.raises(InputError, match="--words"):
        Phrasing(words=11)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.none() | st.text("ab ,\n"), min_size=1), st.integers(1, 5))
def test_phrases_agree_with_counting_them_one_by_one(texts, words):
    expected = Counter()
    for text in filter(None, texts):
        split = text.upper().replace(",", " ").split()
        expected.update({" ".join(split[at : at + n]) for n in range(1, words + 1) for at in range(len(split) - n + 1)})
    assert counted(texts, "phrase", words=words) == expected
