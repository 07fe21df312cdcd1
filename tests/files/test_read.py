import pyarrow as pa
import pytest
from deltalake import write_deltalake
from pyarrow import parquet

from dq.errors import InputError
from dq.files.columns import find_column
from dq.files.read import is_local


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.csv").write_text("id,Item Text\n1,BOLT\n")
    (tmp_path / "b.csv").write_text("item_text;ID\nNUT;2\n")
    for litter in ("_SUCCESS", ".a.csv.crc", "~$a.xlsx"):
        (tmp_path / litter).write_text("x")
    return tmp_path


@pytest.mark.parametrize("pattern", ["", "*.csv", "**/*.csv", "*"])
def test_a_folder_or_glob_is_one_table_with_columns_matched_by_name(folder, rows_of, pattern):
    assert rows_of(folder / pattern) == [["id", "Item Text"], ["1", "BOLT"], ["2", "NUT"]]


def test_files_with_other_columns_are_not_padded(folder, rows_of):
    (folder / "c.csv").write_text("id\n3\n")
    with pytest.raises(InputError, match=r'c\.csv has no column "Item Text"'):
        rows_of(folder)


def test_a_title_in_a_folder_is_reported_once(folder, rows_of, caplog):
    (folder / "c.csv").write_text("Price list\n\nid,Item Text\n3,PIN\n")
    rows_of(folder)
    assert len(caplog.records) == 1


def test_partition_folders_become_columns(tmp_path, rows_of):
    parquet.write_to_dataset(pa.table({"id": [1, 2], "shop": ["a/b", None]}), tmp_path, partition_cols=["shop"])
    assert sorted(rows_of(tmp_path)) == [["1", "a/b"], ["2", None], ["id", "shop"]]


def test_parquet_gives_text_but_binary_stays_binary(tmp_path, rows_of):
    parquet.write_table(pa.table({"n": [1.0], "image": [{"bytes": b"\xff", "path": "a.png"}]}), tmp_path / "a.parquet")
    assert rows_of(tmp_path / "a.parquet") == [["n", "image.bytes", "image.path"], ["1", b"\xff", "a.png"]]


def test_delta_gives_only_its_current_rows(tmp_path, rows_of):
    for value in (1, 2):
        write_deltalake(tmp_path / "t", pa.table({"id": [value]}), mode="overwrite")
    assert rows_of(tmp_path / "t") == [["id"], ["2"]]


def test_a_column_mapped_delta_table_keeps_its_names(tmp_path, rows_of):
    table = pa.table({"Größe (mm)": ["8"], "Part No.": ["007"]})
    write_deltalake(tmp_path / "t", table, configuration={"delta.columnMapping.mode": "name"})
    assert rows_of(tmp_path / "t") == [["Größe (mm)", "Part No."], ["8", "007"]]


@pytest.mark.parametrize(
    ("name", "message"),
    [("missing.csv", "does not exist"), ("*.xml", "No file matches"), ("_SUCCESS", "--input-format")],
)
def test_a_location_that_names_no_table_is_refused(folder, rows_of, name, message):
    with pytest.raises(InputError, match=message):
        rows_of(folder / name)


def test_a_damaged_parquet_file_is_refused(read):
    with pytest.raises(InputError, match="not a Parquet file"):
        read("id,text\n", "a.parquet")


@pytest.mark.parametrize("location", ["items.csv", "data/items", "*.csv", "items.v2.csv.gz", r"C:\data\a.csv", "items"])
def test_paths_are_local(location):
    assert is_local(location)


@pytest.mark.parametrize("location", ["s3://b/a.csv", "dbfs:/a", "jdbc:h2:mem:a", "main.shop.items", "shop.`my items`"])
def test_addresses_and_table_names_are_not_local(location):
    assert not is_local(location)


def test_a_column_is_found_whatever_its_case_and_spacing():
    assert find_column(" item_TEXT", ["id", "Item Text"], "items.csv") == "Item Text"


def test_a_misspelt_column_gets_a_suggestion():
    with pytest.raises(InputError, match=r'has no column "Descripton"\. Did you mean "Description"'):
        find_column("Descripton", ["id", "Description"], "items.csv")


def test_a_name_that_fits_two_columns_is_refused():
    with pytest.raises(InputError, match="several columns"):
        find_column("partno", ["part no", "part_no"], "items.csv")
