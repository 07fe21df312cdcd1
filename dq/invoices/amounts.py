"""Printed numbers. Each is held as a whole number of its smallest unit, such as cents, and never as a float."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from dq.invoices.confusions import COSTS, as_digits, glyphs, is_digits, likely_printings, misreading_cost
from dq.invoices.layout import Numbers

CENTS = 2
MAX_DIGITS = 15
_PLAIN_SIGNS = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("\xa0\u202f\u2009", " ") | {"’": "'"})
_SPECKS = " .,:;'\"·•*`~_="
_CREDIT = re.compile(r"- ?(.*)|(.*?) ?-|\((.*)\)")
_LAST_SEPARATOR = re.compile(r"\w[.,;:]+ ?(\w+)\W*$")


def plain_signs(text: str) -> str:
    return text.translate(_PLAIN_SIGNS).strip()


def parse_amount(text: str, numbers: Numbers, places: int = CENTS) -> int | None:
    """The value of a well-formed number, as the layout prints it or as a spreadsheet's number cell gives it."""
    text = plain_signs(text)
    credit = _CREDIT.fullmatch(text)
    unsigned = credit[credit.lastindex or 0] if credit else text
    for pattern in _patterns(numbers.decimal, numbers.thousands):
        if found := pattern.fullmatch(unsigned):
            whole, fraction = re.sub(r"\D", "", found[1]), found[2] or ""
            # Under a decimal comma 1.000 is no number cell holding 1, for that would come as "1".
            if len(whole) + places > MAX_DIGITS or fraction[places:].strip("0") or len(fraction) > max(places, CENTS):
                return None
            return int(whole + fraction[:places].ljust(places, "0")) * (-1 if credit else 1)
    return None


@cache
def _patterns(decimal: str, thousands: str) -> tuple[re.Pattern[str], ...]:
    grouped = rf"[1-9]\d{{0,2}}(?:{re.escape(thousands)}\d{{3}})+"
    return (
        re.compile(rf"({grouped}|0|[1-9]\d*)(?:{re.escape(decimal)}(\d+))?", re.ASCII),
        re.compile(r"(0|[1-9]\d*)\.(\d+)", re.ASCII),
    )


def to_decimal(value: int, places: int = CENTS) -> Decimal:
    return Decimal(value).scaleb(-places)


def multiply(quantity: int, unit_discount: int, quantity_places: int) -> int:
    """A row's total in cents, with halves rounded away from zero."""
    product, scale = quantity * unit_discount, 10**quantity_places
    return (2 * abs(product) + scale) // (2 * scale) * (-1 if product < 0 else 1)


@dataclass(frozen=True)
class Figure:
    """A number as it was read, which may differ from what was printed."""

    text: str
    places: int
    exact: int | None
    glyphs: str
    negative: bool
    decimals_seen: int | None
    typed: bool = False

    @classmethod
    def read(cls, text: str, numbers: Numbers, places: int = CENTS) -> "Figure":
        text = plain_signs(text)
        signs = "-()" if numbers.credit == "brackets" else "-"
        core = text.strip(_SPECKS)
        negative = bool(core) and (core[0] in signs or core[-1] in signs)
        separator = _LAST_SEPARATOR.search(text)
        exact = parse_amount(text, numbers, places)
        seen = glyphs(text)[: MAX_DIGITS - 1]
        return cls(text, places, exact, seen, negative, len(separator[1]) if separator else None)

    @classmethod
    def from_person(cls, value: int, places: int = CENTS) -> "Figure":
        """What a person typed is not OCR, so it has no other reading."""
        return cls(str(to_decimal(value, places)), places, value, str(abs(value)), value < 0, places, typed=True)

    @property
    def likeliest(self) -> int | None:
        if self.exact is not None:
            return self.exact
        digits = as_digits(self.glyphs)
        return int(digits) * (-1 if self.negative else 1) if is_digits(digits) else None

    def candidates(self) -> set[int]:
        """The values within one ordinary confusion of the reading, with the sign as read."""
        values = set() if self.exact is None else {self.exact}
        if self.typed:
            return values
        sign = -1 if self.negative else 1
        return values | {
            sign * int(digits) * 10**dropped
            for digits in likely_printings(self.glyphs)
            for dropped in {0, self._dropped_zeros}
        }

    def cost(self, value: int) -> float:
        """The cost of this reading, had `value` been printed."""
        if value == self.exact:
            return 0
        if self.typed:
            return float("inf")
        if not self.glyphs:
            return COSTS["missing"]
        printed = str(abs(value)).zfill(self.places + 1)
        cost = misreading_cost(self.glyphs, printed) + self._punctuation_cost(printed)
        if (dropped := self._dropped_zeros) and printed.endswith("0" * dropped):
            cost = min(cost, misreading_cost(self.glyphs, printed[:-dropped]) + (self.exact is None))
        if value and self.negative != (value < 0):
            cost += COSTS["faint_sign" if value < 0 and self.text[0] in _SPECKS else "sign"]
        return min(cost, COSTS["garbled"])

    def shows(self, value: int | None) -> bool:
        """Whether the reading is any evidence for `value`."""
        return value is not None and bool(self.glyphs) and self.cost(value) < COSTS["garbled"]

    @property
    def _dropped_zeros(self) -> int:
        """A number cell, or a quantity, shows no zeros at the end of its decimals."""
        if self.exact is None and self.places == CENTS:
            return 0
        return max(self.places - (self.decimals_seen or 0), 0)

    def _punctuation_cost(self, printed: str) -> float:
        if self.places and self.decimals_seen is None:
            return COSTS["lost_separator"]
        if self.places and self.decimals_seen != self.places and len(self.glyphs) == len(printed):
            return COSTS["moved_separator" if self.exact is not None else "lost_separator"]
        return COSTS["punctuation"] if self.exact is None and is_digits(self.glyphs) else 0
