from hypothesis import given, settings
from hypothesis import strategies as st

from dq.review.marking import DIFFERS, REWORDED, marked


def having(mark, pieces):
    return [text for text, given in pieces if given == mark]


def test_only_the_number_that_differs_is_marked_in_a_size():
    assert having(DIFFERS, marked("BOLT M8X20", "bolt m8x50")) == ["20"]


def test_an_abbreviation_of_the_same_word_is_only_reworded():
    pieces = marked("HX NUT BLK", "Hex nut, zinc", "HEX NUT BLACK", "HEX NUT ZINC")
    assert (having(REWORDED, pieces), having(DIFFERS, pieces)) == (["HX"], ["BLK"])


def test_the_same_value_in_another_unit_does_not_differ():
    assert having(DIFFERS, marked("CAP 0.1UF", "CAP 100nF", "CAPACITOR 1E-07F", "CAPACITOR 1E-07F")) == []


def test_a_fraction_is_not_the_number_made_of_its_digits():
    assert having(DIFFERS, marked("1/2-13", "12-13")) == ["1/2"]


def test_words_with_combining_vowels_stay_whole():
    assert having(DIFFERS, marked("कील 5", "कुल 5")) == ["कील"]


def test_nothing_differs_from_a_blank():
    assert marked("NUT", None) == [("NUT", "")]


@settings(derandomize=True, deadline=None)
@given(st.text(), st.text())
def test_the_pieces_spell_the_text(text, other):
    assert "".join(piece for piece, _ in marked(text, other)) == text
    assert not having(DIFFERS, marked(text, text))
