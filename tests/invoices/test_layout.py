import pytest
import yaml

from bench.invented_invoices import invent
from bench.invoice_stress import accepted, check
from dq.errors import InputError
from dq.invoices.layout import load_layout


def edited(tmp_path, **changes):
    path = tmp_path / "mine.yaml"
    path.write_text(yaml.safe_dump(load_layout().model_dump(mode="json") | changes), encoding="utf-8")
    return str(path)


def test_the_second_layout_reads_other_columns_weights_brackets_and_footers():
    invented = invent(5, layout="british")
    invoice = check(invented, invented.pages[::-1], "british")
    assert [line.row_total for line in invoice.checked_lines] == [line.row_total for line in invented.truth]
    assert set(accepted(invoice)) >= {line for line in invented.truth if abs(line.quantity) >= 1}
    assert invoice.totals_agree


def test_an_invoice_of_another_layout_is_refused_with_the_cure():
    invented = invent(5, layout="british")
    with pytest.raises(InputError, match="--layout"):
        check(invented, invented.pages)


def test_a_layout_without_subtotals_leans_on_the_total(invented, pages, tmp_path):
    layout = edited(tmp_path, markers={"page": ["Sida"], "contract": ["Avtal"], "total": ["Totalt att betala"]})
    pages = [[row for row in page if row[0] != "Summa kund"] for page in pages]
    assert accepted(check(invented, pages, layout)).total() == len(invented.truth)
    del pages[0][3]
    assert not accepted(check(invented, pages, layout))


def test_a_faulty_layout_is_refused_with_every_problem(tmp_path):
    with pytest.raises(InputError, match=r"(?s)2 problems.*numbers.*colour"):
        load_layout(edited(tmp_path, colour="red", numbers={"decimal": ",", "thousands": ","}))


def test_a_layout_needs_the_fields_that_are_checked(tmp_path):
    with pytest.raises(InputError, match="line lacks quantity"):
        load_layout(edited(tmp_path, line=["article_no", "unit_discount", "row_total"]))


def test_a_misspelt_layout_name_gets_a_suggestion():
    with pytest.raises(InputError, match='Did you mean "british"'):
        load_layout("britsh")
