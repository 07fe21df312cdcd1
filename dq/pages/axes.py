"""Round ticks for a chart's axis."""

import math
from collections.abc import Iterable


class Axis:
    """Covers `values` with about five round steps (after Heckbert, "Nice numbers for graph labels", 1990)."""

    def __init__(self, values: Iterable[float], start: float, end: float) -> None:
        numbers = list(values) or [0]
        low, high = min(numbers), max(numbers)
        high = high if high > low else low + 1
        rough = (high - low) / 5
        power = 10 ** math.floor(math.log10(rough))
        step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough * 0.999)
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        self.ticks = [round(index * step, 12) for index in range(first, last + 1)]
        self._start, self._end = start, end

    def place(self, value: float) -> float:
        """Where `value` lies between the axis's `start` and `end`."""
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self._start + share * (self._end - self._start), 1)
