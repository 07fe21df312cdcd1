"""Self-contained HTML pages, in which users' text is always escaped.

A package keeps its templates in its own `templates` folder. They start with `{% extends "page.html" %}`, fill the
blocks `title`, `subtitle` and `content` (and perhaps `style` and `script`), and draw with
`{% from "charts.html" import bar_chart, line_chart, figures %}`.
"""

from functools import cache
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from dq.files.replacing import Inputs, replacing
from dq.pages.axes import Axis


@cache
def environment(package: str) -> Environment:
    """The templates of `package`, such as "dq.profiling", and the shared ones."""
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("dq.pages")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(number=number, percent=percent)
    templates.globals["Axis"] = Axis
    return templates


def render(package: str, template: str, /, **values: object) -> str:
    return environment(package).get_template(template).render(**values)


def write_page(html: str, path: str | Path, inputs: Inputs = ()) -> None:
    with replacing(path, inputs) as draft:
        draft.write_text(html, encoding="utf-8")


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 or value == round(value) else f"{value:.3g}"


def percent(share: float) -> str:
    """Never 0% for some, nor 100% for nearly all."""
    if 0 < share < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < share < 1 else f"{100 * share:.1f}".removesuffix(".0") + "%"
