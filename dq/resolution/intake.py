"""Take a batch in: check it, and settle the key before any matching starts."""

from collections import Counter
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from dq.resolution.exchange import Exchange, Parcels
from dq.resolution.plan import SAMPLE_ROWS
from dq.resolution.reconcile import Reconcile, refuse_clashes, refuse_reused_ids
from dq.resolution.schema import Change, Layout

_CROWD = 1_000
_CROWD_SHARE = 0.2


@dataclass(frozen=True)
class Intake:
    rows: Parcels
    sample: pa.Table  # live rows, under their public column names
    tally: list[dict]  # source, change, last_seen, count_all

    def count(self, *changes: Change) -> int:
        return sum(line["count_all"] for line in self.tally if line["change"] in changes)

    def by_source(self, *changes: Change) -> dict[str, int]:
        counts: Counter[str] = Counter()
        for line in self.tally:
            if line["change"] in changes:
                counts[line["source"]] += line["count_all"]
        return dict(sorted(counts.items()))

    @property
    def source_sizes(self) -> dict[str, int]:
        return self.by_source(Change.ABSENT, Change.TOUCHED, Change.NEW, Change.CHANGED)

    @property
    def total(self) -> int:
        return sum(self.source_sizes.values())

    def dropped(self, last_batch: dict[str, int]) -> int:
        """Rows that were in their source's last batch and are not in this one."""
        sent = self.by_source(Change.TOUCHED, Change.NEW, Change.CHANGED)
        return sum(
            line["count_all"]
            for line in self.tally
            if line["change"] == Change.ABSENT and line["source"] in sent
            if line["last_seen"] >= last_batch.get(line["source"], 0)
        )

    def crowded_values(self, columns: list[str]) -> list[tuple[str, str, int]]:
        """(column, value, about how many rows) for values too common to tell rows apart."""
        crowded = []
        for name in columns:
            if pa.types.is_string(self.sample[name].type) and self.total >= _CROWD:
                values, counts = pc.value_counts(self.sample[name].drop_null()).flatten()
                common = pc.greater_equal(counts, max(_CROWD_SHARE, _CROWD / self.total) * len(self.sample))
                for value, count in zip(
                    values.filter(common).to_pylist(), counts.filter(common).to_pylist(), strict=True
                ):
                    crowded.append((name, value, round(count * self.total / len(self.sample))))
        return sorted(crowded, key=lambda found: (-found[2], found))[:5]


def take_in(
    exchange: Exchange,
    incoming: Parcels,
    previous: Parcels,
    layout: Layout,
    operation: int,
    compared: list[str],
    trust_updates: bool,
) -> Intake:
    # A batch may be all old rows or all new, so the larger of the two is within a factor of 2 of the total.
    share = SAMPLE_ROWS / max(exchange.count(incoming), exchange.count(previous), 1)
    output = exchange.step(Reconcile(layout, operation, compared, share), incoming=incoming, previous=previous)
    sample = exchange.collect(output["sample"]).sort_by("row_key")
    intake = Intake(output["rows"], layout.named(sample, layout.names), exchange.collect(output["tally"]).to_pylist())
    if output["clashes"]:
        refuse_clashes(exchange.collect(output["clashes"]), layout)
    if output["updates"] and not trust_updates:
        refuse_reused_ids(exchange.collect(output["updates"]), intake.by_source(Change.TOUCHED, Change.CHANGED))
    return intake
