"""Reading, checking and repairing one invoice, with no JVM."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from dq.files.options import DEFAULTS, ReadOptions
from dq.invoices.checking import check_rows
from dq.invoices.corrections import read_corrections
from dq.invoices.documents import read_rows
from dq.invoices.invoice import Invoice
from dq.invoices.layout import DEFAULT_LAYOUT, Layout, load_layout
from dq.invoices.tables import Table, load_references


def repair_invoice(
    file: str | Path,
    products: Table,
    contracts: Table,
    *,
    layout: str | Path | Layout = DEFAULT_LAYOUT,
    corrections: Sequence[str | Path] = (),
    tolerance_pct: Decimal | float | None = None,
    options: ReadOptions = DEFAULTS,
) -> Invoice:
    """Check a workbook, CSV file, PDF or image against the two tables, each a DataFrame or a file.

    `corrections` are review workbooks that a person has edited, oldest first.
    """
    references = load_references(products, contracts, load_layout(layout, tolerance_pct), options)
    edits = [read_corrections(path, options) for path in corrections]
    return check_rows(read_rows(Path(file).expanduser(), options), references, file, edits)
