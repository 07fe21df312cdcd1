"""Accepting the first candidate of many questions at once, but for those where that is likely to be wrong."""

import hashlib
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pyarrow.compute as pc
from scipy.cluster.hierarchy import DisjointSet

from dq.matching.arrays import Indexes, Mask
from dq.resolution.drafting import parser_for
from dq.review.desk import Desk, Overtaken
from dq.review.index import Index
from dq.review.selection import View
from dq.store.deciding import accepting

_CLEAR_LEAD = 0.02

Facts = dict[str, object]  # what no two groups may disagree on, if they are to be one


@dataclass(frozen=True)
class Batch:
    questions: Indexes  # in the view's order
    held: dict[str, int]  # how many stay in the queue, by the reason
    seal: str  # changes whenever the rows to be accepted do


def plan_batch(desk: Desk, view: View, doubtful_too: bool = False) -> Batch:
    index = desk.index
    questions = desk.selector.select(view)
    questions = questions[desk.answers.is_open[questions]]
    held: dict[str, int] = {}
    tests = {
        "the key objects to the first candidate": _objected,
        "the second candidate scores about as well": _nearly_tied,
        "together with others here, they would join rows that conflict": _clashing,
    }
    for reason, test in {} if doubtful_too else tests.items():
        doubtful = test(index, questions)
        held[reason], questions = int(doubtful.sum()), questions[~doubtful]
    seal = hashlib.sha256(np.sort(index.keys[_open_rows(desk, questions)]).tobytes()).hexdigest()
    return Batch(questions, {reason: count for reason, count in held.items() if count}, seal)


def accept_batch(desk: Desk, view: View, doubtful_too: bool, seal: str) -> str:
    """One decision, so that one undo takes it all back."""
    index, batch = desk.index, plan_batch(desk, view, doubtful_too)
    if batch.seal != seal:
        raise Overtaken("The set has changed since its preview. Nothing was stored; have another look.")
    rows = _open_rows(desk, batch.questions)
    pairs = zip(index.ids(rows), index.ids(index.candidate[index.best[index.question_of[rows]]]), strict=True)
    by_candidate = groupby(pairs, lambda pair: pair[1])
    statements = [line for other, run in by_candidate for line in accepting([row for row, _ in run], other)]
    return desk.store_one("accept", statements)


def _open_rows(desk: Desk, questions: Indexes) -> Indexes:
    return np.flatnonzero(np.isin(desk.index.question_of, questions) & desk.answers.undecided)


def _objected(index: Index, questions: Indexes) -> Mask:
    vetoes = pc.struct_field(pc.list_flatten(index.reasons), "veto").is_valid()
    return np.isin(index.best[questions], pc.list_parent_indices(index.reasons).filter(vetoes).to_numpy())


def _nearly_tied(index: Index, questions: Indexes) -> Mask:
    lists = index.candidates
    second = lists.start(questions) + 1
    exists = second < lists.start(questions + 1)
    runner_up = index.scores[lists.order[np.where(exists, second, 0)]]
    return exists & (index.scores[index.best[questions]] - runner_up < _CLEAR_LEAD)


def _clashing(index: Index, questions: Indexes) -> Mask:
    """Two rows that each resemble a third need not resemble each other. The better score goes first."""
    ends = index.parent[np.stack([index.asker[questions], index.candidate[index.best[questions]]])]
    groups, uses = np.unique(ends, return_counts=True)
    # A question that shares neither of its groups with another has been judged by the key already.
    shared = np.flatnonzero(np.isin(ends, groups[uses > 1]).any(axis=0))
    facts = _facts(index, np.unique(ends[:, shared]))
    joined, clashing = DisjointSet(facts), np.zeros(len(questions), bool)
    for at in shared[np.argsort(-index.scores[index.best[questions[shared]]], kind="stable")]:
        one, other = joined[int(ends[0, at])], joined[int(ends[1, at])]
        if any(facts[other].get(name, value) != value for name, value in facts[one].items()):
            clashing[at] = True
        elif joined.merge(one, other):
            facts[joined[one]] = facts[one] | facts[other]
    return clashing


def _facts(index: Index, parents: Indexes) -> dict[int, Facts]:
    """Each group's identifying attributes, and which group holds the row of a source that lists a thing once."""
    policy = index.snapshot.header.policy
    identifying = parser_for(policy).identifying if len(parents) else frozenset()
    rows = np.flatnonzero(np.isin(index.parent, parents))
    sources, attributes = (index.rows[name].take(rows).to_pylist() for name in ("source", "attributes"))
    facts: dict[int, Facts] = {parent: {} for parent in parents.tolist()}
    for parent, source, stated in zip(index.parent[rows].tolist(), sources, attributes, strict=True):
        facts[parent].update((name, value) for name, value in stated or [] if name in identifying)
        if policy.one_per_source or source in policy.part_numbers:
            facts[parent][f"row of {source}"] = parent
    return facts
