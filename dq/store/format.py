"""The store's internal tables, and the header that is committed with each grouping."""

import json
from typing import Any

import pyarrow as pa
from pydantic import BaseModel, ConfigDict

from dq.errors import InputError
from dq.matching.matcher import REASON
from dq.resolution.policy import Policy
from dq.resolution.schema import Layout

FORMAT_VERSION = 1

ROWS, DECISIONS, OPERATIONS, TERM_COUNTS, GROUPING = "_rows", "_decisions", "_operations", "_term_counts", "_grouping"
MASTERS, CHILDREN, REVIEW_QUEUE = "masters", "children", "review_queue"

# The `kind` of a row of the grouping.
HEADER, PARENT, CHILD, CANDIDATE = "header", "parent", "child", "candidate"

CANDIDATE_COLUMNS = pa.schema(
    [
        ("rank", pa.int32()),
        ("candidate_source", pa.string()),
        ("candidate_id", pa.string()),
        ("candidate_master_id", pa.string()),
        ("reasons", pa.list_(REASON)),
        ("question_size", pa.int64()),
    ]
)
QUEUE_COLUMNS = [
    "source",
    "record_id",
    "master_id",
    *CANDIDATE_COLUMNS.names[:4],
    "score",
    *CANDIDATE_COLUMNS.names[4:],
]


def grouping_schema(layout: Layout) -> pa.Schema:
    return pa.schema([("kind", pa.string()), *layout.state, *CANDIDATE_COLUMNS, ("header", pa.string())])


class Committed(BaseModel):
    """An operation that is part of the store. Rows that any other operation left behind are ignored."""

    model_config = ConfigDict(defer_build=True)

    id: str
    kind: str
    sources: list[str] = []
    rolled_back: bool = False


class Header(BaseModel):
    model_config = ConfigDict(defer_build=True)

    format_version: int = FORMAT_VERSION
    operations: list[Committed] = []  # operation n is at n - 1
    layout: Layout = Layout()
    policy: Policy = Policy()
    id_column: str | None = None
    source_column: str | None = None
    key: dict[str, Any] = {}
    counts_id: str = ""  # the operation that froze the term counts
    fitted_on_rows: int = 0
    rules_fingerprint: str = ""
    proposal_id: str = ""  # the latest change of key that has been carried out
    decisions: list[str] = []  # those that the grouping has seen
    totals: dict[str, int] = {}

    @classmethod
    def parse(cls, text: str, place: object) -> "Header":
        content = json.loads(text)
        refuse_newer(content["format_version"], place)
        return cls.model_validate(content)

    @property
    def operation(self) -> int:
        return len(self.operations)

    def last_batches(self) -> dict[str, int]:
        """For each source, the last operation that loaded a file of it."""
        numbered = enumerate(self.operations, start=1)
        return {
            source: n for n, done in numbered if done.kind == "add" and not done.rolled_back for source in done.sources
        }


def refuse_newer(version: int, place: object) -> None:
    if version > FORMAT_VERSION:
        raise InputError(
            f"{place} is in format {version}, and this dq reads formats up to {FORMAT_VERSION}. Upgrade dq to open it."
        )
