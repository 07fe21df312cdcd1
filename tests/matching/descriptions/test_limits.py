import pyarrow as pa

from dq.resolution.local import resolve_locally


def test_a_huge_text_is_told_from_its_copy_by_its_last_number():
    huge = " ".join(f"PART{number} RED {number}MM" for number in range(20_000))
    rows = pa.table({"description": [f"{huge} 1", f"{huge} 1", f"{huge} 2"], "supplier": ["a", "b", "c"]})
    first, copy, other = resolve_locally(rows, source="supplier", one_per_source=True).rows["master_id"].to_pylist()
    assert first == copy != other
