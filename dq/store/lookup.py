"""Look one value up, at once and with no engine."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.errors import InputError
from dq.resolution import pipeline
from dq.resolution.answers import ASKING_SOURCE, answer
from dq.resolution.drafting import parser_for
from dq.resolution.exchange import LocalExchange
from dq.resolution.intake import take_in
from dq.resolution.plan import Plan
from dq.resolution.progress import Stages
from dq.resolution.reconcile import address_incoming, address_previous
from dq.resolution.schema import IDENTITY, PARSED
from dq.resolution.tables import conform, with_columns
from dq.store.export import master_values
from dq.store.store import Snapshot, StoreLike, as_store
from dq.text.chunks import flat
from dq.text.normalize import fold

if TYPE_CHECKING:
    import pandas as pd

_SHORTLIST = 1_000
_MOST_FRAGMENTS = 24


def lookup(store: StoreLike, value: str | Mapping[str, str], *, insert: bool = False) -> "pd.DataFrame":
    """The masters that a description, or some columns' values, could be: best first, and none if it is unknown.

    The first one's `status` is matched or ambiguous. With `insert`, a value that is not matched becomes a row,
    and the result's `attrs["inserted"]` says so.
    """
    snapshot = as_store(store).snapshot()
    layout, key, parser = snapshot.layout, snapshot.key(), parser_for(snapshot.header.policy)
    matcher = key.matcher
    values = {matcher.description_column or matcher.columns[0]: value} if isinstance(value, str) else value
    values = {layout.find(name): text for name, text in values.items()}
    if not set(values) & set(matcher.columns):
        raise InputError(f"The key of {snapshot.store} compares {', '.join(matcher.columns)}. Give a value for one.")
    standard = parser.parse(pa.array([values.get(matcher.description_column or "")], pa.string()))["standard_text"][0]
    asking = conform(pa.table({layout.slot(name): [text] for name, text in values.items()}), layout.values)
    asking = with_columns(asking, {"source": [ASKING_SOURCE], "record_id": ["1"], "input": [0], "deleted": [False]})

    exchange = LocalExchange()
    incoming = exchange.load(address_incoming, asking)["incoming"]
    likely = _shortlist(snapshot, matcher.columns, values, standard.as_py())
    operation = snapshot.header.operation + 1
    intake = take_in(
        exchange, incoming, exchange.load(address_previous, likely)["previous"], layout, operation, [], True
    )
    plan = Plan(layout, snapshot.header.policy, matcher, operation, buckets=1, probing=True)
    found = exchange.collect(answer(exchange, pipeline.score(exchange, intake, plan, parser, key, Stages())))
    if insert and "matched" not in found["status"].to_pylist():
        from dq.store.editing import insert as insert_row

        insert_row(snapshot.store, values)
        inserted = lookup(snapshot.store, values)
        inserted.attrs["inserted"] = True
        return inserted
    parents = snapshot.rows(kind=["parent"], master_id=found["master_id"].to_pylist())
    shown = with_columns(parents.select(["master_id", "source", "record_id"]), master_values(parents, layout))
    return (
        found.select(["status", "score", "master_id"]).to_pandas().merge(shown.to_pandas(), on="master_id", how="left")
    )


def _shortlist(snapshot: Snapshot, columns: list[str], values: Mapping[str, str], standard: str | None) -> pa.Table:
    """The rows that share the rarest words and word ends with the value. Scanning is far quicker than preparing."""
    layout = snapshot.layout
    rows = snapshot.rows(
        [*IDENTITY.names, *map(layout.slot, columns), *PARSED.names, "master_id", "parent_key", "score"]
    )
    images = (
        {field.column for field in snapshot.header.policy.key.fields if field.method.startswith("image")}
        if snapshot.header.policy.key
        else set()
    )
    if len(rows) <= _SHORTLIST or images:
        return rows
    merit = _shared_rarity(rows["standard_text"], standard) if standard else np.zeros(len(rows))
    for name in columns:
        if values.get(name):
            merit += _shared_rarity(rows[layout.slot(name)], values[name])
    return rows.take(np.lexsort((rows["row_key"].to_numpy(), -merit))[:_SHORTLIST])


def _shared_rarity(texts: pa.ChunkedArray, value: str) -> np.ndarray:
    """Each distinct word is folded and searched once."""
    texts = flat(texts).fill_null("")
    split = pc.ascii_split_whitespace(texts)
    coded = split.flatten().dictionary_encode()
    vocabulary, word = fold(coded.dictionary).fill_null(""), coded.indices.to_numpy().astype(np.intp)
    row = pc.list_parent_indices(split).to_numpy()
    words = re.findall(r"\w+(?:[./]\d+)*", fold(pa.array([value]))[0].as_py() or "")
    ends = [end for long in words if len(long) > 5 for end in (long[:4], long[-4:])]
    merit = 100.0 * pc.equal(pc.utf8_upper(texts), pc.utf8_upper(value)).to_numpy(zero_copy_only=False)
    for fragment in list(dict.fromkeys([*words, *ends]))[:_MOST_FRAGMENTS]:
        holds = np.zeros(len(texts), bool)
        has_fragment = pc.match_substring(vocabulary, fragment).to_numpy(zero_copy_only=False)
        holds[row.compress(has_fragment.take(word))] = True
        merit += holds * np.log(len(texts) / max(holds.sum(), 1))
    return merit
