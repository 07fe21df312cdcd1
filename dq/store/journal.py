"""The append-only journal of operations, and of changes of key that wait for `dq dedupe`."""

import getpass
import json
import shlex
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from dq.resolution.policy import Policy
from dq.store import format as form
from dq.store.store import Snapshot, Store, StoreLike, as_store

if TYPE_CHECKING:
    import pandas as pd

_EVENT = pa.schema(
    [
        ("format_version", pa.int32()),
        ("operation_id", pa.string()),
        ("event", pa.string()),  # started, finished, failed or proposed
        ("at", pa.timestamp("us", "UTC")),
        ("by", pa.string()),
        ("kind", pa.string()),
        ("key", pa.string()),
        ("details", pa.string()),
    ]
)
_HISTORY = pa.schema(
    [
        ("operation", pa.int32()),
        ("kind", pa.string()),
        ("started_at", pa.timestamp("us", "UTC")),
        ("by", pa.string()),
        ("outcome", pa.string()),
        ("seconds", pa.float64()),
        ("sources", pa.string()),
        ("counts", pa.string()),
        ("key", pa.string()),
    ]
)


@dataclass(frozen=True)
class Proposal:
    """A policy to deduplicate by and, if it was learned, the key to go with it."""

    id: str
    policy: Policy
    key: dict[str, Any] | None


def new_id() -> str:
    return uuid.uuid4().hex[:12]


def current_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "unknown"


def record(store: Store, operation_id: str, event: str, kind: str, key: str | None = None, **details: Any) -> None:
    values = form.FORMAT_VERSION, operation_id, event, datetime.now(UTC), current_user(), kind, key, json.dumps(details)
    store.tables.append(form.OPERATIONS, pa.Table.from_arrays([[value] for value in values], schema=_EVENT))


def propose(store: Store, policy: Policy, key: dict[str, Any] | None = None) -> None:
    record(store, new_id(), "proposed", "change key", policy=policy.model_dump(), learned=key)


def waiting_proposal(snapshot: Snapshot) -> Proposal | None:
    """While there is one, the store is out of step with its key."""
    proposals = _events(snapshot.store, "proposed")
    if not proposals or proposals[-1]["operation_id"] == snapshot.header.proposal_id:
        return None
    details = json.loads(proposals[-1]["details"])
    return Proposal(proposals[-1]["operation_id"], Policy.model_validate(details["policy"]), details["learned"])


def is_published(snapshot: Snapshot) -> bool:
    """Whether the public tables show this grouping. A crash may have come between the two."""
    latest = snapshot.header.operations[-1].id
    return any(event["operation_id"] == latest for event in _events(snapshot.store, "finished"))


def warnings(store: StoreLike) -> list[str]:
    """Ways in which the tables lag behind what has been asked of them."""
    snapshot = as_store(store).snapshot()
    log = snapshot.store.tables.open(form.DECISIONS)
    waiting = set(log.read(["decision_id"])["decision_id"].unique().to_pylist() if log else []) - set(
        snapshot.header.decisions
    )
    name, found = shlex.quote(str(store)), []
    if waiting_proposal(snapshot):
        found.append(f"The store is out of step with its key. Run: dq dedupe {name}")
    if waiting:
        found.append(f"Decisions that the tables do not show yet: {len(waiting):,}. Run: dq apply {name}")
    elif not is_published(snapshot):
        found.append(f"An interrupted run left the public tables behind. Run: dq apply {name}")
    return found


def history(store: StoreLike) -> "pd.DataFrame":
    """One row for each operation, oldest first. One that never became part of the store has no number."""
    snapshot = as_store(store).snapshot()
    committed = {done.id: (number, done) for number, done in enumerate(snapshot.header.operations, start=1)}
    lines: dict[str, dict[str, Any]] = {}
    for event in _events(snapshot.store):
        details = json.loads(event["details"])
        start = {"kind": event["kind"], "started_at": event["at"], "by": event["by"]}
        line = lines.setdefault(event["operation_id"], start)
        counts = ", ".join(f"{name} {count}" for name, count in details.get("counts", {}).items() if count)
        line |= {"seconds": details.get("seconds"), "counts": counts}
        line["key"] = event["key"] or line.get("key")
        unfinished = {"started": "running or interrupted", "failed": f"failed: {details.get('error')}"}
        line["outcome"] = unfinished.get(event["event"], "done")
        if event["operation_id"] in committed:
            number, done = committed[event["operation_id"]]
            line |= {"operation": number, "sources": ", ".join(done.sources)}
            line["outcome"] = "rolled back" if done.rolled_back else "done"
    return pa.Table.from_pylist(list(lines.values()), _HISTORY).to_pandas(integer_object_nulls=True)


def _events(store: Store, event: str | None = None) -> list[dict[str, Any]]:
    table = store.tables.open(form.OPERATIONS)
    return table.read(where={"event": [event]} if event else None).sort_by("at").to_pylist() if table else []
