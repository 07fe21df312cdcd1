import pyarrow as pa
import pytest

from bench.invented_invoices import invent, misread
from bench.printed_invoices import pdf_bytes, write_records, write_workbook
from dq.errors import InputError
from dq.files.read import read_table
from dq.files.write import write_table
from dq.invoices.loading import load_invoices
from dq.invoices.repair import repair_invoice
from dq.invoices.review import write_review

pytestmark = pytest.mark.slow

FIRST, SECOND = invent(1, sections=2), invent(2, sections=2)


@pytest.fixture
def inbox(tmp_path):
    (tmp_path / "inbox").mkdir()
    write_workbook(misread(FIRST.pages, 1, 0.03), tmp_path / "inbox/first.xlsx")
    return tmp_path / "inbox"


def statuses(ledger):
    return {row.document.rsplit("/", 1)[1]: row.status for row in ledger.documents.collect()}


def total(ledger):
    return sum(row.row_total for row in ledger.lines.collect())


def test_a_bad_document_stops_nothing_and_a_second_copy_counts_once(spark, inbox, tables, tmp_path):
    (inbox / "copy.pdf").write_bytes(pdf_bytes(FIRST.pages))
    (inbox / "broken.pdf").write_bytes(b"no PDF")
    write_workbook(SECOND.pages, inbox / "second.xlsx")
    ledger = load_invoices(spark, inbox, *tables, tmp_path / "store")
    assert sorted(statuses(ledger).values()) == ["counted", "counted", "refused", "repeat"]
    assert total(ledger) == FIRST.total + SECOND.total
    assert {"refused", "repeated_invoice"} <= {row.kind for row in ledger.issues.collect()}


def test_a_second_load_adds_only_what_is_new_and_forgets_a_mended_file(spark, inbox, tables, tmp_path):
    (inbox / "second.pdf").write_bytes(b"no PDF")
    load_invoices(spark, inbox, *tables, tmp_path / "store")
    (inbox / "second.pdf").write_bytes(pdf_bytes(SECOND.pages))
    ledger = load_invoices(spark, inbox, *tables, tmp_path / "store")
    assert statuses(ledger) == {"first.xlsx": "counted", "second.pdf": "counted"}
    assert total(ledger) == FIRST.total + SECOND.total


def test_documents_are_checked_again_when_a_table_changes(spark, inbox, tables, tmp_path):
    others = [one for one in FIRST.contracts if one["contract_no"] != FIRST.truth[0].contract_no]
    before = load_invoices(spark, inbox, tables[0], write_records(others, tmp_path / "old.csv"), tmp_path / "store")
    assert before.documents.first().to_check > 0
    assert load_invoices(spark, inbox, *tables, tmp_path / "store").documents.first().to_check == 0


def test_corrections_reach_their_document_and_hold_in_later_loads(spark, inbox, tables, tmp_path):
    others = [one for one in FIRST.contracts if one["contract_no"] != FIRST.truth[0].contract_no]
    contracts, workbook = write_records(others, tmp_path / "old.csv"), tmp_path / "review.xlsx"
    write_review(repair_invoice(inbox / "first.xlsx", tables[0], contracts), workbook)
    write_table(pa.Table.from_pylist([row | {"verdict": "ok"} for row in read_table(workbook).to_pylist()]), workbook)

    def to_check(**more):
        return load_invoices(spark, inbox, tables[0], contracts, tmp_path / "store", **more).documents.first().to_check

    assert to_check() > 0
    assert to_check(corrections=[workbook]) == to_check(tolerance_pct=1) == 0


def test_another_invoice_with_the_same_number_is_reported_as_a_conflict(spark, inbox, tables, tmp_path):
    write_workbook([[[*FIRST.pages[0][0][:3], page[0][3]], *page[1:]] for page in SECOND.pages], inbox / "second.xlsx")
    assert sorted(statuses(load_invoices(spark, inbox, *tables, tmp_path / "store")).values()) == [
        "conflict",
        "counted",
    ]


def test_a_folder_named_by_a_uri_is_read_through_spark(spark, inbox, tables, tmp_path):
    assert total(load_invoices(spark, inbox.as_uri(), *tables, tmp_path / "store")) == FIRST.total


def test_an_empty_folder_is_refused(spark, tables, tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(InputError, match="holds no documents"):
        load_invoices(spark, tmp_path / "empty", *tables, tmp_path / "store")
