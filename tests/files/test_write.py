import zipfile

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.errors import InputError
from dq.files.read import read_table
from dq.files.workbook import Marked, writing_workbook
from dq.files.write import write_table

ENDINGS = ["csv", "tsv", "csv.gz", "xlsx", "json", "jsonl", "parquet", "delta"]
AWKWARD = ["007", "=1+1", "-55℃", '1/2", HEX', "two\nlines", "<r>&</r>", "_x0041_", "https://example.org", " a "]


def failing_rows():
    def batches():
        yield pa.record_batch({"id": ["1"]})
        raise InputError("line 3 is ragged")

    return pa.RecordBatchReader.from_batches(pa.schema([("id", pa.string())]), batches())


def sheet_xml(path):
    with zipfile.ZipFile(path) as archive:
        return archive.read("xl/worksheets/sheet1.xml").decode()


@pytest.mark.parametrize("ending", ENDINGS)
def test_what_is_written_reads_back_the_same(tmp_path, ending):
    table = pa.table({"Größe (mm)": AWKWARD, "Part No.": [None, *AWKWARD[1:]]})
    write_table(table, tmp_path / f"my items 100%.{ending}")
    assert read_table(tmp_path / f"my items 100%.{ending}").to_pydict() == table.to_pydict()


def test_delta_keeps_the_order_of_rows(tmp_path):
    table = pa.concat_tables(pa.table({"id": [str(number)]}) for number in range(20))
    write_table(table, tmp_path / "a.delta")
    assert read_table(tmp_path / "a.delta") == table


def test_csv_holds_values_verbatim(tmp_path):
    write_table(pa.table({"text": ["-2", "a,b"], "n": [1e-7, None]}), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == 'text,n\n-2,0.0000001\n"a,b",\n'


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_maps_and_lists_become_json_text(tmp_path, rows_of, ending):
    attributes = pa.array([{"grade": "8"}], pa.map_(pa.string(), pa.string()))
    write_table(pa.table({"attributes": attributes, "ids": [["1", "2"]]}), tmp_path / f"a.{ending}")
    assert rows_of(tmp_path / f"a.{ending}")[1] == ['{"grade": "8"}', '["1", "2"]']


def test_a_workbook_holds_no_formula_or_link(tmp_path):
    write_table(pa.table({"=A1": AWKWARD}), tmp_path / "a.xlsx")
    assert "<f>" not in sheet_xml(tmp_path / "a.xlsx")
    assert "hyperlink" not in sheet_xml(tmp_path / "a.xlsx")


def test_a_number_too_long_for_excel_keeps_its_digits(tmp_path, rows_of):
    write_table(pa.table({"id": [12345678901234567, 5]}), tmp_path / "a.xlsx")
    assert rows_of(tmp_path / "a.xlsx")[1:] == [["12345678901234567"], ["5"]]


def test_a_marked_cell_keeps_its_value_and_its_note(tmp_path, rows_of):
    with writing_workbook(tmp_path / "a.xlsx") as book:
        book.add_sheet("Lines", ["n", "text"], [[Marked(2, "changed", "was Z"), "a"]])
    assert rows_of(tmp_path / "a.xlsx") == [["n", "text"], ["2", "a"]]
    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        assert b"was Z" in archive.read("xl/comments1.xml")


@pytest.mark.parametrize(
    ("column", "message"), [(pa.array(["x" * 32_768]), "32,767 characters"), (pa.nulls(1_048_576), "1,048,575 rows")]
)
def test_what_excel_cannot_hold_is_refused_rather_than_cut(tmp_path, column, message):
    with pytest.raises(InputError, match=message):
        write_table(pa.table({"text": column}).to_reader(), tmp_path / "a.xlsx")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_failure_halfway_leaves_the_old_output(tmp_path, rows_of, ending):
    path = tmp_path / f"a.{ending}"
    write_table(pa.table({"id": ["old"]}), path)
    with pytest.raises(InputError, match="line 3 is ragged"):
        write_table(failing_rows(), path)
    assert rows_of(path) == [["id"], ["old"]]
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("source", ["a.csv", "link.csv", "*.csv", "."])
def test_an_input_is_never_overwritten(tmp_path, source):
    (tmp_path / "a.csv").write_text("id\n1\n")
    (tmp_path / "link.csv").symlink_to("a.csv")
    with pytest.raises(InputError, match="the input"):
        write_table(pa.table({"id": ["2"]}), tmp_path / "a.csv", inputs=[tmp_path / source])
    assert (tmp_path / "a.csv").read_text() == "id\n1\n"


@pytest.mark.parametrize(("name", "message"), [("a.docx", "End it in .csv"), ("nowhere/a.csv", "does not exist")])
def test_a_bad_output_name_is_refused(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        write_table(pa.table({"id": ["1"]}), tmp_path / name)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text('a1 ,;|\t"\r\n', min_size=1), min_size=1), st.integers(1, 3))
def test_any_text_survives_a_trip_through_csv(tmp_path_factory, texts, width):
    path = tmp_path_factory.getbasetemp() / "trip.csv"
    table = pa.table({f"text{index}": texts for index in range(width)})
    write_table(table, path)
    assert read_table(path) == table
