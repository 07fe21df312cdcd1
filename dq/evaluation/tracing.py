"""Following two rows through blocking, to the step at which they failed to meet."""

import numpy as np
import pyarrow as pa

from dq.evaluation.replay import Replay, altered, keys_of_pairs, pair_keys, run_kernel
from dq.matching.windows import Places, sort_places
from dq.resolution.blocking import PlaceRows, SlideWindow
from dq.resolution.tables import numbers


def why_not_compared(replay: Replay, one: int, other: int) -> tuple[str, str] | None:
    """A cause and its wording, for two row keys. None if the replay did compare them."""
    pair, matcher = pair_keys(np.array([one]), np.array([other]))[0], replay.plan.matcher
    if pair in keys_of_pairs(replay.evidence):
        return None
    if _holds(replay.exchange.output(SlideWindow, "pairs"), pair):
        return (
            "shortlist",
            f"They were neighbours in the sorted order, but each has {matcher.most_pairs} likelier partners.",
        )
    places = replay.exchange.output(PlaceRows, "places")
    block, row_key = numbers(places, "key") >> np.uint64(32), numbers(places, "row_key")
    shared = np.intersect1d(block[row_key == one], block[row_key == other])
    if not len(shared):
        return "no_shared_block", "They share no block: no sort key of one, such as a rare word, is also the other's."
    places = places.filter(np.isin(block, shared))
    undiscerning = altered(replay.plan, likeness=lambda left, right: np.ones(len(left), np.float32))
    if _holds(run_kernel(SlideWindow(undiscerning), places=places)["pairs"], pair):
        return "cheap_test", "They were neighbours in the sorted order, but a quick test found too little in common."
    return (
        "too_far_apart",
        f"They share {'a block' if len(shared) == 1 else f'{len(shared)} blocks'}, but stand at least "
        f"{_least_distance(places, one, other):,} places apart in the sorted order. The window is {matcher.window}.",
    )


def _holds(neighbours: pa.Table, pair: int) -> bool:
    return pair in pair_keys(numbers(neighbours, "row"), numbers(neighbours, "partner"))


def _least_distance(places: pa.Table, one: int, other: int) -> int:
    key, row_key = numbers(places, "key"), numbers(places, "row_key")
    order = sort_places(Places(key, row_key), np.ones(len(key), bool))
    block, row_key = key[order] >> np.uint64(32), row_key[order]
    ours, theirs = np.flatnonzero(row_key == one), np.flatnonzero(row_key == other)
    return int(np.abs(ours[:, None] - theirs)[block[ours][:, None] == block[theirs]].min())
