"""Correct the model by labelled pairs. The penalty keeps it as it was where the labels say nothing."""

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from dq.matching.arrays import Mask
from dq.matching.records.fields import Field
from dq.matching.records.levels import Bytes, Level
from dq.matching.records.model import LEVEL_NAMES, Model

# How far, as standard deviations, labels are expected to move each part.
_TRUST_SPREAD, _BIAS_SPREAD, _LEVEL_SPREAD = 0.2, 2.0, 1.5
_LEAST_TRUST = 0.1
_ENOUGH_TO_PLACE_A_THRESHOLD = 20


def learn(model: Model, fields: list[Field], levels: Bytes, rarities: Bytes, is_match: Mask, held_out: Mask) -> Model:
    """Logistic regression on the unlabelled log odds and each field's level. It replaces what was learned before."""
    if not len(is_match):
        return model
    held_out = held_out & ~held_out.all()
    odds = model.unlabelled_log_odds(fields, model.weights(fields, levels, rarities)).astype(np.float64)
    field, pair = np.nonzero(levels)
    cells = (np.ones(len(pair)), (pair, field * len(Level) + levels[field, pair]))
    indicators = sparse.csr_array(cells, shape=(len(odds), len(fields) * len(Level)))
    design = sparse.hstack([np.column_stack([odds, np.ones(len(odds))]), indicators], format="csr")
    spread = np.array([_TRUST_SPREAD, _BIAS_SPREAD, *[_LEVEL_SPREAD] * indicators.shape[1]])
    taught, start, truth = design[~held_out], odds[~held_out], is_match[~held_out]

    def loss(change: np.ndarray) -> tuple[float, np.ndarray]:
        logit = start + taught @ change
        value = np.logaddexp(0, np.where(truth, -logit, logit)).sum() + ((change / spread) ** 2).sum() / 2
        return value, taught.T @ (expit(logit) - truth) + change / spread**2

    bounds = [(_LEAST_TRUST - 1, None), *[(None, None)] * (len(spread) - 1)]
    change = minimize(loss, np.zeros(len(spread)), jac=True, method="L-BFGS-B", bounds=bounds).x
    change[1] -= _best_cut((odds + design @ change)[held_out], is_match[held_out])
    learned = change[2:].reshape(len(fields), len(Level)).round(3)
    corrected = {
        each.column: {
            name: old.model_copy(update={"learned": float(learned[number, LEVEL_NAMES.index(name)])})
            for name, old in model.levels[each.column].items()
        }
        for number, each in enumerate(fields)
    }
    trust, bias = round(1 + float(change[0]), 4), round(float(change[1]), 3)
    return model.model_copy(update={"levels": corrected, "trust": trust, "bias": bias})


def _best_cut(odds: np.ndarray, is_match: Mask) -> float:
    """The log odds that give the best F1, and of several the nearest to 0."""
    if min(is_match.sum(), (~is_match).sum()) < _ENOUGH_TO_PLACE_A_THRESHOLD:
        return 0.0
    cuts = np.array(sorted(np.arange(-6, 6.1, 0.25), key=abs))
    accepted = odds >= cuts[:, None]
    return float(cuts[np.argmax((accepted & is_match).sum(axis=1) / (accepted.sum(axis=1) + is_match.sum()))])
