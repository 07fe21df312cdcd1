import pandas as pd
import pyarrow as pa
import pytest

from dq.errors import InputError
from dq.harmonizing.frames import harmonize, harmonize_distinct
from dq.harmonizing.method import METHODS, Method

APPLES = ["APPLE", "APPLE INC", "Apple Inc.", "APPLE Inc."]
DIVISIONS = ["ACME GROUP / SPECIAL DIVISION X", "ACME GROUP / REAL ESTATE", "ACME GROUP / AGRICULTURE"]
ODD = [None, None, " ", "N/A", "--", "Inc", "LLC", "The Company", "六角螺栓", "平垫圈"]
MIXED = [*APPLES, *DIVISIONS, *ODD, "Volta Engineering", "Volta Enginering", "APPLE"]


def harmonized(names, **options):
    frame = harmonize(pd.DataFrame({"n": pd.Series(names, dtype=object)}), "n", **options)
    return frame.rename(columns=lambda name: name.removeprefix("n_harmonizer_"))


@pytest.mark.parametrize("method", METHODS)
def test_the_four_apples_become_the_best_written(method):
    assert harmonized(APPLES, method=method).standardized.tolist() == ["Apple Inc."] * 4


def test_the_longest_cleaned_form_wins_before_the_best_written():
    assert set(harmonized(["Volta Tech", "VOLTA TECHNOLOGIES"]).standardized) == {"VOLTA TECHNOLOGIES"}


def test_divisions_stay_apart_unless_rolled_up():
    assert harmonized(DIVISIONS).id.nunique() == 3
    assert harmonized([*DIVISIONS, "Acme Group Inc"], roll_up=True).id.nunique() == 1


@pytest.mark.parametrize("method", METHODS)
def test_blanks_stop_words_and_other_scripts_are_neither_lost_nor_lumped(method):
    found = harmonized(ODD, method=method)
    assert sorted(found.id) == list(range(len(ODD)))
    assert found.standardized.tolist() == ODD


def test_given_stop_words_replace_the_legal_forms():
    found = harmonized(["Acme International", "Acme", "Acme Inc"], stop_words=["international"])
    assert found.cleaned.tolist() == ["ACME", "ACME", "ACME INC"]
    assert found.id.tolist() == [0, 0, 1]


def test_a_lower_threshold_lets_a_word_be_missing():
    names = ["Acme Tools", "Acme Tools Europe"]
    assert [harmonized(names, threshold=cut).id.nunique() for cut in (0.85, 0.7)] == [2, 1]


def test_the_manuals_method_scores_each_row_against_the_one_before():
    found = harmonized(["VOLTAS", "VOLTA", "VOLTAS"], method="previous")
    assert found.score.tolist() == [95.24, 0, 100]
    assert found.id.tolist() == [0, 0, 0]


def test_other_columns_and_the_index_are_untouched():
    frame = pd.DataFrame({"n": ["b", "a"], "zip": ["007", "NA"], "size": [1.5, None]}, index=[9, 9])
    pd.testing.assert_frame_equal(harmonize(frame, "n").iloc[:, :3], frame)


def test_harmonizing_twice_replaces_the_added_columns():
    once = harmonize(pa.table({"n": APPLES}), "n")
    assert harmonize(once, "n") == once


def test_no_rows_give_no_rows():
    assert harmonized([]).shape == (0, 5)


@pytest.mark.parametrize("options", [{"threshold": 85}, {"method": "prev"}, {"stop_words": "stop_words.csv"}])
def test_a_wrong_option_is_refused(options):
    with pytest.raises(InputError):
        harmonized(APPLES, **options)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("buckets", [2, 7, 30])
def test_the_result_does_not_depend_on_the_buckets(method, buckets):
    names = sorted(set(filter(None, MIXED)))
    table, chosen = pa.table({"name": names, "rows": [2] * len(names)}), Method.of(method, 0.85, None, False)
    assert harmonize_distinct(table, chosen, buckets).sort_by("name") == harmonize_distinct(table, chosen).sort_by(
        "name"
    )


def _comparable(frame):
    return sorted(frame.drop(columns="n_harmonizer_id").fillna("").values.tolist()), sorted(frame.n_harmonizer_id)


@pytest.mark.parametrize(
    ("method", "distributed"),
    [("words", False), ("previous", False), pytest.param("words", True, marks=pytest.mark.slow)],
)
def test_a_spark_frame_gives_the_same_as_a_local_one(spark, tmp_path, method, distributed):
    frame = spark.createDataFrame([(name, "x") for name in MIXED], "n string, `Part No.` string")
    found = harmonize(frame, "N", method=method, scratch=str(tmp_path) if distributed else None).toPandas()
    assert _comparable(found) == _comparable(harmonize(frame.toPandas(), "n", method=method))
