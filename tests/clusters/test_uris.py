"""Whatever is at a URI reads as a local copy of it does."""

import pyarrow as pa
import pytest
from pyarrow import parquet

from dq.engine.reading import read_input
from dq.engine.session import is_our_sail
from dq.errors import InputError
from dq.files.read import read_table


@pytest.fixture
def at_uri(spark):
    if is_our_sail(spark):
        pytest.skip("Sail cannot list or read raw files")

    def read(path):
        with read_input(spark, path.as_uri()) as frame:
            return frame.toArrow().sort_by("id")

    return read


@pytest.fixture
def folder(tmp_path):
    def filled(files):
        for name, content in files.items():
            (path := tmp_path / "price lists" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content) if isinstance(content, str) else parquet.write_table(pa.table(content), path)
        return tmp_path / "price lists"

    return filled


def test_the_files_of_a_folder_are_lined_up_by_column_name(at_uri, folder):
    path = folder(
        {"lot=007/a.csv": "id,Item Text\n1,NUT\n", "lot=8/b.csv": "ITEM TEXT;id\nSAW;2\n", "read.me": "Hello"}
    )
    expected = {"id": ["1", "2"], "Item Text": ["NUT", "SAW"], "lot": ["007", "8"]}
    assert at_uri(path).to_pydict() == read_table(path).to_pydict() == expected


def test_a_file_that_lacks_a_column_is_named(at_uri, folder):
    with pytest.raises(InputError, match=r'b\.csv has no column "price", which .*a\.csv has'):
        at_uri(folder({"a.csv": "id,text,price\n1,NUT,2\n", "b.csv": "id,text\n2,SAW\n"}))


def test_parquet_structs_become_columns_and_partition_values_stay_text(at_uri, folder):
    sizes = [{"mm": 8, "thread": {"kind": "UNC"}}, None]
    path = folder({"lot=007/a.parquet": {"id": ["1", "2"], "note": ["", "x"], "size": sizes}})
    expected = {"id": ["1", "2"], "note": [None, "x"], "size.mm": ["8", None], "size.thread.kind": ["UNC", None]}
    assert at_uri(path).to_pydict() == read_table(path).to_pydict() == expected | {"lot": ["007", "007"]}
