"""Connected components, which are only the units of work for grouping.

A graph too large for one task is contracted, each node into its lowest neighbour, until it fits.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from dq.matching.arrays import dense_rank, lowest_connected, order_by, place_in_run, run_starts
from dq.resolution.blocking import pair_codes
from dq.resolution.exchange import Exchange, Gathered, Output, Parcels, Routed
from dq.resolution.schema import Keys
from dq.resolution.tables import RowIndex, numbers, with_columns

MOST_EDGES_IN_A_TASK = 6_000_000
MOST_ROWS_IN_A_COMPONENT = 250_000


def label_components(exchange: Exchange, edges: Parcels) -> Parcels:
    """(row_key, component) for each row that has an edge, in that row's bucket."""
    if exchange.count(edges) <= MOST_EDGES_IN_A_TASK:
        whole = edges if exchange.buckets == 1 else exchange.step(_gather, edges=edges)["edges"]
    else:
        whole = exchange.step(_by_component, edges=edges, labels=_exact_labels(exchange, edges))["edges"]
    return exchange.step(_Label(MOST_ROWS_IN_A_COMPONENT), edges=whole)["labels"]


def _exact_labels(exchange: Exchange, edges: Parcels) -> Parcels:
    if exchange.count(edges) <= MOST_EDGES_IN_A_TASK:
        return exchange.step(_Label(None), edges=exchange.step(_gather, edges=edges)["edges"])["labels"]
    halved = exchange.step(_follow_lowest, edges=exchange.step(_both_ways, edges=edges)["edges"])
    smaller = exchange.step(_rename_right, edges=halved["edges"], leaders=halved["leaders"])["edges"]
    return exchange.step(_inherit, followers=halved["followers"], labels=_exact_labels(exchange, smaller))["labels"]


@dataclass(frozen=True)
class _Label:
    most_rows: int | None

    def __call__(self, edges: pa.Table) -> Output:
        ends = np.concatenate([numbers(edges, "left"), numbers(edges, "right")])
        node = dense_rank(ends)
        keys = np.empty(node.max(initial=-1) + 1, np.int64)
        keys[node] = ends
        left, right = node.reshape(2, -1)
        weight = numbers(edges, "weight") if self.most_rows else np.zeros(len(left))
        while True:
            component = lowest_connected(len(keys), left, right)
            cuttable = np.isfinite(weight) & (np.bincount(component)[component[left]] > (self.most_rows or len(keys)))
            if not cuttable.any():
                return {"labels": Routed(pa.table({"row_key": keys, "component": keys[component]}), keys)}
            # Too large for a bucket: drop the weakest quarter of its edges, and look again.
            weak = np.flatnonzero(cuttable)
            weak = weak[order_by(component[left[weak]], weight[weak], pair_codes(keys[left[weak]], keys[right[weak]]))]
            owner = component[left[weak]]
            dropped = weak[place_in_run(run_starts(owner)) * 4 < np.bincount(owner)[owner]]
            left, right, weight = (np.delete(values, dropped) for values in (left, right, weight))


def _gather(edges: pa.Table) -> Output:
    return {"edges": Gathered(edges)}


def _both_ways(edges: pa.Table) -> Output:
    one, other = numbers(edges, "left"), numbers(edges, "right")
    left = np.concatenate([one, other])
    return {"edges": Routed(pa.table({"left": left, "right": np.concatenate([other, one])}), left)}


def _follow_lowest(edges: pa.Table) -> Output:
    left, right = numbers(edges, "left"), numbers(edges, "right")
    keys, node = np.unique(left, return_inverse=True)
    leader = keys.copy()
    np.minimum.at(leader, node, right)
    once = left < right
    leaders = pa.table({"row_key": keys, "component": leader})
    renamed = pa.table({"left": leader[node[once]], "right": right[once]})
    return {"leaders": leaders, "followers": Routed(leaders, leader), "edges": Routed(renamed, right[once])}


def _rename_right(edges: pa.Table, leaders: pa.Table) -> Output:
    left, right = numbers(edges, "left"), component_of(numbers(edges, "right"), leaders)
    _, once = np.unique(pair_codes(left, right), return_index=True)
    once = once[left[once] != right[once]]
    return {"edges": pa.table({"left": left[once], "right": right[once]})}


def _inherit(followers: pa.Table, labels: pa.Table) -> Output:
    inherited = with_columns(followers, {"component": component_of(numbers(followers, "component"), labels)})
    return {"labels": Routed(inherited, numbers(followers, "row_key"))}


def _by_component(edges: pa.Table, labels: pa.Table) -> Output:
    return {"edges": Routed(edges, component_of(numbers(edges, "left"), labels))}


def component_of(keys: Keys, labels: pa.Table) -> Keys:
    """A row with no label is a component of its own."""
    at, found = RowIndex(numbers(labels, "row_key")).find(keys)
    component = keys.copy()
    component[found] = numbers(labels, "component")[at[found]]
    return component
