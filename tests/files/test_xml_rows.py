import pytest

from dq.errors import InputError

ITEMS = '<item id="007"><text>CLÉ &amp; NUT</text></item><item id="8"><text/></item>'
TABLE = [["id", "text"], ["007", "CLÉ & NUT"], ["8", None]]


@pytest.mark.parametrize(
    "content",
    [
        f"<items>{ITEMS}</items>",
        f'\n<?xml version="1.0"?><export><made by="erp"/><items>{ITEMS}</items></export>',
        f'<items xmlns="urn:x">{ITEMS}</items>',
        f'<?xml version="1.0" encoding="windows-1252"?><items>{ITEMS}</items>'.encode("cp1252"),
        f"<items>{ITEMS}</items>".encode("utf-16"),
    ],
)
def test_the_element_that_repeats_is_the_row(read, content):
    assert read(content, "a.xml") == TABLE


def test_an_undeclared_encoding_needs_the_option(read):
    content = f"<items>{ITEMS}</items>".encode("cp1252")
    assert read(content, "a.xml", encoding="windows-1252") == TABLE
    with pytest.raises(InputError, match="--encoding"):
        read(content, "a.xml")


def test_a_file_of_one_row_reads_like_a_longer_one(read):
    assert read('<items><item id="1"><text>a</text></item></items>', "a.xml") == [["id", "text"], ["1", "a"]]


def test_nested_and_repeated_fields_lose_nothing(read):
    item = '<item><size unit="mm"><d>8</d></size><tag>a</tag><tag>b</tag></item>'
    assert read(f"<items>{item * 2}</items>", "a.xml")[:2] == [
        ["size.unit", "size.d", "tag"],
        ["mm", "8", '["a", "b"]'],
    ]


def test_markup_inside_a_value_keeps_the_words_in_order(read):
    item = "<item><text>HEX <b>HEAD</b> BOLT</text></item>"
    rows = read(f"<items>{item * 2}</items>", "a.xml")
    assert dict(zip(*rows[:2], strict=True))["text"] == "HEX HEAD BOLT"


def test_two_kinds_of_row_need_a_choice(read):
    content = f'<all>{ITEMS}<shop id="1"/><shop id="2"/></all>'
    assert read(content, "a.xml", record="item") == TABLE
    with pytest.raises(InputError, match="--record: item, shop"):
        read(content, "a.xml")


def test_rows_in_groups_need_a_choice_rather_than_being_lumped(read):
    content = f"<all><group>{ITEMS}</group><group>{ITEMS}</group></all>"
    assert read(content, "a.xml", record="item") == TABLE + TABLE[1:]
    with pytest.raises(InputError, match="--record: group, group/item"):
        read(content, "a.xml")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY x "xx"><!ENTITY y "&x;&x;">]><a><b>&y;</b></a>', 'entity "x"'),
        ('<!DOCTYPE a [<!ENTITY x SYSTEM "other.txt">]><a><b>&x;</b></a>', 'entity "x"'),
        ("<a>" * 100, "nested more than"),
        ("<a>\n<b></a>", "mismatched tag: line 2"),
        ("<items/>", "is empty"),
    ],
)
def test_broken_or_swelling_xml_is_refused(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content, "a.xml")
