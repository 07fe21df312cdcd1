"""For rows that only ask, and are not to be stored: which master each one is."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from dq.matching.arrays import order_by, place_in_run, run_starts
from dq.resolution import links
from dq.resolution.exchange import Exchange, Output, Parcels, Routed, merge
from dq.resolution.pipeline import Scored
from dq.resolution.plan import Plan
from dq.resolution.queue import MOST_CANDIDATES
from dq.resolution.schema import Change
from dq.resolution.tables import RowIndex, numbers, with_columns

ASKING_SOURCE = "(asking)"
MATCHED, AMBIGUOUS, NOT_FOUND = "matched", "ambiguous", "not found"
ANSWER = pa.schema(
    [
        ("record_id", pa.string()),
        ("rank", pa.int64()),
        ("master_id", pa.string()),
        ("score", pa.float64()),
        ("status", pa.string()),
    ]
)
_CLEAR_LEAD = 0.05


def answer(exchange: Exchange, scored: Scored) -> Parcels:
    """Each asking row's best masters. Only the first can be MATCHED, and a row with none is left out."""
    directed = exchange.step(_both_ways, scored=scored.links)
    offers = exchange.step(_Offer(scored.plan), rows=scored.rows, **directed)
    return exchange.step(_choose, rows=scored.rows, **offers)["answers"]


def _both_ways(scored: pa.Table) -> Output:
    both = merge([scored, scored.rename_columns({"left": "right", "right": "left"}).select(scored.column_names)])
    return {"scored": Routed(both, numbers(both, "left"))}


@dataclass(frozen=True)
class _Offer:
    plan: Plan

    def __call__(self, rows: pa.Table, scored: pa.Table) -> Output:
        at = RowIndex(numbers(rows, "row_key")).of(numbers(scored, "left"))
        stored = numbers(rows, "change")[at] != Change.NEW
        scored, mine = scored.filter(stored), rows.select(["parent_key", "master_id", "score"]).take(at[stored])
        if self.plan.matcher.transitive:
            product = numbers(scored, "score") * numbers(mine, "score", null=1)
            scored = with_columns(scored, {"score": product.astype(np.float32)})
        offer = {"accepted": links.accepted(scored, self.plan.matcher.threshold), "master_id": mine["master_id"]}
        offers = with_columns(scored, offer | {"group": mine["parent_key"]})
        return {"offers": Routed(offers, numbers(offers, "right"))}


def _choose(rows: pa.Table, offers: pa.Table) -> Output:
    asker, group, accepted = (numbers(offers, name) for name in ("right", "group", "accepted"))
    score = numbers(offers, "score").astype(np.float64).round(6)
    merit = -score - accepted
    order = order_by(asker, group, merit)
    best = order[run_starts(asker[order], group[order])]
    best = best[order_by(asker[best], merit[best], group[best])]
    rank = place_in_run(run_starts(asker[best])) + 1
    runner_up = np.where(np.roll(rank, -1) == 2, np.roll(score[best] * accepted[best], -1), 0)
    clear = (score[best] - runner_up >= _CLEAR_LEAD) | ((score[best] == 1) & (runner_up < 1))
    columns = [
        rows["record_id"].take(RowIndex(numbers(rows, "row_key")).of(asker[best])),
        rank,
        offers["master_id"].take(best),
        score[best],
        np.where((rank == 1) & accepted[best] & clear, MATCHED, AMBIGUOUS),
    ]
    return {"answers": pa.table(columns, schema=ANSWER).filter(rank <= MOST_CANDIDATES)}
