from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import logit

from dq.matching.column_kinds import column_traits
from dq.matching.declared_key import DeclaredKey
from dq.matching.keys import Key, as_yaml, matcher_from
from dq.matching.records.matcher import RecordMatcher
from dq.resolution.local import resolve_locally


def pairs_in(*labels):
    return sum(size * (size - 1) // 2 for size in Counter(zip(*labels, strict=True)).values())


def f1(resolved, truth):
    groups = resolved.rows["master_id"].to_pylist()
    return 2 * pairs_in(groups, truth) / (pairs_in(groups) + pairs_in(truth))


@pytest.fixture(scope="module")
def people(population):
    table, truth = population(1500)
    return table, np.array(truth), resolve_locally(table)


@pytest.fixture(scope="module")
def neighbours(people):
    left = np.arange(len(people[0]) - 1)
    return people[2].matcher, people[2].prepared, left, left + 1


def test_duplicates_are_found_and_households_are_not_merged(people):
    assert f1(people[2], people[1]) > 0.98


def test_the_household_is_learned_as_a_relation(people):
    match, *others = people[2].matcher.model.relations
    household = next(each for each in others if each.differ == ["given", "born"])
    assert household.share > 0.3 * match.share


def test_a_file_with_no_duplicates_gets_almost_no_merges(population):
    table, _ = population(1500, duplicated=0)
    assert len(resolve_locally(table).rows["master_id"].unique()) >= 1497


def test_headers_are_not_needed(people):
    table = people[0].select([5, 4, 3, 2, 1, 0]).rename_columns(list("abcdef"))
    assert f1(resolve_locally(table), people[1]) > 0.97


def test_the_groups_do_not_depend_on_the_buckets(people):
    assert resolve_locally(people[0], buckets=3).rows["master_id"] == people[2].rows["master_id"]


def test_a_key_calibrated_on_a_fifth_serves_the_rest(people):
    table = people[0].append_column("id", pa.array(map(str, range(len(people[0])))))
    early = np.arange(len(table)) % 5 == 0
    later = resolve_locally(table.filter(~early), "id", previous=resolve_locally(table.filter(early), "id"))
    groups, truth = later.state["master_id"].to_pylist(), people[1][later.state["record_id"].cast("int64")]
    assert 2 * pairs_in(groups, truth) / (pairs_in(groups) + pairs_in(truth)) > 0.97


def test_the_key_survives_as_plain_text(people):
    matcher, evidence = people[2].matcher, people[2].evidence
    restored = matcher_from(yaml.safe_load(as_yaml(matcher.to_plain())))
    assert restored.judge(evidence).tolist() == matcher.judge(evidence).tolist()


def test_the_key_can_be_written_as_a_declared_one(people):
    weights = {field.column: field.weight for field in DeclaredKey(fields=people[2].matcher.declared_fields()).fields}
    assert weights["born"] > weights["town"]


def test_the_contributions_add_up_to_the_score(neighbours):
    matcher, prepared, left, right = neighbours
    scores = matcher.judge(matcher.compare(prepared, left, right))
    totals = np.array(
        [sum(r["contribution"] for r in each) for each in matcher.explain(prepared, left, right).to_pylist()]
    )
    open_ = (scores > 0.01) & (scores < 0.99)
    assert open_.any()
    assert totals[open_] == pytest.approx(3 * logit(scores[open_]), abs=0.1)


def test_labels_can_teach_that_a_household_is_one_customer(people, neighbours):
    matcher, prepared, left, right = neighbours
    street = np.array(people[0]["street"].to_pylist())
    one_home = (street[left] == street[right]) | (people[1][left] == people[1][right])
    taught = matcher.learn(prepared, left[:600], right[:600], one_home[:600])
    evidence = matcher.compare(prepared, left[600:], right[600:])
    before, after = (np.mean((each.judge(evidence) >= 0.5) == one_home[600:]) for each in (matcher, taught))
    assert before < 0.9 < 0.95 < after


def test_a_few_labels_that_agree_with_the_key_change_little(people, neighbours):
    matcher, prepared, left, right = neighbours
    taught = matcher.learn(prepared, left[:10], right[:10], people[1][:10] == people[1][1:11])
    evidence = matcher.compare(prepared, left, right)
    assert np.mean((matcher.judge(evidence) >= 0.5) != (taught.judge(evidence) >= 0.5)) < 0.01


def test_learning_again_replaces_what_was_learned(people, neighbours):
    matcher, prepared, left, right = neighbours
    labelled = prepared, left[:50], right[:50], people[1][:50] == people[1][1:51]
    assert matcher.learn(*labelled).learn(*labelled).to_plain() == matcher.learn(*labelled).to_plain()


cell = st.none() | st.sampled_from(
    ["Ada", "Ada Quill", "quill ada II", "12", "1,5", "0", "1980-03-14", "六角", "-", "x\0"]
)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.tuples(cell, cell, cell), min_size=1, max_size=6))
def test_any_rows_resolve_and_compare_the_same_both_ways(rows):
    table = pa.table([pa.array(values, pa.string()) for values in zip(*rows, strict=True)], list("abc"))
    draft = RecordMatcher.draft(table, {name: column_traits(name, table[name]) for name in "abc"}, len(table))
    resolved = resolve_locally(table, start=Key(draft), buckets=2)
    left, right = np.triu_indices(len(table), 1)
    assert len(resolved.rows) == len(table)
    assert draft.compare(resolved.prepared, left, right) == draft.compare(resolved.prepared, right, left)


def test_columns_that_belong_to_the_row_and_not_the_person_do_no_harm(people):
    order = np.random.default_rng(1).permutation(len(people[0]))
    table = people[0].append_column("a", pa.array([f"AC{number * 7919 % 10**6:06d}" for number in order]))
    table = table.append_column("b", pa.array(np.datetime64("2010-01-01") + order).cast(pa.string()))
    assert f1(resolve_locally(table), people[1]) > 0.98
