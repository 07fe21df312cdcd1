"""Signs for and against a match, each from 0 to 1, and what each is worth before anything is learnt."""

import numpy as np

from dq.matching.descriptions import verdicts
from dq.matching.descriptions.comparing import Evidence
from dq.matching.descriptions.layout import Layout
from dq.matching.matcher import Scores

# In log odds.
_PRIOR = {
    "same words": 2.0,
    "same letters": 4.0,
    "one says what the other does": 3.0,
    "same details": 1.0,
    "same code": 1.5,
    "each has the other's code": 1.5,
    "same code but for a suffix": 1.0,
    "other codes": -1.0,
    "codes of one series": -2.0,
    "other numbers": -1.0,
    "other quantity": -1.0,
    "same quality": 0.5,
    "other quality": -2.0,
    "variant": -1.0,
    "same attributes": 5.0,
}
_PRIOR_BY_KIND = {"identifier": (2.0, -0.5), "name": (0.5, -1.0), "price": (1.0, -2.0)}
_BASE, _SPAN = 4.0, 24.0


def signs(layout: Layout, evidence: Evidence) -> dict[str, Scores]:
    found = {
        "same words": evidence["words_cosine"],
        "same letters": evidence["grams_cosine"],
        "one says what the other does": (evidence["more_mentioned"] + evidence["grams_within"]) / 2,
        "same details": evidence["details_cosine"],
        "each has the other's code": evidence["code_mutual"],
        "codes of one series": evidence["code_sibling"],
        "same quality": evidence["qualities_agreed"] > 0,
        "same code": evidence["code_shared"],
        "same code but for a suffix": evidence["code_stem"],
        "other codes": evidence["code_conflict"],
        "other numbers": evidence["fewer_numbers"] > 0,
        "other quantity": evidence["quantity_conflicts"] > 0,
        "other quality": evidence["quality_conflicts"] > 0,
        "variant": verdicts.variants(evidence),
        "same attributes": np.clip((evidence["attributes_agreed"] - 2) / 2, 0, 1),
    }
    for column, kind in layout.others.items():
        if kind != "text":
            agreed = evidence[layout.slot(column)]
            found[f"same {column}"] = np.nan_to_num(agreed**4)
            found[f"other {column}"] = np.nan_to_num(np.clip(1 - agreed, 0, 1) ** 2)
    return {name: values.astype(np.float32) for name, values in found.items()}


def prior_weights(layout: Layout) -> dict[str, float]:
    weights = dict(_PRIOR)
    for column, kind in layout.others.items():
        if kind != "text":
            weights[f"same {column}"], weights[f"other {column}"] = _PRIOR_BY_KIND.get(kind, (0.0, -0.5))
    return weights


def similarity(layout: Layout, evidence: Evidence) -> Scores:
    weights = prior_weights(layout)
    total = sum(weights[name] * values for name, values in signs(layout, evidence).items())
    return (np.clip((total + _BASE) / _SPAN, 0, 1) * ~evidence["veto"]).astype(np.float32)
