"""How many lines are accepted, and how many wrongly, as misreadings grow more frequent.

python -m bench.invoice_stress [INVOICES]
"""

import sys
from collections import Counter
from dataclasses import dataclass

import pyarrow as pa

from bench.invented_invoices import Invented, Pages, TrueLine, invent, misread
from dq.errors import InputError
from dq.files.options import DEFAULTS
from dq.invoices.checking import check_rows
from dq.invoices.findings import Status
from dq.invoices.invoice import Invoice
from dq.invoices.layout import load_layout
from dq.invoices.rows import Row
from dq.invoices.tables import load_references

# The share of cells that are misread, and the share of cells, rows and pages that vanish.
CONDITIONS = [(0.03, 0), (0.1, 0), (0.2, 0), (0.4, 0), (0.1, 0.02)]


@dataclass
class Tally:
    lines: int = 0
    right: int = 0
    wrong: int = 0


def check(invented: Invented, pages: Pages, layout: str = "swedish") -> Invoice:
    tables = map(pa.Table.from_pylist, (invented.products, invented.contracts))
    references = load_references(next(tables), next(tables), load_layout(layout), DEFAULTS)
    rows = [Row(number, cells) for number, cells in enumerate((cells for page in pages for cells in page), 1)]
    return check_rows(rows, references, "The invoice")


def accepted(invoice: Invoice) -> Counter[tuple[object, ...]]:
    lines = (line for line in invoice.checked_lines if line.status <= Status.REPAIRED)
    return Counter(tuple(getattr(line, name) for name in TrueLine._fields) for line in lines)


def stress(layout: str, rate: float, losses: float, seeds: range) -> Tally:
    tally = Tally()
    for seed in seeds:
        invented = invent(seed, 12, layout)
        tally.lines += len(invented.truth)
        try:
            passed = accepted(check(invented, misread(invented.pages, seed, rate, losses), layout))
        except InputError:
            continue
        right = (passed & Counter(invented.truth)).total()
        tally.right += right
        tally.wrong += passed.total() - right
    return tally


if __name__ == "__main__":
    invoices = int(sys.argv[1]) if sys.argv[1:] else 100
    for name in ("swedish", "british"):
        for misreadings, lost in CONDITIONS:
            found = stress(name, misreadings, lost, range(10_000, 10_000 + invoices))
            print(
                f"{name}, {misreadings:.0%} misread, {lost:.0%} lost: {found.lines:,} lines, "
                f"{found.right / found.lines:.1%} accepted and right, {found.wrong} accepted and wrong",
                flush=True,
            )
