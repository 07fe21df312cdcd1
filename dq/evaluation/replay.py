"""A store's rows scored again in this process, by the pipeline's own steps, with nothing written."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from dq.errors import InputError
from dq.matching.arrays import Indexes, Mask
from dq.matching.keys import Key
from dq.matching.matcher import Matcher
from dq.resolution import blocking, links, pipeline, scoring
from dq.resolution.drafting import draft_key, key_columns, parser_for
from dq.resolution.exchange import Kernel, LocalExchange, Parcels, merge
from dq.resolution.intake import take_in
from dq.resolution.plan import Plan
from dq.resolution.policy import Policy
from dq.resolution.progress import Stages
from dq.resolution.reconcile import address_incoming, address_previous
from dq.resolution.schema import INPUT_BITS, Keys
from dq.resolution.tables import RowIndex, numbers, with_columns
from dq.store.store import Snapshot

MOST_ROWS = 200_000


def fits_in_memory(snapshot: Snapshot) -> bool:
    return snapshot.header.totals["rows"] <= MOST_ROWS


def refuse_unless_it_fits(snapshot: Snapshot) -> None:
    if not snapshot.header.totals["rows"]:
        raise InputError(f"{snapshot.store} holds no rows. Add some with `dq run`.")
    if not fits_in_memory(snapshot):
        raise InputError(
            f"{snapshot.store} holds {snapshot.header.totals['rows']:,} rows. This command works in memory, on at "
            f"most {MOST_ROWS:,}. Make a store of a part of the rows, such as one category or region."
        )


def run_kernel(kernel: Kernel, **tables: pa.Table) -> dict[str, pa.Table]:
    """One step of the pipeline, on one bucket."""
    exchange = LocalExchange()
    output = exchange.load(lambda _: kernel(**tables), pa.table({}))
    return {kind: exchange.collect(parcels) for kind, parcels in output.items()}


def verdicts(matcher: Matcher, evidence: pa.Table) -> Mask:
    """Which pairs the key accepts, before any grouping."""
    return links.accepted(with_columns(evidence, {"score": matcher.judge(evidence)}), matcher.threshold)


def altered(plan: Plan, **overrides: Any) -> Plan:
    """The plan with some attributes of its matcher replaced, whatever its kind."""
    matcher: Any = _Altered(plan.matcher, overrides)
    return replace(plan, matcher=matcher)


@dataclass(frozen=True)
class _Altered:
    original: Matcher
    overrides: dict[str, Any]

    def __getattr__(self, name: str) -> Any:
        return self.overrides[name] if name in self.overrides else getattr(self.original, name)


class RecordingExchange(LocalExchange):
    """Keeps what the steps of blocking gave, so that a pair can be followed through them."""

    def __init__(self) -> None:
        super().__init__()
        self._outputs: dict[type, dict[str, Parcels]] = {}

    def step(self, kernel: Kernel, **inputs: Parcels) -> defaultdict[str, Parcels]:
        output = super().step(kernel, **inputs)
        if isinstance(kernel, blocking.PlaceRows | blocking.SlideWindow):
            self._outputs[type(kernel)] = dict(output)
        return output

    def output(self, step: type, kind: str) -> pa.Table:
        return self.collect(self._outputs[step][kind])


@dataclass(frozen=True)
class Replay:
    exchange: RecordingExchange
    scored: pipeline.Scored

    @property
    def plan(self) -> Plan:
        return self.scored.plan

    @cached_property
    def rows(self) -> pa.Table:
        return self.exchange.collect(self.scored.rows)

    @cached_property
    def prepared(self) -> pa.Table:
        """In the order of `rows`."""
        return self.exchange.collect(self.scored.prepared)

    @cached_property
    def evidence(self) -> pa.Table:
        """Every pair that blocking chose."""
        return self.exchange.collect(self.scored.evidence)

    def positions(self, row_keys: Keys) -> Indexes:
        return RowIndex(numbers(self.rows, "row_key")).of(row_keys)

    def evidence_for(self, one: Keys, other: Keys) -> pa.Table:
        """A line for each pair, in order. One that blocking passed over meets its rivals as if it had been chosen."""
        left, right = np.minimum(one, other), np.maximum(one, other)
        wanted = pair_keys(left, right)
        _, first = np.unique(wanted, return_index=True)
        missing = first[~np.isin(wanted[first], keys_of_pairs(self.evidence))]
        known = self.evidence
        if len(missing):
            known = merge([known, self._compared(pa.table({"left": left[missing], "right": right[missing]}))])
        return known.take(RowIndex(keys_of_pairs(known)).of(wanted))

    def _compared(self, pairs: pa.Table) -> pa.Table:
        rivals = self.evidence.select(["left", "right", "similarity"])
        sources = self.prepared["source_key"].take(self.positions(numbers(rivals, "right")))
        compared = run_kernel(
            scoring.Compare(self.plan, 0),
            prepared=self.prepared,
            visitors=self.prepared.slice(0, 0),
            pairs=pairs,
            stored=with_columns(rivals, {"right_source": sources}),
        )
        if not self.plan.matcher.uses_rivalry:
            return compared["evidence"]
        ranked = run_kernel(scoring.RankRivals(self.plan), as_left=compared["as_left"], as_right=compared["as_right"])
        return run_kernel(scoring.AttachRivals(0), evidence=compared["evidence"], **ranked)["evidence"]


def pair_keys(one: Keys, other: Keys) -> Keys:
    """One key for each pair of rows, whichever comes first."""
    return blocking.pair_codes(np.minimum(one, other), np.maximum(one, other)).view(np.int64)


def keys_of_pairs(pairs: pa.Table) -> Keys:
    return pair_keys(numbers(pairs, "left"), numbers(pairs, "right"))


def replay_all(snapshot: Snapshot, policy: Policy, key: Key | None) -> Replay:
    """Every row scored afresh. Without `key`, by the one that the policy gives."""
    refuse_unless_it_fits(snapshot)
    return _replay(snapshot, policy, key, snapshot.header.operation + 1, None, snapshot.rows())


def replay_meeting(snapshot: Snapshot, row: dict[str, Any], other: dict[str, Any]) -> Replay:
    """The operation in which two rows could last have met, on those of its rows that are still there."""
    header, key = snapshot.header, snapshot.key()
    fitted_in = 1 + [done.id for done in header.operations].index(header.counts_id)
    operation = max(fitted_in, row["updated_in"], other["updated_in"])
    rows = snapshot.rows()
    rows = rows.filter(numbers(rows, "arrival") >> INPUT_BITS <= operation)
    if operation == fitted_in:
        return _replay(snapshot, header.policy, key, operation, None, rows)
    fresh = numbers(rows, "updated_in") == operation
    batch = rows.filter(fresh).select(["source", "record_id", *snapshot.layout.slots])
    batch = with_columns(batch, {"input": np.zeros(len(batch), np.int32), "deleted": np.zeros(len(batch), bool)})
    return _replay(snapshot, header.policy, key, operation, batch, rows.filter(~fresh))


def _replay(
    snapshot: Snapshot, policy: Policy, key: Key | None, operation: int, batch: pa.Table | None, stored: pa.Table
) -> Replay:
    exchange, layout, parser = RecordingExchange(), snapshot.layout, parser_for(policy)
    incoming = [] if batch is None else exchange.load(address_incoming, batch)["incoming"]
    previous = exchange.load(address_previous, stored)["previous"]
    intake = take_in(exchange, incoming, previous, layout, operation, key_columns(policy, layout), trust_updates=True)
    key = key or draft_key(policy, layout, intake, parser)
    plan = Plan(layout, policy, key.matcher, operation, buckets=1, rescore=batch is None)
    return Replay(exchange, pipeline.score(exchange, intake, plan, parser, key, Stages()))
