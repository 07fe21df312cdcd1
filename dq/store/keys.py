"""Seeing and changing a store's key, with no engine."""

from pathlib import Path
from typing import Any

from dq.job import load_job
from dq.matching.declared_key import DeclaredKey
from dq.matching.keys import matcher_from
from dq.resolution.drafting import key_columns, parser_for
from dq.resolution.policy import Policy
from dq.store import journal
from dq.store.store import Snapshot, StoreLike, as_store


def stored_key(store: StoreLike, declared: bool = False) -> dict[str, Any]:
    """The key in force, as plain data. With `declared`, the nearest declared key, as a configuration to edit."""
    header = as_store(store).snapshot().header
    if not declared:
        return header.key
    key = header.policy.key or DeclaredKey(fields=matcher_from(header.key).declared_fields(), review_floor=0.6)
    return {"key": key.model_dump(exclude_none=True)}


def set_key(store: StoreLike, conf: str | Path | dict[str, Any] | None = None, **settings: Any) -> None:
    """Change the key or other matching settings. The store is out of step until it is deduplicated."""
    snapshot = as_store(store).snapshot()
    journal.propose(snapshot.store, *changed_policy(snapshot, conf, **settings))


def changed_policy(
    snapshot: Snapshot, conf: str | Path | dict[str, Any] | None, **settings: Any
) -> tuple[Policy, dict[str, Any] | None]:
    """The waiting or stored policy under these changes, checked, and any learned key that still goes with it."""
    proposal = journal.waiting_proposal(snapshot)
    before = proposal.policy if proposal else snapshot.header.policy
    policy = before.updated(load_job(conf, **settings))
    parser_for(policy)
    columns = key_columns(policy, snapshot.layout)
    for name in policy.survivorship:
        snapshot.layout.find(name)
    policy = policy.model_copy(update={"match": columns}) if policy.match else policy
    return policy, proposal.key if proposal and policy.scores_as(before) else None
