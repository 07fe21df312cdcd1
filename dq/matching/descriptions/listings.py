"""Scores for titles from different shops, where one product is worded in many ways.

What marks a match is less its similarity than its lead over the rows' other candidates.
"""

import numpy as np
from scipy.special import expit, logit

from dq.matching.descriptions import verdicts
from dq.matching.descriptions.comparing import Evidence
from dq.matching.descriptions.layout import Layout
from dq.matching.matcher import Scores

# Between two sources a matched row can ask no question, which leaves room in the queue for longer shots.
REVIEW_FLOOR_OF_TWO_SOURCES = 0.1

_STEEPNESS = 12
_COST_OF_TRAILING = 1.0  # where a source lists a thing once, a better rival is strong evidence against
_LEAD_AMONG_MANY = 0.3  # elsewhere a rival may be one more listing of the same thing
_ONLY_FOR_REVIEW = 0.7


def standing(layout: Layout, similarity: Scores, left_rival: Scores, right_rival: Scores) -> Scores:
    """Similarity, plus the lead over each row's best rival. The smaller lead counts for more."""
    least = similarity - np.maximum(left_rival, right_rival)
    lead = (least + similarity - (left_rival + right_rival) / 2) / 2
    if layout.one_per_source:
        return similarity + lead + _COST_OF_TRAILING * np.minimum(least, 0)
    return similarity + _LEAD_AMONG_MANY * lead


def listing_scores(layout: Layout, evidence: Evidence, match_from: float) -> Scores:
    """A pair whose standing is `match_from` scores the threshold."""
    similarity = evidence["similarity"]
    rivals = (evidence.get(f"{side}_rival", similarity) for side in ("left", "right"))
    scores = expit(_STEEPNESS * (standing(layout, similarity, *rivals) - match_from) + logit(verdicts.THRESHOLD))
    scores = np.where(verdicts.variants(evidence), np.minimum(scores, _ONLY_FOR_REVIEW), scores)
    return (0.999 * scores * ~evidence["veto"]).astype(np.float32)
