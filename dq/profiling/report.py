"""A profile as one self-contained HTML page."""

from dataclasses import dataclass

from dq.pages.render import render
from dq.profiling.figures import SHOWN_CHARACTERS
from dq.profiling.summary import DETAILED_COLUMNS, ColumnSummary, Summary


@dataclass(frozen=True)
class _Popover:
    id: str
    heading: str
    column: ColumnSummary
    rows: list[list[str]]


class _Popovers(list[_Popover]):
    """The template asks for one as it draws each figure, and lists them all at the end."""

    def of(self, column: ColumnSummary, heading: str, figure: str, keys: list[str]) -> str | None:
        return self._add(column, heading, [row for key in keys for row in column.examples.get((figure, key), [])])

    def distinct(self, column: ColumnSummary) -> str | None:
        one_row_a_value = [rows[0] for (figure, _), rows in sorted(column.examples.items()) if figure == "value"]
        return self._add(column, f"{column.stats['distinct']:,} distinct", one_row_a_value)

    def _add(self, column: ColumnSummary, heading: str, rows: list[list[str]]) -> str | None:
        if not rows:
            return None
        self.append(_Popover(f"rows-{len(self)}", heading, column, rows))
        return self[-1].id

    def bars(
        self, column: ColumnSummary, wording: str, figure: str, words: int = 0
    ) -> list[tuple[str, int, str | None]]:
        return [
            (shortened(key), rows, self.of(column, f"{wording} “{shortened(key)}” ({rows:,})", figure, [key]))
            for key, rows in column.top.get((figure, words), [])
        ]


def report_html(summary: Summary, title: str) -> str:
    return render(
        "dq.profiling",
        "profile.html",
        summary=summary,
        title=title,
        detailed=DETAILED_COLUMNS,
        popovers=_Popovers(),
        shortened=shortened,
        lengths=_lengths,
    )


def shortened(text: str, length: int = SHOWN_CHARACTERS) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def _lengths(column: ColumnSummary) -> list[tuple[int, int]]:
    """Rows by length, brought down to zero beside lengths that no row has."""
    rows = {int(length): rows for length, rows in column.top.get(("length", 0), [])}
    beside = {length + step: 0 for length in rows for step in (-1, 1) if min(rows) < length + step < max(rows)}
    return sorted((beside | rows).items())
