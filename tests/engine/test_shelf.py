import pyarrow as pa
import pytest

from dq.engine import shelf
from dq.engine.shelf import Shelf, discard, fetch

TABLES = [pa.table({"n": [1, 2, 3]}), pa.table({"n": [4]})]


def test_what_passes_the_memory_budget_goes_to_a_file_until_room_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "_in_memory", {})
    monkeypatch.setattr(shelf, "MOST_BYTES_IN_MEMORY", 40)
    kept, spilled = Shelf(tmp_path, True).put(TABLES), Shelf(tmp_path, True).put(TABLES)
    assert [str(file) for file in tmp_path.iterdir()] == [spilled[0].path]
    assert list(map(fetch, kept)) == list(map(fetch, spilled)) == TABLES

    discard(kept[0].path), discard(spilled[0].path)
    Shelf(tmp_path, True).put(TABLES)
    assert list(tmp_path.iterdir()) == []


def test_a_task_in_another_process_always_leaves_a_file(tmp_path):
    spots = Shelf(tmp_path, one_process=False).put(TABLES)
    assert [str(file) for file in tmp_path.iterdir()] == [spots[0].path]


def test_clearing_a_shelf_leaves_another_runs_tables(tmp_path):
    ours, theirs = Shelf(tmp_path / "a", True), Shelf(tmp_path / "b", True)
    gone, kept = ours.put(TABLES), theirs.put(TABLES)
    ours.clear()
    assert fetch(kept[1]) == TABLES[1]
    with pytest.raises(FileNotFoundError):
        fetch(gone[1])
