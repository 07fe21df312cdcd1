"""The harmonizer manual's score."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from rapidfuzz import fuzz
from rapidfuzz.process import cpdist


def harmonic_ratio(left: pa.Array, right: pa.Array) -> NDArray[np.float64]:
    """The harmonic mean of the partial ratio and the token-sort ratio, from 0 to 1. A blank scores 0."""
    lefts, rights = (side.fill_null("").to_numpy(zero_copy_only=False) for side in (left, right))
    scores = ((lefts == rights) & (lefts != "")).astype(np.float64)
    differ = (lefts != rights) & (lefts != "") & (rights != "")
    if differ.any():
        # The partial ratio of two texts of one length can depend on which comes first.
        first, second = np.minimum(lefts[differ], rights[differ]), np.maximum(lefts[differ], rights[differ])
        partial = cpdist(first, second, scorer=fuzz.partial_ratio, dtype=np.float64)
        by_token = cpdist(first, second, scorer=fuzz.token_sort_ratio, dtype=np.float64)
        scores[differ] = 2 * partial * by_token / np.maximum(partial + by_token, 1e-9) / 100
    return scores
