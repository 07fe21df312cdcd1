"""Weighing the readings of the parts of a printed sum against that sum.

It serves twice: lines against their subtotal, and sections against the invoice's total.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

Option = tuple[float, int]  # cost, amount
_DEAREST = 24.0
_MOST_COMBINATIONS = 150


@dataclass(frozen=True)
class Combination:
    """Each part takes its cheapest option, but for `departures`, which maps a part to another option."""

    cost: float
    amount: int
    departures: dict[int, int]


def combinations(parts: Sequence[Sequence[Option]]) -> list[Combination]:
    """Every single departure, and the cheapest combinations of several. Each part's options come cheapest first."""
    plain = Combination(0, sum(options[0][1] for options in parts), {})
    singles = [
        Combination(cost - options[0][0], plain.amount + amount - options[0][1], {part: choice})
        for part, options in enumerate(parts)
        for choice, (cost, amount) in enumerate(options)
        if choice
    ]
    singles.sort(key=lambda single: single.cost)
    return [plain, *singles, *_cheapest_sets(singles, plain.amount)]


def _cheapest_sets(singles: list[Combination], plain: int) -> Iterator[Combination]:
    """Subsets in order of cost: each leads on to itself plus the next single, and to itself with its last moved on."""
    waiting: list[tuple[float, tuple[int, ...]]] = []

    def offer(*members: int) -> None:
        if members[-1] < len(singles) and (cost := sum(singles[member].cost for member in members)) <= _DEAREST:
            heapq.heappush(waiting, (cost, members))

    offer(0)
    for _ in range(_MOST_COMBINATIONS):
        if not waiting:
            return
        cost, members = heapq.heappop(waiting)
        departures = {part: choice for member in members for part, choice in singles[member].departures.items()}
        offer(*members[:-1], members[-1] + 1)
        if len(departures) == len(members):
            offer(*members, members[-1] + 1)
            if len(members) > 1:
                yield Combination(cost, plain + sum(singles[member].amount - plain for member in members), departures)


def option_costs(
    parts: Sequence[Sequence[Option]], combined: Sequence[Combination], sum_cost: Callable[[int], float]
) -> list[list[float]]:
    """For each option of each part, the cost of the cheapest whole reading that takes it (its min-marginal)."""
    costs = [[float("inf")] * len(options) for options in parts]
    still_plain = set(range(len(parts)))
    priced = [(combination.cost + sum_cost(combination.amount), combination.departures) for combination in combined]
    for cost, departures in sorted(priced, key=lambda pair: pair[0]):
        for part, choice in departures.items():
            costs[part][choice] = min(costs[part][choice], cost)
        for part in still_plain.difference(departures):
            costs[part][0] = cost
        still_plain.intersection_update(departures)
    return costs
