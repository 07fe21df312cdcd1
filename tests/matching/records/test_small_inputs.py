import pyarrow as pa
import pytest

from dq.resolution.local import resolve_locally

PERSON = "given|surname|street|town|postcode|born"
ADA = "Adaline|Quillon|12 Mill Road|Northfield|40123|1980-03-14"


@pytest.mark.parametrize(
    "twin",
    [
        ADA,
        "ADALINE|Quilon|12 Mill Rd|Northfield|40123|14 March 1980",
        "Quillon|Adaline|12 Mill Road|Northfield|40123|1980-03-14",
        "A.|Quillon|12 Mill Road||40123|1980-03-14",
        "Adaline|Tarnow|12 Mill Road|Northfield|40123|1980-03-14",
        "Adalin&eacute;|Quillon|12 Mill Road|Northfield|40123|",
        "Adaline|Quillon|7 Quay Street|Eastmere|77810|1980-03-14",
    ],
)
def test_two_rows_of_one_person_join(masters_of, twin):
    assert masters_of(PERSON, ADA, twin) == 1


@pytest.mark.parametrize(
    "other",
    [
        "Bertram|Quillon|12 Mill Road|Northfield|40123|1952-11-02",
        "Bertram|Quillon|12 Mill Road|Northfield|40123|1980-03-14",
        "Bertram|Quillon|12 Mill Road|Northfield|40123|",
        "Adaline|Tarnow|7 Quay Street|Northfield|40123|1952-11-02",
        "Adaline|Quillon|7 Quay Street|Eastmere|77810|1952-11-02",
    ],
)
def test_relatives_neighbours_and_namesakes_stay_apart(masters_of, other):
    assert masters_of(PERSON, ADA, other) == 2


def test_a_household_stays_apart_when_the_whole_name_is_in_one_field(masters_of):
    rows = [f"{name}|12 Mill Road|Northfield|40123" for name in ("Ada Quillon", "Bertram Quillon", "Quillon, Ada")]
    assert masters_of("name|street|town|postcode", *rows) == 2


def test_a_row_with_no_given_name_does_not_join_two_relatives(masters_of):
    rows = [f"{name}|Quillon|12 Mill Road|Northfield|40123" for name in ("Adaline", "", "Bertram")]
    assert masters_of("given|surname|street|town|postcode", *rows) >= 2


def test_firms_at_one_address_stay_apart(masters_of):
    rows = [f"{name}|12 Mill Road|Northfield" for name in ("Acme Plumbing Inc", "Volta Bakery Inc", "ACME Plumbing")]
    assert masters_of("company|street|town", *rows) == 2


def test_the_parts_of_a_work_stay_apart(masters_of):
    rows = [f"A history of rain in the northern hills, part {part}|Ada Quillon|1999" for part in ("I", "II")]
    assert masters_of("title|authors|year", *rows) == 2


def test_a_value_is_found_inside_another_field(masters_of):
    rows = "Rain over the hills|The Quillons|Northern Weather", "The Quillons - Rain over the hills||Northern Weather"
    assert masters_of("title|artist|album", *rows) == 1


def test_a_different_price_does_not_part_a_match(masters_of):
    assert masters_of(PERSON + "|paid", ADA + "|$5.00", ADA + "|$900.00") == 1


def test_fifty_copies_are_one_master(masters_of):
    assert masters_of(PERSON, *[ADA] * 50) == 1


def test_blank_rows_and_rows_that_say_too_little_match_nothing(masters_of):
    assert masters_of(PERSON, ADA, "|||||", "|N/A|--|||", "|||Northfield||", "|||Northfield||") == 5


def test_one_filler_in_every_field_identifies_nobody(population):
    filler = pa.table({name: ["MISC"] * 1000 for name in population(1)[0].column_names})
    rows = resolve_locally(pa.concat_tables([filler, population(300)[0]])).rows
    assert len(rows["master_id"][:1000].unique()) == 1000


def test_a_time_stamp_does_not_part_a_match(masters_of):
    assert masters_of(PERSON + "|created|updated", ADA + "|2020-01-05|2021-03-09", ADA + "|2017-11-22|2019-08-30") == 1
