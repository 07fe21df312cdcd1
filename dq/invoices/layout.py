"""How one supplier prints its invoices: columns, markers, prefixes, number format and checks."""

from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from dq.errors import InputError, did_you_mean
from dq.settings import Settings, read_yaml, validate

LineField = Literal[
    "name",
    "unit",
    "article_no",
    "producer_article_no",
    "quantity",
    "unit_discount",
    "unit_discount_again",
    "row_total",
]
HeaderField = Literal["customer_no", "customer_name", "contract_marker", "contract_no"]
CodeField = Literal["article_no", "producer_article_no", "customer_no", "contract_no"]
Phrases = tuple[Annotated[str, Field(pattern=r"\w")], ...]

_SHIPPED = Path(__file__).parent / "layouts"
DEFAULT_LAYOUT = "swedish"


class Numbers(Settings):
    decimal: Literal[",", "."]
    thousands: Literal["", " ", ",", ".", "'"] = ""
    quantity_decimals: int = Field(default=0, ge=0, le=3)
    credit: Literal["minus", "brackets"] = "minus"

    @model_validator(mode="after")
    def _separators_differ(self) -> Self:
        if self.decimal == self.thousands:
            raise ValueError("decimal and thousands must differ")
        return self


class Code(Settings):
    prefix: str = Field(default="", pattern=r"^[A-Z]*$")
    digits: tuple[int, int] = (3, 10)


class Markers(Settings):
    page: Phrases = Field(min_length=1)
    contract: Phrases = Field(min_length=1)
    total: Phrases = Field(min_length=1)
    invoice: Phrases = ()
    subtotal: Phrases = ()
    headings: Phrases = ()
    ignore: Phrases = ()


class Checks(Settings):
    product_names: bool = True
    customer_names: bool = True
    tolerance_pct: Decimal = Field(default=Decimal(0), ge=0, le=100)


class Layout(Settings):
    numbers: Numbers
    line: tuple[LineField, ...]
    header: tuple[HeaderField, ...]
    markers: Markers
    units: Phrases = ()
    codes: dict[CodeField, Code] = Field(default_factory=dict)
    page_marker_at: Literal["top", "bottom"] = "top"
    checks: Checks = Field(default_factory=Checks)

    @model_validator(mode="after")
    def _has_each_needed_field_once(self) -> Self:
        problems = []
        for key, fields, needed in (
            ("line", self.line, ("article_no", "quantity", "unit_discount", "row_total")),
            ("header", self.header, ("customer_no", "contract_marker", "contract_no")),
        ):
            problems += [f"{key} lacks {field}" for field in needed if field not in fields]
            problems += [f"{key} repeats {field}" for field in sorted(set(fields)) if list(fields).count(field) > 1]
        if problems:
            raise ValueError("; ".join(problems))
        return self

    def code(self, field: str) -> Code:
        return next((code for name, code in self.codes.items() if name == field), None) or Code()


def load_layout(layout: str | Path | Layout = DEFAULT_LAYOUT, tolerance_pct: Decimal | float | None = None) -> Layout:
    """A shipped layout by its name, or the user's own YAML file. `tolerance_pct` overrides the layout's."""
    loaded = layout if isinstance(layout, Layout) else _read_layout(layout)
    if tolerance_pct is None:
        return loaded
    checks = validate(Checks, dict(loaded.checks) | {"tolerance_pct": str(tolerance_pct)}, "The tolerance")
    return loaded.model_copy(update={"checks": checks})


def _read_layout(layout: str | Path) -> Layout:
    shipped = {path.stem: path for path in sorted(_SHIPPED.glob("*.yaml"))}
    path = shipped.get(str(layout), Path(layout))
    if not path.suffix and not path.exists():
        raise InputError(f'"{layout}" is neither a file nor one of dq\'s layouts. {did_you_mean(str(layout), shipped)}')
    return validate(Layout, read_yaml(path), str(path))
