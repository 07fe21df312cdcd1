import random

import pytest

from bench.invented_invoices import TrueLine, invent, misread
from bench.invoice_stress import accepted, check


def in_order(invoice):
    return [tuple(getattr(line, name) for name in TrueLine._fields) for line in invoice.checked_lines]


def kinds(invoice):
    return [issue.kind for issue in invoice.found_issues if "page" in issue.kind]


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_pages_are_put_in_order_and_headers_carry_over(invented, pages, seed):
    random.Random(seed).shuffle(pages)
    invoice = check(invented, pages)
    assert in_order(invoice) == invented.truth
    assert accepted(invoice).total() == len(invented.truth)


def test_every_line_keeps_its_original_row_number(invented, pages):
    pages.reverse()
    rows = [cells for page in pages for cells in page]
    assert all(rows[line.row.number - 1][2][:6] == line.article_no for line in check(invented, pages).checked_lines)


@pytest.mark.parametrize("marker", [["Side", "2"], ["", "", "", "5ida", "", "2"], ["Sida 2"], ["Sida2"], ["SIDA: 2/5"]])
def test_the_page_marker_is_found_in_any_column_and_spelling(invented, pages, marker):
    pages[1][0][2:] = marker
    invoice = check(invented, pages[::-1])
    assert (in_order(invoice), kinds(invoice)) == (invented.truth, [])


@pytest.mark.parametrize(("page", "read"), [(1, "7"), (1, "4"), (3, "8"), (3, "5"), (5, "6"), (5, "3"), (2, "")])
def test_a_misread_page_number_is_settled_by_the_other_pages(invented, pages, page, read):
    pages[page - 1][0][3] = read
    invoice = check(invented, pages[-1:] + pages[:-1])
    assert (in_order(invoice), kinds(invoice)) == (invented.truth, ["page_number"])
    assert accepted(invoice).total() == len(invented.truth)


@pytest.mark.parametrize("lost", [1, 2, 3, 4])
def test_a_missing_page_is_reported_and_no_header_carries_over_it(invented, pages, lost):
    del pages[lost - 1]
    invoice = check(invented, pages[-1:] + pages[:-1])
    assert [issue.page for issue in invoice.found_issues if issue.kind == "missing_page"] == [lost]
    assert set(accepted(invoice)) <= set(invented.truth)
    assert not invoice.totals_agree


def test_without_the_last_page_there_is_no_total_to_agree_with(invented, pages):
    invoice = check(invented, pages[:-1])
    assert (invoice.printed_total, invoice.totals_agree) == (None, False)


@pytest.mark.parametrize("page", [2, 5])
def test_a_page_scanned_twice_counts_once(invented, pages, page):
    invoice = check(invented, pages + misread([pages[page - 1]], seed=1, rate=0.1))
    assert (in_order(invoice), kinds(invoice)) == (invented.truth, ["repeated_page"])


def test_a_page_of_another_invoice_is_not_accepted(invented, pages):
    pages[1] = invent(8).pages[1]
    invoice = check(invented, pages)
    assert "foreign_page" in kinds(invoice)
    assert set(accepted(invoice)) <= set(invented.truth)
