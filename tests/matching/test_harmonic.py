import pyarrow as pa
import pytest

from dq.matching.harmonic import harmonic_ratio


def test_the_score_is_the_harmonic_mean_of_the_two_ratios():
    partial, by_token = 1, 10 / 14
    expected = 2 * partial * by_token / (partial + by_token)
    assert harmonic_ratio(pa.array(["APPLE"]), pa.array(["APPLE INC"]))[0] == pytest.approx(expected)


def test_equal_texts_score_one_but_blanks_never_agree():
    texts = pa.array(["ACME", "", None])
    assert harmonic_ratio(texts, texts).tolist() == [1, 0, 0]
