import numpy as np
import pyarrow as pa
import pytest

from dq.errors import InputError
from dq.matching.descriptions.matcher import DescriptionMatcher
from dq.resolution.local import resolve_locally


@pytest.fixture(scope="module")
def catalogue():
    """Each shim three times: plain, with a note that changes nothing, and with a rare word that makes another item."""
    texts = [
        f"PEELABLE SHIM {size}MM{more}" for size in range(1, 201) for more in ("", " STOCKED", f" TYPE {size + 500}")
    ]
    found = resolve_locally(pa.table({"description": texts}))
    left = np.repeat(np.arange(0, 600, 3), 2)
    return found.matcher, found.prepared, left, left + np.tile([1, 2], 200), np.tile([True, False], 200)


def verdicts(matcher, prepared, left, right):
    return matcher.judge(matcher.compare(prepared, left, right)) >= matcher.threshold


@pytest.mark.parametrize("labels", [12, 340])
def test_labels_teach_which_differences_matter(catalogue, labels):
    matcher, prepared, left, right, truth = catalogue
    learned = matcher.learn(prepared, left[:labels], right[:labels], truth[:labels])
    assert not verdicts(matcher, prepared, left, right).any()
    found, unseen = verdicts(learned, prepared, left[labels:], right[labels:]), truth[labels:]
    assert found[unseen].mean() > 0.95
    assert not found[~unseen].any()


def test_a_dozen_answers_that_are_all_yes_do_not_merge_variants(catalogue):
    matcher, prepared, left, right, truth = catalogue
    learned = matcher.learn(prepared, left[truth][:12], right[truth][:12], truth[truth][:12])
    assert not verdicts(learned, prepared, np.arange(0, 300, 3), np.arange(3, 303, 3)).any()


def test_trees_score_alike_after_a_round_trip(catalogue):
    matcher, prepared, left, right, truth = catalogue
    learned = matcher.learn(prepared, left, right, truth, validation=np.arange(400) >= 340)
    evidence = matcher.compare(prepared, left, right)
    assert learned.learned.trees
    assert (DescriptionMatcher.from_plain(learned.to_plain()).judge(evidence) == learned.judge(evidence)).all()


def test_no_labels_are_refused(catalogue):
    matcher, prepared, left, right, truth = catalogue
    with pytest.raises(InputError, match="no labelled pairs"):
        matcher.learn(prepared, left[:0], right[:0], truth[:0])


def test_a_key_that_learned_to_trust_the_lead_does_not_match_strangers_that_come_without_rivalry(linked_shops):
    matcher, prepared = linked_shops.matcher, linked_shops.prepared
    left = np.arange(0, 280, 2)
    strangers = matcher.compare(prepared, left, left + 3)
    similarity, leads = strangers["similarity"].to_numpy(), np.arange(len(left)) % 4 == 0
    rival = np.where(leads, similarity - 0.03, 0.9).astype(np.float32)
    evidence = strangers.append_column("left_rival", [rival]).append_column("right_rival", [rival])
    learned = matcher.learn(prepared, left, left + 3, leads, evidence)
    assert learned.judge(evidence)[leads].mean() > matcher.least_agreement * learned.threshold
    assert learned.judge(strangers).max() < matcher.least_agreement * learned.threshold
