"""Putting pages in order, and noticing those that are missing, repeated or misnumbered."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import groupby

from rapidfuzz import fuzz

from dq.invoices.confusions import COSTS, as_digits, is_digits, misreading_cost
from dq.invoices.findings import Issue, Status
from dq.invoices.layout import Layout
from dq.invoices.numbering import number_pages, stated_number
from dq.invoices.rows import Kind, Row

_BODY = (Kind.LINE, Kind.HEADER, Kind.SUBTOTAL, Kind.TOTAL)
_SAME_PAGE = 85


@dataclass(eq=False)
class Page:
    rows: list[Row] = field(default_factory=list)
    number: int = 0
    placed_surely: bool = True
    foreign: bool = False

    def read(self, name: str) -> str:
        return next((row.fields[name] for row in self.rows if row.kind is Kind.PAGE and row.fields.get(name)), "")

    def has(self, *kinds: Kind) -> bool:
        return any(row.kind in kinds for row in self.rows)


def split_pages(rows: list[Row], layout: Layout) -> list[Page]:
    if rows and rows[0].file_page is not None:
        return [Page(list(group)) for _, group in groupby(rows, lambda row: row.file_page)]
    pages, has_body, closed = [Page()], False, False
    for row in rows:
        numbered = row.kind is Kind.PAGE and "page" in row.fields
        if layout.page_marker_at == "top":
            # Headings stand in for a page marker that is past reading.
            starts = has_body and row.kind in (Kind.PAGE, Kind.HEADINGS)
            starts |= numbered and closed
        else:
            starts = closed or (has_body and row.kind is Kind.HEADINGS)
        if starts:
            pages.append(Page())
            has_body = closed = False
        pages[-1].rows.append(row)
        has_body |= row.kind in _BODY
        closed |= numbered
    return pages


def invoice_number(pages: list[Page]) -> str | None:
    """The number that most pages bear. Pages that bear quite another are marked as foreign."""
    readings = [
        as_digits(seen) if not seen[:2].isalpha() else seen for page in pages if (seen := page.read("invoice_no"))
    ]
    if not readings:
        return None
    votes = Counter(readings)
    number = max(votes, key=lambda seen: (votes[seen], is_digits(seen)))
    for page in pages:
        seen = page.read("invoice_no")
        page.foreign = bool(seen) and seen != number and misreading_cost(seen, number) >= COSTS["garbled"]
    return number


def order_pages(pages: list[Page], complete: bool) -> tuple[list[Page], list[Issue]]:
    """If the document is taken to be `complete`, a gap in the page numbers can only be a misreading."""
    numbers = number_pages([page.read("page") for page in pages], [page.has(Kind.TOTAL) for page in pages], complete)
    pages = [
        replace(page, number=number, placed_surely=sure) for page, (number, sure) in zip(pages, numbers, strict=True)
    ]
    pages.sort(key=lambda page: page.number)
    issues = [
        _renumbering(page)
        for page in pages
        if len(pages) > 1 and not (page.placed_surely and page.number == _stated(page))
    ]
    present = {page.number for page in pages}
    for number in sorted(set(range(1, max(present, default=0))) - present):
        issues.append(Issue("missing_page", Status.ERROR, f"Page {number} is missing.", number))
    for page in pages:
        if page.foreign:
            message = f"Page {page.number} bears another invoice's number, {page.read('invoice_no')}."
            issues.append(Issue("foreign_page", Status.ERROR, message, page.number, page.rows[0]))
    return pages, issues


def without_repeats(pages: list[Page]) -> tuple[list[Page], list[Issue]]:
    """A sheet scanned twice is misread differently each time, so its figures are only nearly the same."""
    kept: list[tuple[Page, str]] = []
    issues = []
    for page in (page for page in pages if page.has(*_BODY) or page.read("page")):
        figures = "".join(filter(str.isdigit, "".join(row.text for row in page.rows if row.kind in _BODY)))
        twins = (twin for twin, its in kept if fuzz.ratio(figures, its, score_cutoff=_SAME_PAGE))
        if twin := next((twin for twin in twins if _same_number(page, twin, figures)), None):
            message = f"The page at {page.rows[0].place} repeats the one at {twin.rows[0].place}, and counts once."
            issues.append(Issue("repeated_page", Status.REPAIRED, message, _stated(twin), page.rows[0]))
        else:
            kept.append((page, figures))
    return [page for page, _ in kept], issues


def _same_number(page: Page, twin: Page, figures: str) -> bool:
    if _stated(page) == _stated(twin) or not _stated(page) or not _stated(twin):
        return True
    return len(figures) > 200 and misreading_cost(page.read("page"), str(_stated(twin))) <= COSTS["digit_pair"]


def _stated(page: Page) -> int | None:
    return stated_number(page.read("page"))


def _renumbering(page: Page) -> Issue:
    seen = f'was read as "{page.read("page")}"' if page.read("page") else "was not read"
    fit = "fits the other pages" if page.placed_surely else "is the best guess, but another fits about as well"
    message = f"The page number at {page.rows[0].place} {seen}; {page.number} {fit}."
    return Issue(
        "page_number", Status.REPAIRED if page.placed_surely else Status.CHECK, message, page.number, page.rows[0]
    )
