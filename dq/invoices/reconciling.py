"""Choosing each line's amounts with the help of its section's subtotal and the invoice's total."""

from dataclasses import dataclass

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

    @property
    def amount(self) -> int:
        return sum(line.printing.row_total or 0 for line in self.lines)

    @property
    def is_legible(self) -> bool:
        return all(line.printing.multiplies for line in self.lines)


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
        self._subtotal = figure_in(section.subtotal.row, "row_total", layout.numbers) if section.subtotal else None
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
        if self._subtotal and self._stated is not None and not section.after_gap:
            fault = self._subtotal.cost(self._stated) + (_FAULT if self._legible else _EXPECTED_FAULT)
            sums[self._stated] = min(fault, sums.get(self._stated, fault))
        self._fault_is_cheapest = self._stated in sums and sums[self._stated] != self._cheapest.get(self._stated)
        self.options: list[Option] = sorted((cost, amount) for amount, cost in sums.items())

    def _take_hints(self) -> None:
        """Where the lines miss the subtotal, each damaged line tries the total that would close the gap."""
        if self._stated is None or self._section.after_gap:
            return
        gap = self._stated - sum(printings[0].row_total or 0 for printings in self._printings)
        for place, (best, *_) in enumerate(self._printings):
            if gap and (best.cost or not best.multiplies):
                self._printings[place] = self._figures[place].printings((best.row_total or 0) + gap)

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
        amount = sum(line.printing.row_total or 0 for line in lines)
        adds_up = True
        if self._subtotal and amount != self._stated and not self._section.after_gap:
            best = self._cheapest[amount] + from_outside[amount] if amount in self._cheapest else float("inf")
            fault = whole[self._stated] if self._fault_is_cheapest and self._stated is not None else float("inf")
            adds_up = fault - best >= MARGIN and not self._subtotal.typed
        return SettledSection(self._section, lines, self._subtotal, adds_up)


def _choose(figures: LineFigures, printings: list[Printing], costs: list[float]) -> SettledLine:
    best, *others = sorted(range(len(costs)), key=costs.__getitem__)
    contested = others and costs[others[0]] - costs[best] < MARGIN
    return SettledLine(figures, printings[best], printings[others[0]] if contested else None)


def _sum_cost(printed: Figure | None, amount: int) -> float:
    return min(printed.cost(amount), COSTS["garbled"]) if printed else 0
