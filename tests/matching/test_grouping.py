import numpy as np

from dq.matching.grouping import Links, Rules, form_groups

CHAIN = {(1, 2): 0.95, (0, 1): 0.9}


def groups(scores, vetoed=(), apart=(), sources=(0, 0, 0)):
    """Pairs are given best first. Those left out score 0."""
    grid, veto = np.zeros((3, 3), np.float32), np.zeros((3, 3), bool)
    for pair, score in scores.items():
        grid[pair] = grid[pair[::-1]] = score
    for pair in vetoed:
        veto[pair] = veto[pair[::-1]] = True
    left, right = np.array([pair for pair, score in scores.items() if score >= 0.8]).T
    rules = Rules(
        identity=np.arange(3, dtype=np.uint64),
        exclusive=np.array(sources, np.uint64),
        apart=tuple(np.array(apart, np.intp).reshape(-1, 2).T),
        judge=lambda one, other: (grid[one, other], veto[one, other]),
        threshold=0.8,
        transitive=False,
        least_agreement=0.7,
    )
    return form_groups(Links(left, right, grid[left, right]), rules).tolist()


def test_a_row_joins_a_group_that_it_resembles_as_a_whole():
    assert groups(CHAIN | {(0, 2): 0.6}) == [0, 0, 0]


def test_one_link_does_not_join_a_group_that_agrees_poorly():
    assert groups(CHAIN) == [0, 1, 1]


def test_a_veto_holds_by_way_of_a_third_row():
    assert groups(CHAIN | {(0, 2): 0.6}, vetoed=[(0, 2)]) == [0, 1, 1]


def test_a_rejection_holds_by_way_of_a_third_row():
    assert groups(CHAIN | {(0, 2): 0.6}, apart=[(0, 2)]) == [0, 1, 1]


def test_a_group_holds_only_the_better_of_one_sources_rows():
    assert groups(CHAIN | {(0, 2): 0.6}, sources=(1, 2, 1)) == [0, 1, 1]
