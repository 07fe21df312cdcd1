from pathlib import Path

import pytest
import xlsxwriter

from dq.errors import InputError
from dq.parsing.examples import failed_examples
from dq.parsing.parser import load_parser

CONF = Path(__file__).parents[2] / "conf" / "rules"


@pytest.mark.parametrize("file", sorted(CONF.glob("*.yaml")), ids=lambda file: file.name)
def test_an_example_pack_passes_its_examples(file):
    parser = load_parser([file])
    assert parser.own_packs[0][1].examples
    assert failed_examples(parser, parser.own_packs) == []


def test_a_rule_can_be_switched_off(pack, read):
    parser = load_parser([pack("rules: [{name: finish, active: false}]")])
    assert "finish" not in read("HEX NUT M8 ZP", parser)


def test_an_inactive_rule_is_switched_on_by_a_later_pack(pack, read):
    first = pack("rules: [{name: lot, pattern: 'LOT\\d+', attribute: lot, active: false}]", "first.yaml")
    second = pack("rules: [{name: lot, active: true}]")
    assert "lot" not in read("LOT7", load_parser([first]))
    assert read("LOT7", load_parser([first, second]))["lot"] == "LOT7"


def test_words_are_added_to_a_built_in_rule(pack, read):
    parser = load_parser([pack("rules: [{name: material, words: {INCONEL: [INCO], BRASS: [MESSING]}}]")])
    found = [read(f"HEX NUT M8 {word}", parser)["material"] for word in ("INCO", "MESSING", "BRASS", "NYLON")]
    assert found == ["INCONEL", "BRASS", "BRASS", "NYLON"]


def test_a_later_layer_sees_only_what_the_earlier_left(pack, read):
    rules = """
        rules:
          - {name: any number, layer: 2, pattern: '\\d+', attribute: other_number}
          - {name: lot, layer: 1, pattern: 'lot (?P<n>\\d+)', set: {lot: '{n}'}}
    """
    found = read("Lot 12 shelf 7", load_parser([pack(rules)]))
    assert (found["lot"], found["other_number"], found["remaining"]) == ("12", "7", "SHELF")


def test_matches_side_by_side_are_all_found(pack, read):
    parser = load_parser([pack("rules: [{name: bins, pattern: 'B\\d', attribute: bins, several: join}]")])
    assert read("B1 B2 B3 B2", parser)["bins"] == "B1/B2/B3"


def test_a_scoped_rule_leaves_other_categories_alone(pack, read):
    parser = load_parser([pack("rules: [{name: line, scope: nut, words: [DELUXE], attribute: line}]")])
    assert [read(text, parser).get("line") for text in ("DELUXE HEX NUT", "DELUXE HEX BOLT")] == ["DELUXE", None]


def test_values_that_yaml_would_type_stay_text(pack, read):
    parser = load_parser([pack("rules: [{name: code, attribute: code, words: [0755, NO, 1.50]}]")])
    assert [read(text, parser)["code"] for text in ("a 0755", "a no", "a 1.50")] == ["0755", "NO", "1.50"]


def test_hints_come_from_a_csv_file_less_its_inactive_rows(pack, read):
    parser = load_parser([pack("Phrase;Category;Active\nHMR;hammer;\nMALLET;hammer;no\n", "hints.csv")])
    assert [read(text, parser)["category"] for text in ("CLAW HMR", "MALLET")] == ["HAMMER", None]


def test_each_sheet_of_a_workbook_is_a_list(tmp_path, read):
    sheets = [
        [("phrase", "category"), ("HMR", "HAMMER")],
        [("phrase", "replacement", "scope"), ("CLW", "CLAW", "HAMMER")],
    ]
    with xlsxwriter.Workbook(tmp_path / "lists.xlsx") as workbook:
        for rows in sheets:
            sheet = workbook.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    parser = load_parser([tmp_path / "lists.xlsx"])
    assert [read(text, parser)["base_description"] for text in ("CLW HMR", "CLW")] == ["CLAW HMR", "CLW"]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("pattern: '(a', attribute: x", "regex is not valid"),
        ("pattern: 'a)|(b', attribute: x", "regex is not valid"),
        ("pattern: '(?=a)b', attribute: x", "look-around"),
        ("pattern: '%{numbr}', attribute: x", 'Did you mean "number"'),
        ("pattern: '(?P<size>a)', set: {x: '{sise}'}", 'no field "sise"'),
        ("pattern: a, set: {x: '{value|FURLONG}'}", "no filter, table or unit"),
        ("pattern: a, words: [b], attribute: x", "both pattern and words"),
        ("pattern: a", "gives nothing"),
        ("pattern: a, set: {x: '{value'}", "do not pair up"),
        ("pattern: a, attribute: category", "column of the output"),
        ("pattern: a, attribute: x, scope: SCRWE", 'Did you mean "SCREW"'),
        ("quantity: lenght, attribute: x", 'Did you mean "length"'),
        ("patern: a, attribute: x", "unknown key"),
        ("active: false", "no earlier rule has its name"),
    ],
)
def test_a_bad_rule_is_refused_with_its_file_name_and_cause(pack, rule, cause):
    with pytest.raises(InputError, match=rf'(?s)mine\.yaml.*rule "my rule".*{cause}'):
        load_parser([pack(f"rules: [{{name: my rule, {rule}}}]")])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("mine.yaml", "rules: [", "not valid YAML"),
        ("mine.yaml", "replacements:\n  SCREW: [A]\n  SCREW: [B]", '"SCREW" stands twice'),
        ("mine.yaml", "definitions: {a: '%{a}%{a}'}\nvocabulary: ['%{a}']", "refer to themselves"),
        ("mine.yaml", "categories: {X: {hints: [{needs: ['(']}]}}", 'category "X"'),
        ("mine.csv", "phrase,catgory\nA,B", 'Did you mean "category"'),
        ("mine.csv", "phrase,category\nA,B\nC,", "data row 2: the category is empty"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(pack, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        load_parser([pack(content, name)])


def test_all_bad_rules_are_reported_at_once(pack):
    with pytest.raises(InputError, match=r'(?s)"one".*"two"'):
        load_parser([pack("rules: [{name: one, pattern: '(', attribute: x}, {name: two, pattern: a}]")])


@pytest.mark.parametrize(("pattern", "text"), [("(a+)+$", "a" * 10_000 + "b"), ("c.*z|c", "c " * 100_000)], ids=len)
def test_a_hostile_regex_ends(pack, read, pattern, text):
    parser = load_parser([pack(f"rules: [{{name: hostile, pattern: '{pattern}', attribute: x}}]")])
    assert read(text, parser).get("x") == {"a": None, "c": "C"}[text[0]]


def test_a_unit_of_the_users_is_read_in_any_case(pack, read):
    rules = """
        units: {BAR: {kind: pressure, size: 14.5, spellings: {bar: 1, mbar: 0.001}}}
        rules: [{name: pressure, quantity: pressure, attribute: pressure_psi}]
    """
    assert read("Gauge 2 Bar", load_parser([pack(rules)]))["pressure_psi"] == "29"
