import pandas as pd

from dq.parsing.coverage import coverage


def report(*texts):
    return coverage(pd.DataFrame({"text": texts}, dtype=object), "text")


def test_rows_are_counted_by_category():
    counts = report("HEX NUT M8", "ACME HEX NUT M6", "SAW", None).categories
    assert counts.iloc[:, :4].to_numpy().tolist() == [["NUT", 2, 2, 1], ["(none)", 2, 0, 1]]


def test_a_phrase_left_over_stands_for_its_words():
    leftovers = report("HEX NUT M8 ACME WORKS", "HEX NUT M6 ACME WORKS").leftovers
    assert leftovers.to_numpy().tolist() == [["NUT", "ACME WORKS", 2]]


def test_a_word_without_its_vowels_is_a_likely_abbreviation():
    guesses = report("CLAW HAMMER 16OZ", "CLAW HMMR 20OZ").abbreviations
    assert guesses[["short", "word"]].to_numpy().tolist() == [["HMMR", "HAMMER"]]


def test_a_word_that_only_begins_or_resembles_another_is_not():
    assert report("BLADE FUSE", "BLADE FUSEHOLDER", "DOWEL PIN", "DOWEL POSITION").abbreviations.empty
