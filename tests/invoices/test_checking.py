from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.invented_invoices import invent, misread
from bench.invoice_stress import accepted, check, stress
from dq.errors import InputError

FIRST = "6|12,35|12,35|74,10"


def statuses(invoice):
    return [str(line.status) for line in invoice.checked_lines]


def amounts(line):
    return f"{line.quantity} {line.unit_discount} {line.row_total}"


def test_a_faultless_invoice_is_all_ok_and_its_totals_agree(small):
    invoice = small()
    assert statuses(invoice) == ["ok"] * 4
    assert invoice.lines_total == invoice.printed_total == Decimal("1365.03")
    assert not invoice.found_issues


@pytest.mark.parametrize(
    "read",
    [
        "8|12,35|12,35|74,10",
        "G|12,35|12,35|74,10",
        "6|12,85|12,35|74,10",
        "6|l2,35|17,35|74,10",
        "6|12,35|12,35|14,10",
        "6|12,35|12,35|74 10",
        "6|12,35|12,35|7410",
        "6|12,35|12,35|-74,10",
        "6 12;35 12,35 T4,1O",
        "12,35|12,35|74,10",
        "6|12,35|74,10",
        "6|12,35|12,35",
    ],
)
def test_a_misread_amount_is_repaired_from_the_others(small, read):
    line = small({FIRST: read}).checked_lines[0]
    assert (str(line.status), amounts(line)) == ("repaired", "6 12.35 74.10")


def test_a_repair_says_what_was_changed_and_why(small):
    message = small({FIRST: "8|12,35|12,35|74,10"}).checked_lines[0].message
    assert message == 'quantity "8" read as 6, so that 6 x 12.35 = 74.10 and the subtotal agrees.'


def test_the_subtotal_overrules_two_cells_misread_alike(small):
    line = small({"58,43|58,43|58,43": "56,43|58,43|56,43"}).checked_lines[2]
    assert (str(line.status), amounts(line)) == ("repaired", "1 58.43 58.43")


@pytest.mark.parametrize("read", ["2|9,15|9,15|18,30", ".2|9,15|9,15|.18,30", ".2|9,15|9,15|-18,30"])
def test_a_credit_gets_its_lost_minus_signs_back(small, read):
    line = small({"-2|9,15|9,15|-18,30": read}).checked_lines[3]
    assert (str(line.status), amounts(line)) == ("repaired", "-2 9.15 -18.30")


def test_two_readings_that_both_agree_go_to_a_person(small):
    changes = {FIRST: "B|21,00|24,00|168,00", "1 324,90": "1 418,80", "1 365,03": "1 458,93"}
    invoice = small(changes)
    assert statuses(invoice) == ["check", "ok", "ok", "ok"]
    assert "Two readings fit" in invoice.checked_lines[0].message


def test_a_total_that_the_supplier_got_wrong_is_not_repaired_away(small):
    invoice = small({"74,10": "79,10", "1 324,90": "1 329,90", "1 365,03": "1 370,03"})
    assert statuses(invoice)[0] in ("check", "error")
    assert invoice.lines_total == Decimal("1370.03")


def test_a_line_past_reading_is_kept_and_spares_its_neighbours(small):
    assert statuses(small({FIRST: "7|90,01|45,88|3,33"})) == ["error", "ok", "ok", "ok"]


def test_a_misread_subtotal_is_settled_by_the_total(small):
    invoice = small({"1 324,90": "1 824,90"})
    assert statuses(invoice) == ["ok"] * 4
    assert [(issue.kind, str(issue.status)) for issue in invoice.found_issues] == [("subtotal", "repaired")]


def test_a_lost_line_puts_its_section_in_doubt_and_fails_the_total(small):
    invoice = small({f"HAVREGRYN 3KG|ST|410236 AXX52817|{FIRST}": ""})
    assert statuses(invoice) == ["check", "ok", "ok"]
    assert not invoice.totals_agree


def test_lines_under_a_lost_header_are_not_given_to_the_customer_before(small):
    invoice = small({"Summa kund|1 324,90": "", "95328|TÄRNÖ GYMNASIUM|Avtal|4471209": ""})
    assert statuses(invoice) == ["check"] * 4


def test_a_lost_header_is_noticed_even_if_one_misread_digit_would_explain_the_subtotal(small):
    lost = {"Summa kund|1 324,90": "", "95328|TÄRNÖ GYMNASIUM|Avtal|4471209": ""}
    fifty = {FIRST: "1|10,00|10,00|10,00", "40|31,27|31,27|1 250,80": "4|10,00|10,00|40,00", "1 365,03": "90,13"}
    assert statuses(small(lost | fifty)) == ["check"] * 4


def test_letters_in_the_total_are_seen_through(small):
    assert small({"1 365,03": "l 365.O3"}).totals_agree


def test_the_digits_of_the_total_are_never_changed_to_agree(small):
    invoice = small({"1 365,03": "1 865,03"})
    assert not invoice.totals_agree
    assert statuses(invoice) == ["ok"] * 4


def test_misread_markers_are_still_found(small):
    invoice = small({"Avtal": "Avtol", "Summa kund": "5ummo kund", "Totalt att betala": "Totolt attbetala"})
    assert statuses(invoice) == ["ok"] * 4
    assert invoice.totals_agree


def test_an_amount_that_belongs_to_no_line_is_reported(small):
    invoice = small({"Summa kund|40,13": "Summa kund|40,13\nFrakt|95,00"})
    assert [issue.kind for issue in invoice.found_issues] == ["unread_row"]


def test_a_table_that_is_no_invoice_is_refused(invented):
    with pytest.raises(InputError, match="does not look like an invoice"):
        check(invented, [[list(product.values()) for product in invented.products]])


def test_two_invoices_in_one_file_are_refused(invented):
    with pytest.raises(InputError, match="several invoices"):
        check(invented, invented.pages + invent(4).pages)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from([0.02, 0.1, 0.2]), st.sampled_from([0, 0.02]))
def test_no_wrong_row_is_ever_passed_as_good(seed, rate, losses):
    invented = invent(seed, sections=8)
    pages = misread(invented.pages, seed, rate, losses)
    if len(pages) > 1:
        assert set(accepted(check(invented, pages))) <= set(invented.truth)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.integers(0, 10**6))
def test_misreadings_lose_no_line(seed):
    invented = invent(seed)
    assert len(check(invented, misread(invented.pages, seed, 0.1)).checked_lines) == len(invented.truth)


@pytest.mark.parametrize(("layout", "least"), [("swedish", 0.95), ("british", 0.9)])
def test_nearly_all_lines_are_accepted_when_one_cell_in_twenty_is_misread(layout, least):
    tally = stress(layout, 0.05, 0, range(10))
    assert tally.wrong == 0
    assert tally.right >= least * tally.lines
