"""The default method: the main job's blocking and grouping, under the key for names."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.harmonizing.method import Method
from dq.matching.keys import Key
from dq.matching.names.matcher import NameMatcher
from dq.parsing.parser import load_parser
from dq.resolution import pipeline
from dq.resolution.exchange import Exchange, Output, Parcels, Routed
from dq.resolution.intake import take_in
from dq.resolution.plan import Plan
from dq.resolution.policy import Policy
from dq.resolution.progress import Stages
from dq.resolution.reconcile import address_incoming
from dq.resolution.schema import Layout, row_keys
from dq.resolution.tables import RowIndex, numbers, take_or_null, with_columns
from dq.text.chunks import flat
from dq.text.hashing import hash_texts

_LAYOUT = Layout().admit({"name": False})[0]
_SOURCE = "names"


def join_names(exchange: Exchange, names: Parcels, method: Method) -> Parcels:
    """Add each name's `leader`, which is the same text throughout a group, and its `score` against that name."""
    sent = exchange.step(_as_rows, names=names)
    intake = take_in(exchange, sent["incoming"], [], _LAYOUT, 1, ["name"], trust_updates=True)
    draft = NameMatcher.draft("name", intake.sample["name"])
    chosen = {
        "threshold": max(method.threshold, 0.01),
        "review_floor": 1.0,
        "stop_words": list(method.stop_words),
        "roll_up": method.roll_up,
        "affiliations": method.roll_up and draft.affiliations,
    }
    key = Key(draft.model_copy(update=chosen), calibrated=True)
    plan = Plan(_LAYOUT, Policy(match=["name"]), key.matcher, 1, exchange.buckets)
    scored = pipeline.score(exchange, intake, plan, load_parser(), key, Stages())
    led = exchange.step(_Leaders(method), state=pipeline.group(exchange, scored, Stages()).placed)
    return exchange.step(_attach, names=names, leaders=led["leaders"])["names"]


def _as_rows(names: pa.Table) -> Output:
    name = names["name"].filter(pc.not_equal(names["cleaned"], ""))
    rows = {"source": pa.repeat(_SOURCE, len(name)), "record_id": name, _LAYOUT.slot("name"): name}
    return address_incoming(
        pa.table(rows | {"input": np.zeros(len(name), np.int32), "deleted": np.zeros(len(name), bool)})
    )


@dataclass(frozen=True)
class _Leaders:
    method: Method

    def __call__(self, state: pa.Table) -> Output:
        """A group's rows share a bucket."""
        name = flat(state["record_id"])
        parent = name.take(RowIndex(numbers(state, "row_key")).of(numbers(state, "parent_key")))
        leader = pc.binary_join_element_wise(self.method.clean(parent), parent, "\t")
        leaders = pa.table({"row_key": state["row_key"], "leader": leader, "score": state["score"].fill_null(1.0)})
        return {"leaders": Routed(leaders, hash_texts(name).view(np.int64))}


def _attach(names: pa.Table, leaders: pa.Table) -> Output:
    at, found = RowIndex(numbers(leaders, "row_key")).find(row_keys(pa.repeat(_SOURCE, len(names)), names["name"]))
    if not len(leaders):
        return {"names": with_columns(names, {"leader": names["cleaned"], "score": np.zeros(len(names))})}
    joined = take_or_null(leaders, at, found)
    return {"names": with_columns(names, {"leader": joined["leader"], "score": joined["score"].fill_null(0.0)})}
