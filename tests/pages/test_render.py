import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dq.pages.axes import Axis
from dq.pages.render import environment, percent

SCRIPT = '"><script>x</script>'


def draw(call, **values):
    source = '{% from "charts.html" import bar_chart, line_chart, figures %}{{ ' + call + " }}"
    return environment("dq.pages").from_string(source).render(**values)


@pytest.mark.parametrize(
    "call",
    ["bar_chart([(text, 1, text)], text)", "line_chart({text: [(0, 1)]}, text, text, text)", "figures([(text, text)])"],
)
def test_text_in_a_chart_is_escaped(call):
    html = draw(call, text=SCRIPT)
    assert "<script>" not in html
    assert "&lt;script&gt;" in html


def test_bars_are_in_proportion_to_the_largest():
    html = draw("bar_chart([('a', 8), ('b', 2)], 'Sizes', total=10)")
    assert 'width="100.0%"' in html
    assert 'width="25.0%"' in html
    assert ">20%<" in html


def test_a_line_runs_from_corner_to_corner_of_its_axes():
    assert 'points="64.0,270.0 620.0,12.0 "' in draw("line_chart({'F1': [(0, 0), (10, 1)]}, 'F1', 'labels')")


def test_charts_of_nothing_are_drawn_empty():
    assert "<rect" not in draw("bar_chart([], 'None')")
    assert "<polyline" not in draw("line_chart({}, 'None', 'x')")


def test_a_share_never_rounds_to_none_or_all():
    assert [percent(share) for share in (0, 0.00001, 0.5, 0.99999, 1)] == ["0%", "<0.1%", "50%", ">99.9%", "100%"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-(10**7), 10**7).map(lambda value: value / 100), min_size=1))
def test_an_axis_covers_its_values_with_a_few_ticks(values):
    axis = Axis(values, 0, 100)
    assert 2 <= len(axis.ticks) <= 8
    assert all(0 <= axis.place(value) <= 100 for value in values)
