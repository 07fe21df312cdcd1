"""Bring the two rows of each candidate pair together, compare them once, and judge the evidence."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from dq.matching.arrays import Indexes, ascending, run_starts
from dq.matching.matcher import Matcher
from dq.matching.rivalry import rivalry
from dq.resolution import links
from dq.resolution.blocking import pair_codes
from dq.resolution.exchange import Gathered, Output, Routed, bucket_of, merge
from dq.resolution.plan import Plan
from dq.resolution.schema import Keys
from dq.resolution.tables import RowIndex, among, drawn, numbers, with_columns

_PAIRS_AT_ONCE = 400_000


def compare(matcher: Matcher, prepared: pa.Table, left: Indexes, right: Indexes) -> pa.Table:
    starts = range(0, max(len(left), 1), _PAIRS_AT_ONCE)
    return merge(
        matcher.compare(prepared, left[at : at + _PAIRS_AT_ONCE], right[at : at + _PAIRS_AT_ONCE]) for at in starts
    )


def visit(table: pa.Table, visitors: Keys, hosts: Keys, buckets: int) -> Routed:
    """Send each visitor's row once to the bucket of each of its hosts, unless that is its own."""
    target = bucket_of(hosts, buckets)
    away = target != bucket_of(visitors, buckets)
    trips = np.sort(RowIndex(numbers(table, "row_key")).of(visitors[away]) * buckets + target[away])
    trips = trips[run_starts(trips)]
    return Routed(table, trips % buckets, trips // buckets)


@dataclass(frozen=True)
class SendRight:
    plan: Plan

    def __call__(self, rows: pa.Table, prepared: pa.Table, pairs: pa.Table, stored: pa.Table) -> Output:
        codes = pair_codes(numbers(pairs, "left"), numbers(pairs, "right"))
        order = ascending(codes)
        pairs = pairs.take(order[run_starts(codes[order])])
        left, right = numbers(pairs, "left"), numbers(pairs, "right")
        at, found = RowIndex(numbers(rows, "row_key")).find(numbers(stored, "right"))
        found[found] = self.plan.unscathed(rows)[at[found]]
        stored = with_columns(stored.filter(found), {"right_source": numbers(prepared, "source_key")[at[found]]})
        return {
            "pairs": Routed(pairs, left),
            "visitors": visit(prepared, right, left, self.plan.buckets),
            "stored": Routed(stored, numbers(stored, "left")),
        }


@dataclass(frozen=True)
class Compare:
    plan: Plan
    sample_share: float

    def __call__(self, prepared: pa.Table, visitors: pa.Table, pairs: pa.Table, stored: pa.Table) -> Output:
        rows = merge([prepared, visitors]) if len(visitors) else prepared
        index = RowIndex(numbers(rows, "row_key"))
        left, right = index.of(numbers(pairs, "left")), index.of(numbers(pairs, "right"))
        order = ascending(left)
        pairs, left, right = pairs.take(order), left[order], right[order]
        evidence = compare(self.plan.matcher, rows, left, right)
        thin, content, source = (numbers(rows, name) for name in ("thin", "content", "source_key"))
        flags = numbers(evidence, "veto") * links.VETO + (thin[left] | thin[right]) * links.THIN
        flags += ((content[left] == content[right]) & (content[left] != 0)) * links.COPIES
        evidence = with_columns(with_columns(evidence, pairs), {"flags": flags.astype(np.uint8)})
        if not self.plan.matcher.uses_rivalry:
            return {"evidence": evidence, "sample": _sampled(evidence, self.sample_share)}
        shared = ["left", "right", "similarity"]
        fresh = with_columns(pairs, {"similarity": evidence["similarity"], "right_source": source[right]})
        contests = merge([fresh, stored.select([*shared, "right_source"])])
        left_source = source[index.of(numbers(contests, "left"))]
        contests = with_columns(contests, {"left_source": left_source, "fresh": np.arange(len(contests)) < len(fresh)})
        return {"evidence": evidence, "as_left": contests, "as_right": Routed(contests, numbers(contests, "right"))}


@dataclass(frozen=True)
class RankRivals:
    plan: Plan

    def __call__(self, as_left: pa.Table, as_right: pa.Table) -> Output:
        def both(left_name: str, right_name: str) -> np.ndarray:
            return np.concatenate([numbers(as_left, left_name), numbers(as_right, right_name)])

        row, partner_source = both("left", "right"), both("right_source", "left_source")
        one_per_source = self.plan.policy.one_per_source
        features = pa.table(rivalry(row, partner_source, both("similarity", "similarity"), one_per_source))
        sides = {}
        for side, pairs, start in (("left", as_left, 0), ("right", as_right, len(as_left))):
            named = features.slice(start, len(pairs)).rename_columns([f"{side}_{n}" for n in features.column_names])
            sides[side] = with_columns(pairs.select(["left", "right"]), named).filter(pairs["fresh"])
        return {"of_left": sides["left"], "of_right": Routed(sides["right"], numbers(sides["right"], "left"))}


@dataclass(frozen=True)
class AttachRivals:
    sample_share: float

    def __call__(self, evidence: pa.Table, of_left: pa.Table, of_right: pa.Table) -> Output:
        codes = pair_codes(numbers(evidence, "left"), numbers(evidence, "right")).view(np.int64)
        for side in (of_left, of_right):
            index = RowIndex(pair_codes(numbers(side, "left"), numbers(side, "right")).view(np.int64))
            evidence = with_columns(evidence, side.take(index.of(codes)))
        return {"evidence": evidence, "sample": _sampled(evidence, self.sample_share)}


@dataclass(frozen=True)
class Judge:
    """Scores the evidence, and names the edges along which rows could end up in one group."""

    plan: Plan

    def __call__(self, rows: pa.Table, evidence: pa.Table, stored: pa.Table) -> Output:
        matcher = self.plan.matcher
        score = matcher.judge(evidence).astype(np.float32)
        floor = np.float32(min(matcher.review_floor, matcher.threshold))
        worth_keeping = ((score >= floor) & (score > 0)) | (numbers(evidence, "flags") & links.COPIES > 0)
        scored = with_columns(evidence, {"score": score}).select(links.COLUMNS).filter(worth_keeping)
        scored = merge([scored, stored.select(links.COLUMNS)])
        copies = numbers(scored, "flags") & links.COPIES > 0
        binding = links.accepted(scored, matcher.threshold) | copies
        weight = np.where(copies, np.inf, numbers(scored, "score"))[binding]
        keys, parent = numbers(rows, "row_key"), numbers(rows, "parent_key")
        was_child = rows["parent_key"].is_valid().to_numpy() & (parent != keys)
        decided, match = self.plan.constraints.together
        here = among(decided, keys)
        edges = {
            "left": np.concatenate([numbers(scored, "left")[binding], keys[was_child], decided[here]]),
            "right": np.concatenate([numbers(scored, "right")[binding], parent[was_child], match[here]]),
            "weight": np.append(weight, np.full(was_child.sum() + here.sum(), np.inf)),
        }
        return {"links": scored, "edges": pa.table(edges)}


def _sampled(evidence: pa.Table, share: float) -> Gathered:
    return Gathered(evidence.filter(drawn(pair_codes(numbers(evidence, "left"), numbers(evidence, "right")), share)))
