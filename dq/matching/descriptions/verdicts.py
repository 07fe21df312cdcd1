"""The rules for a catalogue, where any real difference in wording makes another item."""

import numpy as np

from dq.matching.arrays import Mask
from dq.matching.descriptions.attributes import ENOUGH_ATTRIBUTES
from dq.matching.descriptions.comparing import Evidence
from dq.matching.descriptions.layout import Layout
from dq.matching.matcher import Scores

THRESHOLD = 0.8
FOR_REVIEW = 0.7
REVIEW_FLOOR = 0.4
_COVERED_BESIDE_IDENTIFIER = 0.4


def equivalent(evidence: Evidence) -> Mask:
    """The same words and numbers, or the same to the rule packs."""
    parsed_alike = (
        evidence["same_reading"]
        & (evidence["attributes_agreed"] >= ENOUGH_ATTRIBUTES)
        & (evidence["attributes_one_sided"] == 0)
        & (evidence["more_numbers"] == 0)
        & ~contradictory(evidence)
    )
    return (evidence["same_words"] | parsed_alike) & ~evidence["veto"]


def contradictory(evidence: Evidence) -> Mask:
    return evidence["veto"] | (evidence["quantity_conflicts"] > 0) | (evidence["quality_conflicts"] > 0)


def variants(evidence: Evidence) -> Mask:
    """Texts that agree but for one number or word, or for the order of two."""
    swapped = (evidence["fewer_unshared"] == 1) & (evidence["more_unshared"] == 1)
    turned = (evidence["more_unshared"] == 0) & (evidence["reordered"] | contradictory(evidence))
    return (swapped | turned | (evidence["negated"] & (evidence["more_unshared"] <= 2))) & ~equivalent(evidence)


def catalogue_scores(layout: Layout, evidence: Evidence, decisive: list[str]) -> Scores:
    """`decisive` columns, if they disagree, send a pair to review."""
    same = equivalent(evidence)
    covered = (evidence["less_covered"] + evidence["more_covered"]) / 2
    doubtful = np.where(
        _worth_asking(evidence, covered), REVIEW_FLOOR + 0.35 * covered, _possible(evidence) * 0.35 * covered
    )
    scores = np.where(same, 0.99 - 0.02 * evidence["respelled"].clip(max=4), doubtful)
    identified, stopped = np.zeros((2, len(same)), bool)
    for column in decisive:
        stopped |= evidence[layout.slot(column)] == 0
        identified |= (evidence[layout.slot(column)] == 1) & (layout.others[column] == "identifier")
    vouched = identified & _possible(evidence) & (evidence["more_covered"] >= _COVERED_BESIDE_IDENTIFIER)
    scores = np.maximum(scores, np.where(vouched, 0.85 + 0.1 * covered, identified * FOR_REVIEW))
    stopped |= evidence["thin"] & ~identified
    return np.where(stopped, np.where(same | identified, FOR_REVIEW, scores * 0.45), scores).astype(np.float32)


def _possible(evidence: Evidence) -> Mask:
    against = contradictory(evidence) | variants(evidence) | (evidence["fewer_numbers"] > 0)
    return ~(against | evidence["negated"] | evidence["mixed_quality"])


def _worth_asking(evidence: Evidence, covered: Scores) -> Mask:
    """One source words its items alike, so that even a few words more make another item. Two sources do not."""
    parsed_alike = evidence["attributes_agreed"] >= ENOUGH_ATTRIBUTES
    says_more = evidence["fewer_unshared"] == 0
    within = says_more & np.where(
        parsed_alike, evidence["more_unshared"] <= 4, (evidence["more_unshared"] <= 2) & (covered >= 0.85)
    )
    within &= ~evidence["quality_added"]
    enough = np.where(says_more | (evidence["more_numbers"] == 0), 0.55, 0.7)
    across = ~evidence["same_source"] & (parsed_alike | (covered >= enough))
    return _possible(evidence) & (within | across) & (parsed_alike | ~evidence["reordered"])
