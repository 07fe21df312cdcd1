import zipfile

import pyarrow as pa
import pytest

from bench.printed_invoices import write_workbook
from dq.errors import InputError
from dq.files.read import read_table
from dq.files.write import write_table
from dq.invoices.repair import repair_invoice
from dq.invoices.review import review_path, write_review

RUINED = {"6|12,35|12,35|74,10": "7|90,01|45,88|3,33"}
RIGHT = {"quantity": "6", "unit_discount": "12,35", "row_total": "74.1"}
NEW_CONTRACT = {"6103582": "8852140"}


@pytest.fixture
def review(small_rows, small_tables, tmp_path):
    """Checks a misread invoice, lets each of `rounds` edit its review workbook, and checks it again."""

    def corrected(changes, *rounds):
        path, workbooks = write_workbook([small_rows(changes)], tmp_path / "ocr.xlsx"), []
        for turn, edit in enumerate(rounds):
            workbook = tmp_path / f"review{turn}.xlsx"
            write_review(repair_invoice(path, *small_tables, corrections=workbooks), workbook)
            rows = read_table(workbook).to_pylist()
            edit(rows)
            write_table(pa.Table.from_pylist(rows), workbook)
            workbooks.append(workbook)
        return repair_invoice(path, *small_tables, corrections=workbooks)

    return corrected


def statuses(invoice):
    return [str(line.status) for line in invoice.checked_lines]


def test_the_workbook_holds_only_what_needs_a_person_with_marked_cells_and_no_formula(small, tmp_path):
    write_review(small(NEW_CONTRACT | {"HAVREGRYN 3KG": "=1+1"}), tmp_path / "review.xlsx")
    assert read_table(tmp_path / "review.xlsx")["source_row"].to_pylist() == ["3", "4"]
    with zipfile.ZipFile(tmp_path / "review.xlsx") as archive:
        assert b"FFF0B3" in archive.read("xl/styles.xml")
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")


def test_an_untouched_workbook_accepts_nothing(review):
    assert statuses(review(NEW_CONTRACT | RUINED, lambda rows: None)) == ["error", "check", "ok", "ok"]


def test_a_right_correction_is_accepted_and_the_totals_then_agree(review):
    invoice = review(RUINED, lambda rows: rows[0].update(RIGHT))
    assert (statuses(invoice), invoice.totals_agree) == (["repaired", "ok", "ok", "ok"], True)


def test_a_correction_that_does_not_multiply_is_neither_accepted_nor_repaired(review):
    line = review(RUINED, lambda rows: rows[0].update(RIGHT, quantity="8", verdict="ok")).checked_lines[0]
    assert (str(line.status), line.quantity) == ("error", 8)


def test_a_correction_that_misses_the_subtotal_is_not_accepted(review):
    invoice = review(RUINED, lambda rows: rows[0].update(RIGHT, quantity="2", row_total="24.70"))
    assert statuses(invoice)[0] == "check"


def test_a_corrected_article_is_looked_up_again(review):
    unknown = {"410236 AXX52817": "999999 AXX99999"}
    assert statuses(review(unknown, lambda rows: rows[0].update(article_no="410236")))[0] == "repaired"
    assert statuses(review(unknown, lambda rows: rows[0].update(article_no="470236")))[0] == "error"


def test_one_ok_confirms_a_new_contract_for_its_whole_section(review):
    invoice = review(NEW_CONTRACT, lambda rows: rows[0].update(verdict="OK"))
    assert statuses(invoice) == ["repaired", "repaired", "ok", "ok"]
    assert invoice.checked_lines[1].contract_no == "8852140"


def test_a_corrected_contract_holds_for_its_whole_section(review):
    invoice = review(NEW_CONTRACT, lambda rows: rows[1].update(contract_no="6103582"))
    assert [(str(line.status), line.contract_no) for line in invoice.checked_lines[:2]] == [("repaired", "6103582")] * 2


def test_a_line_that_ocr_lost_can_be_added(review):
    lost = {"RÅGMJÖL 750G|ST|729450 AXX30964|40|31,27|31,27|1 250,80": ""}
    added = {
        "source_row": "3",
        "article_no": "729450",
        "quantity": "40",
        "unit_discount": "31.27",
        "row_total": "1250.8",
    }
    invoice = review(lost, lambda rows: rows.append(added))
    assert (statuses(invoice), invoice.totals_agree) == (["ok", "repaired", "ok", "ok"], True)


def test_a_line_that_is_not_on_the_paper_can_be_dropped(review):
    extra = {"Summa kund|1 324,90": "RÅGMJÖL 750G|ST|729450 AXX30964|3|7,77|7,77|23,31\nSumma kund|1 324,90"}
    invoice = review(extra, lambda rows: rows[2].update(verdict="drop"))
    assert (statuses(invoice), invoice.totals_agree) == (["ok"] * 4, True)


def test_a_misread_total_can_be_corrected(review):
    assert review({"1 365,03": "1 865,03"}, lambda rows: rows[0].update(row_total="1365.03")).totals_agree


def test_corrections_add_up_over_several_rounds(review):
    rounds = (lambda rows: rows[0].update(RIGHT), lambda rows: rows[0].update(verdict="ok"))
    assert statuses(review(RUINED | {"4471209": "8852140"}, *rounds)) == ["repaired", "ok", "repaired", "repaired"]


@pytest.mark.parametrize(
    ("edit", "refusal"),
    [
        ({"document": "d123"}, "another document"),
        ({"source_row": "99"}, "no line here"),
        ({"quantity": "six"}, '"six" as quantity'),
        ({"verdict": "maybe"}, "Write ok or drop"),
    ],
)
def test_a_faulty_correction_is_refused(review, edit, refusal):
    with pytest.raises(InputError, match=refusal):
        review(RUINED, lambda rows: rows[0].update(edit))


def test_a_new_workbook_replaces_an_untouched_one_but_never_an_edited_one(small, tmp_path):
    first = review_path(tmp_path / "lines.csv")
    write_review(small(RUINED | NEW_CONTRACT), first)
    assert review_path(tmp_path / "lines.csv") == first
    write_table(pa.Table.from_pylist([row | RIGHT for row in read_table(first).to_pylist()]), first)
    assert review_path(tmp_path / "lines.csv").name == "lines.review-2.xlsx"
