import pandas as pd
import pytest
from chispa import assert_df_equality

import dq
from dq.errors import InputError
from dq.store import format as form

from .conftest import ITEMS


def test_a_run_writes_masters_children_and_a_queue(spark, loaded):
    store, summary = loaded
    masters, children, queue = (
        spark.read.format("delta").load(str(store / name)) for name in ("masters", "children", "review_queue")
    )
    expected = [("1", "settled", 2, "SCREW"), ("3", "settled", 1, "SCREW"), ("4", "settled", 1, "CAPACITOR")]
    expected += [(record_id, "pending", 1, None) for record_id in "567"]
    assert_df_equality(
        masters.select("record_id", "status", "size", "category"),
        spark.createDataFrame(expected, "record_id string, status string, size long, category string"),
        ignore_row_order=True,
        ignore_nullable=True,
    )
    [child] = children.join(masters.select("master_id", masters.record_id.alias("parent")), "master_id").collect()
    assert (child.source, child.record_id, child.parent, child.price) == ("items", "2", "1", "1.20")
    assert {(line.record_id, line.question_size) for line in queue.collect()} == {("5", 3)}
    assert (summary.rows, summary.masters, summary.children, summary.queued, summary.pending) == (7, 6, 1, 1, 3)


def test_awkward_names_and_typed_looking_text_survive_to_delta_and_back(spark, write, tmp_path, public):
    header = "Part No.,Item Text,Größe (mm),a`b,score,category\n"
    lines = [
        "007,=1+1,1.50,NA,1,x",
        "7,<script>x</script>,007,null,2,y",
        "1E3,'; DROP TABLE t,-2,,3,z",
        "NA,-55℃,1E3,0,4,w",
    ]
    one, other = write("a.csv", header + "\n".join(lines)), write("b.csv", header.upper() + "007,SAW,1,1,1,1")
    dq.run([one, other], tmp_path / "store", id="part no.", match=["item text"])
    names = ["record_id", "Item Text", "Größe (mm)", "a`b", "input_score", "input_category"]
    stored = {
        (row["source"], ",".join(row[name] or "" for name in names)) for row in public(tmp_path / "store")["masters"]
    }
    assert stored == {*(("a", line) for line in lines), ("b", "007,SAW,1,1,1,1")}


def test_spark_and_pandas_frames_are_inputs_and_get_repeatable_ids(spark, tmp_path):
    rows = [("RES 10K 1% 0603", 2.5), ("RES 10K 1% 0603", 2.5), ("RES 100K 1% 0603", 3.0)]
    frames = {
        "erp": spark.createDataFrame(rows, "text string, cost double"),
        "shop": pd.DataFrame(rows[::-1], columns=["text", "cost"]),
    }
    dq.run(frames, tmp_path / "store", match=["text"])
    stored = dq.export(tmp_path / "store", each_row=True)
    erp, shop = (stored[stored.source == name].drop(columns="source").reset_index(drop=True) for name in frames)
    pd.testing.assert_frame_equal(erp, shop)
    assert (erp.record_id.nunique(), erp.master_id.nunique(), sorted(erp.cost)) == (3, 2, ["2.5", "2.5", "3"])


def test_a_batch_is_previewed_then_added_reported_and_rolled_back(store, write, groups, public, files):
    before, untouched = public(store), files(store)
    text = ITEMS.replace("GR 2", "GR 5").replace("7,BULB,4.00\n", "")
    text += "0,100nF 50V X7R 0603 ceramic capacitor,0.02\n8,M8X20 HEX BOLT CL 8.8,1\n9,HEX BOLT M8X20 CL 8.8,1\n"
    batch = write("next/items.csv", text)

    preview = dq.run(batch, store, preview=True)
    assert files(store) == untouched
    summary = dq.run(batch, store)
    assert summary.counts == preview.counts
    assert (summary.new, summary.changed, summary.unchanged, summary.dropped, summary.moved) == (3, 1, 5, 1, 0)
    assert groups(store) == [["0", "4"], ["1", "2"], ["3"], ["5"], ["6"], ["7"], ["8", "9"]]

    changes = dq.changes(store).toArrow().to_pandas()
    pd.testing.assert_frame_equal(changes, preview.changes)
    assert dict(zip(changes.record_id, changes.change, strict=True)) == {
        "3": "changed",
        "7": "dropped",
    } | dict.fromkeys("089", "new")
    assert changes.query("field == 'attributes.grade'")[["before", "after"]].values.tolist() == [["GR 2", "GR 5"]]

    dq.rollback(store)
    assert public(store) == before
    assert dq.history(store)[["kind", "outcome"]].values.tolist() == [
        ["add", "done"],
        ["add", "rolled back"],
        ["rollback", "done"],
    ]


@pytest.mark.slow
def test_a_column_that_a_later_batch_brings_is_published_and_survives_a_rollback(store, write, public):
    dq.run(write("shop.csv", "id,description,Made by\n1,GARDEN RAKE,Acme\n"), store)
    dq.run(write("shop.csv", "id,description\n1,GARDEN RAKE\n"), store)
    dq.rollback(store)
    assert [row["Made by"] for row in public(store)["masters"] if row["source"] == "shop"] == ["Acme"]


def test_matching_on_the_id_alone_is_refused(spark, write, tmp_path):
    with pytest.raises(InputError, match="both the id or source and all that is matched"):
        dq.run(write("items.csv", ITEMS), tmp_path / "store", id="description", match=["description"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("id,description\n", "no rows"),
        ("id,descripton\n1,a\n", "none of the columns to match on"),
        ("id,description\n1,a\n2,b\n3,c,d\n", "line 4"),
        ("id,description\n1,SAW\n1,RAKE\n", r'the id "1" more than once(?s:.*)RAKE(?s:.*)SAW'),
        ("id,description\n,SAW\n", "blank id"),
        ("id,description\n1,GARDEN RAKE\n2,SNOW SHOVEL\n3,WORK GLOVES\n", "line numbers"),
    ],
)
def test_bad_input_is_refused_and_the_store_is_untouched(store, write, files, text, message):
    before = files(store)
    with pytest.raises(InputError, match=message):
        dq.run(write("items.csv", text), store)
    assert files(store) == before


def test_a_refused_first_run_leaves_no_folder(spark, write, tmp_path):
    with pytest.raises(InputError, match="more than once"):
        dq.run(write("items.csv", "id,text\n1,a\n1,b\n"), tmp_path / "new" / "store", id="id")
    assert not (tmp_path / "new").exists()


def test_two_inputs_of_one_name_are_refused(write, tmp_path):
    with pytest.raises(InputError, match='both be the source "items"'):
        dq.run([write("a/items.csv", ITEMS), write("b/items.csv", ITEMS)], tmp_path / "store")


def test_someone_elses_masters_table_is_never_replaced(spark, write, tmp_path):
    write("masters/keep.txt", "mine")
    with pytest.raises(InputError, match="not part of a dq store"):
        dq.run(write("items.csv", ITEMS), tmp_path)


def test_a_store_in_a_newer_format_is_refused(loaded, monkeypatch):
    monkeypatch.setattr(form, "FORMAT_VERSION", 0)
    with pytest.raises(InputError, match=r"in format 1.*Upgrade dq"):
        dq.export(loaded[0])
