import io

import numpy as np
import pyarrow as pa
import pytest
from PIL import Image

from dq.errors import InputError
from dq.matching.keys import matcher_from
from dq.resolution.local import resolve_locally


def resolve(fields, threshold=0.85, review_floor=0, window=10, **columns):
    key = {"fields": fields, "threshold": threshold, "review_floor": review_floor, "window": window}
    return resolve_locally(pa.table(columns), key=key)


def field(column, method, **more):
    return {"column": column, "method": method, **more}


def score_of(method, one, other, **more):
    resolved = resolve([field("a", method, **more)], a=[one, other])
    evidence = resolved.matcher.compare(resolved.prepared, np.array([0]), np.array([1]))
    return evidence["similarity"][0].as_py()


def groups(resolved):
    ids = resolved.rows["master_id"].to_pylist()
    return [ids.index(master) for master in ids]


@pytest.mark.parametrize(
    ("method", "one", "other", "reach", "expected"),
    [
        ("edit", "widget", "WIDGET", 2, 1),
        ("edit", "widget", "wigdet", 2, 2 / 3),
        ("edit", "widget", "wigdit", 2, 1 / 3),
        ("edit", "widget", "gadgit", 2, 0),
        ("edit", "ca", "abc", 2, 1 / 3),
        ("number", "10", "12", 8, 0.75),
        ("number", "1,5", "1.50", 0, 1),
        ("number", "10", "19", 8, 0),
        ("date", "2024-03-01", "4 March 2024", 6, 0.5),
        ("exact", "AB-1", "ab-1", None, 1),
        ("exact", "AB-1", "AB-2", None, 0),
        ("tokens", "garden rake", "rake, garden", None, 1),
        ("tokens", "garden rake", "snow shovel", None, 0),
        ("attributes", "CAP CER 0.1UF 50V X7R 0603", "ceramic capacitor 100nF 50V X7R 0603", None, 1),
        ("harmonic", "ACME CO", "ACME CO", None, 1),
    ],
)
def test_each_method_scores_as_documented(method, one, other, reach, expected):
    assert score_of(method, one, other, range=reach) == pytest.approx(expected, abs=1e-5)


def test_a_shared_rare_word_counts_for_more_than_a_shared_common_one():
    texts = ["garden zither", "garden lute", "kitchen zither", *(f"garden thing{n}" for n in range(20))]
    resolved = resolve([field("a", "tokens")], a=texts)
    common, rare = resolved.matcher.compare(resolved.prepared, np.array([0, 0]), np.array([1, 2]))["similarity"]
    assert rare.as_py() > 2 * common.as_py()


def test_the_score_is_the_weighted_mean_and_each_field_explains_its_share():
    fields = [field("name", "edit", weight=8, range=3), field("inches", "number", weight=2, range=4)]
    [candidate] = resolve(fields, name=["monitor", "moniter"], inches=["24", "26"]).queue.to_pylist()
    assert candidate["score"] == pytest.approx((0.75 * 8 + 0.5 * 2) / 10)
    assert [(r["field"], r["value"], r["candidate_value"], r["contribution"]) for r in candidate["reasons"]] == [
        ("name", "moniter", "monitor", 0.6),
        ("inches", "26", "24", 0.1),
    ]


def test_a_field_that_is_blank_on_one_side_leaves_both_sums():
    rows = resolve([field("a", "exact", weight=8), field("b", "exact", weight=2)], a=["x", "x"], b=["y", None]).rows
    assert rows["score"].to_pylist() == [None, 1]


def test_a_pair_with_too_little_compared_waits_for_a_person():
    resolved = resolve([field("a", "exact", weight=2), field("b", "exact", weight=8)], a=["x", "x"], b=["y", None])
    assert groups(resolved) == [0, 1]
    assert resolved.queue["reasons"][0].as_py()[-1]["veto"] == "too many fields are blank"


def test_a_score_decides_between_identical_child_review_and_new():
    resolved = resolve(
        [field("a", "number", range=10)], threshold=0.9, review_floor=0.3, a=["50", "50", "51", "44", "36"]
    )
    assert resolved.rows["matched_by"].to_pylist() == [None, "identical", "auto", None, None]
    assert resolved.queue["record_id"].to_pylist() == ["4"]


def test_a_row_has_at_most_its_ten_best_candidates():
    resolved = resolve([field("a", "number", range=100)], threshold=1, window=30, a=[str(n) for n in range(20)])
    last = resolved.queue.filter(pa.compute.field("record_id") == "20").sort_by("rank")
    assert last["candidate_id"].to_pylist() == [str(n) for n in range(19, 9, -1)]


def test_conflicting_attributes_veto_a_match_and_say_so():
    resolved = resolve([field("a", "edit", range=20)], a=["1/2-13X4 HX HD CAP SCR GR 2", "1/2-13X4 HX HD CAP SCR GR 8"])
    assert groups(resolved) == [0, 1]
    assert [(r["value"], r["candidate_value"]) for r in resolved.queue["reasons"][0].as_py() if r["veto"]] == [
        ("8", "2")
    ]


@pytest.mark.parametrize("threshold", [0.4, 0.75])
def test_a_match_with_a_child_scores_the_product_against_its_parent(threshold):
    key = {"fields": [field("a", "number", range=10)], "threshold": threshold}
    first = resolve_locally(pa.table({"id": ["A", "B"], "a": ["10", "12"]}), "id", key=key)
    # C is 0.3 from A directly, and 0.5 from B, which is 0.8 from A.
    later = resolve_locally(pa.table({"id": ["C"], "a": ["17"]}), "id", previous=first)
    [row], master = later.rows.to_pylist(), first.rows["master_id"][0].as_py()
    if threshold == 0.4:
        assert (row["master_id"], row["matched_by"], row["score"]) == (master, "transitive", pytest.approx(0.4))
    else:
        [candidate] = later.queue.to_pylist()
        assert (candidate["candidate_master_id"], candidate["score"]) == (master, pytest.approx(0.4))


def test_dirty_numbers_count_as_blank():
    assert groups(resolve([field("a", "number")], a=["12", "n/a", "1,5", "1.5", "n/a", "twelve"])) == [0, 1, 2, 2, 4, 5]


def test_a_url_is_only_text():
    url = "http://shop.example/p?set=source[/48/39.jpg],type[A]&call=url[file:/style]"
    assert groups(resolve([field("a", "exact")], a=[url, url + "2", url])) == [0, 1, 0]


def test_a_key_of_images_alone_finds_a_rescaled_copy_and_reports_an_unreadable_one():
    def picture(seed, size):
        coarse = np.random.default_rng(seed).integers(0, 256, (6, 6, 3), np.uint8)
        Image.fromarray(coarse).resize((size, size), Image.Resampling.BICUBIC).save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    images = pa.array([picture(1, 200), picture(2, 200), picture(1, 150), b"no image"], pa.binary())
    resolved = resolve([field("a", "image_similar")], a=images)
    assert groups(resolved) == [0, 1, 0, 3]
    assert resolved.scored.problems["count"].to_pylist() == [1]


def test_binary_data_is_not_compared_as_text():
    with pytest.raises(InputError, match="image method"):
        resolve([field("a", "edit")], a=pa.array([b"x"], pa.binary()))


def test_a_key_survives_being_written_as_plain_data():
    matcher = resolve([field("a", "edit", range=1)], a=["x"]).matcher
    assert matcher_from(matcher.to_plain()) == matcher
