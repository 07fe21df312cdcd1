"""The review queue: one question for each group that may be an earlier group, with its best candidates.

A link that grouping left open travels to its other row, picks up both rows' standing, and becomes a candidate of the
junior group.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import Indexes, Mask, order_by, place_in_run, run_starts
from dq.resolution import links
from dq.resolution.components import component_of
from dq.resolution.exchange import Gathered, Output, Routed, merge
from dq.resolution.placement import seniority, sort_order
from dq.resolution.plan import Plan
from dq.resolution.reasons import reasons
from dq.resolution.schema import IDENTITY, INPUT_BITS
from dq.resolution.scoring import visit
from dq.resolution.tables import RowIndex, among, as_struct, numbers, take_or_null, with_columns
from dq.text.chunks import flat
from dq.text.hashing import combine, hash_texts

MOST_CANDIDATES = 10
_REJECTED = 8


def open_links(plan: Plan, placed: pa.Table, scored: pa.Table) -> Routed:
    """Links between groups, with the standing of their left row. Rejected pairs go along, to silence the others."""
    keys, parent = numbers(placed, "row_key"), numbers(placed, "parent_key")
    one, other = plan.constraints.apart
    rejected = pa.table({"left": one, "right": other, "flags": np.full(len(one), _REJECTED, np.uint8)})
    scored = merge([scored, rejected.filter(among(one, keys))])
    index = RowIndex(keys)
    left, (right, here) = index.of(numbers(scored, "left")), index.find(numbers(scored, "right"))
    between = ~here | (parent[left] != parent[right])
    scored = with_columns(scored.filter(between), _prefixed(_standing(plan, placed, left[between]), "left"))
    return Routed(scored, numbers(scored, "right"))


def forward(pairs: pa.Table, labels: pa.Table) -> Output:
    return {"pairs": Routed(pairs, component_of(numbers(pairs, "right"), labels))}


@dataclass(frozen=True)
class Ask:
    plan: Plan

    def __call__(self, placed: pa.Table, pairs: pa.Table) -> Output:
        at, found = RowIndex(numbers(placed, "row_key")).find(numbers(pairs, "right"))
        pairs = pairs.filter(found)
        right = _standing(self.plan, placed, at[found])
        left = pairs.select(_prefixed(right, "left").column_names).rename_columns(right.column_names)
        both, size = merge([left, right]), len(pairs)
        rank = np.argsort(sort_order(pa.Table.from_struct_array(flat(both["seniority"]))))
        flags = numbers(pairs, "flags")
        # Among thin copies the first unanswered row asks, about the others. Otherwise the junior group asks.
        thin_copies = flags & (links.THIN | links.COPIES) == links.THIN | links.COPIES
        left_asks = np.where(
            thin_copies & (numbers(left, "answered_after") < 0) & (numbers(right, "answered_after") < 0),
            rank[:size] < rank[size:],
            rank[:size] > rank[size:],
        )
        asking = np.arange(size) + size * ~left_asks
        asker, candidate = both.take(asking), both.take((asking + size) % max(2 * size, 1))
        score = numbers(pairs, "score").astype(np.float64)
        if self.plan.matcher.transitive:
            score = score * numbers(asker, "strength") * numbers(candidate, "strength")
        wanted = (score >= np.float32(self.plan.matcher.review_floor)) & (score > 0) | thin_copies
        wanted &= numbers(asker, "answered_after") < numbers(candidate, "arrived")
        wanted &= numbers(candidate, "answered_after") < numbers(asker, "arrived")
        wanted &= ~_share_a_source(asker, candidate)
        rejected = flags == _REJECTED
        asked = {name: asker[name] for name in ("row_key", "question_key", "component")} | {
            "candidate_key": candidate["row_key"],
            "candidate_parent": candidate["parent_key"],
            "candidate_master_id": candidate["master_id"],
            "score": np.where(rejected, np.inf, score.round(6)),
        }
        kept = pa.table(asked).filter(wanted | rejected)
        return {"candidates": Routed(kept, numbers(kept, "component"))}


@dataclass(frozen=True)
class RankCandidates:
    plan: Plan

    def __call__(self, placed: pa.Table, candidates: pa.Table) -> Output:
        index, waits_on = RowIndex(numbers(placed, "row_key")), numbers(placed, "question_key")
        candidates = candidates.filter(numbers(candidates, "question_key") != numbers(candidates, "candidate_parent"))
        question, group, score = (numbers(candidates, name) for name in ("question_key", "candidate_parent", "score"))
        own = numbers(candidates, "row_key") != question
        order = order_by(
            question, group, -score, own, numbers(candidates, "candidate_key"), numbers(candidates, "row_key")
        )
        best = order[run_starts(question[order], group[order])]
        best = best[np.isfinite(score[best])]
        best = best[order_by(question[best], -score[best], group[best])]
        rank = place_in_run(run_starts(question[best])) + 1
        best, rank = best[rank <= MOST_CANDIDATES], rank[rank <= MOST_CANDIDATES]

        asker, pending = index.of(question[best]), among(waits_on, question[best])
        head = np.zeros(len(placed), np.intp)
        head[pending] = index.of(waits_on[pending])
        questions = pa.table({"question_id": take_or_null(placed["master_id"], head, pending)})
        asking = placed.select(["source", "record_id", "master_id"]).take(asker)
        waiting = np.bincount(head[pending], minlength=len(placed))[asker]
        chosen = with_columns(with_columns(candidates.take(best), asking), {"rank": rank, "question_size": waiting})
        is_parent = numbers(placed, "row_key") == numbers(placed, "parent_key")
        moved = pc.not_equal(placed["master_id"], placed["previous_master_id"])
        tally = {"masters": is_parent.sum(), "children": (~is_parent).sum(), "pending": (pending & is_parent).sum()}
        tally |= {"questions": (rank == 1).sum(), "moved": flat(moved).true_count}
        return {
            "questions": questions,
            "candidates": Routed(chosen, numbers(chosen, "candidate_key")),
            "tally": Gathered(pa.Table.from_pylist([tally])),
        }


@dataclass(frozen=True)
class FetchCandidates:
    plan: Plan

    def __call__(self, rows: pa.Table, prepared: pa.Table, candidates: pa.Table) -> Output:
        wanted, hosts = numbers(candidates, "candidate_key"), numbers(candidates, "row_key")
        return {
            "candidates": Routed(candidates, hosts),
            "visiting_rows": visit(shown(self.plan, rows), wanted, hosts, self.plan.buckets),
            "visitors": visit(prepared, wanted, hosts, self.plan.buckets),
        }


@dataclass(frozen=True)
class ExplainCandidates:
    plan: Plan

    def __call__(
        self, rows: pa.Table, prepared: pa.Table, candidates: pa.Table, visiting_rows: pa.Table, visitors: pa.Table
    ) -> Output:
        keys = np.concatenate([numbers(candidates, "row_key"), numbers(candidates, "candidate_key")])
        needed, ends = np.unique(keys, return_inverse=True)
        values, features = (
            table.take(RowIndex(numbers(table, "row_key")).of(needed)).combine_chunks()
            for table in (
                pa.concat_tables([shown(self.plan, rows), visiting_rows]),
                pa.concat_tables([prepared, visitors]),
            )
        )
        asker, candidate = ends.reshape(2, -1)
        explained = {
            "candidate_source": values["source"].take(candidate),
            "candidate_id": values["record_id"].take(candidate),
            "reasons": reasons(self.plan, values, features, asker, candidate),
        }
        return {"queue": with_columns(candidates, explained)}


def shown(plan: Plan, rows: pa.Table) -> pa.Table:
    return rows.select(["row_key", "source", "record_id", *dict.fromkeys(map(plan.layout.slot, plan.matcher.columns))])


def _standing(plan: Plan, placed: pa.Table, rows: Indexes) -> pa.Table:
    """What the queue needs to know of some rows and their groups."""
    table = placed.select(["row_key", "parent_key", "question_key", "component", "master_id"]).take(rows)
    parents = RowIndex(numbers(placed, "row_key")).of(numbers(table, "parent_key"))
    standing = {
        "strength": placed["score"].take(rows).fill_null(1.0),
        "arrived": numbers(placed, "arrival")[rows] >> INPUT_BITS,
        "answered_after": plan.constraints.answers(numbers(table, "row_key"))[0],
        "seniority": as_struct(seniority(plan, placed.select(IDENTITY.names).take(parents))),
    }
    if plan.policy.one_per_source:
        sources = pa.table({"group": placed["parent_key"], "source": hash_texts(placed["source"])})
        sources = sources.group_by("group").aggregate([("source", "list")])
        standing["sources"] = sources["source_list"].take(
            RowIndex(numbers(sources, "group")).of(numbers(table, "parent_key"))
        )
    return with_columns(table, standing)


def _share_a_source(one: pa.Table, other: pa.Table) -> Mask:
    """Such groups cannot be one, where each source lists a thing once."""
    if "sources" not in one.column_names or not len(one):
        return np.zeros(len(one), bool)
    lists = [flat(table["sources"]) for table in (one, other)]
    owners = [pc.list_parent_indices(sources).to_numpy() for sources in lists]
    codes = [
        combine(sources.flatten().to_numpy(), owner.astype(np.uint64))
        for sources, owner in zip(lists, owners, strict=True)
    ]
    return np.bincount(owners[0][np.isin(codes[0], codes[1])], minlength=len(one)) > 0


def _prefixed(table: pa.Table, prefix: str) -> pa.Table:
    return table.rename_columns([f"{prefix}_{name}" for name in table.column_names])
