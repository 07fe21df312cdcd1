import numpy as np
import pytest

from dq.matching.windows import Places, assign_ranges, choose_cuts, slide, sort_places


def pairs_in(places, overlap, window):
    order = sort_places(places, np.ones(len(overlap), bool))
    rows, overlap = places.row_key[order], overlap[order]
    return [
        (rows[one], rows[other])
        for first, second in slide(places.key[order], window)
        for one, other in zip(first, second, strict=True)
        if not overlap[other]
    ]


def pick(places, chosen):
    return Places(places.key[chosen], places.row_key[chosen])


def test_rows_meet_their_next_neighbours_but_only_within_a_block():
    places = Places(np.array([1, 2, 3, 4, 1 << 32], np.uint64), np.arange(5))
    assert sorted(pairs_in(places, np.zeros(5, bool), window=2)) == [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3)]


@pytest.mark.parametrize("seed", range(20))
def test_the_pairs_are_the_same_however_rows_are_spread_and_the_order_is_cut(seed):
    random = np.random.default_rng(seed)
    size, window, ranges, senders = random.integers(1, [200, 8, 40, 5])
    keys = random.integers(0, 3, size) << 32 | random.integers(0, 3, size)
    places = Places(keys.astype(np.uint64), random.permutation(size))
    cuts, sender = choose_cuts(pick(places, random.random(size) < 0.5), ranges), random.integers(0, senders, size)
    sent = []
    for mine in (np.flatnonzero(sender == number) for number in range(senders)):
        which, target, overlap = assign_ranges(pick(places, mine), cuts, window)
        sent.append((mine[which], target, overlap))
    which, target, overlap = map(np.concatenate, zip(*sent, strict=True))
    found = [
        pair
        for number in range(ranges)
        for pair in pairs_in(pick(places, which[target == number]), overlap[target == number], window)
    ]
    assert sorted(found) == sorted(pairs_in(places, np.zeros(size, bool), window))
