"""From the rows of one document to a checked invoice."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from hashlib import sha256

from dq.errors import InputError
from dq.invoices.amounts import CENTS, Figure, to_decimal
from dq.invoices.arithmetic import figure_in
from dq.invoices.confusions import COSTS
from dq.invoices.corrections import Corrections, apply_corrections
from dq.invoices.doubts import Evidence, doubts_about, subtotal_issues
from dq.invoices.findings import Finding, Issue, Status
from dq.invoices.invoice import Invoice, Line
from dq.invoices.limits import MAX_PAGES
from dq.invoices.pages import Page, invoice_number, order_pages, split_pages, without_repeats
from dq.invoices.reconciling import SettledSection, reconcile
from dq.invoices.rows import Kind, Row, classify
from dq.invoices.sections import gather_sections
from dq.invoices.tables import References
from dq.invoices.verdicts import judge_amounts, judge_article, judge_header


def check_rows(
    rows: list[Row], references: References, place: object, corrections: Sequence[Corrections] = ()
) -> Invoice:
    layout = references.layout
    fingerprint = fingerprint_of(rows)
    pages = split_pages(classify(rows, layout), layout)
    _refuse_unless_an_invoice(pages, references, place)
    number = invoice_number(pages)
    distinct, issues = without_repeats(pages)
    printed_row = _total_row(distinct, references, place)
    # A gap in the page numbers is a missing page only if the total misses something too.
    for complete in (True, False):
        pages, page_issues = order_pages(distinct, complete)
        sections, total_row = gather_sections(pages, bool(layout.markers.subtotal)), printed_row
        for workbook in corrections:
            total_row = apply_corrections(workbook, fingerprint, sections, total_row, layout)
        total = figure_in(total_row, "row_total", layout.numbers) if total_row else None
        settled = reconcile(sections, total, layout)
        if not page_issues or (total and total.cost(sum(section.amount for section in settled)) < COSTS["garbled"]):
            break
    issues += page_issues

    amount = sum(section.amount for section in settled)
    printed = _printed_total(total, amount)
    evidence = Evidence.of(settled, total, any(issue.kind == "page_number" for issue in issues), layout)
    lines = [line for section in settled for line in _lines(section, references, evidence, issues)]
    issues += [*_unread_rows(pages), *_total_issues(total_row, total, printed, amount)]
    tolerance, decimals = layout.checks.tolerance_pct, layout.numbers.quantity_decimals
    return Invoice(number, fingerprint, len(pages), lines, issues, _decimal(printed), tolerance, decimals)


def fingerprint_of(rows: list[Row]) -> str:
    """Starts with a letter, so that no spreadsheet takes it for a number."""
    return "d" + sha256("\n".join(f"{row.number} {row.text}" for row in rows).encode()).hexdigest()[:15]


def _refuse_unless_an_invoice(pages: list[Page], references: References, place: object) -> None:
    if len(pages) > MAX_PAGES:
        raise InputError(f"{place} has {len(pages):,} pages, and the limit is {MAX_PAGES}.")
    has_lines = any(page.has(Kind.LINE) for page in pages)
    if not has_lines or not any(page.has(Kind.HEADER, Kind.SUBTOTAL, Kind.TOTAL) for page in pages):
        layout = references.layout
        lack = (
            f'no row says "{layout.markers.contract[0]}" or "{layout.markers.total[0]}"'
            if has_lines
            else f"no row holds {', '.join(layout.line)}"
        )
        raise InputError(f"{place} does not look like an invoice: {lack}. If it has another layout, give --layout.")


def _total_row(pages: list[Page], references: References, place: object) -> Row | None:
    """The total may be printed twice, on a payment slip for one, but not on the pages of two invoices."""
    totals = [(page, row) for page in pages for row in page.rows if row.kind is Kind.TOTAL and row.fields["row_total"]]
    figures = [figure_in(row, "row_total", references.layout.numbers) for _, row in totals]
    for (page, row), figure in zip(totals[1:], figures[1:], strict=True):
        if page is not totals[0][0] and figure.cost(figures[0].likeliest or 0) >= COSTS["garbled"]:
            raise InputError(
                f"{place} has different totals at {totals[0][1].place} and at {row.place}. "
                "If it holds several invoices, split it."
            )
    return totals[-1][1] if totals else None


def _printed_total(total: Figure | None, amount: int) -> int | None:
    """Letters and specks in the total are seen through. Its digits are never changed to make it agree."""
    if total is None:
        return None
    if total.exact is None and total.cost(amount) < COSTS["digit_pair"] and total.negative == (amount < 0):
        return amount
    return amount if total.cost(amount) == COSTS["lost_separator"] else total.likeliest


def _lines(settled: SettledSection, references: References, evidence: Evidence, issues: list[Issue]) -> list[Line]:
    section = settled.section
    (customer, contract), shared = judge_header(section, references)
    if first := section.header or next(iter(section.lines), None):
        issues += [Issue("contract", one.status, one.message, first.page.number, first.row) for one in shared]
    issues += subtotal_issues(settled)
    if section.header and section.header.row.typed:
        shared = [*shared, Finding(Status.REPAIRED, "A person gave the customer and contract.")]
    lines = []
    for placed, line in zip(section.lines, settled.lines, strict=True):
        row, printing = placed.row, line.printing
        article, findings = judge_article(row, references)
        findings += [*judge_amounts(line, settled), *shared]
        if not row.confirmed:
            findings += doubts_about(placed, settled, evidence)
        if row.typed:
            findings.append(Finding(Status.REPAIRED, f"{'Confirmed' if row.confirmed else 'Corrected'} by a person."))
        quantity = _decimal(printing.quantity, line.figures.quantity.places)
        amounts = (quantity, _decimal(printing.unit_discount), _decimal(printing.row_total))
        lines.append(Line(placed.page.number, row, customer, contract, article, *amounts, tuple(findings)))
    return lines


def _unread_rows(pages: list[Page]) -> Iterator[Issue]:
    for page in pages:
        for row in page.rows:
            if row.kind is Kind.OTHER and row.holds_amount:
                message = f'The text at {row.place} holds an amount but is no line: "{row.text}".'
                yield Issue("unread_row", Status.CHECK, message, page.number, row)


def _total_issues(row: Row | None, total: Figure | None, printed: int | None, amount: int) -> Iterator[Issue]:
    if total is None or printed is None:
        message = "The invoice's total was not found or is past reading. The last page may be missing."
        yield Issue("total", Status.ERROR, message, None, row)
    elif printed != amount:
        message = f"The lines add up to {to_decimal(amount)}, but the total reads {to_decimal(printed)}."
        hint = " One misread digit in the total would explain it." * (total.cost(amount) <= COSTS["other_digit"])
        yield Issue("total", Status.ERROR, message + hint, None, row)
    elif total.exact != printed:
        yield Issue("total", Status.REPAIRED, f'The total "{total.text}" was read as {to_decimal(printed)}.', None, row)


def _decimal(value: int | None, places: int = CENTS) -> Decimal | None:
    return None if value is None else to_decimal(value, places)
