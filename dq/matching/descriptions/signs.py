"""Signs for and against a match, each from 0 to 1, and what each is worth before anything is learnt."""

from typing import Any

import numpy as np

from dq.matching.descriptions import verdicts
from dq.matching.descriptions.comparing import Evidence
from dq.matching.descriptions.layout import Layout
from dq.matching.matcher import Scores

# Roughly in log odds. They are round numbers set by judgement, not the output of a fit.
_PRIOR = {
    "same letters": 4.0,
    "same words, details included": 1.5,
    "one's words are in the other": 2.0,
    "all of them are": 0.5,
    "one's rare words are in the other": 2.0,
    "same code": 1.5,
    "each has the other's code": 1.5,
    "same code but for a suffix": 1.0,
    "other codes": -1.5,
    "codes of one series": -2.0,
    "other numbers": -1.5,
    "all the same numbers": 0.25,
    "other quantity": -1.5,
    "same quality": 0.5,
    "other quality": -2.5,
    "variant": -0.5,
    "same attributes": 5.0,
}
# For agreeing, and for differing.
_PRIOR_BY_KIND = {"identifier": (3.0, 0.5), "name": (0.5, 1.0), "price": (1.5, 3.0)}
_PRIOR_OF_OTHER_KINDS = (0.25, 0.5)
_BASE, SPAN = 4.0, 24.0  # bring the sum between 0 and 1


def _signs(evidence: Evidence) -> dict[str, Scores]:
    found = {
        "one's words are in the other": evidence["more_covered"],
        "all of them are": evidence["fewer_unshared"] == 0,
        "same letters": evidence["grams_cosine"],
        "one's rare words are in the other": (evidence["more_mentioned"] + evidence["grams_within"]) / 2,
        "same words, details included": evidence["details_cosine"],
        "each has the other's code": evidence["code_mutual"],
        "codes of one series": evidence["code_sibling"],
        "same quality": evidence["qualities_agreed"] > 0,
        "same code": evidence["code_shared"],
        "same code but for a suffix": evidence["code_stem"],
        "other codes": evidence["code_conflict"],
        "other numbers": evidence["fewer_numbers"] > 0,
        "all the same numbers": evidence["more_numbers"] == 0,
        "other quantity": evidence["quantity_conflicts"] > 0,
        "other quality": evidence["quality_conflicts"] > 0,
        "variant": verdicts.variants(evidence),
        "same attributes": np.clip((evidence["attributes_agreed"] - 2) / 2, 0, 1),
    }
    return {name: values.astype(np.float32) for name, values in found.items()}


def contributions(layout: Layout, evidence: Evidence) -> dict[str, Scores]:
    """Each column's part of the similarity."""
    total = sum(_PRIOR[name] * values for name, values in _signs(evidence).items())
    shares: dict[str, Any] = {layout.description: (total + _BASE) / SPAN}
    for column, kind in layout.others.items():
        if kind != "text":
            agreed, (gain, loss) = evidence[layout.slot(column)], _PRIOR_BY_KIND.get(kind, _PRIOR_OF_OTHER_KINDS)
            shares[column] = np.nan_to_num(gain * agreed**4 - loss * (1 - agreed) ** 2) / SPAN
    return shares


def similarity(layout: Layout, evidence: Evidence) -> Scores:
    if not layout.wide_search:
        return (evidence["less_covered"] + evidence["more_covered"]) / 2
    return (np.clip(sum(contributions(layout, evidence).values()), 0, 1) * ~evidence["veto"]).astype(np.float32)
