import pytest

from dq.parsing.checking import check_packs
from dq.parsing.examples import failed_examples

EIGHT = {"SCREW", "BOLT", "NUT", "WASHER", "CAPACITOR", "RESISTOR", "INDUCTOR", "MOTOR"}


def test_the_built_in_packs_are_valid_and_pass_their_examples(parser):
    check_packs(parser.packs)
    assert all(pack.examples for _, pack in parser.packs)
    assert failed_examples(parser, parser.packs) == []


@pytest.mark.parametrize(
    ("text", "category", "diameter", "length"),
    [
        ("SCR,CAP,HEX,.250-20X1.00,GR5", "SCREW", "6.35", "25.4"),
        ("HHCS 3/8-16X1 1/4 GR5 ZP", "SCREW", "9.525", "31.75"),
        ("HXHDCAPSCR 1/2-13X2", "SCREW", "12.7", "50.8"),
        ("M6X20SKTCAP", "SCREW", "6", "20"),
        ("5/16-18X1 SOCKET HEA", "SCREW", "7.9375", "25.4"),
        ("SCREW 2-56X3/16", "SCREW", "2.1844", "4.7625"),
        ("SCREW 10/32 X 1/2", "SCREW", "4.826", "12.7"),
        ("SCREW 5/16X.75", "SCREW", "7.9375", "19.05"),
        ("SCREW 8-32X1/2QQZ", "SCREW", "4.1656", "12.7"),
        ("SCREW M2X3", "SCREW", "2", "3"),
        ("12-14 X 1 HWH SDS", "SCREW", "5.4864", "25.4"),
        ('2" X 1/4" LAG SCREW', "SCREW", "6.35", "50.8"),
        ("Socket head screw, M3 x 0.5 mm thread, 10 mm long", "SCREW", "3", "10"),
        ("DIN 912 M6x16 A2", "SCREW", "6", "16"),
        ("BOLT; HEX; 1/2 IN DIA; 13 TPI; 2 IN LG", "BOLT", "12.7", "50.8"),
        ("BOLT-HEX-M10X40-8.8", "BOLT", "10", "40"),
        ("BOLT M10*40", "BOLT", "10", "40"),
        ("BOLT 1-8X4", "BOLT", "25.4", "101.6"),
        ("BOLT 1/2 X 11/2", "BOLT", "12.7", "38.1"),
        ("BOLT ½-13 X 1½", "BOLT", "12.7", "38.1"),
        ("Bolt M12 pitch 1.25 length 40mm", "BOLT", "12", "40"),
        ("VALVE COVER BOLT M6X30", "BOLT", "6", "30"),
        ("NUT MACHINE SCREW 8-32", "NUT", "4.1656", None),
        ("NUT M24X3", "NUT", "24", None),
        ('HEX NUT 1/4" STEEL 4-40', "NUT", "2.8448", None),
        ("WSHR,LK,1/4", "WASHER", "6.35", None),
        ('Washer, 0.281" ID for 1/4" screw', "WASHER", "6.35", None),
    ],
)
def test_a_fastener_is_sized_in_any_dialect(read, text, category, diameter, length):
    found = read(text)
    assert (found["category"], found.get("diameter_mm"), found.get("length_mm")) == (category, diameter, length)


@pytest.mark.parametrize(
    ("text", "ohms"),
    [
        ("RES 10mΩ", "0.01"),
        ("RES 10MΩ", "10000000"),
        ("RES 10 m ohm", "0.01"),
        ("RES 10m Ohm", "0.01"),
        ("RES 1 M OHM", "1000000"),
        ("RES R010 2W", "0.01"),
        ("RES 1,5K 0,25W", "1500"),
        ("RES 1,000 OHM", "1000"),
        ("RES,100,1%,0603", "100"),
        ("RES-4K7-0805-5%", "4700"),
        ("RES 10K/0603/1%", "10000"),
        ("RES 0R 0402", "0"),
    ],
)
def test_resistance_is_read_in_any_notation(read, text, ohms):
    assert read(text)["resistance_ohm"] == ohms


@pytest.mark.parametrize(
    "text",
    [
        "SCREWDRIVER #2",
        "BOLT CUTTER 24IN",
        "NUT DRIVER 8MM",
        "MOTOR OIL 10W30",
        "SCR 600V 12A TO-220",
        "PIPE CAP 1/2 NPT",
        "Indexing large sets",
        "Shelf unit, resin, 36w x 18d",
        "Microwave oven 32l capacit",
        "Mixed nuts 12 x 1 oz box",
        "Drill 18V brushless motor",
        "Glass Gas Discharge Tube 1pF 300V ±20%",
        "Lens cap 52mm",
        "The Turn of the Screw",
    ],
)
def test_a_look_alike_is_none_of_the_main_categories(read, text):
    assert read(text)["category"] not in EIGHT


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("GR. 8 HX HD CAP SCR 1/2-13X2-3/4", 'HEX CAP SCREW BOLT UNC ZINC 1/2"-13 X 2-3/4", GR 8'),
        ("RES 10K 1/16W 1% 0402", "63mW 10kΩ ±1% 0402 Chip Resistor"),
        ("CAP 10PF NP0 0603", "Capacitor 0.01nF C0G 1608 metric"),
        ("TV 55 inch black 4GB", "TV 139 cm graphite black 16GB"),
    ],
)
def test_two_wordings_of_one_thing_do_not_conflict(conflicts, first, second):
    assert conflicts(first, second) == set()


@pytest.mark.parametrize(
    ("first", "second", "attribute"),
    [
        ("HHCS 1/2-13X4 GR 2", "HHCS 1/2-13X4 GRADE 8", "strength_grade"),
        ("HEX BOLT 1/2 X 2", "HEX BOLT 1/2-20 X 2", "threads_per_inch"),
        ("BOLT M8X20 ZINC", "BOLT M8X50 ZINC", "length_mm"),
        ("RES 10K", "RES 100K", "resistance_ohm"),
        ("RES 10K 125mW", "RES 10K 127mW", "power_rating"),
        ("CABLE TIE 15IN 100/BAG", "CABLE TIE 15IN 1000/BAG", "pack_quantity"),
    ],
)
def test_variants_conflict_on_what_differs(conflicts, first, second, attribute):
    assert conflicts(first, second) == {attribute}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("CAP CER 0.1UF 50V X7R 0603", "100nF 50V X7R 0603 ceramic capacitor"),
        ("BOLT M8X20 ZP", "Metric bolt, zinc plated, 8mm x 1.25mm x 20mm"),
        ("PIN 1/4 DIAM", 'PIN .25" DIAMETER'),
        ("HOSE REEL", "HOSE REEL - DISCONTINUED"),
        ("CLÉ 10", "cle\u0301 10"),
        ("БОЛТ М8", "болт м8"),
    ],
)
def test_equal_things_have_the_same_standard_words(read, first, second):
    assert sorted(read(first)["standard_text"].split()) == sorted(read(second)["standard_text"].split())


@pytest.mark.parametrize(("first", "second"), [("CERAMIC+ DISC", "CERAMIC DISC"), ("SHIM 1.5MM", "SHIM 15MM")])
def test_a_small_sign_survives_in_the_standard_text(read, first, second):
    assert read(first)["standard_text"] != read(second)["standard_text"]
