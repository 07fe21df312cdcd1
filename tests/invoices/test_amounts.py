from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.invoices.amounts import Figure, multiply, parse_amount, to_decimal
from dq.invoices.layout import Numbers

SWEDISH, BRITISH = Numbers(decimal=",", thousands=" "), Numbers(decimal=".", thousands=",", credit="brackets")
FORMATS = [SWEDISH, BRITISH, Numbers(decimal=",", thousands="."), Numbers(decimal=".", thousands="'")]
seeded = settings(derandomize=True, deadline=None)


def printed(cents, numbers, credit="-{}"):
    text = f"{Decimal(abs(cents)).scaleb(-2):,.2f}".translate({44: numbers.thousands, 46: numbers.decimal})
    return credit.format(text) if cents < 0 else text


@seeded
@given(st.integers(-(10**14), 10**14), st.sampled_from(FORMATS), st.sampled_from(["-{}", "{}-", "({})", "−{}"]))
def test_any_printed_amount_is_read_back_to_the_cent(cents, numbers, credit):
    assert parse_amount(printed(cents, numbers, credit), numbers) == cents


@seeded
@given(st.integers(-(10**12), 10**12), st.sampled_from(FORMATS))
def test_a_number_cell_is_read_whatever_the_layout(cents, numbers):
    assert parse_amount(f"{to_decimal(cents).normalize():f}", numbers) == cents


@seeded
@given(st.text() | st.text("0123456789 ,.-()OlB²٣"), st.integers(-(10**6), 10**6), st.sampled_from(FORMATS))
def test_any_text_costs_nothing_only_for_the_value_it_states(text, cents, numbers):
    figure = Figure.read(text, numbers)
    assert (figure.cost(cents) == 0) == (parse_amount(text, numbers) == cents)
    assert all(isinstance(value, int) for value in figure.candidates())


@pytest.mark.parametrize("text", ["", "1.234", "1.000", "12,345", "1 23,45", "10 70", "1,2,3", "--1", "1e3", "9" * 20])
def test_a_malformed_or_ambiguous_amount_has_no_value(text):
    assert parse_amount(text, SWEDISH) is None


def test_a_no_break_space_parts_thousands():
    assert parse_amount("1\xa0250,80", SWEDISH) == 125080


def test_a_familiar_confusion_costs_less_than_a_strange_one():
    figure = Figure.read("8,00", SWEDISH)
    assert figure.cost(800) < figure.cost(300) < figure.cost(200) < figure.cost(123456)


def test_half_a_cent_rounds_away_from_zero():
    assert [multiply(5, 101, 1), multiply(-5, 101, 1), multiply(4, 101, 1)] == [51, -51, 40]
