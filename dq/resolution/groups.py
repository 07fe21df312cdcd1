"""Bring each component's rows to one bucket, and give every row its master."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from dq.resolution import links
from dq.resolution.components import component_of
from dq.resolution.exchange import Gathered, Output, Routed
from dq.resolution.master_ids import assign_ids
from dq.resolution.placement import Placer, seniority, sort_order
from dq.resolution.plan import Plan
from dq.resolution.queue import open_links
from dq.resolution.schema import IDENTITY, PARSED, Change
from dq.resolution.survivorship import differences, survivors
from dq.resolution.tables import RowIndex, among, conform, numbers, with_columns


def gather_components(
    rows: pa.Table, parsed: pa.Table, prepared: pa.Table, scored: pa.Table, labels: pa.Table
) -> Output:
    keys = numbers(rows, "row_key")
    component = component_of(keys, labels)
    connected = np.flatnonzero(among(keys, numbers(labels, "row_key")))
    rows = with_columns(with_columns(rows, parsed), {"component": component}).drop_columns(["links", "question_id"])
    return {
        "rows": Routed(rows, component),
        "prepared": Routed(prepared, component[connected], connected),
        "scored": Routed(scored, component_of(numbers(scored, "left"), labels)),
    }


@dataclass(frozen=True)
class FormGroups:
    plan: Plan

    def __call__(self, rows: pa.Table, prepared: pa.Table, scored: pa.Table) -> Output:
        plan, component = self.plan, numbers(rows, "component")
        stirred = (numbers(rows, "change") >= Change.NEW) | plan.rescore | plan.regroup
        stirred |= among(numbers(rows, "row_key"), plan.constraints.reconsidered)
        stirred = stirred if stirred.all() else among(component, component[stirred])
        moving = np.flatnonzero(stirred)
        moving = moving[sort_order(seniority(plan, rows.select(IDENTITY.names).take(moving)))]
        regrouped, compared = self._regroup(rows.take(moving), prepared, scored)
        placed = pa.concat_tables([rows.filter(~stirred), conform(regrouped, rows.schema)]).combine_chunks()
        owner = RowIndex(numbers(placed, "row_key")).of(numbers(scored, "left"))
        placed = with_columns(placed, {"links": links.pack(scored, owner, len(placed))})
        return {
            "placed": placed,
            "open": open_links(plan, placed, scored),
            "compared": Gathered(pa.table({"pairs": [compared]})),
        }

    def _regroup(self, rows: pa.Table, prepared: pa.Table, scored: pa.Table) -> tuple[pa.Table, int]:
        placer = Placer(self.plan, rows.drop_columns(PARSED.names), prepared, scored)
        placement = placer.place()
        parent = placement.parent
        columns = {
            "parent_key": placer.keys[parent],
            "question_key": placer.keys[placement.question],
            "size": np.bincount(parent, minlength=len(rows))[parent],
            "score": pa.array(placement.score, from_pandas=True),
            "matched_by": placement.matched_by,
            "differences": differences(self.plan, rows, parent),
            **assign_ids(rows, parent, placer.live, self.plan.operation),
            **survivors(self.plan, rows, parent),
        }
        placed = with_columns(rows, columns)
        return (placed if placer.live.all() else placed.filter(placer.live)), placement.compared
