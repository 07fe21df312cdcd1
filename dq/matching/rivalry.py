"""How a pair stands among the other pairs of each of its rows."""

import numpy as np
from numpy.typing import NDArray

from dq.matching.arrays import order_by, place_in_run, run_starts
from dq.matching.matcher import Scores


def rivalry(
    row: NDArray[np.int64], partner_source: NDArray[np.int64], similarity: Scores, one_per_source: bool
) -> dict[str, NDArray]:
    """Features of each pair as one of its rows sees it. The arrays hold all the pairs of each row that they name.

    `judge` gets each feature twice, as `left_<name>` and `right_<name>`. Where a source lists a thing once,
    only partners from the same source are rivals.
    """
    contest = row ^ partner_source * 3 if one_per_source else row
    order = order_by(contest, -similarity)
    ranked = similarity[order]
    starts = run_starts(contest[order])
    place = place_in_run(starts)
    best = np.arange(len(order)) - place
    following = np.where(np.roll(starts, -1), 0, np.roll(ranked, -1))
    place_in_tie = place_in_run(run_starts(contest[order], ranked))
    features = {
        "rival": np.where(place == 0, following, ranked[best]).astype(np.float32),  # the best of the others
        "next": np.where(place_in_tie > 0, ranked, following).astype(np.float32),  # the best of those no better
        "rank": (place - place_in_tie).astype(np.int32),
    }
    back = np.argsort(order)
    return {name: values[back] for name, values in features.items()}
