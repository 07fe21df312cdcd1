"""What a person is told when an invoice has been checked."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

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


def summarize_folder(documents: Sequence[Mapping[str, Any]]) -> tuple[str, int]:
    """A summary of some rows of invoice_documents, and how many of them failed."""
    counted = [document for document in documents if document["status"] == "counted"]
    causes = {"counted": "its totals disagree", "conflict": "its number is another invoice's", "refused": "refused"}
    failed = [
        one
        for one in documents
        if one["status"] in ("conflict", "refused") or (one["status"] == "counted" and not one["totals_agree"])
    ]
    statuses = ", ".join(
        f"{count:,} {status}" for status, count in sorted(Counter(one["status"] for one in documents).items())
    )

    def total(name: str) -> Any:
        return sum(document[name] or 0 for document in counted)

    lines = [
        f"Documents       {len(documents):,} ({statuses or 'all are copies of files loaded before'})",
        f"Lines           {total('lines'):,} ({total('to_check'):,} need a person)",
        f"Sum of lines    {total('lines_total'):,}",
        f"Invoice totals  {total('printed_total'):,}",
        *(f"- {document['document']}: {causes[document['status']]}." for document in failed[:_MOST_ISSUES]),
    ]
    return "\n".join(lines), len(failed)
