"""The values that a master shows, the rows that they came from, and how each child differs from its parent."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dq.matching.arrays import Indexes, dense_rank, order_by, run_starts
from dq.resolution.plan import Plan
from dq.resolution.policy import Survivor
from dq.resolution.schema import ORIGIN, survivor_of
from dq.resolution.tables import numbers, scatter
from dq.text.chunks import flat
from dq.text.hashing import combine, hash_texts


def survivors(plan: Plan, rows: pa.Table, parent: Indexes) -> dict[str, pa.Array]:
    """`rows` are in order of seniority. A value that is the parent's own is left null, and has no origin."""
    rules = {plan.layout.find(name): rule for name, rule in plan.policy.survivorship.items()}
    grouped = np.bincount(parent, minlength=len(rows))[parent] > 1
    columns, givers = {}, []
    for name, slot in zip(plan.layout.names, plan.layout.slots, strict=True):
        values, rule = flat(rows[slot]), rules.get(name, Survivor())
        filled = (
            values.is_valid() if pa.types.is_binary(values.type) else pc.not_equal(pc.ascii_trim_whitespace(values), "")
        )
        filled = filled.fill_null(False).to_numpy(zero_copy_only=False)
        offered = np.flatnonzero(filled & grouped & (~filled[parent] if rule.rule == "parent" else True))
        if rule.rule == "list" and pa.types.is_string(values.type):
            chosen, columns[survivor_of(slot)] = _listed(values, offered, parent, rule.delimiter)
        else:
            ranked = offered[order_by(parent[offered], -_merit(rule, rows, values, offered, parent), offered)]
            chosen = ranked[run_starts(parent[ranked])]
            chosen = chosen[chosen != parent[chosen]]
            columns[survivor_of(slot)] = scatter(values.take(chosen), parent[chosen], len(rows))
        givers.append(chosen)
    return columns | {"value_origins": _origins(plan, rows, parent, givers)}


def differences(plan: Plan, rows: pa.Table, parent: Indexes) -> pa.Array:
    """For each child, the key's columns in which it is not written as its parent is."""
    child = np.flatnonzero(parent != np.arange(len(rows)))
    notes = [pa.nulls(len(child), pa.string())]
    for name in dict.fromkeys(plan.matcher.columns):
        values = flat(rows[plan.layout.slot(name)])
        mine, theirs = values.take(child).fill_null(""), values.take(parent[child]).fill_null("")
        differs = pc.not_equal(mine, theirs)
        if pa.types.is_binary(values.type):
            said = pa.repeat(f"; {name} differs", differs.true_count)
        else:
            parts = [f'; {name}: "', mine.filter(differs), '" (parent: "', theirs.filter(differs), '")']
            said = pc.binary_join_element_wise(*parts, "")
        notes.append(pc.replace_with_mask(notes[0], differs, said))
    joined = pc.binary_join_element_wise(*notes, "", null_handling="replace")
    return scatter(pc.binary_slice(joined.cast(pa.binary()), 2, 1 << 30).cast(pa.string()), child, len(rows))


def _merit(rule: Survivor, rows: pa.Table, values: pa.Array, offered: Indexes, parent: Indexes) -> np.ndarray:
    if rule.rule == "most_common":
        same = dense_rank(combine(hash_texts(values.take(offered)), parent[offered].astype(np.uint64)))
        return np.bincount(same)[same]
    if rule.rule == "longest":
        length = pc.utf8_length if pa.types.is_string(values.type) else pc.binary_length
        return length(values.take(offered)).to_numpy()
    if rule.rule == "newest":
        return numbers(rows, "updated_in")[offered].astype(np.int64) << 20 | numbers(rows, "arrival")[offered] & 0xFFFFF
    if rule.rule == "source_priority":
        place = pc.index_in(rows["source"].take(offered), pa.array(rule.sources))
        return -place.fill_null(len(rule.sources)).to_numpy()
    return np.zeros(len(offered), np.int8)


def _listed(values: pa.Array, offered: Indexes, parent: Indexes, delimiter: str) -> tuple[Indexes, pa.Array]:
    codes = combine(hash_texts(values.take(offered)), parent[offered].astype(np.uint64))
    distinct = offered[np.unique(codes, return_index=True)[1]]
    distinct = distinct[order_by(parent[distinct], distinct)]
    return distinct, pc.binary_join(_lists(values.take(distinct), parent[distinct], len(parent)), delimiter)


def _origins(plan: Plan, rows: pa.Table, parent: Indexes, givers: list[Indexes]) -> pa.Array:
    giver = np.concatenate(givers)
    column = np.repeat(np.arange(len(givers)), [len(chosen) for chosen in givers])
    order = order_by(parent[giver], column, giver)
    giver = giver[order]
    fields = [
        pa.array(plan.layout.names).take(column[order]),
        *(flat(rows[n].take(giver)) for n in ("source", "record_id")),
    ]
    return _lists(pa.StructArray.from_arrays(fields, fields=list(ORIGIN)), parent[giver], len(rows))


def _lists(items: pa.Array, owner: Indexes, size: int) -> pa.Array:
    """One list for each of `size` rows, null where it has no item. `owner` is in order."""
    lengths = np.bincount(owner, minlength=size)
    offsets = np.append(0, np.cumsum(lengths)).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, items, mask=pa.array(lengths == 0))
