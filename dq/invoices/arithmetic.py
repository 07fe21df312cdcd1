"""The ways that one line may have been printed, given that quantity x discount = total."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from dq.invoices.amounts import CENTS, MAX_DIGITS, Figure, multiply, parse_amount
from dq.invoices.confusions import COSTS, MARGIN
from dq.invoices.layout import Layout, Numbers
from dq.invoices.rows import Row

# Enough changes make any line agree, so a repair may cost no more than about three misread digits.
_DEAREST_REPAIR = 20
_DEAREST_RIVAL = 2 * MARGIN
# The supplier's own sum may be wrong. Just under MARGIN, this keeps a total as read unless a sum confirms the change.
_MISPRINT = MARGIN - 1
# A credit bears its sign on the quantity, unless every printed discount plainly says otherwise.
_NEGATIVE_DISCOUNT = 8


@dataclass(frozen=True)
class Printing:
    cost: float
    quantity: int | None
    unit_discount: int | None
    row_total: int | None
    multiplies: bool = True


@dataclass(frozen=True)
class LineFigures:
    quantity: Figure
    discounts: tuple[Figure, ...]
    row_total: Figure

    @classmethod
    def of(cls, row: Row, layout: Layout) -> "LineFigures":
        numbers = layout.numbers
        names = [name for name in ("unit_discount", "unit_discount_again") if name in layout.line]
        return cls(
            figure_in(row, "quantity", numbers, numbers.quantity_decimals),
            tuple(figure_in(row, name, numbers) for name in names),
            figure_in(row, "row_total", numbers),
        )

    def printings(self, suggested_total: int | None = None) -> list[Printing]:
        """Cheapest first, and never empty: a line that cannot be made to multiply is given as it was read."""
        printings = sorted(self._priced(suggested_total), key=lambda found: (found.cost, found.quantity or 0))
        if not printings or printings[0].cost > _DEAREST_REPAIR or not self._shows_discount(printings[0]):
            return [self._as_read(0)]
        best, stated = printings[0], self.row_total.exact
        printings = [found for found in printings if found.cost <= best.cost + _DEAREST_RIVAL]
        if stated is not None and not any(
            one.row_total == stated and one.cost <= best.cost + MARGIN for one in printings
        ):
            printings.append(self._as_read(best.cost + _MISPRINT))
        printings = [
            found if self._shows_discount(found) else replace(found, multiplies=False)
            for found in printings
            if self._shows_discount(found) or self.row_total.shows(found.row_total)
        ]
        return sorted(printings, key=lambda found: found.cost)

    def check_each_other(self, printing: Printing) -> bool:
        return self.quantity.shows(printing.quantity) and self.row_total.shows(printing.row_total)

    def two_are_plain(self, printing: Printing) -> bool:
        """Whether two of the three numbers stand with no digit changed, so that they give the third."""
        groups = ((self.quantity,), self.discounts, (self.row_total,))
        values = (printing.quantity, printing.unit_discount, printing.row_total)
        costs = [min(figure.cost(value or 0) for figure in group) for group, value in zip(groups, values, strict=True)]
        return sum(cost < COSTS["sign"] for cost in costs) >= 2

    def _shows_discount(self, printing: Printing) -> bool:
        """A total divides in many ways, so the discount must have been seen at least once."""
        return any(figure.shows(printing.unit_discount) for figure in self.discounts)

    def _as_read(self, cost: float) -> Printing:
        discounts = (figure.likeliest for figure in self.discounts if figure.likeliest is not None)
        return Printing(cost, self.quantity.likeliest, next(discounts, None), self.row_total.likeliest, False)

    def _priced(self, suggested_total: int | None) -> Iterator[Printing]:
        for quantity, discount in sorted(self._factors(suggested_total)):
            total = multiply(quantity, discount, self.quantity.places)
            if (cost := self.quantity.cost(quantity) + self.row_total.cost(total)) > _DEAREST_REPAIR + MARGIN:
                continue
            cost += sum(figure.cost(discount) for figure in self.discounts)
            if discount < 0 and not all(figure.negative for figure in self.discounts):
                cost += _NEGATIVE_DISCOUNT
            if abs(total) < 10**MAX_DIGITS:
                yield Printing(cost, quantity, discount, total)

    def _factors(self, suggested_total: int | None) -> set[tuple[int, int]]:
        """Any two of the three numbers give the third, so each pair of likely readings is tried."""
        quantity, discount, total = self.quantity.exact, self.discounts[0].exact, self.row_total.exact
        places, scale = self.quantity.places, 10**self.quantity.places
        agreed = all(figure.exact == discount for figure in self.discounts)
        # Below a quantity of 1, rounding can hide a misread cent; and decimal commas can be lost together.
        plain = (
            bool(self.row_total.decimals_seen) and agreed and suggested_total is None and abs(quantity or 0) >= scale
        )
        if plain and quantity and discount is not None and multiply(quantity, discount, places) == total:
            # Both minus signs of a credit may be too faint to see, but specks do not add two.
            return {(quantity, discount), (-abs(quantity), discount)}
        quantities = self.quantity.candidates()
        discounts = set().union(*(figure.candidates() for figure in self.discounts))
        totals = self.row_total.candidates() | ({suggested_total} if suggested_total else set())
        factors = set(product(quantities, {figure.likeliest or 0 for figure in self.discounts}))
        factors |= set(product([self.quantity.likeliest or 0], discounts))
        for total in totals:
            divided = [(quantity, _nearest(total * scale, quantity)) for quantity in quantities if quantity]
            divided += [(_nearest(total * scale, discount), discount) for discount in discounts if discount]
            factors.update(pair for pair in divided if multiply(*pair, places) == total)
        factors = {(quantity, discount) for quantity, discount in factors if quantity or self.quantity.likeliest == 0}
        signs = [(1, 1), (-1, 1)] + [(1, -1), (-1, -1)] * any(figure.negative for figure in self.discounts)
        return {(quantity * one, discount * other) for quantity, discount in factors for one, other in signs}


def figure_in(row: Row, name: str, numbers: Numbers, places: int = CENTS) -> Figure:
    text = row.fields.get(name, "")
    if name in row.typed and (value := parse_amount(text, numbers, places)) is not None:
        return Figure.from_person(value, places)
    return Figure.read(text, numbers, places)


def _nearest(dividend: int, divisor: int) -> int:
    return (2 * dividend + divisor) // (2 * divisor)
