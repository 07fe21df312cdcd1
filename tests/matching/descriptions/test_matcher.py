import numpy as np
import pyarrow as pa
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.errors import InputError
from dq.matching.counts import TermCounts
from dq.matching.declared_key import DeclaredKey
from dq.matching.descriptions.matcher import DescriptionMatcher
from dq.matching.keys import Key
from dq.parsing.parser import load_parser
from dq.resolution.local import resolve_locally

WORDS = 'BOLT HEX WASHER WSHR RED BLACK WITH X 1/2 3/8 M8 10K 12V 5A NON KDL-40V41 GR 8 螺 É " - 25/BOX'
TEXTS = st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join) | st.text(max_size=8)


def weighed(texts, wide):
    parser, rows = load_parser(), pa.table({"text": pa.array(texts, pa.string())})
    matcher = DescriptionMatcher.draft(rows, {"text": "text"}, parser.identifying, len(rows), one_per_source=wide)
    prepared = matcher.prepare(parser.parse(rows["text"]).append_column("text", rows["text"]))
    counts = TermCounts.tally(matcher.terms(prepared), len(prepared))
    return matcher, matcher.weigh(prepared, counts), counts


def reasons_for(*texts):
    matcher, prepared, _ = weighed(texts, wide=False)
    return {reason["field"]: reason for reason in matcher.explain(prepared, np.array([0]), np.array([1]))[0].as_py()}


def with_articles(texts, articles):
    rows = pa.table({"text": texts, "article": articles})
    draft = DescriptionMatcher.draft(rows, {"text": "text", "article": "identifier"}, frozenset(), len(rows))
    return resolve_locally(rows, start=Key(draft)).rows["master_id"].unique()


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(TEXTS, min_size=2, max_size=6), st.booleans())
def test_evidence_depends_on_neither_the_side_nor_the_rest_of_the_bucket(texts, wide):
    matcher, prepared, _ = weighed(texts, wide)
    left, right = np.triu_indices(len(texts), 1)
    evidence = matcher.compare(prepared, left, right)
    assert evidence == matcher.compare(prepared, right, left)
    assert evidence.slice(len(left) - 1) == matcher.compare(prepared.slice(len(texts) - 2), left[:1], right[:1])
    assert ((matcher.judge(evidence) >= 0) & (matcher.judge(evidence) < 1)).all()
    assert (
        matcher.explain(prepared, left, right)[-1]
        == matcher.explain(prepared.slice(len(texts) - 2), left[:1], right[:1])[0]
    )


@pytest.mark.parametrize("wide", [False, True])
def test_every_step_takes_no_rows(wide):
    matcher, prepared, counts = weighed([], wide)
    blocking, nothing = matcher.block(prepared, counts), np.zeros(0, np.intp)
    assert len(blocking.row) == len(matcher.likeness(blocking.signature, blocking.signature)) == 0
    assert len(matcher.judge(matcher.compare(prepared, nothing, nothing))) == 0
    assert len(matcher.explain(prepared, nothing, nothing)) == 0


def test_a_conflict_names_the_attribute_and_both_values():
    reason = reasons_for("1/2-13X4 HX HD CAP SCR GR 2", "1/2-13X4 HX HD CAP SCR GR 8")["strength_grade"]
    assert (reason["value"], reason["candidate_value"], reason["veto"]) == ("2", "8", "conflicting attribute")


def test_variants_are_explained_by_the_words_that_differ():
    reasons = reasons_for("WIRE GPT 18 GAUGE", "WIRE GXL 18 GAUGE")
    assert reasons["text"]["veto"].startswith("variants")
    assert (reasons["words that differ"]["value"], reasons["words that differ"]["candidate_value"]) == ("GPT", "GXL")


def test_the_columns_of_a_listing_add_up_to_its_similarity(linked_shops):
    matcher, pair = linked_shops.matcher, (np.array([0]), np.array([1]))
    reasons = matcher.explain(linked_shops.prepared, *pair)[0].as_py()
    similarity = matcher.compare(linked_shops.prepared, *pair)["similarity"][0].as_py()
    assert sum(reason["contribution"] or 0 for reason in reasons) == pytest.approx(similarity)


def test_the_key_survives_as_yaml(linked_shops):
    plain = yaml.safe_load(yaml.safe_dump(linked_shops.matcher.to_plain(), sort_keys=True))
    assert DescriptionMatcher.from_plain(plain) == linked_shops.matcher


def test_a_damaged_key_is_refused(linked_shops):
    with pytest.raises(InputError, match="treshold: unknown key"):
        DescriptionMatcher.from_plain(linked_shops.matcher.to_plain() | {"treshold": 0.5})


def test_the_nearest_declared_key_is_valid(linked_shops):
    assert DeclaredKey(fields=linked_shops.matcher.declared_fields()).fields[0].column == "title"


def test_the_title_is_the_description_rather_than_the_long_text():
    titles = [f"KETTLE MODEL {number} STEEL" for number in range(9)]
    rows = pa.table({"long": [f"{title} " + "boils water well " * 20 for title in titles], "title": titles})
    assert (
        DescriptionMatcher.draft(rows, dict.fromkeys(rows.column_names, "text"), frozenset(), 9).description_column
        == "title"
    )


def test_a_shared_identifier_joins_texts_that_do_not_conflict():
    assert len(with_articles(["ROLLER BEARING 6204", "ROLLER BEARING 6204 DEEP GROOVE"], ["04012345", "4012345"])) == 1


def test_a_shared_identifier_does_not_join_variants():
    assert len(with_articles(["ROLLER BEARING 6204", "ROLLER BEARING 6205"], ["4012345", "4012345"])) == 2


def test_another_identifier_stops_a_merge():
    assert len(with_articles(["ROLLER BEARING 6204"] * 2, ["4012345", "4019999"])) == 2


def test_article_numbers_that_copies_never_share_are_ignored():
    texts = [f"ROLLER BEARING {6200 + number // 2}" for number in range(60)]
    assert len(with_articles(texts, [f"A{number:05}" for number in range(60)])) == 30


@pytest.mark.parametrize(
    ("column", "kind", "values", "masters"),
    [
        ("colour", "category", ["RED", "BLUE"], 60),
        ("length", "number", ["20", "25"], 60),
        ("Supplier text 2", "text", ["SEALED ON ONE SIDE", "SEALED ON BOTH SIDES"], 60),
        ("supplier", "category", ["NORTH", "SOUTH"], 30),
        ("price", "price", ["1.00", "90.00"], 30),
    ],
)
def test_only_a_column_about_the_item_keeps_equal_descriptions_apart(column, kind, values, masters):
    rows = pa.table({"text": [f"ROLLER BEARING {6200 + number // 2}" for number in range(60)], column: values * 30})
    draft = DescriptionMatcher.draft(rows, {"text": "text", column: kind}, frozenset(), 60)
    assert len(resolve_locally(rows, start=Key(draft)).rows["master_id"].unique()) == masters


def test_ignored_article_numbers_do_not_make_a_thin_text_enough():
    texts = [f"ROLLER BEARING {6200 + number // 2}" for number in range(60)] + ["BULB"] * 5
    assert len(with_articles(texts, [f"A{number:05}" for number in range(65)])) == 35
