import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.errors import InputError
from dq.powerbi.decoding import BadReply, decode_page, join_pages
from dq.powerbi.saved import decode_saved
from tests.powerbi.stand_in import pack

VALUES = {
    1: st.sampled_from(["", "0", "1", "é", "north"]),
    3: st.sampled_from([0.1, 1e-9, "0.10"]),
    4: st.integers(0, 3),
}


@st.composite
def tables(draw):
    types = draw(st.lists(st.sampled_from(list(VALUES)), min_size=1, max_size=4)) * draw(st.sampled_from([1, 18]))
    rows = draw(st.lists(st.tuples(*(st.none() | VALUES[kind] for kind in types[:4])), min_size=1, max_size=12))
    types = [types[at % len(rows[0])] for at in range(len(types))]
    return types, [[row[at % len(row)] for at in range(len(types))] for row in rows]


def data_set(*rows, **others):
    return [{"PH": [{"DM0": list(rows)}], "IC": True} | others]


@settings(derandomize=True, deadline=None)
@given(tables(), st.integers(1, 5), st.integers(0, 5))
def test_any_table_in_pages_of_any_size_decodes_to_its_rows(table, step, dictionary_size):
    types, rows = table
    names = [f"c{at}" for at in range(len(types))]
    replies = [
        pack(names, types, rows[at : at + step + 1], dictionary_size, at > 0) for at in range(0, len(rows), step)
    ]
    decoded = join_pages(map(decode_page, replies), typed=False)
    expected = [[None if value is None else str(value) for value in row] for row in rows]
    assert [list(row.values()) for row in decoded.to_pylist()] == expected


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(["C", "R", "Ø", "X"]), st.recursive(st.integers() | st.none(), st.lists)))
def test_any_damaged_row_is_decoded_whole_or_refused(row):
    first = {"S": [{"N": "G0", "T": 1, "DN": "D0"}, {"N": "G1", "T": 7}], "C": [0, 0]}
    try:
        page = decode_page(data_set(first, row, ValueDicts={"D0": ["a"]}))
    except BadReply:
        return
    assert [len(row) for row in page.rows] == [2, 2]


def test_masks_count_from_the_lowest_bit_and_a_string_is_not_an_index():
    schema = [{"N": "G0", "T": 1, "DN": "D0"}, {"N": "G1", "T": 1}, {"N": "M0", "T": 4}]
    rows = [{"S": schema, "C": [1, "", 5]}, {"C": [6], "R": 1, "Ø": 2}, {"C": ["0"], "R": 6}, {"C": [], "R": 7}]
    assert decode_page(data_set(*rows, ValueDicts={"D0": ["a", "b"]})).rows == [
        ["b", "", "5"],
        ["b", None, "6"],
        ["0", None, "6"],
        ["0", None, "6"],
    ]


def test_columns_come_in_the_order_that_was_asked_for():
    reply = pack(["Shop", "Units"], [1, 4], [["north", 2]])
    reply["results"][0]["result"]["data"]["descriptor"]["Select"].reverse()
    assert join_pages([decode_page(reply)], typed=True).to_pylist() == [{"Units": 2, "Shop": "north"}]
    assert decode_page(reply).columns == ["Units", "Shop"]


def test_dates_are_milliseconds_from_1970():
    assert decode_page(pack(["Day"], [7], [[-86_400_000], [1500]])).rows == [
        ["1969-12-31"],
        ["1970-01-01 00:00:01.500000"],
    ]


def test_a_number_column_that_holds_text_stays_text():
    assert join_pages([decode_page(pack(["n"], [4], [[1], ["n/a"]]))], typed=True)["n"].to_pylist() == ["1", "n/a"]


def test_a_total_is_not_a_row():
    total, rows = [{"S": [{"N": "A0", "T": 4}], "A0": 9}], [{"S": [{"N": "G0", "T": 1}], "G0": "a"}]
    assert decode_page([{"PH": [{"DM0": total}, {"DM1": rows}], "IC": True}]).rows == [["a"]]


def test_a_matrix_is_refused_rather_than_misread():
    with pytest.raises(BadReply, match="matrix"):
        decode_page(data_set({"S": [{"N": "G0", "T": 1}], "G0": "a", "X": [{"M0": 1}]}))


@pytest.fixture
def saved_pages(tmp_path):
    pages = [([[1], [2]], [["2"]]), ([[2], [3]], [["3"]]), ([[3], [4]], None)]
    for number, (rows, tokens) in enumerate(pages):
        reply = pack(["n"], [4], rows, restarted=number > 0, restart_tokens=tokens)
        (tmp_path / f"{number}.json").write_text(json.dumps(reply), encoding="utf-8-sig")
    return lambda *numbers: [tmp_path / f"{number}.json" for number in numbers]


def test_saved_pages_join_with_no_row_twice(saved_pages):
    assert decode_saved(saved_pages(0, 1, 2))["n"].to_pylist() == [1, 2, 3, 4]


@pytest.mark.parametrize(("numbers", "rows"), [((0,), [1, 2]), ((1, 2), [2, 3, 4]), ((0, 2), [1, 2, 3, 4])])
def test_a_missing_saved_page_is_refused_unless_part_will_do(saved_pages, numbers, rows):
    assert decode_saved(saved_pages(*numbers), partial=True)["n"].to_pylist() == rows
    with pytest.raises(InputError, match="--partial"):
        decode_saved(saved_pages(*numbers))
