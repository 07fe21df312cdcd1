"""What the checks have to say about a line, or about the invoice as a whole."""

from dataclasses import dataclass
from enum import IntEnum

from dq.invoices.rows import Row


class Status(IntEnum):
    OK = 0
    REPAIRED = 1
    CHECK = 2
    ERROR = 3

    def __str__(self) -> str:
        return self.name.lower()


@dataclass(frozen=True)
class Finding:
    status: Status
    message: str
    columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Issue:
    kind: str
    status: Status
    message: str
    page: int | None = None
    row: Row | None = None
