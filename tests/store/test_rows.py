import pandas as pd
import pytest

import dq
from dq.errors import InputError


def test_a_row_is_changed_and_a_deleted_parent_hands_on_its_id(store, groups):
    master = dq.view(store, "1").master_id[0]
    assert dq.update(store, "3", {"Description": "1/2-13X4 HX HD CAP SCR GR 8 ZP"}).changed == 1
    assert groups(store)[0] == ["1", "2", "3"]
    dq.delete(store, "1")
    assert dq.view(store, master).record_id.tolist() == ["2", "3"]


def test_a_value_is_looked_up_in_other_words(loaded):
    found = dq.lookup(loaded[0], "100nF 50V X7R 0603 ceramic capacitor")
    assert found[["status", "record_id"]].values.tolist() == [["matched", "4"]]
    assert dq.lookup(loaded[0], "GARDEN RAKE 14 TINE").empty


def test_a_lookup_among_many_rows_prepares_only_the_likely_ones(loaded, monkeypatch):
    monkeypatch.setattr("dq.store.lookup._SHORTLIST", 1)
    assert dq.lookup(loaded[0], "100nF 50V X7R 0603 ceramic capacitor").record_id.tolist() == ["4"]


def test_an_unknown_value_is_inserted_only_once(store):
    first, again = (dq.lookup(store, "GARDEN RAKE 14 TINE STEEL", insert=True) for _ in range(2))
    assert first.master_id[0] == again.master_id[0]
    assert dq.history(store).kind.tolist() == ["add", "insert"]


def test_a_file_is_matched_line_by_line_and_the_store_is_untouched(store, write, files):
    before = files(store)
    quote = write("quote.csv", "Pos,Text\n1,GARDEN RAKE\n1,100nF 50V X7R 0603 ceramic capacitor\n2,BULB\n3,\n")
    lines = dq.match(store, quote, {"Text": "description"})
    assert lines.match_status.tolist() == ["not found", "matched", "ambiguous", "not found"]
    assert lines.loc[1, ["Pos", "item_id", "item_description"]].tolist() == ["1", "4", "CAP CER 0.1UF 50V X7R 0603"]
    assert files(store) == before


def test_every_repeat_of_a_line_finds_its_item(loaded):
    lines = dq.match(loaded[0], pd.DataFrame({"description": ["CAP CER 0.1UF 50V X7R 0603"] * 60}))
    assert lines.item_id.tolist() == ["4"] * 60


def test_another_store_is_combined_with_its_ids_and_decisions(store, tmp_path, groups):
    rows = pd.DataFrame({"no": ["a", "b", "c"], "text": ["100nF 50V X7R 0603 ceramic capacitor", "RAKE", "HOE"]})
    dq.run({"shop": rows}, other := tmp_path / "other", id="no")
    dq.merge(other, *dq.export(other).master_id[1:])
    dq.combine(store, other, {"text": "description", "no": "id"})
    assert {("4", "a"), ("b", "c")} <= set(map(tuple, groups(store)))
    assert set(dq.export(store, each_row=True).source) == {"items", "shop"}


def test_an_export_has_the_columns_and_names_that_are_asked_for(loaded):
    wanted = {"MATNR": "record_id", "Vendors": "supplier_ids", "Ours": "ids.items", "Head": "attributes.head_type"}
    assert dq.export(loaded[0], wanted).iloc[0].to_dict() == {
        "MATNR": "1",
        "Vendors": "items:1; items:2",
        "Ours": "1; 2",
        "Head": "HEX HEAD",
    }


def test_the_automatic_key_can_be_written_out_and_used_as_a_declared_one(store):
    dq.set_key(store, dq.stored_key(store, declared=True))
    assert dq.deduplicate(store).rows == 7
    assert dq.stored_key(store)["kind"] == "declared"


def test_an_empty_quote_is_refused_by_its_name(loaded, write):
    with pytest.raises(InputError, match=r"quote\.csv has no rows"):
        dq.match(loaded[0], write("quote.csv", "description\n"))


@pytest.mark.slow
def test_combining_again_does_not_overrule_what_was_decided_since(store, tmp_path, groups):
    dq.run({"items": pd.DataFrame({"id": ["1", "b"], "description": ["RAKE", "HOE"]})}, tmp_path / "other", id="id")
    dq.merge(tmp_path / "other", *dq.export(tmp_path / "other").master_id)
    assert dq.combine(store, tmp_path / "other", source_name="plant").rows == 9
    dq.split(store, "b", "plant/items")
    dq.combine(store, tmp_path / "other", source_name="plant")
    assert ["b"] in groups(store)


@pytest.mark.slow
def test_an_emptied_store_starts_afresh_and_a_rollback_counts_the_rows_that_stay(store):
    dq.update(store, "4", {"price": "9"})
    assert dq.rollback(store, 1).notes[-1].endswith("changed them: 1.")
    assert dq.delete(store, "4").rows == 0
    dq.run({"items": pd.DataFrame({"sku": ["a", "b"], "description": ["RAKE", "HOE"]})}, store, id="sku")
    header = dq.Store(store).snapshot().header
    assert (header.id_column, header.fitted_on_rows) == ("sku", 2)
