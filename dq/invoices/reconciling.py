"""Choosing each line's amounts with the help of its section's subtotal and the invoice's total."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from dq.invoices.amounts import Figure
from dq.invoices.arithmetic import LineFigures, Printing, figure_in
from dq.invoices.confusions import COSTS, MARGIN
from dq.invoices.layout import Layout
from dq.invoices.sections import Section
from dq.invoices.sums import Option, combinations, option_costs

# The cost of believing that a subtotal is right and its lines do not add up to it: a line is lost, say.
_FAULT = 11.0
# The same, where a line is known to be past reading.
_EXPECTED_FAULT = 4.0


@dataclass(frozen=True)
class SettledLine:
    figures: LineFigures
    printing: Printing
    rival: Printing | None


@dataclass(frozen=True)
class SettledSection:
    section: Section
    lines: list[SettledLine]
    subtotal: Figure | None
    adds_up: bool  # false if a fault is about as likely as any misreading

    @cached_property
    def amount(self) -> int:
        return sum(line.printing.row_total or 0 for line in self.lines)

    @cached_property
    def is_legible(self) -> bool:
        return all(line.printing.multiplies for line in self.lines)

    @property
    def stated(self) -> int | None:
        return self.subtotal.likeliest if self.subtotal else None

    @property
    def is_confirmed(self) -> bool:
        return self.subtotal is not None and not self.section.after_gap and self.adds_up and self.is_legible


def reconcile(sections: list[Section], total: Figure | None, layout: Layout) -> list[SettledSection]:
    """Costs pass up from lines to sections to the total, and down again: min-sum message passing on a tree."""
    weighed = [_Weighing(section, layout) for section in sections]
    parts = [section.options for section in weighed]
    costs = option_costs(parts, combinations(parts), lambda amount: _sum_cost(total, amount))
    return [section.settle(its_costs) for section, its_costs in zip(weighed, costs, strict=True)]


class _Weighing:
    def __init__(self, section: Section, layout: Layout) -> None:
        self._section = section
        self._figures = [LineFigures.of(line.row, layout) for line in section.lines]
        self._printings = [figures.printings() for figures in self._figures]
        subtotal = figure_in(section.subtotal.row, "row_total", layout.numbers) if section.subtotal else None
        self._subtotal = subtotal if subtotal and subtotal.glyphs else None
        self._stated = self._subtotal.likeliest if self._subtotal else None
        self._take_hints()
        self._parts = [[(one.cost, one.row_total or 0) for one in printings] for printings in self._printings]
        self._combinations = combinations(self._parts)
        self._legible = all(printings[0].multiplies for printings in self._printings)
        self._cheapest: dict[int, float] = {}
        for combination in self._combinations:
            cost = combination.cost + self._subtotal_cost(combination.amount)
            self._cheapest[combination.amount] = min(cost, self._cheapest.get(combination.amount, cost))
        sums = dict(self._cheapest)
        self._fault = float("inf")
        if self._subtotal and self._stated is not None and not section.after_gap:
            self._fault = self._subtotal.cost(self._stated) + (_FAULT if self._legible else _EXPECTED_FAULT)
            sums[self._stated] = min(self._fault, sums.get(self._stated, self._fault))
        self.options: list[Option] = sorted((cost, amount) for amount, cost in sums.items())

    def _take_hints(self) -> None:
        """Where the lines miss the subtotal, each damaged line tries the total that would close the gap."""
        if self._stated is None or self._section.after_gap:
            return
        gap = self._stated - sum(printings[0].row_total or 0 for printings in self._printings)
        illegible = {place for place, (best, *_) in enumerate(self._printings) if not best.multiplies}
        for place, (best, *_) in enumerate(self._printings):
            # The gap is this line's own only if every other line can be read.
            if gap and (best.cost or not best.multiplies) and illegible <= {place}:
                hinted = self._figures[place].printings((best.row_total or 0) + gap)
                self._printings[place] = hinted if hinted[0].multiplies else self._printings[place]

    def _subtotal_cost(self, amount: int) -> float:
        cost = _sum_cost(None if self._section.after_gap else self._subtotal, amount)
        return cost if self._legible else min(cost, _EXPECTED_FAULT)

    def settle(self, costs: list[float]) -> SettledSection:
        whole = {amount: cost for (_, amount), cost in zip(self.options, costs, strict=True)}
        from_outside = {amount: whole[amount] - own for own, amount in self.options}
        line_costs = option_costs(
            self._parts, self._combinations, lambda amount: self._subtotal_cost(amount) + from_outside[amount]
        )
        lines = list(map(_choose, self._figures, self._printings, line_costs))
        return SettledSection(self._section, lines, self._subtotal, self._adds_up(lines, from_outside))

    def _adds_up(self, lines: list[SettledLine], from_outside: dict[int, float]) -> bool:
        *last_lines, amount = accumulate((line.printing.row_total or 0 for line in reversed(lines)), initial=0)
        if self._subtotal is None or self._section.after_gap:
            return True
        if self._stated is None:
            return self._subtotal.shows(amount)
        if amount not in self._cheapest:
            return False
        if amount == self._stated:
            return self._cheapest[amount] < self._fault
        # The sum of only the last few lines is another section's subtotal, and that section's header is lost.
        if not self._subtotal.shows(amount) or any(
            self._subtotal.cost(part) <= self._subtotal.cost(amount) for part in last_lines[1:] if part != amount
        ):
            return False
        lead = self._fault + from_outside[self._stated] - self._cheapest[amount] - from_outside[amount]
        return lead >= MARGIN and not self._subtotal.typed


def _choose(figures: LineFigures, printings: list[Printing], costs: list[float]) -> SettledLine:
    best, *others = sorted(range(len(costs)), key=costs.__getitem__)
    contested = others and costs[others[0]] - costs[best] < MARGIN
    return SettledLine(figures, printings[best], printings[others[0]] if contested else None)


def _sum_cost(printed: Figure | None, amount: int) -> float:
    return min(printed.cost(amount), COSTS["garbled"]) if printed else 0
