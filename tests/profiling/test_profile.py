import pytest
from chispa import assert_df_equality

from dq.errors import InputError
from dq.profiling.profile import profile

ROWS = [
    ("9", "HEX CAP SCREW M8X20", "13/01/2024"),
    ("10", "HEX CAP SCREW M8X20", "02/03/2024"),
    ("1,5", "HEX NUT M8", "01/02/2024"),
    ("n/a", " ", None),
]


@pytest.fixture(scope="module")
def items(spark):
    return spark.createDataFrame(ROWS, "a string, b string, c string").toDF("Part No.", "Item `Text`", "day")


def assert_rows(frame, rows):
    expected = frame.sparkSession.createDataFrame(rows, frame.schema)
    assert_df_equality(frame, expected, ignore_row_order=True, ignore_nullable=True)


def test_quick_stats_count_rows_and_order_each_column_by_what_it_holds(items):
    screw = "HEX CAP SCREW M8X20"
    assert_rows(
        profile(items).stats(),
        [
            ("Part No.", "number", 4, 0, 4, 4, 0, "1,5", "10", 1, 3, "9", "n/a"),
            ("Item `Text`", "words", 3, 1, 2, 1, 2, screw, "HEX NUT M8", 10, 19, "HEX NUT M8", screw),
            ("day", "date", 3, 1, 3, 3, 0, "13/01/2024", "02/03/2024", 10, 10, "01/02/2024", "13/01/2024"),
        ],
    )


def test_patterns_are_counted_across_partitions(items):
    assert_rows(profile(items.repartition(3)).patterns("DAY"), [("day", "99/99/9999", 3)])


def test_phrases_can_be_those_of_one_category(items):
    phrases = profile(items, ["item `text`"], text="item `text`", category="nut", words=2).phrases()
    expected = [(1, "HEX"), (1, "NUT"), (1, "M8"), (2, "HEX NUT"), (2, "NUT M8")]
    assert_rows(phrases, [("Item `Text`", words, phrase, 1) for words, phrase in expected])


@pytest.mark.parametrize(
    ("figure", "rows"), [(["duplicated"], ROWS[:2]), (["empty"], ROWS[3:]), (["phrase", "hex nut"], ROWS[2:3])]
)
def test_a_figure_gives_the_rows_behind_it(items, figure, rows):
    behind = profile(items).rows_behind("Item `Text`", *figure)
    assert behind.columns == items.columns
    assert_rows(behind.toDF("a", "b", "c"), rows)


def test_typed_columns_are_profiled_as_their_text(spark):
    prices = spark.createDataFrame([(3.0,), (3.0,), (None,)], "price double")
    assert_rows(profile(prices).values(), [("price", "3", 2)])


def test_a_misspelt_category_gets_a_suggestion(items):
    with pytest.raises(InputError, match='Did you mean "SCREW"'):
        profile(items, text="Item `Text`", category="screws")
