"""The workbook of everything that needs a person, with the doubtful cells marked."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from pathlib import Path

from dq.errors import InputError
from dq.files.options import DEFAULTS
from dq.files.replacing import Inputs
from dq.files.workbook import Marked, writing_workbook
from dq.invoices.corrections import TOTAL_KEY, VALUES, read_corrections
from dq.invoices.findings import Issue, Status
from dq.invoices.invoice import Invoice, Line

COLUMNS = ("source_row", "page", *VALUES, "verdict", "status", "message", "as_read", "place", "proposed", "document")


def needs_a_person(invoice: Invoice) -> bool:
    return any(True for _ in _rows(invoice))


def review_path(output: str | Path, inputs: Inputs = ()) -> Path:
    """A name beside `output` that holds no input and nobody's work: `lines.review.xlsx`, `lines.review-2.xlsx`..."""
    given = {Path(path).resolve() for path in inputs if path}
    output = Path(output).expanduser()
    paths = (output.with_name(f"{output.stem}.review{f'-{turn}' * (turn > 1)}.xlsx") for turn in count(1))
    return next(path for path in paths if not path.exists() or (path.resolve() not in given and _is_unedited(path)))


def _is_unedited(path: Path) -> bool:
    try:
        rows = read_corrections(path, DEFAULTS).rows
    except InputError:
        return False
    written = (
        {name: text.rstrip("0").rstrip(".") if "." in text else text for name, text in row.proposed.items()}
        for row in rows
    )
    return all(not row.verdict and row.values == before for row, before in zip(rows, written, strict=True))


def write_review(invoice: Invoice, path: str | Path, inputs: Inputs = ()) -> None:
    """Write the lines, subtotals and total that are in doubt. Edited, the file serves as `corrections`."""
    with writing_workbook(path, inputs) as workbook:
        rows = ([*row, invoice.fingerprint] for row in _rows(invoice))
        workbook.add_sheet("To check", COLUMNS, rows, {"unit_discount": "0.00", "row_total": "0.00"})


def _rows(invoice: Invoice) -> Iterator[list[object]]:
    yield from (_line_row(line) for line in invoice.checked_lines if line.status >= Status.CHECK)
    for issue in invoice.found_issues:
        if issue.status >= Status.CHECK and issue.kind in ("subtotal", "total"):
            yield _sum_row(issue)


def _line_row(line: Line) -> list[object]:
    values = [getattr(line, name) for name in VALUES]
    cells = [_marked(line, name, value) for name, value in zip(VALUES, values, strict=True)]
    row = line.row
    return [row.key, line.page, *cells, None, str(line.status), line.message, row.text, row.place, _proposed(values)]


def _marked(line: Line, name: str, value: object) -> object:
    worst = max((finding.status for finding in line.findings if name in finding.columns), default=Status.OK)
    if worst is Status.OK:
        return value
    return Marked(value, "changed" if worst is Status.REPAIRED else "warning" if worst is Status.CHECK else "bad")


def _sum_row(issue: Issue) -> list[object]:
    """The cell for the sum is left empty: the person types what the paper says."""
    row, blanks = issue.row, [None] * (len(VALUES) - 1)
    key = row.key if row and issue.kind == "subtotal" else TOTAL_KEY
    told = [str(issue.status), issue.message, row and row.text, row and row.place]
    return [key, issue.page, *blanks, Marked(None, "warning"), None, *told, _proposed([*blanks, None])]


def _proposed(values: list[str | Decimal | None]) -> str:
    return "|".join("" if value is None else str(value) for value in values)
