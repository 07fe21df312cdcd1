"""Which questions a person wants to see, and in what order."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pydantic import Field

from dq.errors import InputError
from dq.matching.arrays import Indexes
from dq.review.index import Index
from dq.settings import Settings
from dq.text.normalize import fold
from dq.text.values import to_dates, to_numbers, writes_day_first

# An input column never has one of these names: it would be stored as input_<name>.
OWN_ORDERS = {"score": "score", "size": "rows in the group", "category": "category", "source": "source"}
_MOST_CHOICES = 500
_TYPED_SHARE = 0.5


class View(Settings):
    category: str | None = None  # "" for rows that have none
    source: str | None = None
    least: float = Field(default=0, ge=0, le=1)
    most: float = Field(default=1, ge=0, le=1)
    order: str = "score"
    descending: bool = True


class Selector:
    def __init__(self, index: Index) -> None:
        self._index = index
        asking = index.rows.select(["category", "source"]).take(index.asker)
        self._facets = {name: asking[name].fill_null("") for name in asking.column_names}
        self.select = lru_cache(16)(self._select)

    def choices(self, facet: str) -> list[tuple[str, int]]:
        counts = [(line["values"], line["counts"]) for line in pc.value_counts(self._facets[facet]).to_pylist()]
        return sorted(sorted(counts, key=lambda line: -line[1])[:_MOST_CHOICES])

    def orders(self) -> dict[str, str]:
        index = self._index
        return OWN_ORDERS | {name: name for name in index.text_columns if name not in index.image_columns}

    def _select(self, view: View) -> Indexes:
        """Answered questions keep their places, so that a position means the same until the store changes."""
        index = self._index
        shown = index.scores[index.best].round(2)  # as the page shows them
        wanted = (shown >= view.least) & (shown <= view.most)
        for name, values in self._facets.items():
            if (value := getattr(view, name)) is not None:
                wanted &= pc.equal(values, value).to_numpy().astype(bool)
        keys = pa.table({"value": self._sort_values(view.order), "tie": index.keys[index.asker]})
        direction = "descending" if view.descending else "ascending"
        order = pc.sort_indices(keys, [("value", direction), ("tie", "ascending")]).to_numpy().astype(np.intp)
        return order[wanted[order]]

    def _sort_values(self, name: str) -> pa.Array:
        index = self._index
        if name not in self.orders():
            raise InputError(f'The queue cannot be ordered by "{name}".')
        if name == "score":
            return index.scores[index.best]
        if name == "size":
            return np.bincount(index.question_of + 1, minlength=len(index.asker) + 1)[1:]
        return _typed((index.rows[name] if name in OWN_ORDERS else index.column(name)).take(index.asker))


def _typed(texts: pa.ChunkedArray) -> pa.Array:
    """Numbers or dates if most of the values are, so that 9 comes before $1,200. What is not sorts last."""
    filled = len(texts) - texts.null_count
    if not filled:
        return texts
    amounts = pa.array(to_numbers(texts), from_pandas=True)
    if len(amounts) - amounts.null_count > _TYPED_SHARE * filled:
        return amounts
    dates = to_dates(texts, writes_day_first(texts))
    if len(dates) - dates.null_count > _TYPED_SHARE * filled:
        return dates
    return pc.if_else(texts.is_valid(), fold(texts), None)
