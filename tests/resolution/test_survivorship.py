import pyarrow as pa
import pytest

from dq.resolution.local import resolve_locally

SAME = {"fields": [{"column": "code", "method": "exact"}]}


def master(rule, first="Hex"):
    """Four rows of one thing, the last in a later batch."""
    rows = pa.table(
        {"id": list("1234"), "seller": list("abcd"), "code": ["x"] * 4, "name": [first, "Hexagon", "Hx", "Hx"]}
    )
    earlier = resolve_locally(rows.slice(0, 3), "id", "seller", key=SAME, survivorship={"name": rule})
    state = resolve_locally(rows.slice(3), "id", "seller", previous=earlier).state.sort_by("record_id").to_pylist()
    origins = [origin["record_id"] for origin in state[0]["value_origins"] or []]
    return state[0]["master_value_3"] or state[0]["value_3"], origins


@pytest.mark.parametrize(
    ("rule", "value", "origins"),
    [
        ("parent", "Hex", []),
        ("longest", "Hexagon", ["2"]),
        ("most_common", "Hx", ["3"]),
        ("newest", "Hx", ["4"]),
        ({"rule": "source_priority", "sources": ["z", "b", "a"]}, "Hexagon", ["2"]),
        ({"rule": "list", "delimiter": "|"}, "Hex|Hexagon|Hx", ["1", "2", "3"]),
    ],
)
def test_each_rule_picks_its_value_and_names_the_row(rule, value, origins):
    assert master(rule) == (value, origins)


def test_a_blank_on_the_parent_is_filled_from_the_most_senior_child():
    assert master("parent", first=" ") == ("Hexagon", ["2"])


def test_a_child_lists_how_it_differs_from_its_parent():
    rows = resolve_locally(pa.table({"code": ["é1", "É1", "é1"]}), key=SAME).rows
    assert rows["differences"].to_pylist() == [None, 'code: "É1" (parent: "é1")', ""]
