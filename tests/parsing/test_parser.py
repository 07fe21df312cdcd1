import pickle
from fractions import Fraction

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.parsing.parser import PARSED_SCHEMA, load_parser

quick = settings(derandomize=True, deadline=None, max_examples=30)
TRADE = (
    'HEX HD CAP SCR BOLT NUT GR 8 1 1/2 1/2-13X2 M8 X 20 MM " , - / RES 10 K OHM 5 HP RPM W/ OBSOLETE SEE 100/BX RED GA'
)
words = st.sampled_from(TRADE.split()) | st.text(max_size=5)
texts = st.none() | st.builds(str.join, st.sampled_from([" ", "", ","]), st.lists(words, max_size=9))


def hoses(texts):
    return pa.array(["hose" if "HOSE" in text else None for text in texts.to_pylist()])


@pytest.mark.parametrize("blank", [None, "", " \t", "--", "\x00", "()", "DISCONTINUED"])
def test_a_text_that_says_nothing_has_no_standard_text(read, blank):
    assert (read(blank)["category"], read(blank)["standard_text"]) == (None, None)


def test_no_rows_give_an_empty_table_of_the_schema(parser):
    assert parser.parse(pa.array([], pa.string())).schema == PARSED_SCHEMA


def test_a_slice_of_chunks_is_read_in_order(parser):
    column = pa.chunked_array([["x", "HEX NUT M8"], [None, "RES 10K", "HEX BOLT M6"]]).slice(1)
    parsed = parser.parse(column)
    assert parsed.schema == PARSED_SCHEMA
    assert parsed["category"].to_pylist() == ["NUT", None, "RESISTOR", "BOLT"]


def test_remaining_holds_what_no_rule_took(read):
    assert read("ACME HEX NUT M8 ZP DELUXE")["remaining"] == "ACME DELUXE"


def test_a_second_value_that_disagrees_is_left_over(read):
    found = read("RES 10K 1% 5%")
    assert (found["tolerance_pct"], found["remaining"]) == ("1", "5%")


def test_a_pickled_parser_needs_no_file(pack, read):
    file = pack("categories: {HAMMER: {names: [HMR]}}")
    sent = pickle.dumps(load_parser([file], hoses))
    file.unlink()
    assert read("CLAW HMR", pickle.loads(sent))["category"] == "HAMMER"


def test_the_fallback_labels_only_what_no_rule_classifies():
    parsed = load_parser(fallback=hoses).parse(pa.array(["HOSE HEX NUT M8", "AIR HOSE", "SAW", None]))
    assert parsed["category"].to_pylist() == ["NUT", "HOSE", None, None]


def test_a_category_from_the_fallback_gets_its_rules(read):
    parser = load_parser(fallback=lambda texts: pa.array(["screw"] * len(texts)))
    assert read("WIDGET M8", parser)["diameter_mm"] == "8"


def test_an_explanation_names_the_rule_and_the_words_as_written(parser):
    steps = parser.explain("hex nut gr. 8").steps
    assert ("grade", "GR. 8", {"strength_grade": "8", "grade": "GR. 8"}) in steps


@quick
@given(st.lists(texts, min_size=2, max_size=6))
def test_a_row_is_read_alike_whatever_stands_beside_it(parser, rows):
    alone = [parser.parse(pa.array([text], pa.string())).to_pylist()[0] for text in rows]
    assert parser.parse(pa.array(rows, pa.string())).to_pylist() == alone


@quick
@given(
    st.sampled_from(["1/4-20", "5/16-24", "3/8-16", "1/2-13", "3/4-16"]),
    st.integers(2, 64).map(lambda eighths: Fraction(eighths, 8)),
    st.sampled_from(["HHCS {t}X{l}", "{t} x {l} hex bolt", 'SCREW,CAP,{t} X {l}",GR5', "GR 2 {t}X{l} HX HD CAP SCR"]),
    st.sampled_from(["-", " "]),
)
def test_an_inch_length_is_read_however_it_is_written(read, thread, length, wording, between):
    written = between.join(str(part) for part in divmod(length, 1) if part)
    found = read(wording.format(t=thread, l=written))
    assert float(found["length_mm"]) == pytest.approx(25.4 * length)
    assert found["threads_per_inch"] == thread[-2:]


@quick
@given(st.integers(10, 99), st.integers(0, 6), st.sampled_from(["", " "]))
def test_a_capacitance_is_one_text_in_every_unit(parser, digits, exponent, space):
    units = {"pF": 0, "NF": 3, "µF": 6, "uf": 6}
    rows = [f"CAP {digits * 10**exponent / 10**shift:f}{space}{unit}" for unit, shift in units.items()]
    assert set(parser.parse(pa.array(rows))["standard_text"].to_pylist()) == {f"CAPACITOR {digits * 10**exponent}PF"}


def test_a_word_parted_in_a_terse_row_stays_whole_in_a_long_one(parser, read):
    long = "2 X 10K/0603/1% SMD"
    assert parser.parse(pa.array(["10K/0603/1%", long]))["category"].to_pylist() == ["RESISTOR", read(long)["category"]]


def test_a_large_batch_parts_the_same_words_as_small_ones(parser):
    wordings = ["RES{}K1%0603", "RES {}R/1/4W", "HHCS1/4-20X{}GR5ZP", "NUTM{}A2", "CAP {}N7/50V", "{}HP/1750RPM/TEFC"]
    rows = pa.array([wording.format(number) for wording in wordings for number in range(1, 1201)])
    small = pa.concat_tables(parser.parse(rows[start : start + 600]) for start in range(0, len(rows), 600))
    assert small["category"].null_count < len(rows) / 4
    assert parser.parse(rows).equals(small)
