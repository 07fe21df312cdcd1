"""Gathering the ordered pages' lines under their customers, across page breaks."""

from dataclasses import dataclass, field

from dq.invoices.confusions import as_digits, glyphs
from dq.invoices.pages import Page
from dq.invoices.rows import Kind, Row


@dataclass(frozen=True)
class Placed:
    row: Row
    page: Page


@dataclass
class Section:
    header: Placed | None = None
    lines: list[Placed] = field(default_factory=list)
    subtotal: Placed | None = None
    after_gap: bool = False  # it may have begun on a page that is missing
    before_gap: bool = False

    @property
    def is_on_one_page(self) -> bool:
        return self.header is not None and self.subtotal is not None and self.header.page is self.subtotal.page


def gather_sections(pages: list[Page], has_subtotals: bool) -> list[Section]:
    """A header is never carried over a missing page, for another customer may have begun there."""
    sections = [Section()]
    previous = Page()
    for page in pages:
        pair = (previous, page)
        if page.number != previous.number + 1 or any(one.foreign or not one.placed_surely for one in pair):
            sections[-1].before_gap = True
            sections.append(Section(after_gap=True))
        previous = page
        for row in page.rows:
            section = sections[-1]
            if row.kind is Kind.LINE:
                section.lines.append(Placed(row, page))
            elif row.kind is Kind.SUBTOTAL:
                section.subtotal = Placed(row, page)
                sections.append(Section())
            elif row.kind is Kind.HEADER and not _continues(section, row):
                sections.append(Section(Placed(row, page)))
            elif row.kind is Kind.TOTAL or (not has_subtotals and _may_be_header(row)):
                sections.append(Section())
    sections[-1].before_gap = not any(page.has(Kind.TOTAL) for page in pages)
    return [section for section in sections if section.lines or section.subtotal]


def _continues(section: Section, header: Row) -> bool:
    """Some invoices print the open section's header again at the top of each page."""
    return section.header is not None and _numbers(section.header.row) == _numbers(header)


def _numbers(header: Row) -> list[str]:
    return [as_digits(glyphs(header.fields[name])) for name in ("customer_no", "contract_no")]


def _may_be_header(row: Row) -> bool:
    """Without subtotals nothing else would betray a header that is past reading."""
    return row.kind is Kind.OTHER and sum(map(str.isdigit, row.text)) >= 5
