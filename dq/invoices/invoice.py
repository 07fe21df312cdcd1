"""A checked invoice: its lines, its issues and its two totals."""

from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING

import pyarrow as pa

from dq.invoices.findings import Finding, Issue, Status
from dq.invoices.rows import Row

if TYPE_CHECKING:
    import pandas as pd

MONEY = pa.decimal128(18, 2)
ISSUE_SCHEMA = pa.schema(
    {
        "kind": pa.string(),
        "status": pa.string(),
        "page": pa.int32(),
        "source_row": pa.int32(),
        "place": pa.string(),
        "message": pa.string(),
    }
)


def line_schema(quantity_decimals: int) -> pa.Schema:
    return pa.schema(
        {
            "page": pa.int32(),
            "source_row": pa.int32(),
            "customer_no": pa.string(),
            "contract_no": pa.string(),
            "article_no": pa.string(),
            "quantity": pa.decimal128(15 + quantity_decimals, quantity_decimals),
            "unit_discount": MONEY,
            "row_total": MONEY,
            "status": pa.string(),
            "message": pa.string(),
            "place": pa.string(),
            "as_read": pa.string(),
        }
    )


@dataclass(frozen=True)
class Line:
    page: int
    row: Row
    customer_no: str | None
    contract_no: str | None
    article_no: str | None
    quantity: Decimal | None
    unit_discount: Decimal | None
    row_total: Decimal | None
    findings: tuple[Finding, ...]

    @property
    def status(self) -> Status:
        return max((finding.status for finding in self.findings), default=Status.OK)

    @property
    def message(self) -> str:
        return " ".join(finding.message for finding in sorted(self.findings, key=lambda finding: -finding.status))


@dataclass(frozen=True)
class Invoice:
    number: str | None
    fingerprint: str  # of the text as read; it ties a review workbook to its document
    pages: int
    checked_lines: list[Line]
    found_issues: list[Issue]
    printed_total: Decimal | None
    tolerance_pct: Decimal
    quantity_decimals: int

    @property
    def lines_total(self) -> Decimal:
        return sum((line.row_total for line in self.checked_lines if line.row_total), Decimal("0.00"))

    @property
    def totals_agree(self) -> bool:
        if self.printed_total is None:
            return False
        return abs(self.lines_total - self.printed_total) * 100 <= abs(self.printed_total) * self.tolerance_pct

    @property
    def lines(self) -> "pd.DataFrame":
        """One row for each detail line, in reading order. Amounts are `Decimal`."""
        return self.line_table().to_pandas(integer_object_nulls=True)

    @property
    def issues(self) -> "pd.DataFrame":
        """What was found about pages, headers and sums."""
        return self.issue_table().to_pandas(integer_object_nulls=True)

    def line_table(self) -> pa.Table:
        rows = [
            vars(line)
            | {"source_row": line.row.number, "status": str(line.status), "message": line.message or None}
            | {"place": line.row.place, "as_read": line.row.text or None}
            for line in self.checked_lines
        ]
        return pa.Table.from_pylist(rows, line_schema(self.quantity_decimals))

    def issue_table(self) -> pa.Table:
        rows = [
            vars(issue)
            | {"status": str(issue.status)}
            | ({"source_row": issue.row.number, "place": issue.row.place} if issue.row else {})
            for issue in self.found_issues
        ]
        return pa.Table.from_pylist(rows, ISSUE_SCHEMA)
