"""A correction to the automatic score, fitted to labelled pairs and kept as plain numbers.

It starts from the score without labels, so that a dozen labels only nudge it. With hundreds, boosted trees join in.
"""

from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import model_validator
from scipy.special import expit, logit

from dq.errors import InputError
from dq.matching.arrays import Mask
from dq.matching.descriptions.comparing import Evidence
from dq.matching.descriptions.verdicts import THRESHOLD
from dq.matching.matcher import Scores
from dq.settings import Settings

Features = dict[str, NDArray[np.float32]]

AUTOMATIC = "automatic_score"
_NOT_EVIDENCE = ("left", "right", "flags")
_FEWEST_FOR_TREES = 300
_TREES, _DEPTH, _RATE = 300, 4, 0.03
_MODEST_LEAD = 0.03


class Tree(Settings):
    """A full binary tree in level order. A pair goes right where its feature is above the cut."""

    features: list[str]
    cuts: list[float]
    leaves: list[float]

    @model_validator(mode="after")
    def _is_full(self) -> Self:
        leaves = len(self.leaves)
        if leaves.bit_count() != 1 or not len(self.features) == len(self.cuts) == leaves - 1:
            raise ValueError("a tree needs a power of two of leaves, and one feature and one cut fewer")
        return self


class Learned(Settings):
    pairs: int
    bias: float
    weights: dict[str, float]
    trees: list[Tree] = []
    usual_rival: float = 0.0

    def log_odds(self, features: Features) -> NDArray[np.float64]:
        number = {name: at for at, name in enumerate(features)}
        if unknown := {*self.weights, *(name for tree in self.trees for name in tree.features)} - set(number):
            raise InputError(f"The key has learned from {min(unknown)}, which is not compared. Learn it again.")
        table = np.stack(list(features.values()))
        pairs = np.arange(table.shape[1])
        total = np.full(len(pairs), self.bias)
        for name, weight in self.weights.items():
            total += weight * features[name]
        for tree in self.trees:
            asked, cuts = np.array([number[name] for name in tree.features], np.intp), np.array(tree.cuts)
            node = np.zeros(len(pairs), np.intp)
            for _ in range(len(cuts).bit_length()):
                node = 2 * node + 1 + (table[asked[node], pairs] > cuts[node])
            total += np.array(tree.leaves)[node - len(cuts)]
        return total


def usual_rival(evidence: Evidence) -> float:
    if "left_rival" not in evidence:
        return 0.0
    return round(float(np.median(np.append(evidence["left_rival"], evidence["right_rival"]))), 3)


def features_of(evidence: Evidence, automatic: Scores, rival: float) -> Features:
    """The evidence as numbers of about one size, the same whichever row is on the left.

    A pair that comes without rivalry is set against the usual `rival`, or else strangers would seem to lead.
    """
    features = {AUTOMATIC: logit(automatic.clip(1e-3, 1 - 1e-3))}
    for name, values in evidence.items():
        if name in _NOT_EVIDENCE or name.startswith(("left_", "right_")):
            continue
        if name.startswith("field_"):
            features[f"{name}_blank"] = np.isnan(values)
        is_count = values.dtype == np.int8
        features[name] = np.log1p(values.astype(np.float32)) if is_count else np.nan_to_num(values, nan=0.5)
    if "code_shared" in evidence:
        similarity = evidence["similarity"]
        supposed = np.maximum(similarity - _MODEST_LEAD, rival)
        leads = [similarity - evidence.get(f"{side}_rival", supposed) for side in ("left", "right")]
        features |= {"smaller_lead": 4 * np.minimum(*leads), "larger_lead": 4 * np.maximum(*leads)}
    return {name: values.astype(np.float32) for name, values in features.items()}


def fit(features: Features, is_match: Mask, held_out: Mask, certainty: float) -> Learned:
    """Pairs that are held out only place the threshold. Without them, a match must be as likely as `certainty`."""
    names, table = list(features), np.stack(list(features.values()), axis=1)[~held_out]
    bias, weights = _logistic(table, is_match[~held_out], logit(certainty) - logit(THRESHOLD))
    learned = Learned(pairs=len(table), bias=bias, weights=dict(zip(names, weights.round(4).tolist(), strict=True)))
    if len(table) >= _FEWEST_FOR_TREES:
        start = learned.log_odds(features)[~held_out]
        learned = learned.model_copy(update={"trees": _boost(names, table, is_match[~held_out], start)})
    if is_match[held_out].any() and not is_match[held_out].all():
        cut = _best_cut(learned.log_odds(features)[held_out], is_match[held_out])
    else:
        cut = logit(certainty)
    return learned.model_copy(update={"bias": round(float(bias + logit(THRESHOLD) - cut), 4)})


def _logistic(table: NDArray[np.float32], is_match: Mask, bias: float) -> tuple[float, NDArray[np.float64]]:
    """Weights are drawn towards those that give back the automatic score, which is the first column."""
    centre = table.mean(axis=0) * (np.arange(table.shape[1]) > 0)
    design = np.column_stack([table - centre, np.ones(len(table))])
    prior, pull = np.zeros(design.shape[1]), np.full(design.shape[1], 2.0)
    prior[0], pull[0], prior[-1] = 1, 10, bias

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds, drift = design @ weights, weights - prior
        cost = (np.logaddexp(0, odds) - odds * is_match).sum() + (pull * drift**2).sum() / 2
        return cost, design.T @ (expit(odds) - is_match) + pull * drift

    from scipy.optimize import minimize  # slow to import, and no run needs it

    weights = minimize(loss, prior, jac=True, method="L-BFGS-B").x
    return float(weights[-1] - centre @ weights[:-1]), weights[:-1]


def _boost(names: list[str], table: NDArray[np.float32], is_match: Mask, odds: NDArray[np.float64]) -> list[Tree]:
    """Newton boosting (Friedman, Hastie and Tibshirani 2000) from the logistic fit."""
    from sklearn.tree import DecisionTreeRegressor

    trees = []
    for seed in range(_TREES):
        chance = expit(odds)
        slope, curve = is_match - chance, chance * (1 - chance) + 1e-3
        grown = DecisionTreeRegressor(
            max_depth=_DEPTH, min_weight_fraction_leaf=0.02, max_features=0.2, random_state=seed
        )
        grown.fit(table, slope / curve, sample_weight=curve)
        odds = odds + _RATE * grown.predict(table)
        found, nodes = grown.tree_, [0]
        for at in range(2**_DEPTH - 1):  # a leaf above the last level stands for both of its children
            nodes += [
                child[nodes[at]] if child[nodes[at]] >= 0 else nodes[at]
                for child in (found.children_left, found.children_right)
            ]
        inner, outer = nodes[: 2**_DEPTH - 1], nodes[2**_DEPTH - 1 :]
        features = [names[max(feature, 0)] for feature in found.feature[inner]]
        leaves = (_RATE * found.value[outer, 0, 0]).round(4).tolist()
        trees.append(Tree(features=features, cuts=found.threshold[inner].round(5).tolist(), leaves=leaves))
    return trees


def _best_cut(odds: NDArray[np.float64], is_match: Mask) -> float:
    """The cut with the best F1, smoothed so that no single pair places it."""
    cuts = np.arange(-4, 4, 0.1)
    found = expit(3 * (odds - cuts[:, None]))
    return float(cuts[np.argmax(found @ is_match / (found.sum(axis=1) + is_match.sum()))])
