import numpy as np

from dq.matching.rivalry import rivalry


def features(similarities, sources=None, one_per_source=False):
    row, sources = np.full(len(similarities), 7), np.array(sources or [0] * len(similarities), np.int64)
    found = rivalry(row, sources, np.array(similarities, np.float32), one_per_source)
    return {name: values.tolist() for name, values in found.items()}


def test_the_best_pair_faces_the_runner_up_and_the_others_face_the_best():
    assert features([0.5, 1, 0.25]) == {"rival": [1, 0.5, 1], "next": [0.25, 0.5, 0], "rank": [1, 0, 2]}


def test_tied_pairs_stand_alike():
    assert features([0.5, 1, 0.5, 0.25]) == {"rival": [1, 0.5, 1, 1], "next": [0.5, 0.5, 0.5, 0], "rank": [1, 0, 1, 3]}


def test_only_one_sources_rows_are_rivals_where_each_lists_a_thing_once():
    assert features([0.5, 1, 0.25], [1, 2, 1], one_per_source=True)["rival"] == [0.25, 0, 0.5]


def test_no_pairs_have_no_features():
    assert features([]) == {"rival": [], "next": [], "rank": []}
