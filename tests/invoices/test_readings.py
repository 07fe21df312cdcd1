from dataclasses import replace

import pytest

from bench.printed_invoices import write_workbook
from dq.files.options import DEFAULTS
from dq.invoices.layout import load_layout
from dq.invoices.readings import DocumentReader
from dq.invoices.tables import load_references


@pytest.fixture
def reader(small_tables):
    return DocumentReader(load_references(*small_tables, load_layout(), DEFAULTS), DEFAULTS)


def read(reader, path):
    return reader.read("inbox/invoice", path, path.stat().st_size).to_pylist()[0]


def test_a_document_becomes_one_row_with_its_lines(reader, small_rows, tmp_path):
    row = read(reader, write_workbook([small_rows()], tmp_path / "ocr.xlsx"))
    assert (row["invoice_no"], row["totals_agree"], len(row["lines"])) == ("555123", True, 4)


def test_a_bad_document_becomes_an_issue_under_its_own_name(reader, tmp_path):
    (tmp_path / "copy.pdf").write_bytes(b"no PDF")
    row = read(reader, tmp_path / "copy.pdf")
    assert row["outcome"] == "refused"
    assert row["issues"][0]["message"].startswith("inbox/invoice is not a PDF")


def test_a_file_that_was_read_before_is_not_read_again(reader, small_rows, tmp_path):
    path = write_workbook([small_rows()], tmp_path / "ocr.xlsx")
    again = read(replace(reader, already_read=frozenset({read(reader, path)["sha256"]})), path)
    assert (again["outcome"], again["lines"]) == ("seen", [])
