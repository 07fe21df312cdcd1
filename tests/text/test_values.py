import datetime
import math

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.text.values import to_dates, to_numbers, writes_day_first

seeded = settings(derandomize=True, deadline=None, max_examples=40)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("12", 12),
        ("1,5", 1.5),
        ("0,234", 0.234),
        ("1,234", 1234),
        ("1.234", 1.234),
        ("1.234,56", 1234.56),
        ("1,234.56", 1234.56),
        ("1\u00a0234,56", 1234.56),
        ("1'234.50", 1234.5),
        ("1,23,456", 123456),
        ("$14.95", 14.95),
        ("14,95 €", 14.95),
        ("12 kr", 12),
        ("(12.00)", -12),
        ("−3", -3),
        ("1E3", 1000),
    ],
)
def test_a_number_is_read_however_it_is_written(text, number):
    assert to_numbers(pa.array([text]))[0] == pytest.approx(number)


@pytest.mark.parametrize("text", [None, "", "n/a", "1/2", "12-13", "1,2,3", "inf", "1e999", "M8"])
def test_anything_else_is_not_a_number(text):
    assert math.isnan(to_numbers(pa.array([text], pa.string()))[0])


@seeded
@given(st.dates(datetime.date(1600, 1, 1), datetime.date(2099, 12, 31)))
def test_the_usual_spellings_of_a_date_give_one_form(date):
    shapes = ["%Y-%m-%d", "%Y%m%d", "%Y/%m/%d 10:30", "%m/%d/%Y", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%d-%b-%Y"]
    assert set(to_dates(pa.array([date.strftime(shape) for shape in shapes])).to_pylist()) == {date.isoformat()}


def test_a_day_that_does_not_exist_is_no_date():
    assert to_dates(pa.array(["2021-02-30", "13/13/2020", "soon", None])).null_count == 4


def test_a_column_shows_whether_its_day_comes_first():
    dates = pa.array(["03/04/2020", "25/12/2020"])
    assert to_dates(dates, writes_day_first(dates)).to_pylist() == ["2020-04-03", "2020-12-25"]


@seeded
@given(st.lists(st.none() | st.text("0123456789.,-/ $()Ee+٣JAN", max_size=12)))
def test_no_text_makes_reading_fail(texts):
    values = pa.array(texts, pa.string())
    assert len(to_numbers(values)) == len(to_dates(values)) == len(texts)
