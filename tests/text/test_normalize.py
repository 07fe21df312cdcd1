import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.text.normalize import fold, repair


def folded(*texts):
    return fold(pa.array(texts, pa.string())).to_pylist()


@pytest.mark.parametrize("mangled", ["3/8-24√ó1", "3/8-24Ã—1", "3/8-24×1"])
def test_a_times_sign_is_an_x_even_when_mangled_upstream(mangled):
    assert folded(mangled) == ["3/8-24X1"]


def test_accents_fold_away_however_they_are_composed():
    assert folded("CLÉ 10", "cle  10 ", "CLE\u0301 10") == ["CLE 10"] * 3


def test_vowel_signs_of_indic_scripts_stay():
    assert folded("कील", "कुल") == ["कील", "कुल"]


def test_placeholders_are_blank():
    assert folded("", " ", "--", "n/a", None) == [None] * 5


def test_repair_keeps_case_and_parts_a_fraction_from_its_whole():
    assert repair(pa.array(["1½ mΩ"])).to_pylist() == ["1 1/2 mΩ"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.none() | st.text(max_size=12), max_size=6))
def test_a_text_folds_the_same_whatever_is_beside_it(texts):
    assert folded(*texts) == [folded(text)[0] for text in texts]
