"""Resolving a store again: by a changed key, or to honour new decisions."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from dq.resolution.progress import Stages
from dq.store import journal
from dq.store.keys import changed_policy
from dq.store.operation import Work, changing, reading
from dq.store.preview import preview_of
from dq.store.store import StoreLike, as_store
from dq.store.summary import Summary


def deduplicate(
    store: StoreLike,
    conf: str | Path | dict[str, Any] | None = None,
    *,
    refit: bool = False,
    preview: bool = False,
    on_stage: Callable[[str], None] | None = None,
    **settings: Any,
) -> Summary:
    """Bring the store into step with its key, changed first by `conf` and `settings` if they are given.

    `refit` calibrates an automatic key afresh, on the rows as they are now. Decisions and master ids survive.
    """
    store = as_store(store)
    policy, learned = changed_policy(snapshot := store.snapshot(), conf, **settings)
    proposal = journal.waiting_proposal(snapshot)
    with (reading if preview else changing)(store, Stages(on_stage)) as operation:
        header = operation.header
        header = header.model_copy(
            update={"policy": policy, "proposal_id": proposal.id if proposal else header.proposal_id}
        )
        work = Work("deduplicate", header, learned=None if refit else learned, refit=refit)
        return preview_of(operation, work) if preview else operation.carry_out(work)


def apply(store: StoreLike, on_stage: Callable[[str], None] | None = None) -> Summary:
    """Make the tables show every decision and edit so far. Only the groups that they touch are formed again."""
    with changing(as_store(store), Stages(on_stage)) as operation:
        return operation.edited or operation.carry_out(Work("apply decisions", operation.header))
