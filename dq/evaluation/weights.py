"""A declared key's weights and threshold, fitted to labelled pairs."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.special import expit

from dq.matching.arrays import Indexes, Mask
from dq.matching.declared import DeclaredMatcher
from dq.matching.declared_key import DeclaredKey
from dq.text.chunks import flat

_WEIGHTS = range(1, 11)
_THRESHOLDS = np.arange(1, 101) / 100
_STEPS = 1000
# A pair close to the threshold counts as partly accepted, so that the fit prefers a wide gap between the classes.
_ACCEPTANCE = expit((np.arange(_STEPS + 1) / _STEPS - _THRESHOLDS[:, None]) / 0.015)
# What a change must gain, in pairs, so that a few labels only nudge what the user wrote.
_COST_OF_A_WEIGHT_STEP, _COST_OF_A_THRESHOLD_MOVE = 0.1, 1.0


@dataclass(frozen=True)
class _Examples:
    key: DeclaredKey
    similarity: NDArray[np.float64]  # by pair and field; NaN where a field is blank
    possible: Mask  # no attribute conflicts
    is_match: Mask

    def best_threshold(self, weights: NDArray[np.integer]) -> tuple[float, float]:
        """The merit of these weights, which is their smoothed F1 less the cost of the change, and their threshold."""
        compared = ~np.isnan(self.similarity) @ weights
        score = np.nan_to_num(self.similarity) @ weights / np.maximum(compared, 1)
        allowed = self.possible & (compared >= self.key.least_compared * weights.sum())
        step, matches = np.rint(score[allowed] * _STEPS).astype(np.intp), self.is_match.sum()
        found, right = (_ACCEPTANCE @ np.bincount(step, each, _STEPS + 1) for each in (None, self.is_match[allowed]))
        cost = _COST_OF_A_WEIGHT_STEP * np.abs(weights - [field.weight for field in self.key.fields]).sum()
        cost = cost + _COST_OF_A_THRESHOLD_MOVE * np.abs(_THRESHOLDS - self.key.threshold)
        merit = (2 * right - cost) / (found + matches)
        return float(merit.max()), float(_THRESHOLDS[merit.argmax()])

    def filter(self, kept: Mask) -> "_Examples":
        return _Examples(self.key, self.similarity[kept], self.possible[kept], self.is_match[kept])


def fit_weights(
    matcher: DeclaredMatcher, prepared: pa.Table, left: Indexes, right: Indexes, is_match: Mask, validation: Mask
) -> DeclaredKey:
    """Coordinate ascent on whole weights. Pairs in `validation`, if there are any, place the threshold."""
    key = matcher.key
    examples = _Examples(key, *_field_scores(matcher, prepared, left, right), is_match)
    training = examples.filter(~validation)
    weights = np.array([field.weight for field in key.fields])
    merit = training.best_threshold(weights)[0]
    while True:
        trials = [
            np.where(np.arange(len(weights)) == at, new, weights) for at in range(len(weights)) for new in _WEIGHTS
        ]
        merits = [training.best_threshold(trial)[0] for trial in trials]
        if max(merits) <= merit:
            break
        weights, merit = trials[int(np.argmax(merits))], max(merits)
    threshold = (examples.filter(validation) if validation.any() else training).best_threshold(weights)[1]
    fields = [field.model_copy(update={"weight": int(new)}) for field, new in zip(key.fields, weights, strict=True)]
    return key.model_copy(
        update={"fields": fields, "threshold": threshold, "review_floor": min(key.review_floor, threshold)}
    )


def _field_scores(
    matcher: DeclaredMatcher, prepared: pa.Table, left: Indexes, right: Indexes
) -> tuple[NDArray[np.float64], Mask]:
    """A pair's reasons are its fields in order, then its vetoes: here only those that no weights could lift."""
    lenient = DeclaredMatcher(matcher.key.model_copy(update={"least_compared": 0}), matcher.identifying)
    reasons, fields = flat(lenient.explain(prepared, left, right)), len(matcher.key.fields)
    similarity = reasons.values.field("similarity").to_numpy(zero_copy_only=False)
    offsets = reasons.offsets.to_numpy()
    return similarity[offsets[:-1, None] + np.arange(fields)], np.diff(offsets) == fields
