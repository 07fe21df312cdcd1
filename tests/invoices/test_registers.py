import pytest

ARTICLES, HEADER = "410236 AXX52817", "20417|ALMBY MATSAL|Avtal|6103582"


def first(invoice):
    line = invoice.checked_lines[0]
    return str(line.status), line.customer_no, line.contract_no, line.article_no


@pytest.mark.parametrize(
    "read", ["470236 AXX52817", "41O236 AXX52817", "410236 AXX52617", "41023 AXX52817", "4102B6.AXX52817", "AXX52817"]
)
def test_one_article_number_settles_the_other(small, read):
    assert first(small({ARTICLES: read})) == ("repaired", "20417", "6103582", "410236")


@pytest.mark.parametrize("read", ["410236 AKX52817", "410236.AXX52817", "410236AXX52817", "410236|AXX 52817"])
def test_a_damaged_prefix_or_space_is_no_fault(small, read):
    assert first(small({ARTICLES: read})) == ("ok", "20417", "6103582", "410236")


def test_an_article_with_no_hit_goes_to_a_person_with_a_suggestion(small):
    line = small({ARTICLES: "470236 AXX52617"}).checked_lines[0]
    assert str(line.status) == "error"
    assert "The nearest is 410236" in line.message


def test_numbers_of_two_different_products_go_to_a_person(small):
    assert first(small({ARTICLES: "410236 AXX30964"}))[0] == "check"


def test_an_article_is_not_repaired_into_a_product_of_another_name(small):
    assert first(small({f"HAVREGRYN 3KG|ST|{ARTICLES}": "KANEL HEL|ST|470236 AXX52817"}))[0] == "check"


def test_a_number_misread_as_another_product_is_told_by_the_name(small):
    neighbour = {"article_no": "470236", "producer_article_no": "52617", "name": "KANEL HEL"}
    assert first(small({ARTICLES: "470236 AXX52817"}, products=[neighbour]))[::3] == ("repaired", "410236")


def test_a_table_keeps_its_leading_zeros_and_may_hold_the_prefix(small):
    product = {"article_no": "007788", "producer_article_no": "AXX01234", "name": "HAVREGRYN 3KG"}
    assert first(small({ARTICLES: "7788|AXX01234"}, products=[product]))[::3] == ("ok", "007788")


@pytest.mark.parametrize(
    "read", ["26417|ALMBY MATSAL|Avtal|6103582", "20417 ALMBY MAT5AL|Avtal|6108582", "2O411|ALMBY MATSAL|Avtal|6703582"]
)
def test_a_misread_header_is_repaired_when_the_name_agrees(small, read):
    assert first(small({HEADER: read})) == ("repaired", "20417", "6103582", "410236")


@pytest.mark.parametrize(
    "read",
    [
        "20417|ALMBY MATSAL|Avtal|8852140",
        "20417|ALMBY MATSAL|Avtal|6103583",
        "77001|NYBY KÖK|Avtal|8852140",
        "26417|NYBY KÖK|Avtal|6103582",
        "20417|ALMBY MATSAL|Avtal|4471209",
    ],
)
def test_an_unknown_pair_is_reported_as_possibly_new(small, read):
    line = small({HEADER: read}).checked_lines[0]
    assert (str(line.status), line.contract_no) == ("check", read[-7:])
    assert "possibly new" in line.message


def test_where_contracts_are_numbered_in_series_a_near_number_is_not_repaired(small):
    series = [{"customer_no": "95328", "contract_no": "4471208", "name": "TÄRNÖ GYMNASIUM"}]
    assert first(small({"6103582": "6103587"}, contracts=series))[0] == "check"


def test_a_table_saved_with_decimal_points_still_hits(small):
    contract = {"customer_no": "77001.0", "contract_no": "8852140.0", "name": "NYBY KÖK"}
    assert first(small({HEADER: "77001|NYBY KÖK|Avtal|8852140"}, contracts=[contract]))[:3] == (
        "ok",
        "77001",
        "8852140",
    )
