"""What an operation did, or would do."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Summary:
    operation: int | None  # None for a preview
    rows: int
    masters: int
    children: int
    queued: int  # questions in the review queue
    pending: int  # masters that wait on them
    new: int
    changed: int
    unchanged: int
    dropped: int  # in their source's last file but not in this one; they stay in the store
    deleted: int
    moved: int  # stored rows whose master changed
    pairs: int  # compared in this operation
    seconds: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    moves: "pd.DataFrame | None" = field(default=None, repr=False)  # in a preview: what would merge and split
    changes: "pd.DataFrame | None" = field(default=None, repr=False)  # in a preview: what is new, changed and dropped

    @property
    def counts(self) -> dict[str, int]:
        return {name: value for name, value in vars(self).items() if isinstance(value, int) and name != "operation"}
