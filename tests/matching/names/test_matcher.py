import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.matching.keys import Key, matcher_from
from dq.matching.names.matcher import NameMatcher
from dq.resolution.local import resolve_locally


def resolved(*names):
    table = pa.table({"name": pa.array(names, pa.string())})
    return resolve_locally(table, start=Key(NameMatcher.draft("name", table["name"])))


def groups(*names):
    return len(resolved(*names).rows["master_id"].unique())


@pytest.mark.parametrize(
    "names",
    [
        ("Volta N.V.", "VOLTA N. V.", "volta nv", "The Volta Company"),
        ("Acme Mgmt Svcs LLC", "Acme Management Services"),
        ("Acme Tech Inc", "Acme Technologies"),
        ("Acme Enginering", "Acme Engineering Ltd"),
        ("Northfeild", "Northfield"),
        ("North Field Tools", "Northfield Tools"),
        ("Quill & Tarn", "Quill and Tarn"),
        ("Quill, Adaline", "Adaline Quill"),
        ("Volta Inc d/b/a Sparks", "Volta, Inc."),
        ("Volta Europe B.V., Delft, NL", "Volta Europe BV"),
        ("Café Lumière", "CAFE LUMIERE"),
        ("ООО Ромашка", "ромашка"),
    ],
)
def test_spellings_of_one_name_join(names):
    assert groups(*names) == 1


@pytest.mark.parametrize(
    "names",
    [
        ("Avani Technology Solutions", "Avant Technology Solutions"),
        ("ABC Consulting", "ABD Consulting"),
        ("Acme Fund I", "Acme Fund II", "Acme Fund"),
        ("Acme Store 1204", "Acme Store 1205"),
        ("Acme Southeast", "Acme Southwest"),
        ("State University of Volta at Northfield", "State University of Volta at Eastmere"),
        ("University of Northfield", "Northfield University"),
        ("A & B Construction", "S.E. Construction", "Construction Inc"),
        ("Acme Inc / West", "Acme Inc / East"),
        ("Quill, Adaline", "Quill, Bertram"),
        ("六角螺栓", "平垫圈"),
        ("कील", "कुल"),
    ],
)
def test_names_that_differ_in_a_word_stay_apart(names):
    assert groups(*names) == len(names)


def test_a_short_form_does_not_chain_two_names():
    masters = resolved("Acme Technical", "Acme Tech", "Acme Technologies").rows["master_id"]
    assert masters[0] != masters[2]


def test_a_long_chain_of_single_edits_leaves_small_groups():
    letters, names = list("BCDFGHJKLMNPQRS"), []
    for step in range(1500):
        letters[1 + step % 14] = "ABCDEFGHJKLMNOPQRSTUWYZ"[step * 7 % 23]
        names.append("ACME " + "".join(letters))
    sizes = resolved(*names).rows["master_id"].value_counts().field("counts").to_numpy()
    assert sizes.max() <= 60


def test_affiliations_are_grouped_by_their_organisation():
    northfield = (
        "Dept. of Physics, Univ. of Northfield, UK",
        "Northfield University",
        "University of Northfield, England",
    )
    campuses = "University of California, Eastmere, CA", "University of California, Westmere, CA"
    assert groups(*northfield, *campuses) == 3


def test_a_pair_explains_what_was_taken_off():
    found = resolved("Acme Tech", "Acme Technologies")
    reasons = found.matcher.explain(found.prepared, np.array([0]), np.array([1]))[0].as_py()
    assert [(reason["field"], reason["contribution"]) for reason in reasons] == [("name", 1), ("(spelling)", -0.05)]


def test_labels_move_the_threshold_and_the_key_keeps_it():
    found = resolved("Acme", "Acme Holdings", "Volta")
    taught = found.matcher.learn(found.prepared, np.array([0, 0]), np.array([1, 2]), np.array([True, False]))
    assert matcher_from(taught.to_plain()).threshold == 0.7


word = st.sampled_from(
    ["ACME", "Acmee", "Inc", "OF", "TECH", "TECHNOLOGY", "A", "B", "II", "/", ",", "dba", "六角", "\0"]
)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.lists(word, max_size=5).map(" ".join), min_size=1, max_size=6))
def test_any_names_compare_the_same_both_ways(names):
    found, (left, right) = resolved(*names), np.triu_indices(len(names), 1)
    assert found.matcher.compare(found.prepared, left, right) == found.matcher.compare(found.prepared, right, left)
