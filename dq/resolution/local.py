"""The main job's steps run in this process, on a table in memory: for tools that answer at once, and for tests."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from dq.matching.keys import Key
from dq.matching.matcher import Matcher
from dq.resolution import pipeline
from dq.resolution.constraints import Constraints
from dq.resolution.drafting import draft_key, key_columns, parser_for
from dq.resolution.exchange import LocalExchange
from dq.resolution.intake import take_in
from dq.resolution.plan import Plan
from dq.resolution.policy import Policy
from dq.resolution.progress import Stages
from dq.resolution.reconcile import address_incoming, address_previous
from dq.resolution.schema import Keys, Layout, row_keys
from dq.resolution.tables import RowIndex, conform, numbers, with_columns


@dataclass(frozen=True)
class LocalResolution:
    exchange: LocalExchange
    scored: pipeline.Scored
    grouped: pipeline.Grouped
    input_keys: Keys
    seconds: dict[str, float]

    @cached_property
    def state(self) -> pa.Table:
        """Every row of this and earlier batches, in no order."""
        return conform(self.grouped.state(self.exchange), self.scored.plan.layout.state)

    @cached_property
    def rows(self) -> pa.Table:
        """This batch's rows in input order, with master_id, score, matched_by, question_id and the rest."""
        return self._in_input_order(self.state)

    @cached_property
    def prepared(self) -> pa.Table:
        return self._in_input_order(self.exchange.collect(self.scored.prepared))

    @property
    def queue(self) -> pa.Table:
        return self.exchange.collect(self.grouped.queue)

    @property
    def evidence(self) -> pa.Table:
        """Every pair compared, by the row keys `left` and `right`."""
        return self.exchange.collect(self.scored.evidence)

    @property
    def matcher(self) -> Matcher:
        return self.scored.plan.matcher

    def _in_input_order(self, table: pa.Table) -> pa.Table:
        at, found = RowIndex(numbers(table, "row_key")).find(self.input_keys)
        return table.take(at[found])


def resolve_locally(
    table: pa.Table,
    id: str | None = None,
    source: str | None = None,
    *,
    start: Key | None = None,
    previous: LocalResolution | None = None,
    constraints: Constraints | None = None,
    deleted: bool = False,
    buckets: int = 1,
    **policy_given: Any,
) -> LocalResolution:
    """Resolve a table of text columns. Without `id`, rows are numbered from 1.

    `start` replaces the key that the policy would give. With `previous`, the table is a further batch.
    """
    before = previous.scored.plan if previous else None
    layout, slots = (before.layout if before else Layout()).admit({f.name: f.type == pa.binary() for f in table.schema})
    everything = Policy(match=[name for name in table.column_names if name not in (id, source)])
    policy = (before.policy if before else everything).updated(Policy(**policy_given))
    identity = {
        "source": table[source] if source else pa.repeat("input", len(table)),
        "record_id": table[id] if id else pa.array(np.arange(1, len(table) + 1)).cast(pa.string()),
        "input": np.zeros(len(table), np.int32),
        "deleted": np.full(len(table), deleted),
    }
    rows = with_columns(
        conform(table.rename_columns([slots[name] for name in table.column_names]), layout.values), identity
    )

    exchange, stage, operation = LocalExchange(buckets), Stages(), before.operation + 1 if before else 1
    incoming = exchange.load(address_incoming, rows)["incoming"]
    stored = exchange.load(address_previous, previous.state)["previous"] if previous else []
    with stage("check"):
        intake = take_in(exchange, incoming, stored, layout, operation, key_columns(policy, layout), trust_updates=True)
        parser = parser_for(policy)
        unchanged = previous is not None and start is None and policy.scores_as(previous.scored.plan.policy)
        key = previous.scored.key if previous and unchanged else start or draft_key(policy, layout, intake, parser)
    plan = Plan(layout, policy, key.matcher, operation, buckets, constraints or Constraints())
    plan = replace(plan, rescore=not unchanged, regroup=before is not None and policy != before.policy)
    scored = pipeline.score(exchange, intake, plan, parser, key, stage)
    grouped = pipeline.group(exchange, scored, stage)
    return LocalResolution(exchange, scored, grouped, row_keys(rows["source"], rows["record_id"]), stage.seconds)
