import pyarrow as pa
import pyarrow.compute as pc

from dq.resolution.local import resolve_locally


def merged_goods(shops, found):
    goods = pa.table({"master": found.rows["master_id"], "good": shops["good"]})
    return [
        group for group in goods.group_by("master").aggregate([("good", "list")])["good_list"].to_pylist() if group[1:]
    ]


def test_two_shops_are_linked_though_they_word_everything_differently(shops, linked_shops):
    assert sorted(merged_goods(shops, linked_shops)) == [[good, good] for good in range(150)]


def test_listings_are_recognised_without_one_per_source(shops):
    merged = merged_goods(shops, resolve_locally(shops.select(["title"])))
    assert len(merged) > 120
    assert all(len(set(group)) == 1 for group in merged)


def test_a_few_listings_are_too_few_to_loosen_the_rules(shops):
    few = shops.slice(0, 20)
    assert merged_goods(few, resolve_locally(few.drop_columns("good"), source="shop", one_per_source=True)) == []


def test_two_catalogues_of_siblings_are_not_taken_for_listings():
    texts = [f"{kind} SHIM {size}MM" for kind in ("BRASS FLAT", "PEELABLE SLOTTED") for size in range(1, 201)]
    rows = pa.table({"description": texts, "supplier": ["a", "b"] * 200})
    found = resolve_locally(rows, source="supplier", one_per_source=True)
    assert found.matcher.match_listings_from is None
    assert len(found.rows["master_id"].unique()) == 400


def test_a_price_that_is_far_off_does_not_part_a_clear_match(shops):
    prices = pc.if_else(pc.equal(shops["shop"], "north"), "$5000.00", shops["price"])
    rows = shops.select(["shop", "title"]).append_column("price", prices)
    assert len(merged_goods(shops, resolve_locally(rows, source="shop", one_per_source=True))) > 140


def test_listings_group_alike_in_any_partitions(shops, linked_shops):
    found = resolve_locally(shops.drop_columns("good"), source="shop", one_per_source=True, buckets=5)
    assert found.rows.select(["master_id", "score"]) == linked_shops.rows.select(["master_id", "score"])


def test_among_listings_another_colour_is_not_merged(shops):
    ranges = [
        f"Norvik 30in {colour} Freestanding Gas Range LRG30357{code}"
        for colour, code in (("Black", "BK"), ("White", "WH"))
    ]
    found = resolve_locally(pa.table({"title": ranges + shops["title"].to_pylist()}))
    assert found.matcher.match_listings_from is not None
    assert found.rows["master_id"][0] != found.rows["master_id"][1]
