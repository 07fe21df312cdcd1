"""From a model's scores to its labels and the chance that they are right (Platt 1999)."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

Marks = NDArray[np.bool_]  # texts by labels
Numbers = NDArray[np.floating]
LabelCount = Literal["one", "some", "any"]  # exactly one label a text, at least one, or perhaps none

# The curve weighs a constant, a label's score, and its lead over the best other label. With few answers it stays
# near this one.
_USUAL_CURVE = np.array([-2.0, 6.0, 8.0])
_PULL = np.array([1.0, 0.1, 0.1])


def leads(scores: Numbers) -> Numbers:
    """Each score less the best other in its row. A lone label competes with its own absence."""
    if scores.shape[1] == 1:
        return 2 * scores - 1
    second, best = np.partition(scores, -2, axis=1)[:, -2:].T[:, :, None]
    return scores - np.where(scores == best, second, best)


def fit_curve(held_out_scores: Numbers, marks: Marks, exclusive: bool) -> Numbers:
    counted = _best(held_out_scores) if exclusive else np.ones_like(marks)
    evidence = np.column_stack([np.ones(counted.sum()), held_out_scores[counted], leads(held_out_scores)[counted]])
    right = marks[counted]

    def loss(curve: Numbers) -> tuple[float, Numbers]:
        odds, drift = evidence @ curve, curve - _USUAL_CURVE
        value = np.logaddexp(0, odds).sum() - odds[right].sum() + _PULL @ drift**2 / 2
        return value, evidence.T @ (expit(odds) - right) + _PULL * drift

    return minimize(loss, _USUAL_CURVE, jac=True, method="L-BFGS-B", bounds=[(None, None), (0, None), (0, None)]).x


def chances(scores: Numbers, curve: Numbers) -> Numbers:
    return expit(curve[0] + curve[1] * scores + curve[2] * leads(scores))


def decide(scores: Numbers, curve: Numbers, count: LabelCount) -> tuple[Marks, Numbers]:
    """The labels of each text, and the chance that a person would give exactly those."""
    chance = chances(scores, curve)
    if count == "one":
        best = _best(scores)
        return best, chance[best]
    marks = (chance > 0.5) | (_best(scores) & (count == "some"))
    return marks, np.where(marks, chance, 1 - chance).prod(axis=1)


def _best(scores: Numbers) -> Marks:
    return np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None]
