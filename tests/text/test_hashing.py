import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.text.hashing import hash_texts


def test_hashes_never_change_because_stores_keep_them():
    assert hash_texts(pa.array(["--", "n/a", "", None])).tolist() == [13113008933519105406, 1777216708089284043, 0, 0]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab\0é", max_size=20), min_size=1, max_size=30, unique=True), st.integers(0, 30))
def test_distinct_texts_get_distinct_hashes_wherever_they_stand(texts, start):
    hashes = hash_texts(pa.array(texts)).tolist()
    assert len(set(hashes)) == len(texts)
    assert hash_texts(pa.array(texts).slice(min(start, len(texts)))).tolist() == hashes[start:]
