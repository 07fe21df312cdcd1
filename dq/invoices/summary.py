"""What a person is told when an invoice has been checked."""

from collections import Counter

from dq.invoices.findings import Status
from dq.invoices.invoice import Invoice

_MOST_ISSUES = 10


def summarize(invoice: Invoice) -> str:
    counts = Counter(line.status for line in invoice.checked_lines)
    statuses = ", ".join(f"{counts[status]:,} {status}" for status in Status)
    printed = "not found" if invoice.printed_total is None else f"{invoice.printed_total:,}"
    lines = [
        f"Invoice        {invoice.number or 'number not found'}",
        f"Pages          {invoice.pages}",
        f"Lines          {len(invoice.checked_lines):,} ({statuses})",
        f"Sum of lines   {invoice.lines_total:,}",
        f"Invoice total  {printed}",
    ]
    if invoice.printed_total is not None:
        lines.append(f"Difference     {invoice.lines_total - invoice.printed_total:,}")
    told = [issue for issue in invoice.found_issues if issue.status >= Status.CHECK or "page" in issue.kind]
    for issue in told[:_MOST_ISSUES]:
        where = f"Page {issue.page}: " if issue.page and "page" not in issue.kind else ""
        lines.append("".join(filter(str.isprintable, f"- {where}{issue.message}")))
    if len(told) > _MOST_ISSUES:
        lines.append(f"- and {len(told) - _MOST_ISSUES:,} more; --issues FILE writes them all.")
    return "\n".join(lines)
