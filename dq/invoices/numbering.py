"""Which page is which, when page numbers are misread like everything else."""

from collections.abc import Iterator, Sequence

from dq.invoices.confusions import COSTS, as_digits, is_digits, misreading_cost
from dq.invoices.limits import MAX_PAGES

# Sheets mostly go through a scanner one after another, and now and then backwards.
_STEP_COSTS = {1: 0.0, -1: 1.0}
_OUT_OF_SEQUENCE = 3.0
_ANY_MISSING, _EACH_MISSING = 2.0, 0.5
_SURE = 3.0


def stated_number(read: str) -> int | None:
    digits = as_digits(read)[:6]
    return int(digits) if is_digits(digits) and 0 < int(digits) <= MAX_PAGES else None


def number_pages(readings: Sequence[str], ends: Sequence[bool], complete: bool) -> list[tuple[int, bool]]:
    """Each page's likeliest number, and whether it is sure. `ends` marks pages that no page of lines may follow.

    If the document is `complete`, the numbers run from 1 with no gap.
    """
    search = _Search(readings, ends, complete)
    numbers = min(search.starts(), key=search.cost)
    while True:
        moves = [min(search.moves(numbers, place), default=(_SURE, 0)) for place in range(len(numbers))]
        place = min(range(len(moves)), key=moves.__getitem__)
        change, number = moves[place]
        if change > -1e-6:
            return [(number, change >= _SURE) for number, (change, _) in zip(numbers, moves, strict=True)]
        numbers = [numbers[place] if other == number else other for other in numbers]
        numbers[place] = number


class _Search:
    """Local search, in which a page takes a free number or swaps with another page."""

    def __init__(self, readings: Sequence[str], ends: Sequence[bool], complete: bool) -> None:
        self._count, self._ends = len(readings), ends
        self._stated = [stated_number(read) for read in readings]
        self._highest = self._count if complete else max([self._count, *filter(None, self._stated)])
        followed = self._count - sum(ends)
        self._misread = [
            [
                misreading_cost(read, str(number)) + COSTS["garbled"] * (is_end and number <= followed)
                for number in range(self._highest + 1)
            ]
            for read, is_end in zip(readings, ends, strict=True)
        ]

    def starts(self) -> Iterator[list[int]]:
        """The numbers as read, so far as they are possible; then the file's own order, begun at each page."""
        first = {number: place for place, number in reversed(list(enumerate(self._stated))) if number}
        believed = {place: number for number, place in first.items() if number <= self._highest}
        free = iter(sorted(set(range(1, self._highest + 1)) - set(believed.values())))
        yield [believed.get(place) or next(free) for place in range(self._count)]
        for step in (1, -1):
            for shift in range(self._count):
                yield [(step * place + shift) % self._count + 1 for place in range(self._count)]

    def cost(self, numbers: list[int]) -> float:
        return self._cost_around(numbers, set(range(self._count))) + self._missing(max(numbers))

    def moves(self, numbers: list[int], place: int) -> Iterator[tuple[float, int]]:
        """What it would add to the cost to give one page each other number."""
        own, holders = numbers[place], {number: holder for holder, number in enumerate(numbers)}
        last, last_of_others = max(numbers), max((number for number in numbers if number != own), default=0)
        trial = list(numbers)
        for number in range(1, self._highest + 1):
            if number == own:
                continue
            holder = holders.get(number, place)
            trial[holder], trial[place] = own, number
            change = self._cost_around(trial, {place, holder}) - self._cost_around(numbers, {place, holder})
            if holder == place:
                change += self._missing(max(number, last_of_others)) - self._missing(last)
            trial[holder], trial[place] = numbers[holder], own
            yield change, number

    def _cost_around(self, numbers: list[int], places: set[int]) -> float:
        seams = {seam for place in places for seam in (place - 1, place) if 0 <= seam < self._count - 1}
        # The page with the total is often moved to the front, so its neighbours say nothing.
        steps = (numbers[seam + 1] - numbers[seam] for seam in seams if not self._ends[seam])
        breaks = sum(_STEP_COSTS.get(step, _OUT_OF_SEQUENCE) for step in steps)
        return sum(self._misread[place][numbers[place]] for place in places) + breaks

    def _missing(self, last: int) -> float:
        return _ANY_MISSING + _EACH_MISSING * (last - self._count) if last > self._count else 0
