import pyarrow as pa
import pytest

from dq.matching.automatic import draft_matcher
from dq.matching.column_kinds import column_traits


def model_for(**columns):
    table = pa.table({name: pa.array(values, pa.string()) for name, values in columns.items()})
    return draft_matcher(table, list(columns), frozenset(), len(table)).to_plain()["kind"]


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (["Ada", "Bram", "Cleo"], "name"),
        (["A study of rain in the hills", "On the sorting of long lists"], "text"),
        (["04012345678901", "04012345678918"], "identifier"),
        (["AB-1234", "XY-99/2"], "identifier"),
        (["ada@example.org", "bram@example.org"], "identifier"),
        (["12", "7,5"], "number"),
        (["$12.00", "$7.50"], "price"),
        (["19840229", "3 May 1990"], "date"),
        (["red", "blue"] * 30, "category"),
    ],
)
def test_a_column_is_known_by_its_content(values, kind):
    assert column_traits("x", pa.array(values)).kind == kind


def test_a_header_alone_does_not_make_a_price():
    assert column_traits("price", pa.array(["on request", "ask us"])).kind == "name"


@pytest.mark.parametrize(
    "columns",
    [
        {"text": ["BULB", "BULB"]},
        {"name": ["HOSE END SWIVEL", "HOSE END NON SWIVEL"]},
        {"x": ["六角螺栓", "平垫圈"]},
        {"x": [None, "--"]},
        {"a": ["NUT", "SAW"], "b": [None, None], "c": [None, None]},
        {"a": ["BOLT M8X20 ZINC", "RES 10K"], "maker": ["Acme Inc", "Volta GmbH"], "unit": ["EA", "BOX"]},
        {"title": ["photo studio deluxe", "tax helper home"], "maker": ["acme", "volta"], "price": ["20", "35"]},
        {"description": ["GLOVE LARGE", "GLOVE MEDIUM"], "supplier": ["Acme Inc", "Volta Ltd"]},
        {"name": ["WIRE RED WITH BLACK STRIPE", "WIRE BLACK WITH RED STRIPE"], "qty": ["1", "2"]},
    ],
)
def test_products_go_to_the_model_for_descriptions(columns):
    assert model_for(**columns) == "descriptions"


@pytest.mark.parametrize(
    "columns",
    [
        {"a": ["Ada", "Bram"], "b": ["Quill", "Tarn"], "c": ["1980-01-02", "1975-03-04"]},
        {"a": ["Acme", "Volta"], "b": ["12 Mill Road", "4B Quay Street"], "c": ["555-010-1234", "555-010-9876"]},
        {"title": ["Sorting long lists by hand", "Rain"], "authors": ["A Quill", "B Tarn"], "year": ["1999", "2001"]},
        {"name": ["Ada Quill", "Bram Tarn"], "email": ["ada@example.org", "bram@example.org"]},
        {"name": ["Acme Inc", "Volta Ltd"], "postcode": ["AB1 2CD", "EF3 4GH"]},
        {"first": ["Ada", "Bram"], "last": ["Quill", "Tarn"], "postcode": ["AB1 2CD", "EF3 4GH"]},
        {"name": ["Ada Quill", "Bram Tarn"], "town": ["Northfield", "Eastmere"], "amount": ["$20", "$35"]},
    ],
)
def test_people_firms_and_works_go_to_the_model_for_records(columns):
    assert model_for(**columns) == "records"


def test_one_column_of_organisations_goes_to_the_model_for_names():
    assert model_for(x=["Acme Inc.", "University of Northfield"]) == "names"
