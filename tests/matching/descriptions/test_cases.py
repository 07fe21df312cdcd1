import itertools
from collections import Counter

import pyarrow as pa
import pytest

from dq.resolution.local import resolve_locally

APART = [
    ("RES 10K", "RES 100K"),
    ("1/2-13", "12-13"),
    ("SHIM 1.5MM", "SHIM 15MM"),
    ("SHIM 15MM", "SHIM 15IN"),
    ("SHUNT 10mΩ 3W", "SHUNT 10MΩ 3W"),
    ("1/2-13X4 HX HD CAP SCR GR 2", "1/2-13X4 HX HD CAP SCR GR 8"),
    ("QUICK COUPLER 3/8 MALE", "QUICK COUPLER 3/8 FEMALE"),
    ("MARKER PEN 2MM RED", "MARKER PEN 2MM BLUE"),
    ("NITRILE GLOVE 8 MIL LARGE", "NITRILE GLOVE 8 MIL MEDIUM"),
    ("AVIATION SNIPS 10IN LEFT", "AVIATION SNIPS 10IN RIGHT"),
    ("WIRE GPT 18 GAUGE", "WIRE GXL 18 GAUGE"),
    ("TERMINAL INSULATED 16 GAUGE", "TERMINAL UNINSULATED 16 GAUGE"),
    ("SPEAKER (+) WIRE 16 GAUGE", "SPEAKER (-) WIRE 16 GAUGE"),
    ("SPEAKER 2 + WIRE", "SPEAKER 2 - WIRE"),
    ("PHONE S9 64GB", "PHONE S9+ 64GB"),
    ("WIRE 18 GAUGE YELLOW #NINE", "WIRE 18 GAUGE YELLOW #NINETEEN"),
    ("SPEAKER 40W WIRE", "SPEAKER 40W WIRELESS"),
    ("PLIERS KIT 24 XDSIQRPSA", "PLIERS KIT 24 XDSIQRPSV"),
    ("HOSE END SWIVEL 1/4", "HOSE END NON SWIVEL 1/4"),
    ("HOSE END SWIVEL 1/4", "HOSE END SWIVEL LONG 1/4"),
    ("HEX CAP SCREW 1/2-13X2 GR 5 ZINC", "HEX CAP SCREW 1/2-13X2 GR 5 ZINC FULL THREAD"),
    ("WIRE RED WITH BLACK STRIPE", "WIRE BLACK WITH RED STRIPE"),
    ("WIRE 18 GAUGE RED WITH BLACK STRIPE", "WIRE 18 GAUGE BLACK WITH RED STRIPE"),
    ("WIRE 18 GAUGE GREEN WITH WHIITE STRIPE", "WIRE 18 GAUGE WHITE WITH GREEN STRIPE"),
    ("WIRE 18 GAUGE RED/BLACK", "WIRE 18 GAUGE BLACK/RED"),
    ("3/8 TUBE X 1/2 PIPE", "1/2 TUBE X 3/8 PIPE"),
    ("BRANCH TEE 3/8 MALE FLARE X 1/4 MALE NPT", "BRANCH TEE 1/4 MALE FLARE X 3/8 MALE NPT"),
    ("ELBOW 3/8 TUBE X 1/2 PIPE", "3/8 PIPE X 1/2 TUBE ELBOW"),
    ("BUSHING 1/4 X 3/8", "3/8 X 1/4 BUSHING"),
    ("ADAPTER 1/2 MALE X 3/8 FEMALE", "ADAPTER 1/2 FEMALE X 3/8 MALE"),
    ("HEX NUT M8-1.0 CL 10", "HEX NUT M10-1.0 CL 8"),
    ('LAM DISC 3AX 2"', 'LAM DISC 2AX 3"'),
    ("POWER SUPPLY 12V 5A", "POWER SUPPLY 5V 12A"),
    ("CABLE TIE 15IN 100/BAG", "CABLE TIE 15IN 1000/BAG"),
    ("六角螺栓", "平垫圈"),
    ("कील", "कुल"),
    ("कील 10", "कुल 10"),
]
TOGETHER = [
    ("SHIM 45MM", "SHIMS 45 MM"),
    ("BATTERY 9V ALKALINE", "9V ALKALINE BATTERIES"),
    ("ELBOW 90 3/4 NPT 316SS", 'Elbow 90°, 3/4" NPT, 316 Stainless Steel'),
    ("DENON DM37SBK", "Denon D-M37SBK"),
    ("CAP CER 0.1UF 50V X7R 0603", "100nF 50V X7R 0603 ceramic capacitor"),
    ("RIVET 3/16 DIAM", "RIVET 3/16 DIAMETER"),
    ("WASHER USS 1/2 STAINLESS", "WASHER USS STAINLESS 1/2"),
    ("GR. 8 HX HD CAP SCR 3/8-24√ó1", "GR. 8 HX HD CAP SCR 3/8-24X1"),
    ("<b>HEX CAP SCREW</b> 1/2&quot;-13 X 2&#34;&nbsp;GR 5<br>", 'HEX CAP SCREW 1/2"-13 X 2" GR 5'),
    ("БОЛТ М8", "болт м8"),
    ("CLÉ 10", "CLE 10"),
    ("CLÉ 10", "CLE\u0301 10"),
    ("REAMER 5/8 3 FLATS", 'RAEMER 5/8", 3 FLATS'),
    ("SPHERICAL ROLLER BEARING 23088K", "BEARING 23088K, SPHRCL ROLLER"),
    ("GLADHAND SEAL 3/4", "GLAD HAND SEALS 3/4"),
    ("WIRE 1,000' 14 GAUGE GREY", "WIRE 1000 FT 14 GAUGE GRAY"),
    ("INDUCTOR MULTILAYER 10NH 0201", "MULTILAYER 10NH 0201, INDUCOTR"),
    ("Tilmont Harbour Slipper Navy", "SLIPPER NAVY, TILMONT HARBOUR"),
]


@pytest.mark.parametrize("texts", APART)
def test_different_items_stay_apart(masters_of, texts):
    assert len(set(masters_of(*texts))) == 2


@pytest.mark.parametrize("texts", APART)
def test_different_items_stay_apart_even_if_each_source_lists_only_one(texts):
    rows = pa.table({"description": texts, "supplier": ["a", "b"]})
    assert len(resolve_locally(rows, source="supplier", one_per_source=True).rows["master_id"].unique()) == 2


@pytest.mark.parametrize("texts", TOGETHER)
def test_one_item_in_other_words_has_one_master(masters_of, texts):
    assert len(set(masters_of(*texts))) == 1


def test_a_vague_text_does_not_chain_two_sizes(masters_of):
    short, _, long = masters_of("BOLT M8X20 ZINC", "BOLT M8 ZINC", "BOLT M8X50 ZINC")
    assert short != long


def test_a_size_with_no_unit_does_not_chain_two_units(masters_of):
    metric, _, inches = masters_of("SHIM 15MM", "SHIM 15", "SHIM 15IN")
    assert metric != inches


def test_a_screw_with_no_finish_has_its_own_grade_and_size_as_first_candidate(resolve_texts):
    others = ['1/2"-13 X 2-3/4", GR 5', '1/2"-20 X 2-3/4", GR 8', '1/2"-13 X 2-1/2", GR 8', '1/2"-13 X 2-3/4", GR 8']
    found = resolve_texts(*(f"HEX CAP SCREW BOLT ZINC {size}" for size in others), "GR. 8 HX HD CAP SCR 1/2-13X2-3/4")
    assert len(found.rows["master_id"].unique()) == 5
    assert [(asked["record_id"], asked["candidate_id"]) for asked in found.queue.to_pylist()] == [("5", "4")]


@pytest.mark.parametrize(
    ("text", "copies"),
    [
        ("BULB", 54),
        ("SS SOCKET HEAD CAP SCREW", 23),
        ("PUSH-TYPE RETAINER 25/BOX", 2),
        ("DEUTSCH HDP20 SERIES", 3),
        ("PIPE BUSHING 316 SS", 2),
        ("CAP SCREW GRADE 8 ZINC", 2),
        ("BLACK PIPE NIPPLE SCH80", 2),
        ("IGNITION PRIMARY WIRE 1,000' SPOOL WHITE", 2),
    ],
)
def test_thin_copies_are_one_question_and_no_merge(resolve_texts, text, copies):
    found = resolve_texts(*[text] * copies)
    assert len(found.rows["master_id"].unique()) == copies
    assert len(found.queue["record_id"].unique()) == 1


def test_a_text_is_thin_where_its_words_usually_come_with_a_size(masters_of):
    sized = [f"HOSE FITTING FEMALE SWIVEL {size}/16" for size in range(3, 12, 2)]
    first, second, *_ = masters_of("HOSE FITTING FEMALE SWIVEL 90", "HOSE FITTING FEMALE SWIVEL 90", *sized)
    assert first != second


@pytest.mark.parametrize("blank", ["", " ", "--", "N/A", None, "DISCONTINUED", "0"])
def test_blank_texts_neither_match_nor_ask(resolve_texts, blank):
    found = resolve_texts(blank, blank, "SHIM 15MM")
    assert (len(found.rows["master_id"].unique()), len(found.queue)) == (3, 0)


def test_a_long_name_is_not_thin_where_no_text_has_a_size(masters_of):
    assert len(set(masters_of(*["TILMONT HARBOUR SUEDE SLIPPER NAVY"] * 12))) == 1


def test_blank_columns_are_no_agreement():
    nothing = pa.nulls(2, pa.string())
    found = resolve_locally(pa.table({"description": ["NUT", "SAW"], "brand": nothing, "model": nothing}))
    assert len(found.rows["master_id"].unique()) == 2


def test_copies_of_a_full_description_have_one_master(masters_of):
    assert len(set(masters_of(*["HEX CAP SCREW 1/2-13X2 GR 5 ZINC"] * 50))) == 1


def test_twins_are_found_across_a_thousand_rows_that_sort_between_them(masters_of):
    between = [f"MIDDLE BRACKET {size}MM" for size in range(1000)]
    first, *_, last = masters_of("ADJUSTABLE WRENCH 12IN ZINC", *between, "ZINC ADJUSTABLE WRENCH 12IN")
    assert first == last


def test_a_chain_of_single_edits_makes_only_small_groups(masters_of):
    words, letters = [], list("BANETOLIRUMA")
    for step in range(5000):
        at = 2 * (step % 6)
        letters[at] = "BCDFGHKLMNPRSTVZ"[(step * step // 7 + step // 6) % 16]
        words.append("".join(letters))
    masters = masters_of(*(f"WIDGET {word} 10MM" for word in dict.fromkeys(words)))
    assert max(Counter(masters).values()) <= 6


def test_pairs_stay_linear_when_most_rows_share_a_few_values(resolve_texts):
    found = resolve_texts(*itertools.islice(itertools.cycle(["MISC", "SHIM 15MM", "SHIM 20MM"]), 6000))
    assert len(found.evidence) <= found.matcher.most_pairs * 6000


def test_a_tie_falls_the_same_way_in_any_order_and_any_partitions():
    texts = ["ROLLER BEARING 6204 SEALED", "ROLLER BEARING 6204 SEELED", "ROLLER BEARING 6204 SAELED", "BOLT M8"]
    rows = pa.table({"id": list("abcd"), "description": texts})

    def tables(order, buckets):
        found = resolve_locally(rows.take(order), id="id", buckets=buckets).rows
        return found.select(["record_id", "master_id", "score"]).sort_by("record_id")

    assert tables([0, 1, 2, 3], 1) == tables([2, 3, 1, 0], 7)


def test_a_later_batch_finds_old_twins_and_its_own():
    old = resolve_locally(pa.table({"id": ["1"], "description": ["RIVET 3/16 DIAMETER"]}), id="id")
    late = pa.table({"id": ["2", "3", "4"], "description": ["RIVETS 3/16 DIAM", "REAMER 5/8", 'REAMER 5/8"']})
    rivet, reamer, twin = resolve_locally(late, id="id", previous=old).rows["master_id"].to_pylist()
    assert rivet == old.rows["master_id"][0].as_py() != reamer == twin


@pytest.mark.parametrize(
    ("ours", "theirs", "questions"),
    [
        ("SHCS M6X20 A2", "Socket head cap screw M6 x 20 mm, stainless A2", 1),
        ("HEX CAP SCREW 1/2-13X2 FULL THREAD", "HEX CAP SCREW 1/2-13X2 FULL THREAD STAINLESS STEEL", 1),
        ("MARKER PEN 2MM CHISEL TIP RED", "MARKER PEN 2MM CHISEL TIP RED YELLOW", 0),
    ],
)
def test_a_quality_that_one_supplier_leaves_out_is_asked_about_however_many_words_it_has(ours, theirs, questions):
    found = resolve_locally(pa.table({"description": [ours, theirs], "supplier": ["a", "b"]}), source="supplier")
    assert (len(found.rows["master_id"].unique()), len(found.queue)) == (2, questions)


@pytest.mark.parametrize(("sized_rows", "masters"), [(0, 1), (120, 2)])
def test_a_name_with_no_size_is_thin_in_a_catalogue_where_sizes_are_the_rule(masters_of, sized_rows, masters):
    catalogue = [f"HOSE CLAMP LINED {size} MM" for size in range(10, 10 + sized_rows)]
    assert len(set(masters_of(*["TILMONT WINDOW INFLATOR"] * 2, *catalogue)[:2])) == masters
