"""Putting pages in order, and noticing those that are missing, repeated or misnumbered."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from rapidfuzz import fuzz

from dq.invoices.confusions import COSTS, as_digits, is_digits, misreading_cost
from dq.invoices.findings import Issue, Status
from dq.invoices.layout import Layout
from dq.invoices.limits import MAX_PAGES
from dq.invoices.rows import Kind, Row

_BODY = (Kind.LINE, Kind.HEADER, Kind.SUBTOTAL, Kind.TOTAL)
_SAME_PAGE = 85
# Sheets mostly go through a scanner one after another, forwards or backwards.
_OUT_OF_SEQUENCE = 3.0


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


def order_pages(pages: list[Page]) -> tuple[list[Page], list[Issue]]:
    issues: list[Issue] = []
    pages = _without_repeats([page for page in pages if page.has(*_BODY) or page.read("page")], issues)
    _number(pages, issues)
    pages.sort(key=lambda page: page.number)
    present = {page.number for page in pages}
    for number in sorted(set(range(1, max(present, default=0))) - present):
        issues.append(Issue("missing_page", Status.ERROR, f"Page {number} is missing.", number))
    for page in pages:
        if page.foreign:
            message = f"Page {page.number} bears another invoice's number, {page.read('invoice_no')}."
            issues.append(Issue("foreign_page", Status.ERROR, message, page.number, page.rows[0]))
    return pages, issues


def _without_repeats(pages: list[Page], issues: list[Issue]) -> list[Page]:
    """A sheet scanned twice is misread differently each time, so its figures are only nearly the same."""
    kept: list[tuple[Page, str]] = []
    for page in pages:
        figures = "".join(filter(str.isdigit, "".join(row.text for row in page.rows if row.kind in _BODY)))
        twins = (twin for twin, its in kept if fuzz.ratio(figures, its, score_cutoff=_SAME_PAGE))
        if twin := next((twin for twin in twins if _same_number(page, twin, figures)), None):
            message = f"The page at {page.rows[0].place} repeats the one at {twin.rows[0].place}, and counts once."
            issues.append(Issue("repeated_page", Status.REPAIRED, message, _stated(twin), page.rows[0]))
        else:
            kept.append((page, figures))
    return [page for page, _ in kept]


def _same_number(page: Page, twin: Page, figures: str) -> bool:
    if _stated(page) == _stated(twin) or not _stated(page) or not _stated(twin):
        return True
    return len(figures) > 200 and misreading_cost(page.read("page"), str(_stated(twin))) <= COSTS["digit_pair"]


def _stated(page: Page) -> int | None:
    digits = as_digits(page.read("page"))[:6]
    return int(digits) if is_digits(digits) and 0 < int(digits) <= MAX_PAGES else None


def _number(pages: list[Page], issues: list[Issue]) -> None:
    """Believe each number that is in range and claimed once. Other pages take the free number that fits best."""
    claims = Counter(map(_stated, pages))
    for page in pages:
        if (stated := _stated(page)) and claims[stated] == 1 and stated <= len(pages):
            page.number = stated
    doubtful = [place for place, page in enumerate(pages) if not page.number]
    highest = max([len(pages), *filter(None, claims)]) + len(doubtful)
    free = set(range(1, highest + 1)) - {page.number for page in pages}
    costs = {place: _costs(pages, place, free) for place in doubtful}
    while costs:
        place = min(costs, key=lambda place: min(costs[place].values()))
        (cost, number), *rivals = sorted((cost, number) for number, cost in costs.pop(place).items())
        page = pages[place]
        page.number = number
        free.remove(number)
        for other in costs:
            costs[other].pop(number)
            if abs(other - place) == 1:
                costs[other] = _costs(pages, other, free)
        if number != _stated(page) and len(pages) > 1:
            page.placed_surely = not rivals or rivals[0][0] - cost >= _OUT_OF_SEQUENCE
            seen = f'was read as "{page.read("page")}"' if page.read("page") else "was not read"
            message = f"The page number at {page.rows[0].place} {seen}; {number} fits the other pages best."
            status = Status.REPAIRED if page.placed_surely else Status.CHECK
            issues.append(Issue("page_number", status, message, number, page.rows[0]))


def _costs(pages: list[Page], place: int, free: set[int]) -> dict[int, float]:
    page = pages[place]
    neighbours = [pages[other].number for other in (place - 1, place + 1) if 0 <= other < len(pages)]
    last_with_lines = max((other.number for other in pages if other.has(Kind.LINE)), default=0)
    return {
        number: misreading_cost(page.read("page"), str(number))
        + _OUT_OF_SEQUENCE * sum(abs(number - beside) != 1 for beside in neighbours if beside)
        # A number beyond the count of pages means that some are missing; and no line follows the total.
        + (4 + number / MAX_PAGES) * (number > len(pages))
        + COSTS["garbled"] * (page.has(Kind.TOTAL) and number < last_with_lines)
        for number in free
    }
