"""The rules for a catalogue, where any real difference in wording makes another item."""

import numpy as np

from dq.matching.arrays import Mask
from dq.matching.descriptions.attributes import ENOUGH_ATTRIBUTES
from dq.matching.descriptions.comparing import Evidence
from dq.matching.descriptions.layout import Layout
from dq.matching.matcher import Scores

THRESHOLD = 0.8
REVIEW_FLOOR = 0.4
_MOST_RESPELLED = 3


def equivalent(evidence: Evidence) -> Mask:
    """The same words and numbers, or the same to the rule packs."""
    reworded = (evidence["more_unshared"] == 0) & (evidence["respelled"] <= _MOST_RESPELLED)
    parsed_alike = (
        evidence["same_reading"]
        & (evidence["attributes_agreed"] >= ENOUGH_ATTRIBUTES)
        & (evidence["attributes_one_sided"] == 0)
        & (evidence["fewer_numbers"] == 0)
        & ~contradictory(evidence)
    )
    # Where the numbers come in one order, a unit on another of them is only a slip: 1/2"-13 and 1/2-13".
    reworded &= evidence["same_numbers"] | (evidence["quantity_conflicts"] == 0)
    said = evidence["less_covered"] > 0
    return ((reworded & said & ~evidence["reordered"]) | parsed_alike) & ~evidence["veto"]


def contradictory(evidence: Evidence) -> Mask:
    return evidence["veto"] | (evidence["quantity_conflicts"] > 0) | (evidence["quality_conflicts"] > 0)


def variants(evidence: Evidence) -> Mask:
    """Texts that agree but for one number or word, or for the order of two."""
    swapped = (evidence["fewer_unshared"] == 1) & (evidence["more_unshared"] == 1)
    turned = (evidence["more_unshared"] == 0) & (evidence["reordered"] | contradictory(evidence))
    return swapped | turned | (evidence["negated"] & (evidence["more_unshared"] <= 2))


def catalogue_scores(layout: Layout, evidence: Evidence, decisive: list[str]) -> Scores:
    """`decisive` columns, if they disagree, send a pair to review."""
    covered = (evidence["less_covered"] + evidence["more_covered"]) / 2
    parsed_alike = evidence["attributes_agreed"] >= ENOUGH_ATTRIBUTES
    possible = ~contradictory(evidence) & ~variants(evidence) & (evidence["fewer_numbers"] == 0)
    possible &= ~evidence["reordered"] & ~evidence["negated"]
    one_says_more = (evidence["fewer_unshared"] == 0) & (evidence["more_unshared"] <= 2)
    doubt = np.where(one_says_more | parsed_alike, 0.75 * covered, 0.45 * covered)
    doubt = np.where(parsed_alike, np.maximum(doubt, 0.45 + 0.3 * covered), doubt)
    scores = np.where(equivalent(evidence), 0.99 - 0.02 * evidence["respelled"].clip(max=4), possible * doubt)
    for column in decisive:
        scores = np.where(evidence[layout.slot(column)] == 0, np.minimum(scores, 0.6), scores)
    return np.where(evidence["thin"], 0.7 * scores, scores).astype(np.float32)
