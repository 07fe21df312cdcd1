"""What the compared pairs say about the data, with no labels."""

import numpy as np
from scipy.special import logit

from dq.matching.descriptions import verdicts
from dq.matching.descriptions.comparing import Evidence
from dq.matching.descriptions.layout import Layout
from dq.matching.descriptions.listings import standing

_FEWEST_PAIRS = 40  # with fewer best pairs nothing can be told, and the strict rules hold
_LEAST_SIMILARITY = 0.3
_USUAL_STANDING = 0.5
_STANDING_AMONG_MANY = 0.45
_AT_EVEN_ODDS, _STANDING_A_LOG_ODDS = 0.55, 0.07
_FALSE_SHARES = 0.07, 0.95
_FEWEST_COPIES = 20


def are_listings(layout: Layout, evidence: Evidence) -> bool:
    """Whether rows that are each other's nearest are mostly rewordings, as among shops, rather than siblings."""
    if not layout.wide_search or "left_rank" not in evidence:
        return False
    nearest = (evidence["left_rank"] == 0) & (evidence["right_rank"] == 0)
    nearest &= evidence["similarity"] > _LEAST_SIMILARITY
    copies = nearest & verdicts.equivalent(evidence)
    nearest &= ~copies
    siblings = verdicts.contradictory(evidence) | verdicts.variants(evidence)
    siblings |= (evidence["code_sibling"] > 0) | (evidence["fewer_numbers"] > 0)
    reworded = (nearest & ~siblings & (evidence["more_unshared"] >= 3)).sum()
    return bool(nearest.sum() >= _FEWEST_PAIRS and reworded >= max(nearest.sum() / 3, copies.sum() / 4))


def match_from(layout: Layout, evidence: Evidence) -> float:
    """The standing that makes a match: the more rows have no match at all, the higher.

    That share is estimated by target and decoy (Elias and Gygi 2007; Storey 2002).
    A decoy is a row's runner-up, scored as if the winner were absent: just what a row with no match looks like.
    """
    if not layout.one_per_source:
        return _STANDING_AMONG_MANY
    similarity, left, right = evidence["similarity"], evidence["left_rival"], evidence["right_rival"]
    left_rank, right_rank = evidence["left_rank"], evidence["right_rank"]
    possible = ~evidence["veto"]
    targets = standing(layout, similarity, left, right)[possible & (left_rank == 0) & (right_rank == 0)]
    decoys = np.append(
        standing(layout, similarity, evidence["left_next"], right)[possible & (left_rank == 1) & (right_rank == 0)],
        standing(layout, similarity, left, evidence["right_next"])[possible & (left_rank == 0) & (right_rank == 1)],
    )
    if len(decoys) < _FEWEST_PAIRS / 2:
        return _USUAL_STANDING
    # Half of the false targets lie under the decoys' median, and hardly any true ones do.
    false_share = np.clip(2 * (targets < np.median(decoys)).mean(), *_FALSE_SHARES)
    return round(float(_AT_EVEN_ODDS + _STANDING_A_LOG_ODDS * logit(false_share)), 3)


def decisive_columns(layout: Layout, evidence: Evidence) -> list[str]:
    """The columns whose disagreement should stop a merge: all but those in which copies usually differ.

    Each supplier's own article number is of that kind, and so is a price.
    """
    copies = verdicts.equivalent(evidence) & ~evidence["thin"]
    decisive = []
    for column in layout.of_kind("identifier", "name", "category", "number"):
        agreed = evidence[layout.slot(column)][copies]
        agreed = agreed[~np.isnan(agreed)]
        if len(agreed) < _FEWEST_COPIES or agreed.mean() >= 0.2:
            decisive.append(column)
    return decisive
