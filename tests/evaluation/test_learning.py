from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dq
from dq.errors import InputError
from dq.evaluation import learning
from dq.evaluation.evaluating import evaluate
from dq.evaluation.learning import learn
from dq.evaluation.replay import altered
from dq.evaluation.suggesting import suggest
from dq.store import decision_log, journal
from dq.store.decision_log import DIFFERENT, SAME, Statement


def answered(pairs, truth):
    entity = truth.set_index("id").entity
    return pairs.assign(label=pairs.left_id.map(entity) == pairs.right_id.map(entity))


def weights(learned):
    return {field["column"]: field["weight"] for field in learned.key["fields"]}


def test_a_declared_key_learns_which_field_to_trust(misweighted, customers, customer_pairs, copy_of, spark):
    store = dq.Store(copy_of(misweighted), spark)
    learned = learn(store, customer_pairs)
    assert weights(learned)["code"] > weights(learned)["town"]
    assert (learned.gained, learned.lost) == (20, 20)
    assert evaluate(store, customers).figures["f1"] < 0.5
    dq.deduplicate(store)
    assert evaluate(store, customers).figures["f1"] == 1


def test_the_report_names_each_changed_setting(misweighted, customer_pairs):
    learned = learn(misweighted, customer_pairs, preview=True)
    changes = learned.changes.set_index("setting")
    assert changes.loc["town (exact).weight"].tolist() == [6, weights(learned)["town"]]
    assert learned.accuracy.set_index("key").f1.round(2).to_dict() == {"before": 0.34, "after": 1}


def test_labels_that_the_key_already_gets_right_leave_its_weights_alone(misweighted, customer_pairs):
    assert weights(learn(misweighted, customer_pairs[:18], preview=True)) == {"code": 3, "town": 6}


def test_the_order_and_sides_of_the_labels_make_no_difference(misweighted, customer_pairs):
    turned = customer_pairs[::-1].set_axis(["right_source", "right_id", "left_source", "left_id", "label"], axis=1)
    assert learn(misweighted, turned, preview=True).key == learn(misweighted, customer_pairs, preview=True).key


def test_a_preview_proposes_nothing(misweighted, customer_pairs, copy_of):
    store = copy_of(misweighted)
    learn(store, customer_pairs, preview=True)
    assert journal.warnings(store) == []


def test_decisions_teach_as_a_file_does(misweighted, customer_pairs, copy_of):
    store = dq.Store(copy_of(misweighted))
    said = [
        ("accept", [Statement(SAME if label else DIFFERENT, (source, id), (other_source, other_id))])
        for source, id, other_source, other_id, label in customer_pairs.itertuples(index=False)
    ]
    decision_log.append(store.snapshot(), said, by=None)
    assert learn(store).key == learn(misweighted, customer_pairs, preview=True).key


def test_validation_pairs_are_never_trained_on(misweighted, customer_pairs):
    learned = learn(misweighted, customer_pairs, validation=customer_pairs[40:], preview=True)
    assert learned.accuracy.groupby("pairs")["count"].first().to_dict() == {"training": 40, "validation": 20}


def test_a_pair_labelled_both_ways_is_left_out_with_a_note(misweighted, customer_pairs):
    learned = learn(misweighted, [customer_pairs, customer_pairs[:1].assign(label=0)], preview=True)
    assert learned.accuracy["count"][0] == 59
    assert learned.notes == ["Pairs labelled both ways, and left out: 1."]


def test_learning_keeps_a_change_of_settings_that_is_waiting(misweighted, customer_pairs, copy_of):
    store = dq.Store(copy_of(misweighted))
    dq.set_key(store, authority=["west"])
    learn(store, customer_pairs)
    assert journal.waiting_proposal(store.snapshot()).policy.authority == ["west"]


@pytest.mark.parametrize(
    ("lines", "message"),
    [(slice(6), "3 labelled as the same and 3 as different"), (slice(0, None, 2), "30 labelled as the same and 0 as")],
)
def test_too_few_labels_or_one_kind_only_are_refused(misweighted, customer_pairs, lines, message):
    with pytest.raises(InputError, match=message):
        learn(misweighted, customer_pairs[lines])


def test_an_automatic_key_learned_from_suggestions_is_the_one_that_dedupe_uses(catalogue, truth, copy_of, spark):
    store = dq.Store(copy_of(catalogue), spark)
    strangers = pd.DataFrame({"left_id": "A-1002", "right_id": ["A-1003", "00003", "00006"]})
    pairs, before = answered(pd.concat([suggest(store, 30), strangers]), truth), dq.stored_key(store)
    learned = learn(store, pairs)
    dq.deduplicate(store)
    assert dq.stored_key(store) == learned.key != before
    assert evaluate(store, pairs=pairs).figures["pairs_f1"] == learned.accuracy.f1.iloc[-1]
    assert evaluate(store, truth).figures["precision"] == 1


def test_suggestions_come_from_both_sides_of_the_threshold_with_no_row_twice(misweighted):
    pairs = suggest(misweighted, 8)
    assert (pairs.left_code == pairs.right_code).sum() == 4
    assert pairs.left_id.is_unique
    assert pairs.label.isna().all()


def test_answered_pairs_are_not_suggested_again(misweighted):
    first = suggest(misweighted, 25).assign(label="no")
    both = pd.concat([first, suggest(misweighted, 50, labelled=first)])
    assert len(both) == len(both.drop_duplicates(["left_id", "right_id"])) == 40


def test_a_key_that_takes_strangers_for_matches_is_not_stored(catalogue, copy_of, monkeypatch):
    def credulous(replay, *labels):
        return altered(replay.plan, judge=lambda evidence: np.full(len(evidence), 0.9, np.float32)).matcher

    monkeypatch.setattr(learning, "_fitted", credulous)
    with pytest.raises(InputError, match="unrelated groups would merge"):
        learn(store := copy_of(catalogue), Path(__file__).parents[2] / "sample" / "pairs.csv")
    assert journal.warnings(store) == []
