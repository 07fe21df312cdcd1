"""What the unlabeled texts teach before any answer: their terms, and the topics that those terms form."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from dq.labeling.terms import CHARACTERS_READ, Vocabulary

Floats = NDArray[np.float32]

MOST_TEXTS = 20_000
MOST_CHARACTERS = 2_000_000
_TOPICS = 100
_NEIGHBOURS = 10
_NEIGHBOURS_SHARE = 0.7


@dataclass(frozen=True)
class Pool:
    texts: pa.Array
    vocabulary: Vocabulary
    vectors: sparse.csr_matrix
    term_topics: Floats  # terms by topics: a text's topics are linear in its terms, so a model is one matrix
    directions: Floats  # each text's topics, at unit length


def build_pool(shuffled_texts: pa.Array) -> Pool:
    """Study as many of the first texts as the limits allow. They are distinct, and in `plain` form."""
    texts = shuffled_texts[:MOST_TEXTS]
    lengths = np.minimum(pc.utf8_length(texts).to_numpy(), CHARACTERS_READ)
    texts = texts[: np.searchsorted(np.cumsum(lengths), MOST_CHARACTERS, side="right")]
    vocabulary = Vocabulary.learn(texts)
    vectors = vocabulary.vectors(texts)
    term_topics = _term_topics(vectors)
    return Pool(texts, vocabulary, vectors, term_topics, normalize(vectors @ term_topics))


def _term_topics(vectors: sparse.csr_matrix) -> Floats:
    """Latent semantic analysis (Deerwester et al. 1990), with each text drawn towards its nearest neighbours."""
    if min(vectors.shape) <= _NEIGHBOURS:
        return np.zeros((vectors.shape[1], 1), np.float32)
    left, strengths, _ = randomized_svd(vectors, min(_TOPICS, *vectors.shape), n_iter=2, random_state=0)
    # The first topic is what all texts share.
    topics = normalize(left[:, 1:] * strengths[1:])
    smoothed = np.empty_like(topics)
    for start in range(0, len(topics), 500):
        own = topics[start : start + 500]
        nearest = np.argpartition(own @ topics.T, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS:]
        smoothed[start : start + 500] = (1 - _NEIGHBOURS_SHARE) * own + _NEIGHBOURS_SHARE * topics[nearest].mean(axis=1)
    return _least_squares(vectors, normalize(smoothed))


def _least_squares(vectors: sparse.csr_matrix, targets: Floats, steps: int = 8) -> Floats:
    """Conjugate gradients (CGLS) on all columns at once, which SciPy lacks. Stopping early keeps the fit smooth."""
    solution = np.zeros((vectors.shape[1], targets.shape[1]), np.float32)
    residual, direction, previous = targets.copy(), solution.copy(), np.ones(targets.shape[1], np.float32)
    for _ in range(steps):
        gradient = vectors.T @ residual
        size = (gradient**2).sum(axis=0) + 1e-6
        direction = gradient + direction * (size / previous)
        change = vectors @ direction
        step = size / ((change**2).sum(axis=0) + 1e-6)
        solution += step * direction
        residual -= step * change
        previous = size
    return solution
