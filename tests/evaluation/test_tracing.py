"""Twelve rows in one block, under a key whose window, shortlist and quick test are narrowed by turns."""

from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import dq
from dq.evaluation.replay import altered, replay_all
from dq.evaluation.tracing import why_not_compared
from dq.matching.keys import Key


@pytest.fixture(scope="module")
def snapshot(make_store):
    rows = pd.DataFrame({"id": range(12), "shelf": "top", "code": [f"code {n}" for n in range(12)]})
    fields = [{"column": name, "method": "exact"} for name in ("shelf", "code")]
    return dq.Store(make_store(rows, key={"fields": fields, "window": 3})).snapshot()


def causes(snapshot, **overrides):
    plan = replay_all(snapshot, snapshot.header.policy, None).plan
    replay = replay_all(snapshot, plan.policy, Key(altered(plan, **overrides).matcher, calibrated=True))
    found = [why_not_compared(replay, *pair) for pair in combinations(replay.rows["row_key"].to_pylist(), 2)]
    return Counter(cause and cause[0] for cause in found), [cause[1] for cause in found if cause]


def test_pairs_beyond_the_window_are_too_far_apart(snapshot):
    counted, wordings = causes(snapshot)
    assert counted == {None: 11 + 10 + 9, "too_far_apart": 36}
    assert sum("at least 11 places apart" in wording for wording in wordings) == 1


def test_neighbours_that_the_quick_test_drops_are_told_from_distant_rows(snapshot):
    counted, _ = causes(snapshot, likeness=lambda left, right: np.zeros(len(left), np.float32))
    assert counted == {"cheap_test": 30, "too_far_apart": 36}


def test_neighbours_that_neither_row_has_room_for_missed_the_shortlist(snapshot):
    counted, _ = causes(snapshot, most_pairs=1)
    assert 6 <= counted[None] <= 12
    assert counted["shortlist"] == 30 - counted[None]
