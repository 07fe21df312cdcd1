import pandas as pd
import pytest

from dq.errors import InputError
from dq.parsing.frames import parse

ITEMS = pd.DataFrame(
    {"id": ["007", "8", "9"], "Item.`Text`": ["HEX NUT M8 ZP", None, "RES 10K 1%"], "Category": ["a", "b", "c"]}
)
TEXT = "Item.`Text`"


def test_each_attribute_gets_a_column_and_a_clashing_input_column_is_renamed():
    parsed = parse(ITEMS, TEXT, attributes=["finish", "resistance_ohm"])
    assert list(parsed.columns[:4]) == ["id", TEXT, "input_Category", "category"]
    assert parsed.iloc[:, -2:].to_numpy().tolist() == [["ZINC PLATED", None], [None, None], [None, "10000"]]


def test_rows_give_one_pair_each_and_no_input_row_is_lost():
    parsed = parse(ITEMS, TEXT, layout="rows", attributes=["pitch_mm", "finish"])
    assert parsed[["id", "attribute", "value"]].to_numpy().tolist() == [
        ["007", "pitch_mm", "1.25"],
        ["007", "finish", "ZINC PLATED"],
        ["8", None, None],
        ["9", None, None],
    ]


def test_pairs_are_joined_by_the_chosen_delimiters_which_are_escaped_in_values():
    parsed = parse(ITEMS, TEXT, layout="pairs", attributes=["pitch_mm", "finish"], pair_delimiter=" ")
    assert parsed.attributes.tolist() == ["pitch_mm^1.25 finish^ZINC\\ PLATED", None, None]


def test_the_index_is_kept_and_a_column_of_mixed_types_is_read_as_text():
    parsed = parse(pd.DataFrame({"text": [12, "HEX NUT", float("nan")]}, index=[5, 5, 2]), "Text")
    assert list(parsed.base_description.items()) == [(5, "12"), (5, "HEX NUT"), (2, None)]


@pytest.mark.parametrize("layout", ["columns", "rows", "pairs"])
def test_a_frame_with_no_rows_keeps_its_columns(layout):
    assert list(parse(ITEMS[:0], TEXT, layout=layout).columns) == list(parse(ITEMS, TEXT, layout=layout).columns)


def test_an_unknown_attribute_is_refused():
    with pytest.raises(InputError, match='Did you mean "finish"'):
        parse(ITEMS, TEXT, attributes=["finnish"])


@pytest.mark.parametrize("layout", ["columns", "rows", "pairs"])
def test_spark_gives_what_pandas_gives(spark, pack, layout):
    options = {"layout": layout, "rules": [pack("rules: [{name: finish, attribute: coating}]")]}
    frame = spark.createDataFrame(ITEMS.to_numpy().tolist(), "a string, b string, c string").toDF(*ITEMS.columns)
    on_spark, local = parse(frame, TEXT, **options), parse(ITEMS, TEXT, **options)
    assert on_spark.columns == list(local.columns)
    assert [list(row) for row in on_spark.collect()] == local.to_numpy().tolist()
