"""Reasons to doubt lines that are faultless in themselves. Mostly they may stand under the wrong customer."""

from collections.abc import Iterator
from dataclasses import dataclass

from dq.invoices.amounts import Figure, to_decimal
from dq.invoices.confusions import COSTS
from dq.invoices.findings import Finding, Issue, Status
from dq.invoices.layout import Layout
from dq.invoices.reconciling import SettledSection
from dq.invoices.sections import Placed

_TOTAL, _PAIR = ("row_total",), ("customer_no", "contract_no")


@dataclass(frozen=True)
class Evidence:
    """What the invoice as a whole says of sections that cannot vouch for themselves."""

    total_confirms: bool
    needs_total: bool  # of a section with no subtotal
    order_in_doubt: bool

    @classmethod
    def of(cls, settled: list[SettledSection], total: Figure | None, renumbered: bool, layout: Layout) -> "Evidence":
        # A line past reading leaves its section's subtotal as the better figure.
        amount = sum(one.amount if one.is_legible or one.stated is None else one.stated for one in settled)
        has_subtotals = bool(layout.markers.subtotal)
        has_holes = any(not one.is_legible or one.section.after_gap or one.section.before_gap for one in settled)
        at_seams = (one for one in settled if not one.section.is_on_one_page)
        seam_fails = any(not one.section.header or (has_subtotals and not one.is_confirmed) for one in at_seams)
        return cls(
            total_confirms=total is not None and total.cost(amount) <= COSTS["other_digit"] and bool(total.glyphs),
            needs_total=has_subtotals or not has_holes,
            order_in_doubt=renumbered and seam_fails,
        )


def doubts_about(line: Placed, settled: SettledSection, evidence: Evidence) -> Iterator[Finding]:
    """A subtotal and the next header may be lost together, and then only a failing sum shows it."""
    section = settled.section
    if line.page.foreign:
        yield Finding(Status.CHECK, "The page bears another invoice's number.")
    if section.header and section.header.page is not line.page and evidence.order_in_doubt:
        tied_by_sum = settled.is_confirmed and section.lines[0].page is section.header.page
        if not tied_by_sum:
            yield Finding(Status.CHECK, "Its header is on another page, and the pages' order is in doubt.", _PAIR)
    if section.after_gap and not section.header:
        return
    if settled.subtotal is None:
        if evidence.needs_total and not evidence.total_confirms and not section.before_gap:
            yield Finding(Status.CHECK, "Neither a subtotal nor the invoice's total confirms this line.", _TOTAL)
    elif not section.after_gap:
        nearly = settled.subtotal.shows(settled.amount)
        if not (settled.adds_up if settled.is_legible else nearly or evidence.total_confirms):
            yield Finding(Status.CHECK, _disagreement(settled, settled.subtotal), _TOTAL)


def subtotal_issues(settled: SettledSection) -> Iterator[Issue]:
    subtotal, placed = settled.subtotal, settled.section.subtotal
    if subtotal is None or placed is None or subtotal.exact == settled.amount or settled.section.after_gap:
        return
    if settled.is_confirmed:
        message = f'The subtotal "{subtotal.text}" was read as {to_decimal(settled.amount)}, the sum of its lines.'
        yield Issue("subtotal", Status.REPAIRED, message, placed.page.number, placed.row)
    else:
        yield Issue("subtotal", Status.CHECK, _disagreement(settled, subtotal), placed.page.number, placed.row)


def _disagreement(settled: SettledSection, subtotal: Figure) -> str:
    return f'The section\'s lines add up to {to_decimal(settled.amount)}, but its subtotal reads "{subtotal.text}".'
