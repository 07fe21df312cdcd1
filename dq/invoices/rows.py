"""What each row of a document is: a detail line, a section's header, a sum, or a page's furniture."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from dq.invoices.confusions import as_digits, glyphs, is_digits
from dq.invoices.fields import MAX_WORDS, FieldFinder, Word, split_words
from dq.invoices.layout import Layout
from dq.invoices.words import find_phrase, resembles

_GOOD_FIT = 3.5
_POOR_FIT = 17
_AMOUNT = re.compile(r"\d[.,]\d\d(?![\d.,])")


class Kind(StrEnum):
    LINE = "line"
    HEADER = "header"
    SUBTOTAL = "subtotal"
    TOTAL = "total"
    PAGE = "page"
    HEADINGS = "headings"
    IGNORED = "ignored"
    OTHER = "other"


@dataclass(frozen=True)
class Row:
    """A row of a workbook, or a line of a PDF or scan. `number` counts through the whole file, from 1."""

    number: int
    cells: Sequence[str]
    file_page: int | None = None
    line_on_page: int | None = None
    sheet: str | None = None
    kind: Kind = Kind.OTHER
    fields: dict[str, str] = field(default_factory=dict)
    typed: frozenset[str] = frozenset()  # the fields that a person has corrected
    confirmed: bool = False
    added: int = 0  # counts the lines that a person has put in after this row

    @property
    def key(self) -> str:
        return f"{self.number}+{self.added}" if self.added else str(self.number)

    @property
    def text(self) -> str:
        return " ".join(" ".join(self.cells).split())

    @property
    def place(self) -> str:
        if self.added:
            return f"added after row {self.number}"
        if self.sheet is not None:
            return f"sheet {self.sheet}, row {self.line_on_page}"
        if self.file_page is None:
            return f"row {self.number}"
        return f"page {self.file_page} of the file, line {self.line_on_page}"

    @property
    def holds_amount(self) -> bool:
        return bool(_AMOUNT.search(self.text))


def classify(rows: Iterable[Row], layout: Layout) -> list[Row]:
    """The rows that hold any text, each with its kind and fields."""
    classifier = _Classifier(layout)
    classified = []
    for row in rows:
        if words := split_words(row.cells):
            kind, fields = classifier.read(words) if len(words) <= MAX_WORDS else (Kind.OTHER, {})
            classified.append(replace(row, kind=kind, fields=fields))
    return classified


class _Classifier:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._lines = FieldFinder(layout.line, layout)
        self._headers = FieldFinder(layout.header, layout)

    def read(self, words: list[Word]) -> tuple[Kind, dict[str, str]]:
        # A full line comes before any marker, since a product may be called SIDA or TRANSPORT.
        misfit, line = self._lines.find(words)
        if misfit <= _GOOD_FIT and _amounts_in(line) >= 2:
            return Kind.LINE, line
        texts, markers = [word.text for word in words], self._layout.markers
        headings = sum(any(resembles(text, heading) for text in texts) for heading in markers.headings)
        if headings > len(markers.headings) / 2:
            return Kind.HEADINGS, {}
        if _amounts_in(line) >= 2 and misfit <= _POOR_FIT and (line["article_no"] or line.get("producer_article_no")):
            return Kind.LINE, line
        header_misfit, header = self._headers.find(words)
        has_marker = any(resembles(header["contract_marker"], marker) for marker in markers.contract)
        if has_marker and header_misfit <= 9 and (header["customer_no"] or header["contract_no"]):
            return Kind.HEADER, header
        if marked := self._marked(texts):
            return marked
        if header_misfit <= 4.5 and header_misfit < misfit and header["customer_no"] and header["contract_no"]:
            return Kind.HEADER, header
        parts = sum(bool(line.get(name)) for name in ("article_no", "producer_article_no", "quantity"))
        is_line = (misfit <= _POOR_FIT and parts + _amounts_in(line) >= 3) or self._has_both_articles(line)
        return (Kind.LINE, line) if is_line else (Kind.OTHER, {})

    def _has_both_articles(self, line: dict[str, str]) -> bool:
        prefix = self._layout.code("producer_article_no").prefix
        return bool(prefix and line["article_no"] and line.get("producer_article_no", "").startswith(prefix))

    def _marked(self, texts: list[str]) -> tuple[Kind, dict[str, str]] | None:
        markers = self._layout.markers
        for kind, phrases in ((Kind.SUBTOTAL, markers.subtotal), (Kind.TOTAL, markers.total)):
            if span := find_phrase(texts, phrases):
                after = [text for text in texts[span[1] :] if _looks_like_number(text)]
                # Prose may speak of the amount to pay without stating it.
                if after or len(texts) <= span[1] - span[0] + 2:
                    return kind, {"row_total": " ".join(after)}
        if (span := find_phrase(texts, markers.ignore)) and span[0] == 0:
            return Kind.IGNORED, {}
        numbers = {"page": _number_after(texts, markers.page), "invoice_no": _number_after(texts, markers.invoice)}
        fields = {name: number for name, number in numbers.items() if number is not None}
        return (Kind.PAGE, fields) if fields else None


def _amounts_in(line: dict[str, str]) -> int:
    amounts = (line.get(name, "") for name in ("unit_discount", "unit_discount_again", "row_total"))
    return sum(map(_looks_like_number, amounts))


def _looks_like_number(text: str) -> bool:
    seen = as_digits(glyphs(text))
    return bool(seen) and (any(map(str.isdigit, text)) or (is_digits(seen) and len(seen) <= 2))


def _number_after(texts: list[str], markers: Sequence[str]) -> str | None:
    """The number after a marker; blank if the marker ends the row, and None if there is no such marker."""
    words = [part for text in texts for part in re.split(r"(?<=[a-z]{3})[.:#]?(?=\d)", text)]
    if not (span := find_phrase(words, markers)):
        return None
    following = words[span[1] : span[1] + 2]
    number = next(filter(_looks_like_number, following), None)
    if number is None:
        return None if following and len(following[0]) > 2 else ""
    return glyphs(re.split(r"[/(]", number)[0])
