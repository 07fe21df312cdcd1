import pandas as pd
import pytest

import dq
from dq.errors import InputError
from dq.store.batch import Input
from dq.store.id_columns import as_before

ITEMS = pd.DataFrame({"No": ["1", "2"], "text": ["RES 10K 1% 0603", "GARDEN RAKE"], "move": "x", "supplier_ids": "y"})
SHOP = pd.DataFrame({"Art.": ["A 1", "A 2"], "No": ["7", "8"], "text": ["RES 10K 1% 0603", "SNOW SHOVEL"]})


@pytest.fixture(scope="module")
def mixed(spark, tmp_path_factory):
    """Sources with an id column named before its mapping and in another case, with one of its own, and with none."""
    inputs = [
        Input(ITEMS, "NO", source_name="erp", columns={"no": "id"}),
        Input(SHOP, "art.", source_name="shop", columns={"No": "id"}),
        Input(SHOP[["text"]], source_name="list"),
    ]
    dq.run(inputs, folder := tmp_path_factory.mktemp("mixed") / "store", match=["text"])
    return dq.Store(folder)


def chosen_id(store, source, columns, stated=None, trusted=False):
    return as_before(Input(None, stated, source_name=source), columns, store.snapshot(), trusted).id


@pytest.mark.parametrize(("source", "expected"), [("erp", "id"), ("shop", "Art."), ("list", None), ("new", "id")])
def test_a_later_file_takes_its_ids_from_where_its_source_did(mixed, source, expected):
    assert chosen_id(mixed, source, ["id", "Art.", "text"]) == expected


def test_a_file_sent_again_without_its_id_column_named_adds_no_rows(mixed):
    summary = dq.run({"shop": SHOP}, mixed, columns={"No": "id"}, preview=True)
    assert (summary.new, summary.unchanged) == (0, 2)


@pytest.mark.parametrize(
    ("source", "columns", "stated", "message"),
    [
        ("shop", ["Article", "text"], None, 'came from "Art.", and shop has no such column'),
        ("shop", ["Art.", "id"], "id", "stored twice"),
        ("list", ["id", "text"], "id", "were derived"),
    ],
)
def test_ids_from_another_column_are_refused_unless_trusted(mixed, source, columns, stated, message):
    with pytest.raises(InputError, match=message):
        chosen_id(mixed, source, columns, stated)
    assert chosen_id(mixed, source, columns, stated, trusted=True) == stated


@pytest.mark.parametrize(("record_id", "source", "column"), [("1", "erp", "id"), ("A 1", "shop", "Art.")])
def test_the_column_that_holds_a_rows_id_cannot_be_edited(mixed, record_id, source, column):
    with pytest.raises(InputError, match="cannot be edited"):
        dq.update(mixed, record_id, {column: "9"}, source)


@pytest.mark.parametrize(("values", "message"), [({"text": " "}, "no values"), ({"Art.": "A 9"}, "two ids")])
def test_a_row_with_no_values_or_two_ids_is_not_inserted(mixed, values, message):
    with pytest.raises(InputError, match=message):
        dq.insert(mixed, values, "A 3", "shop")


def test_an_input_column_does_not_hide_the_supplier_ids(mixed):
    first = dq.export(mixed).iloc[0]
    assert (first.input_supplier_ids, first.supplier_ids[:5]) == ("y", "erp:1")


@pytest.mark.slow
def test_a_column_called_move_can_be_previewed(mixed):
    moves = dq.deduplicate(mixed, key={"fields": [{"column": "move", "method": "exact"}]}, preview=True).moves
    assert {"move", "move_2"} <= set(moves.columns)
