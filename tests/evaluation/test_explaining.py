"""A declared key of ten exact fields, in which a pair scores a tenth for each letter that its words share."""

import shutil

import pandas as pd
import pytest

import dq
from dq.errors import InputError
from dq.evaluation import replay
from dq.evaluation.explaining import explain

LETTERS = [f"letter{n}" for n in range(10)]
KEY = {"fields": [{"column": name, "method": "exact"} for name in LETTERS], "threshold": 0.8, "review_floor": 0.5}


def spelled(words, source="shop"):
    rows = [[id, source, *(None if letter == "." else letter for letter in word)] for id, word in words.items()]
    return pd.DataFrame(rows, columns=["id", "source", *LETTERS])


@pytest.fixture(scope="module")
def store(make_store):
    words = {
        **{"a1": "aaaaaaaaaa", "a2": "aaaaaaaaaa", "a3": "aaaaaaaaax", "a4": "aaaaaaaxxx"},
        **{"b1": "bbbbbbbbbb", "b2": "bbbbbbyyyy", "b3": "bbzzzzzzzz"},
        **{"c1": "cccccccccc", "c2": "ccc.......", "blank": ".........."},
        **{"d1": "dddddddddd", "d2": "dddddddddw", "d3": "ddddddddvw", "d4": "ddddddduvw"},
        **{"e1": "eeeeeeeeee", "e2": "eeeeeee..e", "e3": "eeeeeeess.", "f1": "ffffff....", "f2": "ffffffffff"},
        **{"f3": "...rffffff"},
    }
    rows = pd.concat([spelled(words), spelled({"p1": "pppppppppp", "p2": "pppppppppp"}, "maker")])
    return make_store(rows, source="source", key=KEY, part_numbers=["maker"])


@pytest.fixture(scope="module")
def decided(store, spark, tmp_path_factory):
    copy = dq.Store(shutil.copytree(store, tmp_path_factory.mktemp("decided") / "store"), spark)
    dq.split(copy, "a3", by="buyer")
    dq.accept(copy, "b2", by="buyer")
    dq.run(spelled({"late": "bbbbbbyyyq", "later": "ccqqqqqqqq"}), copy)
    return copy


@pytest.mark.parametrize(
    ("one", "other", "cause", "same_master"),
    [
        ("a1", "a2", "identical", True),
        ("a1", "a3", "matched", True),
        ("d1", "d4", "under_threshold", False),
        ("a3", "a4", "group_disagreement", False),
        ("b1", "b2", "under_threshold", False),
        ("b1", "b3", "under_threshold", False),
        ("c1", "c2", "vetoed", False),
        ("e1", "e3", "indirect", True),
        ("f2", "f3", "group_veto", False),
        ("p1", "p2", "part_numbers", False),
        ("a1", "blank", "blank", False),
        ("a1", "b1", "no_shared_block", False),
    ],
)
def test_each_outcome_has_its_cause(store, one, other, cause, same_master):
    for found in (explain(store, one, other), explain(store, other, one)):
        assert (found.cause, found.same_master) == (cause, same_master)


def test_contributions_add_up_to_the_score_beside_the_values(store):
    found = explain(store, "b1", "b2")
    assert found.fields.contribution.sum() == pytest.approx(found.score) == pytest.approx(0.6)
    assert found.fields.iloc[-1][["field", "value", "other_value", "similarity"]].tolist() == ["letter9", "b", "y", 0]


def test_only_a_pair_that_the_queue_offers_is_said_to_wait(store):
    assert explain(store, "b1", "b2").queued
    assert not explain(store, "b1", "b3").queued


def test_a_split_is_credited_to_whoever_decided_it(decided):
    found = explain(decided, "a1", "a3")
    assert (found.cause, found.same_master) == ("decision", False)
    assert "buyer said that shop a3 is not shop a1" in found.wording


def test_an_accepted_candidate_is_credited_to_whoever_decided_it(decided):
    found = explain(decided, "b1", "b2")
    assert (found.cause, found.same_master) == ("decision", True)
    assert "buyer put shop b2 with shop b1" in found.wording


def test_a_row_that_a_person_placed_is_why_its_late_twin_waits(decided):
    found = explain(decided, "b2", "late")
    assert (found.cause, found.same_master, found.score) == ("decision", False, 0.9)


def test_a_pair_from_two_batches_is_followed_through_the_later_one(decided):
    found = explain(decided, "c1", "later")
    assert (found.cause, found.compared, found.score) == ("under_threshold", True, 0.2)


def test_a_decision_that_waits_is_not_yet_the_cause(store, copy_of):
    dq.split(copy := copy_of(store), "a3")
    found = explain(copy, "a1", "a3")
    assert found.cause == "matched"
    assert "dq apply" in found.notes[0]


def test_rows_of_one_source_are_never_compared_under_one_per_source(misweighted):
    assert explain(misweighted, "001", "002", "east", "east").cause == "same_source"


def test_a_store_past_the_limit_still_explains_its_links(store, monkeypatch):
    monkeypatch.setattr(replay, "MOST_ROWS", 5)
    assert explain(store, "b1", "b2").cause == "under_threshold"
    assert explain(store, "b1", "b3").cause == "not_linked"


def test_thin_copies_wait_for_a_person(catalogue):
    rows = dq.Store(catalogue).snapshot().rows().to_pandas().dropna(subset="question_id")
    one, other = rows[rows.question_id == rows.question_id.mode()[0]].record_id[:2]
    found = explain(catalogue, one, other)
    assert (found.cause, found.queued) == ("thin", True)


def test_scores_are_those_of_the_review_queue(catalogue):
    lines = dq.Store(catalogue).snapshot().queue().to_pylist()
    assert [explain(catalogue, line["record_id"], line["candidate_id"]).score for line in lines] == pytest.approx(
        [line["score"] for line in lines]
    )
    assert lines


def test_a_row_cannot_be_set_against_itself(store):
    with pytest.raises(InputError, match="two different rows"):
        explain(store, "a1", "a1")


def test_the_second_twin_from_one_source_is_refused_under_one_per_source(make_store):
    rows = pd.concat([spelled({"a1": "aaaaaaaaaa"}), spelled({"a2": "aaaaaaaaaa", "a3": "aaaaaaaaax"}, "maker")])
    found = explain(make_store(rows, source="source", key=KEY, one_per_source=True), "a1", "a3")
    assert (found.cause, found.score, found.queued) == ("one_per_source", 0.9, False)
    assert "each group has a row of maker" in found.wording
