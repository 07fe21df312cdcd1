from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.evaluation.measures import Accuracy, Truth

small = st.integers(0, 3)
rows = st.lists(st.tuples(small, small, small), min_size=1, max_size=12)
quickly = settings(derandomize=True, deadline=None, max_examples=60)


@quickly
@given(rows, st.booleans())
def test_pairwise_figures_equal_a_count_of_every_pair(rows, across):
    group, entity, source = np.array(rows).T
    pairs = [(a, b) for a, b in combinations(range(len(rows)), 2) if not across or source[a] != source[b]]
    found, true = ({(a, b) for a, b in pairs if label[a] == label[b]} for label in (group, entity))
    expected = Accuracy.of_counts(len(found & true), len(found), len(true))
    assert Truth(entity, source if across else None).pairwise(group) == expected


def test_b_cubed_gives_the_figures_of_bagga_and_baldwins_example():
    entity = np.repeat([0, 1, 2], [5, 2, 5])
    small_with_large = Truth(entity).b_cubed(np.repeat([0, 1], [5, 7]))
    large_with_large = Truth(entity).b_cubed(entity % 2)
    assert (small_with_large.precision, small_with_large.recall) == pytest.approx((16 / 21, 1))
    assert large_with_large.precision == pytest.approx(7 / 12)


def test_b_cubed_across_sources_does_not_miss_a_twin_in_the_same_source():
    assert Truth(np.array([0, 0]), np.array([0, 0])).b_cubed(np.array([0, 1])).recall == 1


def test_one_per_source_allows_as_many_pairs_as_the_smaller_source_lists():
    truth = Truth(np.zeros(5, int), np.array([0, 0, 0, 1, 1]))
    assert (truth.true_pairs, truth.possible_pairs) == (6, 2)


def test_a_question_is_answered_with_its_first_true_candidate_only():
    truth = Truth(np.array([0, 1, 0, 0]))
    group = truth.answered(np.arange(4), np.array([0, 0, 0]), np.array([1, 3, 2]), np.array([1, 3, 2]))
    assert group[0] == group[2]
    assert len(set(group)) == 3


def test_answers_never_put_two_rows_of_one_source_together():
    truth = Truth(np.zeros(3, int), np.array([0, 1, 1]))
    group = truth.answered(np.arange(3), np.array([1, 2]), np.array([0, 0]), np.array([1, 1]))
    assert group[1] != group[2]
    assert truth.right_pairs(group) == 1


def test_finding_only_wrong_pairs_scores_zero():
    assert Accuracy.of_verdicts(np.array([True, False]), np.array([False, True])).f1 == 0
