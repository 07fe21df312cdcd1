import random
import string
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

from dq.files.read import read_table
from dq.resolution import components
from dq.resolution.local import resolve_locally

SCREW = "1/2-13X4 HX HD CAP SCR GR 8 ZINC PL"
NEAR = {"fields": [{"column": "text", "method": "number", "range": 10}], "threshold": 0.7}


def texts(*values, **columns):
    return pa.table({"text": pa.array(values, pa.string()), **columns})


def sizes(resolved):
    return sorted(resolved.rows.group_by("master_id").aggregate([([], "count_all")])["count_all"].to_pylist())


def outcome(resolved):
    rows = resolved.state.drop_columns("links").sort_by("row_key")
    return rows.to_pylist(), resolved.queue.sort_by([("master_id", "ascending"), ("rank", "ascending")]).to_pylist()


@pytest.fixture(scope="module")
def sample():
    files = [Path(__file__).parents[2] / "sample" / f"{name}.csv" for name in ("acme", "northfield", "volta")]
    tables = [(table := read_table(file)).append_column("seller", pa.repeat(file.stem, len(table))) for file in files]
    return pa.concat_tables(tables)


@pytest.mark.parametrize(
    "policy",
    [
        {"match": ["description"]},
        {"match": ["description"], "one_per_source": True},
        {"key": {"fields": [{"column": "description", "method": "tokens"}], "threshold": 0.6, "window": 3}},
    ],
)
def test_the_result_is_the_same_for_shuffled_rows_in_seven_buckets(sample, policy):
    shuffled = sample.take(np.random.default_rng(1).permutation(len(sample)))
    whole = resolve_locally(sample, "id", "seller", **policy)
    assert whole.grouped.tally["children"] > 20
    assert outcome(resolve_locally(shuffled, "id", "seller", buckets=7, **policy)) == outcome(whole)


def test_a_graph_too_large_for_one_task_gives_the_same_result(sample, monkeypatch):
    whole = resolve_locally(sample, "id", "seller", match=["description"])
    monkeypatch.setattr(components, "MOST_EDGES_IN_A_TASK", 3)
    assert outcome(resolve_locally(sample, "id", "seller", match=["description"], buckets=4)) == outcome(whole)


def test_a_component_too_large_for_a_bucket_is_split_at_its_weakest_edges(monkeypatch):
    monkeypatch.setattr(components, "MOST_ROWS_IN_A_COMPONENT", 3)
    resolved = resolve_locally(texts("1", "1.1", "1.2", "3", "3.1", "3.2"), key=NEAR)
    assert resolved.rows["size"].to_pylist() == [3] * 6


def test_a_row_that_ties_between_two_masters_goes_the_same_way_each_time():
    table = texts("10", "16", "13", id=["a", "b", "c"])
    orders = [[0, 1, 2], [2, 1, 0], [1, 2, 0]]
    first, *others = (outcome(resolve_locally(table.take(order), "id", key=NEAR)) for order in orders)
    assert others == [first, first]
    assert sorted(row["size"] for row in first[0]) == [1, 2, 2]


def test_fifty_copies_are_one_master_even_with_a_window_of_three():
    key = {"fields": [{"column": "text", "method": "tokens"}], "window": 3}
    assert sizes(resolve_locally(texts(*[SCREW] * 50), key=key, buckets=3)) == [50]


def test_thin_copies_wait_on_one_question():
    resolved = resolve_locally(texts(*["BULB"] * 54, *["SS SOCKET HEAD CAP SCREW"] * 23), buckets=2)
    assert sizes(resolved) == [1] * 77
    assert resolved.rows["question_id"].null_count == 0
    assert {(line["record_id"], line["question_size"]) for line in resolved.queue.to_pylist()} == {
        ("1", 54),
        ("55", 23),
    }


def test_blanks_match_nothing_and_are_all_kept():
    resolved = resolve_locally(texts(*["", " ", "--", "N/A", None, "DISCONTINUED", "0"] * 2))
    assert (sizes(resolved), len(resolved.queue)) == ([1] * 14, 0)


def test_rows_do_not_agree_by_their_blanks():
    nothing = pa.nulls(2, pa.string())
    resolved = resolve_locally(texts("NUT", "SAW", brand=nothing, colour=nothing))
    assert (sizes(resolved), len(resolved.queue)) == ([1, 1], 0)


@pytest.mark.parametrize("policy", [{}, {"key": {"fields": [{"column": "text", "method": "edit", "range": 9}]}}])
def test_a_chain_of_five_thousand_edits_gives_only_small_groups(policy):
    chance, letters, chain = random.Random(1), list("ABCDEFGHIJKLMNOPQRSTUVWX"), []
    for _ in range(5_000):
        letters[chance.randrange(24)] = chance.choice(string.ascii_uppercase)
        chain.append(" ".join("".join(letters[at : at + 8]) for at in (0, 8, 16)))
    assert sizes(resolve_locally(texts(*chain), **policy))[-1] <= 12


@pytest.mark.parametrize("values", [["MISC"] * 50_000, [SCREW, "M8X20 HEX BOLT 8.8", "RES 10K 1% 0603"] * 6_667])
def test_pairs_stay_linear_in_rows_when_values_repeat(values):
    assert resolve_locally(texts(*values), buckets=2).grouped.tally["pairs"] < 30 * len(values)


def test_twins_are_found_though_a_thousand_rows_sort_between_them():
    between = [f"GASKET FLANGE PART {number}" for number in range(1_000)]
    rows = resolve_locally(texts("ANVIL CAST IRON 50LB WORKSHOP", *between, "WORKSHOP ANVIL CAST IRON 50LB")).rows
    assert rows["master_id"][0] == rows["master_id"][-1]


def test_under_one_per_source_no_group_holds_two_rows_of_a_source():
    table = texts("5", "5", "5", "5", seller=["a", "a", "b", "c"])
    assert sizes(resolve_locally(table, source="seller", key=NEAR, one_per_source=True)) == [1, 3]


def test_two_part_numbers_are_left_for_a_person():
    resolved = resolve_locally(
        texts("5", "5", "5", seller=["a", "a", "b"]), source="seller", key=NEAR, part_numbers=["a"]
    )
    assert sizes(resolved) == [1, 2]
    assert resolved.queue["score"].to_pylist() == [1]


def test_the_authority_is_the_parent_though_it_comes_later_and_the_id_stays():
    first = resolve_locally(texts("5", seller=["shop"]), source="seller", key=NEAR, authority=["erp"])
    later = resolve_locally(texts("6", seller=["erp"]), source="seller", previous=first)
    assert later.rows["matched_by"].to_pylist() == [None]
    assert later.state["master_id"].to_pylist() == first.rows["master_id"].to_pylist() * 2


def test_a_later_batch_scores_only_pairs_that_have_a_new_row(sample):
    first = resolve_locally(sample.slice(0, 300), "id", "seller", match=["description"])
    later = resolve_locally(sample.slice(280), "id", "seller", previous=first, buckets=3)
    new = set(later.rows["row_key"].to_pylist()[20:])
    pairs = later.evidence.select(["left", "right"]).to_pylist()
    assert pairs
    assert all(new & set(pair.values()) for pair in pairs)


def test_copies_stay_together_when_the_rows_between_them_are_deleted():
    table = texts(*[SCREW] * 30, id=[str(number) for number in range(30)])
    later = resolve_locally(table.slice(0, 25), "id", previous=resolve_locally(table, "id"), deleted=True)
    assert later.state["size"].to_pylist() == [5] * 5


def test_copies_are_never_parted_however_many_there_are(monkeypatch):
    monkeypatch.setattr(components, "MOST_ROWS_IN_A_COMPONENT", 10)
    resolved = resolve_locally(texts(*[SCREW] * 50))
    assert sizes(resolved) == [50]
    assert resolved.grouped.tally["pairs"] < 100
