import pytest

from dq.errors import InputError

TABLE = [["id", "text"], ["007", "BOLT"], ["1.10", None]]
LINES = '{"id": "007", "text": "BOLT"}\r\n\r\n{"id": 1.10}'
ARRAY = '[{"id": "007", "text": "BOLT"},\n{"id": 1.10, "text": ""}]'


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("content", [LINES, ARRAY, "\ufeff" + ARRAY])
def test_an_array_and_lines_read_alike_under_either_ending(read, content, name):
    assert read(content, name) == TABLE


def test_rows_wrapped_in_an_object_are_found(read):
    assert read(f'{{"count": 2, "result": {{"items": {ARRAY}}}}}', "a.json") == TABLE


def test_two_lists_need_a_choice(read):
    content = f'{{"items": {ARRAY}, "links": [{{"to": "x"}}]}}'
    assert read(content, "a.json", record="items") == TABLE
    with pytest.raises(InputError, match="--record: items, links"):
        read(content, "a.json")


def test_nested_objects_become_columns_and_lists_stay_json(read):
    rows = read('{"size": {"mm": 1E3}, "tags": ["é", 1.50], "ok": true}', "a.json")
    assert rows == [["size.mm", "tags", "ok"], ["1E3", '["é", 1.50]', "true"]]


@pytest.mark.parametrize("held_bytes", [0, 1 << 30])
def test_a_field_that_first_appears_late_is_kept(read, monkeypatch, held_bytes):
    monkeypatch.setattr("dq.files.records._HELD_BYTES", held_bytes)
    rows = read('{"id": 1}\n' * 9000 + '{"late": "x"}\n', "a.jsonl")
    assert (len(rows), rows[1], rows[-1]) == (9002, ["1", None], [None, "x"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"id": 1}\n{"id": 2}\n{"id": \n', "line 3, column 7, is not valid JSON"),
        ('[{"id": 1}, 2]', "row 2, is not an object"),
        ('[{"id": 1, "id": 2}]', 'the key "id" twice'),
        ('{"id": {"0": 1}, "text": {"0": "a"}}', "no list of rows"),
        ('[{"id": "\\ud800"}]', "surrogate"),
        ("[" * 100_000, "nested more than"),
        ("[]", "is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_broken_json_is_refused_with_its_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content, "a.json")
