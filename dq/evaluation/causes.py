"""Why two rows share a master, or why they do not."""

from typing import NamedTuple

import numpy as np

from dq.evaluation.groups import Row, TwoGroups, name_of
from dq.evaluation.replay import MOST_ROWS, fits_in_memory, replay_meeting
from dq.evaluation.tracing import why_not_compared
from dq.resolution import links
from dq.resolution.reasons import reasons
from dq.resolution.tables import numbers
from dq.store.decision_log import DIFFERENT, NEW, SAME

_CLAIMS = {
    SAME: "put {row} with {other}",
    DIFFERENT: "said that {row} is not {other}",
    NEW: "kept {row} as none of the rows stored by then",
}


class Outcome(NamedTuple):
    cause: str
    wording: str
    score: float
    compared: bool | None  # whether blocking chose the pair; None where that makes no difference or is not known


def outcome_of(groups: TwoGroups) -> Outcome:
    link, matcher = groups.link, groups.plan.matcher
    direct = matcher.judge(groups.compare(groups.ends[:1], groups.ends[1:]))
    score = float((numbers(link, "score") if link else direct)[0])
    compared = True if link else None
    if groups.row["master_id"] == groups.other["master_id"]:
        cause, wording = _how_joined(groups)
        return Outcome(cause, wording, 1.0 if cause == "identical" else score, compared)
    if statement := groups.rejection(anywhere=False):
        return Outcome("decision", _decided(statement), score, compared)
    if not numbers(groups.prepared, "content")[groups.ends].all():
        return Outcome("blank", "A row that is blank in every compared column matches nothing.", score, compared)
    if groups.plan.policy.one_per_source and groups.row["source"] == groups.other["source"]:
        wording = f"Never compared: both are from {groups.row['source']}, and each source lists a thing once."
        return Outcome("same_source", wording, score, False)
    if link is None:
        return _without_a_link(groups, score)
    if links.accepted(link, matcher.threshold)[0]:
        return Outcome(*_why_refused(groups), score, True)
    return Outcome(*_why_not_accepted(groups, score), score, True)


def vetoes(groups: TwoGroups, one: int, other: int) -> str:
    found = reasons(groups.plan, groups.rows, groups.prepared, np.array([one]), np.array([other]))[0].as_py()
    stated = [reason for reason in found if reason["veto"]]
    columns = groups.plan.matcher.columns
    attributes = [reason for reason in stated if reason["value"] and reason["field"] not in columns]
    if attributes:
        return "; ".join(f"{each['field']} is {each['value']} against {each['candidate_value']}" for each in attributes)
    return "; ".join(reason["veto"] for reason in stated) or "their values conflict"


def _how_joined(groups: TwoGroups) -> tuple[str, str]:
    pair, link = [groups.row, groups.other], groups.link
    if placed := [row for row in pair if row["matched_by"] == "manual"]:
        statement = groups.acceptance(placed) or groups.acceptance(groups.rows.select(["row_key"]).to_pylist())
        return "decision", _decided(statement) if statement else "A person put them together."
    one, other = numbers(groups.prepared, "content")[groups.ends]
    if one == other:
        return "identical", "They say the same."
    if link and links.accepted(link, groups.plan.matcher.threshold)[0]:
        return "matched", "Their score reaches the threshold."
    parent = groups.at(np.flatnonzero(numbers(groups.rows, "row_key") == groups.row["parent_key"])[0])
    ways = [
        f"{name_of(row)} is a child of {name_of(parent)} ({row['matched_by']}, {row['score']:.3f})"
        for row in pair
        if row["matched_by"]
    ]
    return "indirect", f"They are joined by way of other rows: {', and '.join(ways)}."


def _without_a_link(groups: TwoGroups, score: float) -> Outcome:
    """The store does not say whether such a pair scored low or never met, so its operation is played again."""
    if not fits_in_memory(groups.snapshot):
        wording = (
            "They were never compared, or scored under the review floor. Telling which takes the whole store in "
            f"memory, and it holds more than {MOST_ROWS:,} rows."
        )
        return Outcome("not_linked", wording, score, None)
    replay, matcher = replay_meeting(groups.snapshot, groups.row, groups.other), groups.plan.matcher
    one, other = groups.row["row_key"], groups.other["row_key"]
    score = float(matcher.judge(replay.evidence_for(np.array([one]), np.array([other])))[0])
    if missed := why_not_compared(replay, one, other):
        return Outcome(missed[0], f"Never compared. {missed[1]}", score, False)
    if score >= np.float32(min(matcher.review_floor, matcher.threshold)) and score > 0:
        wording = (
            "They were never compared, or scored under the review floor, among rows that have since been changed or "
            "deleted. Among today's rows they would meet: `dq dedupe --refit` scores every row afresh."
        )
        return Outcome("not_linked", wording, score, None)
    return Outcome(*_why_not_accepted(groups, score), score, True)


def _why_not_accepted(groups: TwoGroups, score: float) -> tuple[str, str]:
    matcher = groups.plan.matcher
    if numbers(groups.compare(groups.ends[:1], groups.ends[1:]), "veto")[0]:
        return "vetoed", f"Vetoed, whatever the score: {vetoes(groups, *groups.ends)}."
    thin = [name_of(groups.at(end)) for end in groups.ends if numbers(groups.prepared, "thin")[end]]
    if thin:
        return "thin", f"Too thin to identify an item, so only a person can match it: {' and '.join(thin)}."
    too_low = score < np.float32(matcher.review_floor) or not score
    return "under_threshold", "Their score is under the threshold" + (", and too low for review." if too_low else ".")


def _why_refused(groups: TwoGroups) -> tuple[str, str]:
    """Each obstacle but the last two can only grow with a group, so the groups as they ended up show it."""
    policy, though = groups.plan.policy, "Their score reaches the threshold, but"
    if statement := groups.rejection(anywhere=True) or groups.closing_answer():
        return "decision", f"{though} a person's answer stands in the way. {_decided(statement)}"
    for source in groups.shared_sources():
        if policy.one_per_source:
            return "one_per_source", f"{though} each group has a row of {source}, and each source lists a thing once."
        if source in policy.part_numbers:
            return "part_numbers", f"{though} each group has a row of {source}, whose ids are distinct part numbers."
    if members := groups.vetoed_members():
        one, other = (name_of(groups.at(member)) for member in members)
        return "group_veto", f"{though} their groups hold {one} and {other}, with a veto: {vetoes(groups, *members)}."
    if groups.plan.matcher.transitive:
        return "group_disagreement", f"{though} the product of the scores on the way to the parent would not."
    return "group_disagreement", f"{though} their two groups agreed too poorly as wholes."


def _decided(statement: Row) -> str:
    other = f"{statement['other_source']} {statement['other_id']}"
    claim = _CLAIMS[statement["claim"]].format(row=name_of(statement), other=other)
    return "On {decided_at:%Y-%m-%d}, {decided_by} {said} (decision {decision_id}).".format(said=claim, **statement)
