"""One document of a folder as one row, with its lines and issues nested. This is the work of one Spark task."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

import pyarrow as pa

from dq.errors import DqError, SetupError
from dq.files.options import ReadOptions
from dq.invoices.checking import check_rows, fingerprint_of
from dq.invoices.corrections import Corrections
from dq.invoices.documents import check_size, read_rows
from dq.invoices.findings import Status
from dq.invoices.invoice import ISSUE_SCHEMA, MONEY, line_schema
from dq.invoices.tables import References

READ, SEEN, REFUSED = "read", "seen", "refused"
# Every layout's quantities fit this.
_LINE_SCHEMA = line_schema(quantity_decimals=3)
READING_SCHEMA = pa.schema(
    {
        "document": pa.string(),
        "outcome": pa.string(),
        "sha256": pa.string(),
        "fingerprint": pa.string(),
        "corrected": pa.bool_(),
        "invoice_no": pa.string(),
        "content": pa.string(),
        "lines_total": MONEY,
        "printed_total": MONEY,
        "totals_agree": pa.bool_(),
        "to_check": pa.int32(),
        "lines": pa.list_(pa.struct(list(_LINE_SCHEMA))),
        "issues": pa.list_(pa.struct(list(ISSUE_SCHEMA))),
    }
)


@dataclass(frozen=True)
class DocumentReader:
    references: References
    options: ReadOptions
    corrections: Sequence[Corrections] = ()
    already_read: frozenset[str] = frozenset()

    def read(self, document: str, path: Path, size: int) -> pa.RecordBatch:
        """A fault in the document becomes its one issue. A fault in the machine stops the job."""
        try:
            check_size(document, size)
            row = self._read(path)
        except SetupError:
            raise
        except Exception as error:
            message = str(error) if isinstance(error, DqError) else f"{path} could not be read: {error!r}"
            issue = {"kind": REFUSED, "status": str(Status.ERROR), "message": message.replace(str(path), document)}
            row = {"outcome": REFUSED, "issues": [issue]}
        return pa.RecordBatch.from_pylist([{"document": document, "lines": [], "issues": []} | row], READING_SCHEMA)

    def _read(self, path: Path) -> dict[str, Any]:
        with path.open("rb") as file:
            digest = file_digest(file, "sha256").hexdigest()
        if digest in self.already_read:
            return {"outcome": SEEN, "sha256": digest}
        rows = read_rows(path, self.options)
        fingerprint = fingerprint_of(rows)
        corrections = [workbook for workbook in self.corrections if fingerprint in workbook.documents]
        invoice = check_rows(rows, self.references, path, corrections)
        amounts = sorted(str(line.row_total) for line in invoice.checked_lines)
        return {
            "outcome": READ,
            "sha256": digest,
            "fingerprint": fingerprint,
            "corrected": bool(corrections),
            "invoice_no": invoice.number,
            "content": sha256(" ".join(amounts).encode()).hexdigest(),
            "lines_total": invoice.lines_total,
            "printed_total": invoice.printed_total,
            "totals_agree": invoice.totals_agree,
            "to_check": sum(line.status >= Status.CHECK for line in invoice.checked_lines),
            "lines": invoice.line_table().to_pylist(),
            "issues": invoice.issue_table().to_pylist(),
        }
