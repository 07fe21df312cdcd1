import numpy as np
import pytest

from dq.matching.arrays import ascending, order_by
from dq.resolution.tables import RowIndex


@pytest.mark.parametrize("kind", [np.int8, np.int32, np.int64, np.uint64])
@pytest.mark.parametrize("size", [0, 1, 4_096, 30_000])
def test_ascending_sorts_numbers_that_differ_only_in_their_lowest_bits(kind, size):
    random, limits = np.random.default_rng(size), np.iinfo(kind)
    centres = np.array([limits.min, limits.max // 2, limits.max - 100], kind)
    values = random.choice(centres, size) + random.integers(0, 60, size).astype(kind)
    order = ascending(values)
    assert sorted(order) == list(range(size))
    assert (values[order] == np.sort(values)).all()


def test_order_by_agrees_with_lexsort():
    random = np.random.default_rng(1)
    columns = random.integers(-9, 9, 9_000), random.random(9_000).round(1), random.permutation(9_000)
    assert (order_by(*columns) == np.lexsort(columns[::-1])).all()


@pytest.mark.parametrize(("held", "asked"), [(0, 5), (5, 0), (1_000, 3), (1_000, 2_000)])
def test_a_row_index_finds_the_keys_that_it_holds(held, asked):
    random = np.random.default_rng(held + asked)
    keys, wanted = random.integers(-600, 600, held), random.integers(-600, 600, asked)
    places, found = RowIndex(keys).find(wanted)
    assert (found == np.isin(wanted, keys)).all()
    assert (keys[places[found]] == wanted[found]).all()
