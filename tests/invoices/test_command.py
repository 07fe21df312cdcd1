import pytest

from bench.printed_invoices import write_workbook
from dq.cli.commands.invoice import invoice
from dq.cli.main import execute


@pytest.fixture
def run(small_rows, small_tables, tmp_path):
    def exit_status(changes=None, *more, output="lines.csv"):
        path = write_workbook([small_rows(changes)], tmp_path / "ocr.xlsx")
        arguments = [
            path,
            "--products",
            small_tables[0],
            "--contracts",
            small_tables[1],
            "-o",
            tmp_path / output,
            *more,
        ]
        with pytest.raises(SystemExit) as stopped:
            execute(invoice, list(map(str, arguments)))
        return stopped.value.code

    return exit_status


def test_the_output_has_the_agreed_columns_and_decimal_points(run, tmp_path):
    assert run() == 0
    header, _, line, *_ = (tmp_path / "lines.csv").read_text(encoding="utf-8").splitlines()
    columns = "page,source_row,customer_no,contract_no,article_no,quantity,unit_discount,row_total,status,message"
    assert header.startswith(columns)
    assert line.startswith("1,4,20417,6103582,729450,40,31.27,1250.80,ok,")


def test_totals_that_disagree_are_both_shown_and_exit_with_3(run, tmp_path, capsys):
    assert run({"1 365,03": "1 365,04"}) == 3
    assert {"1,365.03", "1,365.04"} <= set(capsys.readouterr().out.split())
    assert (tmp_path / "lines.csv").exists()


def test_a_difference_within_the_tolerance_exits_with_0(run):
    assert run({"1 365,03": "1 365,04"}, "--tolerance", "0.1") == 0


def test_a_workbook_appears_only_when_something_needs_a_person(run, tmp_path):
    run()
    assert not (tmp_path / "lines.review.xlsx").exists()
    run({"6103582": "8852140"})
    assert (tmp_path / "lines.review.xlsx").exists()


def test_output_never_replaces_an_input(run, small_tables):
    before = small_tables[0].read_bytes()
    assert run(output="products.csv") == 2
    assert small_tables[0].read_bytes() == before
