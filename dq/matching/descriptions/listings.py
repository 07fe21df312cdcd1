"""Scores for titles from different shops, where one product is worded in many ways.

What marks a match is less its similarity than its lead over the rows' other candidates.
"""

import numpy as np
from scipy.special import expit, logit

from dq.matching.descriptions import verdicts
from dq.matching.descriptions.comparing import Evidence
from dq.matching.descriptions.layout import Layout
from dq.matching.matcher import Scores

_STEEPNESS = 12
_LEAD_AMONG_MANY = 0.3  # unless a source lists a thing once, a rival may be one more listing of the same thing
_LEAST_FOR_COPIES = 0.81


def standing(layout: Layout, similarity: Scores, left_rival: Scores, right_rival: Scores) -> Scores:
    """Similarity, plus the lead over the best rival of either row."""
    lead = similarity - np.maximum(left_rival, right_rival)
    return similarity + lead * (1 if layout.one_per_source else _LEAD_AMONG_MANY)


def listing_scores(layout: Layout, evidence: Evidence, match_from: float) -> Scores:
    """A pair whose standing is `match_from` scores the threshold."""
    similarity = evidence["similarity"]
    rivals = (evidence.get(f"{side}_rival", similarity) for side in ("left", "right"))
    scores = expit(_STEEPNESS * (standing(layout, similarity, *rivals) - match_from) + logit(verdicts.THRESHOLD))
    copies = verdicts.equivalent(evidence) & ~evidence["thin"]
    for column in layout.of_kind("identifier", "name", "category", "number"):
        copies &= evidence[layout.slot(column)] != 0
    scores = np.where(copies, np.maximum(scores, _LEAST_FOR_COPIES), scores)
    variants = verdicts.variants(evidence)
    if not layout.one_per_source:  # no better rival will keep another colour or model out
        variants |= ((evidence["quality_conflicts"] > 0) | (evidence["code_sibling"] > 0)) & ~copies
    scores = np.where(variants, np.minimum(scores, verdicts.FOR_REVIEW), scores)
    return (0.999 * scores * ~evidence["veto"]).astype(np.float32)
