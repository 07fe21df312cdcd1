"""Fitting a model to a person's answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import linalg

from dq.labeling.confidence import Numbers, decide, fit_curve
from dq.labeling.model import Model
from dq.labeling.pool import Pool
from dq.labeling.terms import plain

Answers = Mapping[str, Sequence[str]]  # a text in `plain` form, and its labels

MOST_ANSWERS = 5_000
RANDOM_EVERY = 5  # One question in so many is simply the next in the pool, whose order is random.
_RIDGE = 1.5
_TOPIC_WEIGHT = 0.5
_INTERCEPT_WEIGHT = 0.1
_BALANCING = 0.3


@dataclass(frozen=True)
class Fit:
    model: Model
    pool_scores: Numbers
    accuracy: float | None  # expected on the texts not yet answered; None when there are none


def train(pool: Pool, answers: Answers, labels: Sequence[str], exclusive: bool, all_at_random: bool = False) -> Fit:
    """Kernel ridge regression, whose leave-one-out scores come free (Rifkin and Lippert 2007) and calibrate it."""
    texts = list(answers)[-MOST_ANSWERS:]
    marks = np.array([[label in answers[text] for label in labels] for text in texts], bool).reshape(-1, len(labels))
    # Each label's own name serves as its first example.
    examples = pool.vocabulary.vectors(plain(pa.array([*labels, *texts])))
    targets = np.vstack([np.eye(len(labels)), marks])
    # A label's first few examples would otherwise be drowned by the commoner labels.
    targets *= (targets.sum(axis=0).mean() / targets.sum(axis=0)) ** _BALANCING

    topics = examples @ pool.term_topics
    kernel = (examples @ examples.T).toarray() + _TOPIC_WEIGHT * topics @ topics.T + _INTERCEPT_WEIGHT
    inverse = linalg.inv(kernel + _RIDGE * np.eye(len(kernel), dtype=np.float32))
    dual = inverse @ targets.astype(np.float32)
    held_out = (targets - dual / np.diag(inverse)[:, None])[len(labels) :]
    # The chosen questions are the hard ones, and would make the model seem far worse than it is.
    random_texts = set(pool.texts[: len(answers) // RANDOM_EVERY + 1].to_pylist())
    at_random = np.array([all_at_random or text in random_texts for text in texts], bool)

    model = Model(
        labels=tuple(labels),
        count="one" if exclusive else "some" if marks.any(axis=1).all() else "any",
        vocabulary=pool.vocabulary,
        weights=examples.T @ dual + pool.term_topics @ (_TOPIC_WEIGHT * topics.T @ dual),
        intercepts=_INTERCEPT_WEIGHT * dual.sum(axis=0),
        curve=fit_curve(held_out[at_random], marks[at_random], exclusive),
    )
    scores = pool.vectors @ model.weights + model.intercepts
    _, confidence = decide(scores[is_open(pool, list(answers))], model.curve, model.count)
    return Fit(model, scores, float(confidence.mean()) if len(confidence) else None)


def is_open(pool: Pool, closed: Sequence[str]) -> np.ndarray:
    return ~pc.is_in(pool.texts, pa.array(closed, pa.string())).to_numpy(zero_copy_only=False)
