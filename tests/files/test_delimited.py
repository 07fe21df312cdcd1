import csv
import gzip
import io
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.errors import InputError
from dq.files.options import ReadOptions
from dq.files.quoting import sound_blocks
from dq.files.read import read_batches, read_grid

CLEAN = [["id", "description"], ["007", "BOLT, HEX"], ["8", "CLÉ 10"]]
SAVED_AS = {
    "commas": 'id,description\n007,"BOLT, HEX"\n8,CLÉ 10\n',
    "semicolons": "id;description\n007;BOLT, HEX\n8;CLÉ 10\n",
    "tabs": "id\tdescription\n007\tBOLT, HEX\n8\tCLÉ 10\n",
    "bars": "id|description\n007|BOLT, HEX\n8|CLÉ 10",
    "bom and crlf": '\ufeff"id","description"\r\n"007","BOLT, HEX"\r\n"8","CLÉ 10"\r\n',
    "old mac": "id;description\r007;BOLT, HEX\r8;CLÉ 10\r",
    "excel's hint": "sep=;\r\nid;description\r\n007;BOLT, HEX\r\n8;CLÉ 10\r\n",
    "title": "Items, March\n\nid;description\n007;BOLT, HEX\n8;CLÉ 10\n",
    "one-word title": "Items\nid;description\n007;BOLT, HEX\n8;CLÉ 10\n",
    "padded title": "Price list;\n;\nid;description\n007;BOLT, HEX\n8;CLÉ 10\n",
    "export details": "Exported:;2024-05-01\nid;description\n007;BOLT, HEX\n8;CLÉ 10\n",
    "labelled details": "Supplier:;Acme\nid;description\n007;BOLT, HEX\n8;CLÉ 10\n",
    "empty rows": "\nid;description\n\n007;BOLT, HEX\n;\n  \n8;CLÉ 10\n;;;\n",
    "empty margins": ";id;description;;\n;007;BOLT, HEX;;\n;8;CLÉ 10;;\n",
    "rows end in a separator": "id;description\n007;BOLT, HEX;\n8;CLÉ 10;\n",
    "header ends in a separator": "id;description;\n007;BOLT, HEX\n8;CLÉ 10\n",
    "spaces after separators": 'id, description\n007, "BOLT, HEX"\n8, CLÉ 10\n',
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(read, way):
    assert read(SAVED_AS[way]) == CLEAN


def test_gzip_is_unpacked(read):
    assert read(gzip.compress(SAVED_AS["commas"].encode()), "items.csv.gz") == CLEAN


def test_a_cut_gzip_file_is_refused(read):
    with pytest.raises(InputError, match="not a whole gzip file"):
        read(gzip.compress(SAVED_AS["commas"].encode())[:-9], "items.csv.gz")


def test_text_that_looks_typed_survives(read):
    assert read("id,n\n007,NA\n1E3,null\n7, 1.50\n")[1:] == [["007", "NA"], ["1E3", "null"], ["7", " 1.50"]]


def test_inch_marks_in_unquoted_values_stay(read):
    assert read('id,text\n1,1/2" BOLT\n2,NUT 3/4"\n3,"HEAVY" DUTY\n')[1:] == [
        ["1", '1/2" BOLT'],
        ["2", 'NUT 3/4"'],
        ["3", '"HEAVY" DUTY'],
    ]


def test_a_quoted_line_break_stays_in_its_value(read):
    assert read('id,text\n1,"two\r\nlines"\n2,\n')[1:] == [["1", "two\r\nlines"], ["2", None]]


@pytest.mark.parametrize(
    "values", [["Smith, John", "Doe, Jane"], ["BOLT,HEX", "NUT,HEX"], ["1,5", "2,5"], ["A;B", "C"]]
)
def test_one_column_may_hold_separators(read, values):
    assert read("\n".join(["name", *values])) == [["name"], *([value] for value in values)]


def test_one_column_keeps_a_quoted_blank_but_not_empty_lines(read):
    assert read('name\nACME\n""\n\n   \nZED\n') == [["name"], ["ACME"], [None], ["ZED"]]


def test_repeated_and_blank_headers_get_names_of_their_own(read):
    assert read("id,Name,name,,name_2\n1,a,b,c,d\n")[0] == ["id", "Name", "name_3", "column_4", "name_2"]


@pytest.mark.parametrize("header", [",name", "name,"])
def test_a_header_with_a_blank_is_no_title(read, header):
    assert read(f"{header}\nx,ACME\ny,ZED\n")[1:] == [["x", "ACME"], ["y", "ZED"]]


def test_a_title_with_a_comma_does_not_make_decimal_commas_separators(read):
    assert read("Prices, March\nid;price\n1;1,5\n2;2,5\n3;3,5\n")[:2] == [["id", "price"], ["1", "1,5"]]


def test_a_title_of_two_cells_is_known_by_the_gap_below_it(read):
    assert read("Acme,Price list,\n,,\nid,text,100\n1,BOLT,2\n2,NUT,3\n")[0] == ["id", "text", "100"]


def test_a_skipped_title_is_reported(read, caplog):
    read(SAVED_AS["title"])
    assert "took row 3 as the header" in caplog.text


def test_one_column_may_have_a_title(read):
    assert read("Supplier list\n\nname\nAcme\nZed\n") == [["name"], ["Acme"], ["Zed"]]


def test_the_header_row_can_be_named(read):
    assert read("Suppliers\nName\nAcme\n", header_row=2) == [["Name"], ["Acme"]]


def test_a_file_may_have_no_header(read):
    assert read("1,a\n2,b\n", header_row=0) == [["column_1", "column_2"], ["1", "a"], ["2", "b"]]


def test_a_header_alone_is_a_table_with_no_rows(read):
    assert read("id,text") == [["id", "text"]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('id,text\n1,"a\nb"\n2,BOLT, HEX\n3,c\n', "line 4, has 3 values where the header has 2"),
        ("id,text\n1,a;b\n2,c;d\n3,e;f\n4,g;h,i\n", "line 5, has 3 values"),
        ("id,text,size\n1,a,2\n2,b\n", "line 3, has 2 values where the header has 3"),
        ("id,text\n1,a,x\n2,b,y\n", "line 2, has 3 values where the header has 2"),
        ("id,text,note\n1,BOLT, HEX,\n2,NUT,\n", "line 2, has 4 values"),
        ('id,text\n1,a\n2,"BOLT\n3,c\n', "line 3, opens a quote"),
        ('id,text\n1,"BOLT\n2,"NUT"\n', "line 2, has a quoted value that is not closed"),
        ('id,text\n1,"1/2" BOLT"\n', "line 2, has a quoted value that is not closed"),
        ("", "is empty"),
        ("\n,,\n", "is empty"),
    ],
)
def test_a_broken_file_is_refused_at_its_line(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16", "utf-16-le"])
def test_another_encoding_needs_the_option(read, encoding):
    content = SAVED_AS["commas"].encode(encoding)
    assert read(content, encoding=encoding) == CLEAN
    with pytest.raises(InputError, match="--encoding"):
        read(content)


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16", "klingon"])
def test_a_wrong_encoding_names_the_option(read, encoding):
    with pytest.raises(InputError, match="--encoding"):
        read(SAVED_AS["bom and crlf"], encoding=encoding)


def test_a_bad_byte_is_refused_at_its_line(read):
    with pytest.raises(InputError, match="line 3, is not utf-8"):
        read(SAVED_AS["commas"].encode("cp1252"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: "id,text\n1," + "x" * 1_000_001, '1,000,001 characters in "text" of data row 1'),
        (lambda: ",".join(f"c{n}" for n in range(2001)), "more than 2,000 columns"),
        (lambda: "id,text\n1," + "x" * 21_000_000, "line 2, is longer than 16 MB"),
    ],
)
def test_input_past_a_limit_is_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content())


def test_a_large_file_streams_and_a_late_fault_names_its_line(tmp_path):
    path = tmp_path / "large.csv"
    path.write_text("id,text\r\n" + f'1,"{"x" * 90}\r\ny"\r\n' * 100_000 + "ragged\r\n", newline="")
    batches = read_batches(path)
    assert len(batches.read_next_batch()) < 100_000
    with pytest.raises(InputError, match="line 200002, has 1 value "):
        list(batches)


def test_a_grid_keeps_row_numbers(tmp_path):
    (tmp_path / "grid.csv").write_text("Invoice\n\na;b\n1;2\n")
    assert read_grid(tmp_path / "grid.csv", ReadOptions()) == [["Invoice", ""], ["", ""], ["a", "b"], ["1", "2"]]


def test_reading_does_not_import_pandas(tmp_path):
    (tmp_path / "a.csv").write_text(SAVED_AS["commas"], encoding="utf-8")
    code = "import sys; from dq.files.read import read_table; read_table(sys.argv[1]); print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path / "a.csv"], text=True).strip() == "False"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.text('a ,"\r\né'), min_size=2, max_size=2), min_size=1), st.integers(1, 20))
def test_blocks_end_between_rows_wherever_the_pieces_end(rows, size):
    written = io.StringIO()
    csv.writer(written).writerows(rows)
    content = written.getvalue().encode()
    blocks = sound_blocks([content[at : at + size] for at in range(0, len(content), size)], ",", "items.csv")
    assert [row for _, block in blocks for row in csv.reader(io.StringIO(block.decode(), newline=""))] == rows


@settings(derandomize=True, deadline=None, max_examples=300)
@given(content=st.text('a1 ,;\t"\r\n:#', max_size=30))
def test_any_text_is_read_whole_or_refused_with_a_message(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text(content, newline="")
    try:
        table = read_batches(path, ReadOptions(header_row=0)).read_all()
    except InputError as error:
        assert "any.csv" in str(error)
    else:
        cells = "".join(cell or "" for column in table.columns for cell in column.to_pylist())
        assert cells.count("a") == content.count("a")
