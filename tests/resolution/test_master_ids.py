import pyarrow as pa

from dq.resolution.local import resolve_locally

NEAR = {"fields": [{"column": "n", "method": "number", "range": 10}], "threshold": 0.8}


def load(previous=None, deleted=False, key=NEAR, **rows):
    table = pa.table({"id": list(rows), "n": list(map(str, rows.values()))})
    return resolve_locally(table, "id", previous=previous, deleted=deleted, key=key)


def ids(resolved):
    return {row["record_id"]: row["master_id"] for row in resolved.state.to_pylist()}


def test_a_late_duplicate_with_a_lower_id_leaves_the_master_id_alone():
    first = load(e=1, f=1)
    assert ids(load(first, a=1)) == dict.fromkeys("aef", ids(first)["e"])


def test_a_merge_keeps_the_older_id_and_a_split_gives_the_other_back():
    apart = load(load(z=1), a=4)
    merged = load(apart, key=NEAR | {"threshold": 0.5}, a=4)
    assert ids(merged) == dict.fromkeys("az", ids(apart)["z"])
    assert ids(load(merged, a=4)) == ids(apart)


def test_deleting_a_parent_promotes_a_child_under_the_same_id():
    first = load(a=1, b=1, c=1)
    later = load(first, deleted=True, a=1)
    assert ids(later) == dict.fromkeys("bc", ids(first)["a"])
    assert {row["record_id"]: row["matched_by"] for row in later.state.to_pylist()} == {"b": None, "c": "identical"}


def test_a_parent_that_becomes_another_thing_leaves_the_id_with_its_group():
    first = load(a=1, b=1)
    later = ids(load(first, a=90))
    assert later["b"] == ids(first)["a"] != later["a"]


def test_a_row_that_is_deleted_and_comes_back_as_another_thing_gets_a_new_id():
    later = ids(load(load(load(a=1, b=1), deleted=True, a=1), a=90))
    assert later["a"] != later["b"]
