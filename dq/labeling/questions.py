"""Choosing the texts whose labels would teach the most."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from dq.labeling.confidence import Numbers, chances, leads
from dq.labeling.pool import Pool
from dq.labeling.training import RANDOM_EVERY, Fit, is_open

_CANDIDATES = 200
_DOUBTFUL = 1_500
_NOVEL_EVERY = 10


def choose_questions(pool: Pool, fit: Fit, closed: Sequence[str], count: int) -> list[str]:
    """Doubtful texts that stand for many other doubtful ones, and resemble neither each other nor a closed text.

    This is greedy facility location among the least certain (Wei, Iyer and Bilmes 2015).
    """
    opened = is_open(pool, closed)
    waiting = np.flatnonzero(opened)
    # Before any answer the doubt means nothing, and the pool's own order is random.
    if len(waiting) < len(opened):
        waiting = waiting[np.argsort(_certainty(fit)[waiting], kind="stable")]
    candidates, doubtful = waiting[:_CANDIDATES], pool.directions[waiting[:_DOUBTFUL]]
    covered = (pool.directions[~opened] @ doubtful.T).max(axis=0, initial=0) ** 2
    covers = np.maximum(pool.directions[candidates] @ doubtful.T, 0) ** 2
    chosen: list[int] = []
    for _ in range(min(count, len(candidates))):
        gains = np.maximum(covers - covered, 0).sum(axis=1)
        if (len(closed) + len(chosen)) % _NOVEL_EVERY == _NOVEL_EVERY // 2:
            # A rare kind of text stands for few others, and would never get its turn.
            known = np.concatenate([np.flatnonzero(~opened), candidates[chosen]])
            gains = 1 - (pool.vectors[candidates] @ pool.vectors[known].T).toarray().max(axis=1, initial=0)
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        covered = np.maximum(covered, covers[chosen[-1]])
    questions = candidates[chosen].tolist()
    # Confidence could not be calibrated on doubtful texts alone.
    unbiased = np.flatnonzero(opened)[:count].tolist()
    for place, text in zip(range(-(len(closed) + 1) % RANDOM_EVERY, count, RANDOM_EVERY), unbiased, strict=False):
        questions.insert(place, text)
    return pool.texts.take(pa.array(list(dict.fromkeys(questions))[:count], pa.int64())).to_pylist()


def _certainty(fit: Fit) -> Numbers:
    if fit.model.count == "one":
        return leads(fit.pool_scores).max(axis=1)
    chance = chances(fit.pool_scores, fit.model.curve)
    # A text that seems to have no label at all is often of a kind not yet seen.
    return np.abs(chance - 0.5).min(axis=1) + np.minimum(chance.max(axis=1), 0.5)
