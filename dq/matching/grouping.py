"""Grouping without chaining: merge the best pairs first, and refuse a merge that the groups as wholes speak against.

Each round merges all the groups that are each other's best choice (Sumengen et al. 2021, reciprocal agglomerative
clustering), so the work is in arrays. Rows are numbered by seniority, and a group is named by its lowest row.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dq.matching.arrays import Indexes, Mask, ascending, expand, lowest_connected, order_by, place_in_run, run_starts
from dq.matching.matcher import Scores
from dq.text.hashing import Hashes, combine

MOST_SPOKESMEN = 48  # distinct rows that speak for a group, so that a merge costs a bounded number of comparisons


@dataclass(frozen=True)
class Links:
    """Pairs at or above the threshold, best first."""

    left: Indexes
    right: Indexes
    score: Scores


@dataclass(frozen=True)
class Rules:
    identity: Hashes  # equal for rows that are interchangeable
    exclusive: Hashes  # no group holds two rows with the same label; 0 is no label
    apart: tuple[Indexes, Indexes]  # pairs that a person rejected
    judge: Callable[[Indexes, Indexes], tuple[Scores, Mask]]  # the score and veto of any pairs
    threshold: float
    transitive: bool
    least_agreement: float


@dataclass(frozen=True)
class _Round:
    """Proposed merges, each of a junior group into a senior one, by way of one link."""

    senior: Indexes
    junior: Indexes
    link: Indexes
    members: Indexes  # the rows of all those groups
    merge: Indexes  # for each member, the merge that it is part of
    moves: Mask  # for each member, whether it is of the junior group


def form_groups(links: Links, rules: Rules) -> Indexes:
    """For each row, the most senior row of its group."""
    size = len(rules.identity)
    group = _join_copies(links, rules)
    strength = np.ones(size, np.float32)
    label = rules.exclusive
    live = np.flatnonzero((label[links.left] == 0) | (label[links.left] != label[links.right]))
    active, best, merge_of = np.arange(size), np.zeros(size, np.intp), np.full(size, -1)
    while True:
        live = live[group[links.left[live]] != group[links.right[live]]]
        if not len(live):
            return group
        ends = group[links.left[live]], group[links.right[live]]
        senior, junior = np.minimum(*ends), np.maximum(*ends)
        best[active] = len(links.left)
        np.minimum.at(best, senior, live)
        np.minimum.at(best, junior, live)
        active = active[best[group[active]] < len(links.left)]
        mutual = (best[senior] == live) & (best[junior] == live)
        merge_of[senior[mutual]] = merge_of[junior[mutual]] = np.arange(mutual.sum())
        members = active[merge_of[group[active]] >= 0]
        merge = merge_of[group[members]]
        moves = group[members] == junior[mutual][merge]
        proposed = _Round(senior[mutual], junior[mutual], live[mutual], members, merge, moves)

        refused = _repeats_a_label(proposed, label)
        one, other = (merge_of[group[side]] for side in rules.apart)
        refused[one[(one == other) & (one >= 0)]] = True
        refused |= _disagree(proposed, ~refused, rules)
        if rules.transitive:
            products = _products(proposed, links, group, strength, rules)
            refused[merge[moves][products < np.float32(rules.threshold)]] = True
            strength[members[moves & ~refused[merge]]] = products[~refused[merge[moves]]]

        moved = moves & ~refused[merge]
        group[members[moved]] = proposed.senior[merge[moved]]
        live = live[(merge_of[senior] < 0) | (merge_of[senior] != merge_of[junior])]
        merge_of[proposed.senior] = merge_of[proposed.junior] = -1


def _join_copies(links: Links, rules: Rules) -> Indexes:
    """Interchangeable rows start together; merged one by one, thousands of copies would take thousands of rounds."""
    free = rules.exclusive == 0
    for side in rules.apart:
        free[side] = False
    copies = (rules.identity[links.left] == rules.identity[links.right]) & free[links.left] & free[links.right]
    return lowest_connected(len(free), links.left[copies], links.right[copies])


def _repeats_a_label(proposed: _Round, label: Hashes) -> Mask:
    labelled = label[proposed.members] != 0
    merge = proposed.merge[labelled]
    code = combine(label[proposed.members[labelled]], merge.astype(np.uint64))
    order = ascending(code)
    return np.bincount(merge[order][~run_starts(code[order])], minlength=len(proposed.link)) > 0


def _disagree(proposed: _Round, still_open: Mask, rules: Rules) -> Mask:
    """Whether any pair across the two groups is vetoed, or the pairs agree poorly on average."""
    merges = len(proposed.link)
    asked = (still_open & (np.bincount(proposed.merge, minlength=merges) > 2))[proposed.merge]
    side, rows = (proposed.merge * 2 + proposed.moves)[asked], proposed.members[asked]
    order = order_by(side, rules.identity[rows], rows)
    order = order[run_starts(side[order], rules.identity[rows[order]])]
    order = order[place_in_run(run_starts(side[order])) < MOST_SPOKESMEN]
    side, rows = side[order], rows[order]
    counts = np.bincount(side, minlength=2 * merges)
    seniors = np.flatnonzero(side % 2 == 0)
    facing = side[seniors] + 1
    owner, juniors = expand((np.cumsum(counts) - counts)[facing], counts[facing])
    score, veto = rules.judge(rows[seniors[owner]], rows[juniors])
    merge = side[juniors] // 2
    vetoed = np.bincount(merge, veto, merges) > 0
    if rules.transitive:
        return vetoed
    shortfall = np.bincount(merge, score - rules.least_agreement * rules.threshold, merges)
    return vetoed | (shortfall < 0)


def _products(proposed: _Round, links: Links, group: Indexes, strength: Scores, rules: Rules) -> Scores:
    """What each moving row would score against its new parent: directly, or as the product along the way there."""
    rows, merge = proposed.members[proposed.moves], proposed.merge[proposed.moves]
    left, right = links.left[proposed.link], links.right[proposed.link]
    left_moves = group[left] == proposed.junior
    near, far = np.where(left_moves, left, right)[merge], np.where(left_moves, right, left)[merge]
    to_link = np.where(rules.identity[rows] == rules.identity[near], 1, strength[rows] * strength[near])
    direct, _ = rules.judge(proposed.senior[merge], rows)
    return np.maximum(direct, to_link * links.score[proposed.link][merge] * strength[far]).astype(np.float32)
